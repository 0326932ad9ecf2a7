// The last step of grading a class: comparing with the previous grading, filling in the gradebook,
// and committing the output folder.
#pragma once

#include "classroom/output_folder.hpp"
#include "lms/gradebook/gradebook.hpp"

namespace grader::classroom {

struct CompletedGrading {
    std::string text;                   // The summary for a terminal.
    std::string json;                   // What summary.json holds.
    std::vector<std::string> replaced;  // The gradebook's cells that held another grade.
};

/// `gradebook` may be null.
CompletedGrading complete_grading(const OutputFolder& out, ClassSummary summary,
                                  const lms::Gradebook* gradebook);

}  // namespace grader::classroom
