// A class's summary as JSON, a student to a line. It is never held as one JSON tree, which for
// thousands of students would be the largest thing in memory.
#pragma once

#include "base/files.hpp"
#include "model/student_grade.hpp"
#include "store/json.hpp"

namespace grader::store {

struct StoredSummary {
    ClassSummary summary;
    int run = 0;  // Counts the gradings into one folder that changed anything.
};

Json to_json(const StudentGrade& student_grade);
std::string summary_json(const StoredSummary& stored);

/// Throws InputError for a file that is damaged or newer than we are.
StoredSummary read_summary(const fs::path& file);

}  // namespace grader::store
