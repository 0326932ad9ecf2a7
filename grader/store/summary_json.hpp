// A class's summary as JSON, a student to a line. It is never held as one JSON tree, which for
// thousands of students would be the largest thing in memory.
#pragma once

#include "base/files.hpp"
#include "model/student_grade.hpp"

namespace grader::store {

std::string summary_json(const ClassSummary& summary);

/// Throws InputError for a file that is damaged or newer than we are.
ClassSummary read_summary(const fs::path& file);

}  // namespace grader::store
