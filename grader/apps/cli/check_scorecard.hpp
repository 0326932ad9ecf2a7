// From the results of `check` to what it reports: the views, the total and the files' places.
#pragma once

#include "apps/cli/loaded_assignment.hpp"
#include "course/lms/systems/gradescope/metadata.hpp"
#include "render/scorecard.hpp"

namespace grader::cli {

/// There is one result for each exercise. Lateness comes from `times` alone, and the
/// assignment's entries for single students never apply, since nobody vouches for who this is.
render::Scorecard scorecard_of(const Arguments& arguments, const LoadedAssignment& loaded,
                               const std::vector<Result>& results,
                               const std::optional<lms::GradescopeTimes>& times);

}  // namespace grader::cli
