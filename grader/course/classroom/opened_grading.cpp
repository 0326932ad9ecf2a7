#include "course/classroom/opened_grading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "course/classroom/stored_class.hpp"
#include "course/marks/marks_copies.hpp"

namespace grader::classroom {
namespace {

// The assignment may now name another marks file, and this one may not last the grading.
std::vector<std::string> copy_previous_marks(const fs::path& root) {
    try {
        const marks::MarksSettings settings = marks_settings(store::read_setup(root), root);
        if (!marks::is_in_use(settings)) return {};
        return marks::MarksCopies(root, settings, read_class(root).summary())
            .update(marks::Restore::nothing);
    } catch (const InputError&) {  // There was no grading, or this one will mend it.
        return {};
    }
}

std::vector<std::string> changed_maxima(const ClassSummary& previous,
                                        const std::vector<ManualPart>& parts,
                                        const std::vector<std::string>& exercises) {
    std::set<std::string> lines;
    for (const StudentGrade& earlier : previous.student_grades) {
        if (std::ranges::find_first_of(earlier.parts, exercises, {}, &ExerciseGrade::exercise) ==
            earlier.parts.end())
            continue;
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

}  // namespace

OpenedGrading::OpenedGrading(const fs::path& root, std::optional<store::GradingSetup> setup,
                             const std::vector<marks::ClassMember>& members,
                             const marks::MarkedAssignment& assignment)
    : setup_(std::move(setup)), marks_(read_marks(root, members)), out_(root) {
    if (!marks_) return;
    marks::require_own_marks(*marks_, assignment, out_.has_previous());
    const marks::MarksSettings& settings = marks_->settings();
    if (std::error_code error;
        !fs::is_directory(fs::absolute(settings.file).parent_path(), error)) {
        throw InputError(
            {settings.file}, "the marks file is in a folder that does not exist",
            "Correct `marks` in the assignment file, or give `merge` the file with --marks.");
    }
    std::ranges::copy(changed_maxima(out_.previous_summary(), settings.parts, assignment.exercises),
                      std::back_inserter(setup_->attention));
    if (marks::is_in_use(settings)) marks::note_owner(settings.file, assignment);
}

std::optional<marks::ClassMarks> OpenedGrading::read_marks(
    const fs::path& root, const std::vector<marks::ClassMember>& members) {
    if (!setup_) return std::nullopt;
    setup_->attention = copy_previous_marks(root);
    return marks::ClassMarks(marks_settings(*setup_, root), members);
}

}  // namespace grader::classroom
