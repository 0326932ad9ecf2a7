// Work that an earlier download had. Canvas and Moodle give only a student's latest attempt, so a
// second download can lack work that still counts.
#pragma once

#include "course/classroom/output_folder.hpp"
#include "course/intake/matching.hpp"

namespace grader::classroom {

/// An attempt as it is graded.
struct TimedWork {
    intake::MatchedFiles matched;
    Timing timing;
    std::optional<TimedUpload> upload;
};

/// Fills its gaps from what `out` graded last, or takes that in its place if it came too late to
/// earn points and that did not.
void draw_on_earlier_work(TimedWork& work, const OutputFolder& out, const std::string& student,
                          const Assignment& assignment);

}  // namespace grader::classroom
