// Gradescope's submission_metadata.json.
#pragma once

#include <filesystem>

#include "model/assignment.hpp"

namespace grader::lms {

struct GradescopeTimes {
    Instant submitted;
    Instant due;  // The student's own, so it includes an extension.
};

/// Throws InputError unless both times are there, with their zones.
GradescopeTimes read_gradescope_metadata(const std::filesystem::path& file);

}  // namespace grader::lms
