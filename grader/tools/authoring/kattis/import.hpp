// Turning a Kattis package into an exercise; see docs/guide/cases.md.
#pragma once

#include "engine/language/workshop.hpp"
#include "tools/authoring/scaffold/new_exercise.hpp"

namespace grader::authoring {

struct Imported {
    Exercise exercise;
    std::vector<std::string> notes;     // What was assumed or changed, in sentences.
    std::vector<std::string> left_out;  // Files of the package, some with a reason.
};

/// The memory limit of a package that names none: what the format calls typical.
constexpr Bytes typical_package_memory = mib(2048);

/// `package` is a folder or an archive. Its accepted solutions are graded on the way. One that
/// is broken, or that we would grade wrongly, throws InputError and leaves nothing behind.
Imported import_package(const fs::path& package, const spec::Course& course, const std::string& id,
                        const Workshop& workshop);

}  // namespace grader::authoring
