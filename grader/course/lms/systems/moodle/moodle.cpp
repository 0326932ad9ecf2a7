// Moodle's downloads, in folders or flat. The number is a participant's, or a team's:
//
//     Jane Doe_123_assignsubmission_file/main.cpp
//     Team A_7_assignsubmission_file_main.cpp
//     Default group_assignsubmission_file/main.cpp
#include <fmt/format.h>

#include <algorithm>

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

/// The people and groups of a grading worksheet.
class MoodleParticipants {
public:
    explicit MoodleParticipants(const Roster& roster) : roster_(roster) {
        for (const Person& person : roster.people()) {
            if (!person.participant.empty()) participants_[person.participant] = &person;
            if (!person.group.empty())
                groups_[person.group].push_back({person.participant, person.name});
        }
    }

    /// The groups that a folder of this name may be of.
    std::vector<std::string> groups_called(const std::string& name) const {
        std::vector<std::string> found;
        for (const auto spelling : {&moodle_folder_spelling, &letters_of_name}) {
            const std::string wanted = spelling(name);
            for (const auto& group : groups_) {
                if (spelling(group.first) == wanted) found.push_back(group.first);
            }
            if (!found.empty()) break;
        }
        return found;
    }

    const std::vector<KeyAndName>& members_of(const std::string& group) const {
        return groups_.at(group);
    }

    /// Whether the roster gives this number to someone of another name.
    bool contradicts(const std::string& number, const std::string& name) const {
        const auto found = participants_.find(number);
        const Person* person =
            found == participants_.end() ? roster_.with_id(number) : found->second;
        if (person == nullptr) return false;
        // A family name in common means nothing if the whole name is a classmate's.
        const std::vector<const Person*> namesakes = roster_.named(name);
        if (!namesakes.empty()) return std::ranges::count(namesakes, person) == 0;
        // Older versions give each member a copy, named like "Team A-Jane Doe_123".
        if (!groups_.empty()) {
            return !contains(letters_of_name(name), person->name.empty()
                                                        ? letters_of_name(person->group)
                                                        : letters_of_name(person->name));
        }
        return !person->name.empty() && !may_be_one_name(name, person->name);
    }

private:
    const Roster& roster_;
    std::map<std::string, const Person*> participants_;
    std::map<std::string, std::vector<KeyAndName>> groups_;
};

class Moodle final : public Lms {
public:
    Moodle() : Lms("moodle", "Moodle") {}

    const GradebookFormat* gradebook_format() const override { return &moodle_worksheet(); }

    std::optional<FeedbackUpload> feedback_upload() const override {
        return FeedbackUpload{
            .delivery_of = [](const std::string& path) { return Delivery{.audience = path}; },
            .own_path = moodle_feedback_path,
            .instructions =
                "In the assignment, choose \"Upload multiple feedback files in a zip\". "
                "The feedback type \"Feedback files\" must be on."};
    }

    bool fits(const intake::FileNode& node,
              const std::vector<intake::FileNode>& /*all*/) const override {
        std::smatch parts;
        return contains(node.name, "_assignsubmission_") &&
               name_fits(node.name, parts, moodle_pattern());
    }

    SubmitterList read(const std::vector<intake::FileNode>& nodes,
                       const DownloadSettings& settings) const override {
        std::map<std::pair<std::string, std::string>, SubmissionAttempt> by_name_and_number;
        for (const intake::FileNode& node : nodes) {
            std::smatch parts;
            name_fits(node.name, parts, moodle_pattern());
            const bool is_whole_folder = node.is_folder() && parts.length(4) == 0;
            by_name_and_number[{parts[1], parts[2]}].uploads.push_back(
                {with_name(node, parts.str(is_whole_folder ? 3 : 4))});
        }
        std::map<std::string, int> uses_of_name;
        std::map<std::string, int> uses_of_number;
        for (const auto& entry : by_name_and_number) {
            ++uses_of_name[entry.first.first];
            ++uses_of_number[entry.first.second];
        }
        const MoodleParticipants worksheet(settings.roster);
        SubmitterList list;
        for (const auto& [folder, attempt] : by_name_and_number) {
            const auto& [name, number] = folder;
            const std::string whole = number.empty() ? name : name + "_" + number;
            Submitter submitter{whole, name, {attempt}};
            // Blind marking gives everyone one name, in the instructor's language.
            const bool is_blind =
                name == "Participant" || (uses_of_name.size() == 1 && uses_of_name[name] > 1);
            const std::vector<std::string> groups = worksheet.groups_called(name);
            if (groups.size() == 1 && uses_of_name[name] == 1) {
                submitter.name = groups[0];
                submitter.members = worksheet.members_of(groups[0]);
                submitter.owner_reason = "the worksheet lists them in that group";
                if (number.empty()) submitter.doubt = "This is the work of all who are in no group";
            } else if (!groups.empty()) {
                submitter.doubt = "Several groups have this name, so nobody got the score";
            } else if (number.empty() || uses_of_number[number] > 1 ||
                       (!is_blind && worksheet.contradicts(number, name))) {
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
};

}  // namespace

const Lms& moodle() {
    static const Moodle system;
    return system;
}

}  // namespace grader::lms
