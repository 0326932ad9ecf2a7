#include "classroom/opened_grading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "classroom/stored_class.hpp"

namespace grader::classroom {
namespace {

bool has_content(const fs::path& file) {
    std::error_code error;
    return fs::file_size(file, error) > 0 && !error;
}

std::optional<fs::path> previous_marks_file(const OutputFolder& out) {
    try {
        const store::GradingSetup setup = store::read_setup(out.root());
        return marks_settings(setup, out.root()).file;
    } catch (const InputError&) {  // There was no grading, or this one will mend it.
        return std::nullopt;
    }
}

// Returns whether there were any.
bool copy_previous_marks(marks::MarksSheet& sheet, const ClassSummary& previous,
                         const std::vector<marks::ClassMember>& members,
                         const std::vector<ManualPart>& parts) {
    bool has_any = false;
    for (const StudentGrade& earlier : previous.student_grades) {
        const auto member = std::ranges::find(members, earlier.student, &marks::ClassMember::key);
        if (member == members.end() || !earlier.marks.has_cells()) continue;
        has_any = true;
        for (const auto& [part, score] : earlier.marks.manual) {
            if (score && std::ranges::count(parts, part.id, &ManualPart::id) > 0)
                sheet.set(*member, part.id, to_string(*score));
        }
        if (earlier.marks.adjust)
            sheet.set(*member, adjust_column, to_string(*earlier.marks.adjust));
        sheet.set(*member, comment_column, earlier.marks.comment);
    }
    return has_any;
}

std::vector<std::string> changed_maxima(const ClassSummary& previous,
                                        const std::vector<ManualPart>& parts) {
    std::set<std::string> lines;
    for (const StudentGrade& earlier : previous.student_grades) {
        for (const auto& [then, score] : earlier.marks.manual) {
            const auto now = std::ranges::find(parts, then.id, &ManualPart::id);
            if (!score || now == parts.end() || *now == then) continue;
            lines.insert(
                fmt::format("`{}` is now out of {}, but its marks were given out of {}, and count "
                            "as they stand. "
                            "Change them in the marks file if they should be scaled.",
                            then.id, to_string(now->max_score), to_string(then.max_score)));
        }
    }
    return {lines.begin(), lines.end()};
}

// Returns sentences on what needs attention.
std::vector<std::string> provide_marks_file(const OutputFolder& out, const marks::ClassMarks& marks,
                                            const std::vector<marks::ClassMember>& members,
                                            const std::vector<std::string>& exercises) {
    if (!marks.is_in_use()) return {};
    const fs::path& file = marks.settings().file;
    const ClassSummary& previous = out.previous_summary();
    const bool is_regrade =
        !previous.student_grades.empty() &&
        std::ranges::any_of(previous.student_grades[0].parts, [&](const ExerciseGrade& part) {
            return std::ranges::count(exercises, part.exercise) > 0;
        });
    const std::optional<fs::path> earlier = previous_marks_file(out);
    std::error_code error;
    if (has_content(file))
        return is_regrade ? changed_maxima(previous, marks.settings().parts)
                          : std::vector<std::string>();
    if (!fs::is_directory(fs::absolute(file).parent_path(), error)) {
        throw InputError(
            {file}, "the marks file is in a folder that does not exist",
            "Correct `marks` in the assignment file, or give `merge` the file with --marks.");
    }
    if (is_regrade && earlier && has_content(*earlier)) {
        const fs::path log = marks::log_beside(*earlier);
        if (has_content(log) && !has_content(marks::log_beside(file)))
            write_atomically(marks::log_beside(file), open_file(log));
        write_atomically(file, open_file(*earlier));
        return {
            fmt::format("There was no {}, so it starts as a copy of {}, which no longer counts.",
                        file.native(), earlier->native())};
    }
    marks::MarksSheet sheet = marks.sheet();
    const bool is_restored =
        is_regrade && copy_previous_marks(sheet, previous, members, marks.settings().parts);
    write_atomically(file, sheet.bytes());
    if (!is_restored) return {};
    return {
        fmt::format("{} was gone, so it was written again with the marks of the previous "
                    "grading. To take a mark back, clear its cell.",
                    file.native())};
}

}  // namespace

OpenedGrading::OpenedGrading(const fs::path& root, std::optional<store::GradingSetup> setup,
                             const std::vector<marks::ClassMember>& members,
                             const marks::MarkedAssignment& assignment)
    : setup_(std::move(setup)),
      marks_(setup_ ? std::optional(marks::ClassMarks(marks_settings(*setup_, root), members))
                    : std::nullopt),
      out_(root) {
    if (!marks_) return;
    marks::require_own_marks(*marks_, members, assignment);
    setup_->attention = provide_marks_file(out_, *marks_, members, assignment.exercises);
    if (marks_->is_in_use()) marks::note_owner(marks_->settings().file, assignment);
    if (!setup_->attention.empty()) marks_.emplace(marks_settings(*setup_, root), members);
}

}  // namespace grader::classroom
