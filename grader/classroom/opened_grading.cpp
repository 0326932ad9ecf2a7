#include "classroom/opened_grading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "classroom/stored_class.hpp"

namespace grader::classroom {
namespace {

bool has_content(const fs::path& file) {
    std::error_code error;
    return fs::file_size(file, error) > 0 && !error;
}

std::optional<fs::path> previous_marks_file(const OutputFolder& out) {
    try {
        const store::GradingSetup setup = store::read_setup(out.root() / setup_file);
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
    if (has_content(file)) {
        const bool has_marks = std::ranges::any_of(members, [&](const marks::ClassMember& member) {
            return std::ranges::any_of(marks::value_columns(marks.settings().parts),
                                       [&](const auto& column) {
                                           return !marks.sheet().value_for(member, column).empty();
                                       });
        });
        if (is_regrade || !has_marks || !out.has_previous() || !earlier ||
            !fs::equivalent(*earlier, file, error))
            return {};
        throw InputError(
            {file},
            fmt::format("these are the marks of \"{}\", which has other exercises", previous.title),
            "Give each assignment its own marks file and its own folder for --out.");
    }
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
                             const std::vector<std::string>& exercises)
    : setup_(std::move(setup)),
      marks_(setup_ ? std::optional(marks::ClassMarks(marks_settings(*setup_, root), members))
                    : std::nullopt),
      out_(root) {
    if (!marks_) return;
    setup_->attention = provide_marks_file(out_, *marks_, members, exercises);
    if (!setup_->attention.empty()) marks_.emplace(marks_settings(*setup_, root), members);
}

}  // namespace grader::classroom
