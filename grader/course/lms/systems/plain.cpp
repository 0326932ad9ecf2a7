// What no system made: the instructor's own spreadsheet, and files, folders, archives and
// repositories that are named after their students:
//
//     kim.cpp    lee/    park.zip    hw3-jdoe/
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "course/intake/collect/student_files.hpp"
#include "course/intake/commit_date.hpp"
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
                submitter->key = id;
                submitter->owner_reason = "its name holds that id from the gradebook";
            } else {
                submitter->doubt = printable_line(
                    fmt::format("Another name holds the id {} too, so nobody got this score", id));
            }
        }
    }
}

class PlainGradebook final : public GradebookFormat {
public:
    // Any sheet that no system recognises is plain, and find_student_table() searches it for keys.
    std::optional<std::size_t> recognise(const Sheet& /*sheet*/, std::size_t /*header*/,
                                         const KeyTest& /*handed_in*/) const override {
        return std::nullopt;
    }

    // "HW 1 (20 pts)", "HW 1 [max 20]" or "HW 1 /20"
    HeaderParts header_parts(const SheetRow& header, std::size_t column) const override {
        const std::string text = header.text(column);
        std::size_t open = text.find_last_of("([");
        if (open == std::string::npos) open = text.rfind(" /");
        if (open == std::string::npos) return {text};
        const BracketedNumber note = bracketed_number(text, open);
        const bool states_maximum =
            !note.number.empty() &&
            is_one_of(note.before, {"", "/", "max", "max.", "max:", "outof"}) &&
            is_one_of(note.after, {"", "pt", "pts", "points", "marks", "점"});
        if (!states_maximum) return {text};
        return {.name = text.substr(0, open), .maximum = note.number};
    }

    bool is_writable(const Sheet& /*sheet*/, const StudentTable& /*table*/,
                     std::size_t /*column*/) const override {
        return true;
    }

    bool may_hold_grades(const Sheet& sheet, const StudentTable& table,
                         std::size_t column) const override {
        if (is_one_of(sheet.rows[table.header].text(column),
                      {"", "#", "no", "no.", "section", "group", "class", "year", "phone", "번호",
                       "분반", "학년"}))
            return false;
        return std::ranges::any_of(table.students, [&](const StudentRow& student) {
            const std::string cell = sheet.rows[student.row].text(column);
            return cell.empty() || cell == "-" || sheet_number(cell).has_value();
        });
    }

    bool is_default_column(const std::string& name) const override {
        return is_one_of(name, {"grade", "score", "points", "mark", "marks", "점수", "성적"});
    }

    std::optional<std::size_t> maximum_column(const SheetRow& header,
                                              std::size_t grades) const override {
        if (is_one_of(header.text(grades + 1),
                      {"max", "maximum", "maxscore", "maxpoints", "outof"}))
            return grades + 1;
        return std::nullopt;
    }

    bool is_lms_export() const override { return false; }
};

class Plain final : public Lms {
public:
    Plain() : Lms("plain", "") {}

    const GradebookFormat* gradebook_format() const override {
        static const PlainGradebook format;
        return &format;
    }

    bool fits(const intake::FileNode& node,
              const std::vector<intake::FileNode>& all) const override {
        if (MayHoldCode()(node) || !is_course_file(node)) return true;
        const std::string student = intake::student_of(node);
        return std::ranges::any_of(all, [&](const intake::FileNode& other) {
            return other.name.starts_with(student) && intake::student_of(other) == student &&
                   MayHoldCode()(other);
        });
    }

    SubmitterList read(const std::vector<intake::FileNode>& nodes,
                       const DownloadSettings& settings) const override {
        std::map<std::string, SubmissionAttempt> by_student;
        for (const intake::FileNode& node : nodes) {
            SubmissionAttempt& attempt = by_student[intake::student_of(node)];
            attempt.is_named_by_hand = true;
            attempt.uploads.push_back({node});
            if (attempt.place.empty() || MayHoldCode()(node)) attempt.place = node.name;
            if (is_repository(node)) attempt.timing.committed = intake::commit_date(node);
        }
        SubmitterList list;
        for (const auto& [student, attempt] : by_student)
            list.submitters.push_back({student, student, {attempt}});
        match_embedded_ids(list.submitters, settings.roster);
        return list;
    }
};

}  // namespace

const Lms& plain() {
    static const Plain system;
    return system;
}

}  // namespace grader::lms
