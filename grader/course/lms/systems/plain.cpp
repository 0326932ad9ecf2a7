// What no system made: the instructor's own spreadsheet, and files, folders, archives and
// repositories that are named after their students:
//
//     kim.cpp    lee/    park.zip    hw3-jdoe/
#include <fmt/format.h>

#include "base/text.hpp"
#include "course/lms/class_root.hpp"
#include "course/lms/lms.hpp"

namespace grader::lms {
namespace {

using TextAround = std::pair<std::string, std::string>;

/// An id of the roster inside a longer name: `hw3-`, `jdoe` and nothing in `hw3-jdoe`.
struct EmbeddedId {
    TextAround around;
    std::string id;
    const Person* person = nullptr;
};

std::vector<EmbeddedId> ids_embedded_in(const std::string& name, const Roster& roster) {
    constexpr std::size_t longest_name = 255;
    std::vector<EmbeddedId> found;
    if (name.size() > longest_name || roster.people().empty() || roster.mentions(name))
        return found;
    const auto is_gap = [&](std::size_t at) {
        return at == name.size() || contains(" _-.,()[]", name.substr(at, 1));
    };
    for (std::size_t start = 0; start < name.size(); ++start) {
        if (start > 0 && !is_gap(start - 1)) continue;
        for (std::size_t end = start + 1; end <= name.size(); ++end) {
            const std::string id = name.substr(start, end - start);
            if (const Person* person = is_gap(end) ? roster.with_id(id) : nullptr)
                found.push_back({{name.substr(0, start), name.substr(end)}, id, person});
        }
    }
    return found;
}

/// What stands around an id in more than half of the names, or else nothing.
TextAround usual_text_around_ids(const std::vector<Submitter>& submitters, const Roster& roster) {
    std::map<TextAround, int> votes;
    for (const Submitter& submitter : submitters) {
        for (const EmbeddedId& found : ids_embedded_in(submitter.key, roster))
            ++votes[found.around];
    }
    if (votes.empty()) return {};
    const TextAround usual =
        std::ranges::max_element(votes, {}, [](const auto& vote) {
            return std::pair(vote.second, -std::ssize(vote.first.first + vote.first.second));
        })->first;
    const auto count = std::ranges::count_if(submitters, [&](const Submitter& submitter) {
        return submitter.key.starts_with(usual.first) && submitter.key.ends_with(usual.second);
    });
    return 2 * count > std::ssize(submitters) ? usual : TextAround();
}

// `jane` is in `hw3-mary-jane` too. So an id counts only with the same text around it as most
// names have, or if it is a long number, which is no part of anybody's login.
void match_embedded_ids(std::vector<Submitter>& submitters, const Roster& roster) {
    const TextAround usual = usual_text_around_ids(submitters, roster);
    std::map<const Person*, std::vector<std::pair<Submitter*, std::string>>> claims;
    for (Submitter& submitter : submitters) {
        std::vector<EmbeddedId> ids = ids_embedded_in(submitter.key, roster);
        std::erase_if(ids, [&](const EmbeddedId& found) {
            return found.around != usual && std::ranges::count_if(found.id, is_digit) < 4;
        });
        if (const Person* person = roster.with_id(submitter.key)) {
            claims[person].emplace_back(&submitter, submitter.key);
        } else if (!ids.empty() &&
                   std::ranges::count(ids, ids[0].person, &EmbeddedId::person) == std::ssize(ids)) {
            claims[ids[0].person].emplace_back(&submitter, ids[0].id);
        } else if (!ids.empty()) {
            submitter.doubt = "This name holds the ids of several students, so none got the score";
        }
    }
    for (const auto& [person, claimants] : claims) {
        for (const auto& [submitter, id] : claimants) {
            if (submitter->key == id) continue;
            if (claimants.size() == 1) {
                submitter->former_key = submitter->key;
                submitter->key = id;
                submitter->reason = "its name holds that id from the gradebook";
            } else {
                submitter->doubt = printable_line(
                    fmt::format("Another name holds the id {} too, so nobody got this score", id));
            }
        }
    }
}

// "HW 1 (20 pts)", "HW 1 [max 20]" or "HW 1 /20"
Column describe_plain_column(const StudentTable& table, std::size_t at) {
    const std::string text = table.headers().text(at);
    Column column{.name = text, .is_writable = true};
    std::size_t open = text.find_last_of("([");
    if (open == std::string::npos) open = text.rfind(" /");
    const BracketedNumber note =
        open == std::string::npos ? BracketedNumber() : bracketed_number(text, open);
    if (!note.number.empty() && is_one_of(note.before, {"", "/", "max", "max.", "max:", "outof"}) &&
        is_one_of(note.after, {"", "pt", "pts", "points", "marks", "점"})) {
        column.name.erase(open);
        column.maximum = note.number;
    }
    if (is_one_of(table.headers().text(at + 1),
                  {"max", "maximum", "maxscore", "maxpoints", "outof"})) {
        column.maximum = table.cell(table.students.at(0), at + 1);
        column.maximum_row = table.students[0].row;
    }
    column.is_default =
        is_one_of(column.name, {"grade", "score", "points", "mark", "marks", "점수", "성적"});
    column.may_hold_grades =
        !is_one_of(text, {"", "#", "no", "no.", "section", "group", "class", "year", "phone",
                          "번호", "분반", "학년"}) &&
        std::ranges::any_of(table.students, [&](const RosterEntry& student) {
            const std::string cell = table.cell(student, at);
            return cell.empty() || cell == "-" || sheet_number(cell).has_value();
        });
    return column;
}

bool fits_plain(const FileNode& node, const FileNodes& all) {
    if (!is_course_file(node)) return true;
    const std::string student = intake::name_without_ending(node);
    return std::ranges::any_of(all, [&](const FileNode& other) {
        return other.name.starts_with(student) && intake::name_without_ending(other) == student &&
               may_hold_code(other);
    });
}

SubmitterList read_plain(const FileNodes& nodes, const Roster& roster) {
    std::map<std::string, Upload> by_student;
    for (const FileNode& node : nodes) {
        Upload& upload = by_student[intake::name_without_ending(node)];
        upload.is_named_by_hand = true;
        upload.files.push_back(node);
        if (upload.place.empty() || may_hold_code(node)) upload.place = node.name;
    }
    SubmitterList list;
    for (const auto& [student, upload] : by_student)
        list.submitters.push_back({student, student, {upload}});
    match_embedded_ids(list.submitters, roster);
    return list;
}

}  // namespace

// Any sheet that no system recognises is plain.
const Lms& plain() {
    static const Lms system{"plain", "", fits_plain, read_plain,
                            GradebookFormat{.describe = describe_plain_column, .is_export = false}};
    return system;
}

}  // namespace grader::lms
