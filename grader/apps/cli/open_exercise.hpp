// Reading an exercise for a command, which also tells the user of its warnings.
#pragma once

#include "spec/course.hpp"

namespace grader::cli {

/// On stderr. None is told twice.
void tell_warnings(const std::vector<Diagnostic>& warnings);

/// judge::load_exercise, and then tell_warnings.
Exercise open_exercise(const spec::Course& course, const std::string& id);

}  // namespace grader::cli
