// Moodle's downloads, in folders or flat. The number is a participant's, or a team's:
//
//     Jane Doe_123_assignsubmission_file/main.cpp
//     Team A_7_assignsubmission_file_main.cpp
//     Default group_assignsubmission_file/main.cpp
#include <fmt/format.h>

#include "base/text.hpp"
#include "course/lms/lms.hpp"
#include "course/lms/systems/moodle/worksheet.hpp"

namespace grader::lms {
namespace {

const std::regex& moodle_pattern() {
    static const std::regex pattern(R"((.*?)(?:_(\d+))?_assignsubmission_([a-z]+)_?(.*))");
    return pattern;
}

// A group's name as it is in a folder's: Moodle drops some characters, and makes `_` a space.
std::string moodle_folder_spelling(std::string_view name) {
    std::string spelt = replace_all(replace_all(name, "&amp;", ""), "_", " ");
    std::erase_if(spelt, [](char c) { return contains("&<>\"`|':\\/", {&c, 1}); });
    return join(split_words(spelt), " ");
}

// Moodle goes by the number, which it takes to follow the first `_`. It skips hidden files, and
// before 4.1 also a folder whose name lacks the last `_`.
std::string moodle_feedback_path(const KeyAndName& owner) {
    if (owner.key.empty() || !std::ranges::all_of(owner.key, is_digit)) return {};
    std::string name(prefix_within(moodle_folder_spelling(printable_line(owner.name)), 40));
    name.erase(0, name.find_first_not_of(".~ "));
    return fmt::format("{}_{}_assignsubmission_file_/feedback.html",
                       name.empty() ? "Participant" : name, owner.key);
}

/// The members of each group in a grading worksheet.
using MoodleGroups = std::map<std::string, std::vector<KeyAndName>>;

/// The groups' names, by the ways in which a folder may spell them.
class GroupNames {
public:
    explicit GroupNames(const MoodleGroups& groups) {
        for (const auto& [name, members] : groups) {
            by_spelling_[moodle_folder_spelling(name)].push_back(name);
            by_letters_[letters_of_name(name)].push_back(name);
        }
    }

    /// The groups that a folder of this name may be of.
    std::vector<std::string> fitting(const std::string& folder) const {
        if (const auto found = by_spelling_.find(moodle_folder_spelling(folder));
            found != by_spelling_.end())
            return found->second;
        const auto found = by_letters_.find(letters_of_name(folder));
        return found != by_letters_.end() ? found->second : std::vector<std::string>();
    }

private:
    std::map<std::string, std::vector<std::string>> by_spelling_;
    std::map<std::string, std::vector<std::string>> by_letters_;
};

/// Whether a folder of this name may be the participant's.
bool may_be_folder_of(const Person& person, const std::string& name, const Roster& roster,
                      bool has_groups) {
    // A family name in common means nothing if the whole name is a classmate's.
    const std::vector<const Person*> namesakes = roster.named(name);
    if (!namesakes.empty()) return std::ranges::count(namesakes, &person) > 0;
    // Older versions give each member a copy, named like "Team A-Jane Doe_123".
    if (has_groups)
        return contains(letters_of_name(name),
                        letters_of_name(person.name.empty() ? person.group : person.name));
    return person.name.empty() || may_be_one_name(name, person.name);
}

bool fits_moodle(const FileNode& node, const FileNodes& /*all*/) {
    std::smatch parts;
    return contains(node.name, "_assignsubmission_") &&
           name_fits(node.name, parts, moodle_pattern());
}

SubmitterList read_moodle(const FileNodes& nodes, const Roster& roster) {
    std::map<std::pair<std::string, std::string>, Upload> by_name_and_number;
    std::map<std::string, int> uses_of_name;
    std::map<std::string, int> uses_of_number;
    for (const FileNode& node : nodes) {
        std::smatch parts;
        name_fits(node.name, parts, moodle_pattern());
        FileNodes& files = by_name_and_number[{parts[1], parts[2]}].files;
        files.push_back(
            with_name(node, parts.str(node.is_folder() && parts.length(4) == 0 ? 3 : 4)));
        if (files.size() > 1) continue;
        ++uses_of_name[parts[1]];
        ++uses_of_number[parts[2]];
    }
    std::map<std::string, const Person*> participants;
    MoodleGroups groups;
    for (const Person& person : roster.people()) {
        participants[person.participant] = &person;
        if (!person.group.empty())
            groups[person.group].push_back({person.participant, person.name});
    }
    const GroupNames group_names(groups);
    SubmitterList list;
    for (const auto& [folder, upload] : by_name_and_number) {
        const auto& [name, number] = folder;
        Submitter submitter{number.empty() ? name : name + "_" + number, name, {upload}};
        // Blind marking gives everyone one name, in the instructor's language.
        const bool is_blind =
            name == "Participant" || (uses_of_name.size() == 1 && uses_of_name[name] > 1);
        const Person* person =
            participants.contains(number) ? participants[number] : roster.with_id(number);
        const std::vector<std::string> fitting = group_names.fitting(name);
        if (fitting.size() == 1 && uses_of_name[name] == 1) {
            submitter.name = fitting[0];
            submitter.members = groups[fitting[0]];
            submitter.reason = "the worksheet lists them in that group";
            if (number.empty()) submitter.doubt = "This is the work of all who are in no group";
        } else if (!fitting.empty()) {
            submitter.doubt = "Several groups have this name, so nobody got the score";
        } else if (number.empty() || uses_of_number[number] > 1 ||
                   (!is_blind && person != nullptr &&
                    !may_be_folder_of(*person, name, roster, !groups.empty()))) {
            submitter.doubt =
                "This folder's name and number are not one participant's, so nobody got the "
                "score. It may be a team's, or the worksheet may be another assignment's";
        } else {
            submitter.key = number;
        }
        submitter.feedback_path = moodle_feedback_path({number, name});
        list.submitters.push_back(std::move(submitter));
    }
    return list;
}

}  // namespace

const Lms& moodle() {
    static const Lms system{
        "moodle",
        "Moodle",
        fits_moodle,
        read_moodle,
        moodle_worksheet(),
        FeedbackUpload{[](const std::string& path) { return Delivery{.audience = path}; },
                       moodle_feedback_path,
                       "In the assignment, choose \"Upload multiple feedback files in a zip\". "
                       "The feedback type \"Feedback files\" must be on."}};
    return system;
}

}  // namespace grader::lms
