// Starting an exercise, from a template or from another exercise. Both ways are all or nothing,
// and give the course the schemas and the header that an editor needs.
#pragma once

#include <string>
#include <vector>

#include "spec/course.hpp"

namespace grader::authoring {

enum class ExerciseStyle { standard_input, function };

/// A small exercise that passes `verify` as it is.
Exercise scaffold_exercise(const spec::Course& course, const std::string& id, ExerciseStyle style);

/// From the first of `courses` that has it.
Exercise find_original(const std::vector<spec::Course>& courses, const std::string& id);

/// The copy gets a fresh random seed.
Exercise copy_exercise(const spec::Course& course, const std::string& id, const Exercise& original);

/// The exercise's starter.cpp, or a bare file where it has none.
std::string starter_text(const Exercise& exercise);

}  // namespace grader::authoring
