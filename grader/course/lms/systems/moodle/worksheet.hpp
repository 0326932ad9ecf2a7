// Moodle's grading worksheet, which is its gradebook for one assignment.
#pragma once

#include "course/lms/gradebook/format.hpp"

namespace grader::lms {

GradebookFormat moodle_worksheet();

}  // namespace grader::lms
