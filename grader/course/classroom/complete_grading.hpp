// The first and the last step of grading a class, around `grade_class` or a merge.
#pragma once

#include "course/classroom/output_folder.hpp"

namespace grader::classroom {

/// Copies and checks the marks, and opens the folder. A mistake in the marks throws InputError
/// before any result is touched. `setup.attention` gets what the user should know of them.
OutputFolder open_grading(const fs::path& root, ledger::Setup& setup,
                          const std::vector<marks::ClassMember>& members);

struct GradingReport {
    std::string text;                   // The summary for a terminal.
    std::string json;                   // What summary.json holds.
    std::vector<std::string> replaced;  // The gradebook's cells that held another grade.
    bool has_upload = false;
    bool is_all_graded = true;
    std::string replaced_marks;  // As mark_grading gives it. `text` has it too.
};

/// Takes in the marks file, compares with the previous grading, fills in the gradebook, which may
/// be null, and commits the folder.
GradingReport complete_grading(const OutputFolder& out, ClassSummary summary, ledger::Setup setup,
                               const lms::Gradebook* gradebook);

}  // namespace grader::classroom
