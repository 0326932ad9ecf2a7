// The end of grading a class: the gradebook, the output folder and what is printed.
#pragma once

#include "classroom/gradebook.hpp"
#include "classroom/output_folder.hpp"
#include "cli/command.hpp"

namespace grader::cli {

/// From --gradebook and --column; null without them.
std::unique_ptr<classroom::Gradebook> open_gradebook(const Arguments& arguments,
                                                     const std::string& title, Points max_score,
                                                     const std::vector<std::string>& students);

Exit conclude(const Arguments& arguments, const classroom::OutputFolder& out, ClassSummary summary,
              const classroom::Gradebook* gradebook);

}  // namespace grader::cli
