// Starting an exercise, from a template or from another exercise. Both ways are all or nothing,
// and give the course the schemas and the header that an editor needs.
#pragma once

#include <string>
#include <vector>

#include "spec/course.hpp"

namespace grader::authoring {

enum class ExerciseStyle { standard_input, function, class_with_tests, interactive };
inline EnumNames enum_names(ExerciseStyle) {
    return {"stdin", "function", "class", "interactive"};
}

/// A small exercise that passes `verify` as it is.
Exercise scaffold_exercise(const spec::Course& course, const std::string& id, ExerciseStyle style);

/// From the first of `courses` that has it.
Exercise find_original(const std::vector<spec::Course>& courses, const std::string& id);

/// The copy gets a fresh random seed.
Exercise copy_exercise(const spec::Course& course, const std::string& id, const Exercise& original);

/// What a student begins with: starter/, or the one starter named after the exercise. A file that
/// the exercise asks for and has no starter of is a bare one.
std::vector<SourceFile> starter_files(const Exercise& exercise);

/// At and below a folder. Those that are not code, such as a Makefile or data, keep every byte.
std::vector<SourceFile> all_files_in(const std::filesystem::path& folder,
                                     const std::string& encoding);

}  // namespace grader::authoring
