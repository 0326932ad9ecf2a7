#include "course/marks/marks_restore.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "course/marks/marks_copy.hpp"

namespace grader::marks {
namespace {

MarksSheet latest_sound_version(const MarkedClass& marked, const MarksHistory& history,
                                std::vector<std::string>& remarks) {
    for (std::size_t number = history.sheets.size(); number > 0; --number) {
        if (std::optional<MarksSheet> sheet = history.version(number, marked)) return *sheet;
        remarks.push_back(
            fmt::format("The copy {} was skipped, since it cannot be read as this assignment's "
                        "marks. Take from it what you need.",
                        sheet_path(history_place(marked.root) / history.id, number).native()));
    }
    return history.version(0, marked).value();
}

bool restore_rows(MarksSheet& sheet, const MarkedClass& marked, const MarksHistory& history,
                  const std::vector<StudentGrade>& before, std::vector<std::string>& restored,
                  std::vector<std::string>& remarks) {
    std::set<std::string> lacking;
    for (const auto& [student, hash] : marked.marking.work) {
        if (!sheet.has_row(*marked.member(student)) && grade_of(student, before) == nullptr)
            lacking.insert(student);
    }
    const auto take_from = [&](const MarksHistory& from, const auto& students) {
        for (std::size_t number = from.sheets.size(); number > 0 && !lacking.empty(); --number) {
            const std::optional<MarksSheet> old = from.version(number, marked);
            for (const std::string& student : students) {
                const ClassMember& member = *marked.member(student);
                if (!old || !old->has_row(member) || lacking.erase(student) == 0) continue;
                for (const std::string& column : value_columns(marked.settings.parts)) {
                    const std::string value = old->value_for(member, column);
                    if (!value.empty()) sheet.set(member, column, value);
                }
                if (sheet.has_row(member)) restored.push_back(student);
            }
        }
    };
    take_from(history, std::set<std::string>(lacking));
    // Another history in a folder of this name may be another year's, so the files must be the
    // same.
    for (const fs::path& folder : list_folder(private_place(marked.root))) {
        if (const Marking other = read_marking(folder);
            !lacking.empty() && other.shares_an_exercise(marked.marking))
            take_from(read_copy(folder), marked.marking.students_in(other, true));
    }
    if (restored.empty()) return false;
    remarks.push_back(
        fmt::format("{} had no row for {}, so their marks were brought back from an earlier copy.",
                    marked.settings.file.native(), join(restored, ", ")));
    return true;
}

}  // namespace

// Next year's class may have the same folder, exercises and keys, so only its files tell it apart.
// A marks file that came from another folder without its log is known by its bytes.
fs::path find_copy(const MarkedClass& marked, bool is_grading, std::vector<std::string>& remarks) {
    const Marking& now = marked.marking;
    for (const fs::path& folder : list_folder(history_place(marked.root))) {
        if (read_marking(folder).shares_an_exercise(now)) return folder;
    }
    const std::string bytes = read_marks_file(marked.settings);
    const bool has_cells = marked.has_cells(bytes);
    if (!is_grading && !has_cells) return {};
    const fs::path own = private_place(marked.root);
    const bool may_have_moved = has_cells && !fs::exists(log_beside(marked.settings.file));
    std::map<std::pair<bool, fs::file_time_type>, fs::path> by_fit;  // The best last.
    bool has_others = false;
    for (const fs::path& place :
         may_have_moved ? list_folder(own.parent_path()) : std::vector{own}) {
        for (const fs::path& folder : list_folder(place)) {
            const Marking then = read_marking(folder);
            if (!then.shares_an_exercise(now)) continue;
            has_others |= place == own;
            const std::size_t same = now.students_in(then, true).size();
            if (same > 0 && 2 * same >= std::min(now.work.size(), then.work.size()) &&
                (place == own || read_copy(folder).last_had(marked) == bytes))
                by_fit[{2 * same >= now.work.size(), fs::last_write_time(folder)}] = folder;
        }
    }
    if (!by_fit.empty()) return by_fit.rbegin()->second;
    if (has_others && bytes.empty() && is_in_use(marked.settings)) {
        remarks.push_back(fmt::format(
            "An earlier folder of this name had marks for other submissions. They do not count "
            "here, and are kept in {}.",
            own.native()));
    }
    return {};
}

std::optional<std::string> restored_file(const std::string& bytes, const MarkedClass& marked,
                                         const MarksHistory& history,
                                         const std::vector<StudentGrade>& before,
                                         std::vector<std::string>& restored,
                                         std::vector<std::string>& remarks) {
    std::optional<MarksSheet> sheet = bytes.empty() ? latest_sound_version(marked, history, remarks)
                                                    : marked.sheet_of(bytes, Strangers::refused);
    const bool has_new_rows =
        sheet && restore_rows(*sheet, marked, history, before, restored, remarks);
    return has_new_rows || bytes.empty() ? std::optional(sheet->bytes()) : std::nullopt;
}

void tell_of_restored(const MarkedClass& marked, const Marking& then, bool has_file,
                      std::vector<std::string>& remarks) {
    const std::string file = marked.settings.file;
    if (!then.folder.empty()) {
        remarks.push_back(fmt::format(
            "The earlier marking of these submissions was brought back from your own copy, in {}. "
            "To start afresh instead, grade into a folder of a new name, with a new `marks` file.",
            private_place(then.folder).native()));
        if (const auto changed = marked.marking.students_in(then, false); !changed.empty())
            remarks.push_back("Since that marking, the files of " + listed(changed) +
                              " have changed.");
    } else if (!has_file) {
        remarks.push_back(log_beside(file).native() +
                          " was gone or out of date, so the rubric and the comments on lines were "
                          "brought back.");
    } else if (then.file != marked.marking.file) {
        remarks.push_back(
            fmt::format("There was no {}, so it starts as a copy of {}, which no longer counts.",
                        file, (marked.root / then.file).lexically_normal().native()));
    } else {
        remarks.push_back(file +
                          " was gone, so it was written again with the marks of the previous "
                          "grading. To take a mark back, clear its cell.");
    }
}

}  // namespace grader::marks
