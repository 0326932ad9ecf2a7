// Filling in the gradebook with the output folder's record of what its upload.csv has held.
#pragma once

#include "base/files.hpp"
#include "course/lms/gradebook/gradebook.hpp"

namespace grader::classroom {

/// Brings the record in `root` up to date, so it comes before upload.csv is written.
lms::FilledGradebook fill_gradebook(const fs::path& root, const lms::Gradebook& gradebook,
                                    const std::vector<StudentGrade>& student_grades);

}  // namespace grader::classroom
