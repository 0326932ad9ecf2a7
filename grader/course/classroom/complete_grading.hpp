// The last step of grading a class: taking in the marks, comparing with the previous grading,
// filling in the gradebook, and committing the output folder.
#pragma once

#include "course/classroom/output_folder.hpp"
#include "course/lms/gradebook/gradebook.hpp"

namespace grader::classroom {

struct CompletedGrading {
    std::string text;                   // The summary for a terminal.
    std::string json;                   // What summary.json holds.
    std::vector<std::string> replaced;  // The gradebook's cells that held another grade.
    bool has_upload = false;
    std::string replaced_marks;  // As replaced_marks_text gives it. `text` has it too.
};

/// `setup` is absent for shards of release 1, and `gradebook` may be null.
CompletedGrading complete_grading(const OutputFolder& out, ClassSummary summary,
                                  std::optional<store::GradingSetup> setup,
                                  const lms::Gradebook* gradebook);

}  // namespace grader::classroom
