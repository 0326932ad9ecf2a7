// Grading a whole class into an output folder.
#pragma once

#include "explain/explainer.hpp"
#include "intake/class_folder.hpp"

namespace grader::classroom {

/// Writes `out`/results/<student>/<exercise>.json and `out`/grades.csv. The results come back in
/// student order, without their cases, so that a large class stays small in memory.
std::vector<Result> grade_class(const judge::Judge& judge, const explain::Explainer* explainer,
                                const std::vector<intake::FolderHandIn>& hand_ins,
                                const fs::path& out);

/// A row a student, then what needs attention.
std::string render_score_table(const std::vector<Result>& results);

}  // namespace grader::classroom
