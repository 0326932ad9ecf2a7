// The times at which a student's code was there before, which a later download may not show.
//
// A time is taken only from another upload of the same code. A new time for the same upload is a
// correction, as when the first worksheet was older than the download.
#pragma once

#include "course/classroom/output_folder.hpp"

namespace grader::classroom {

/// Absent if its time cannot be read. `own_due` is as in Timing.
std::optional<Timing> timing_of(const TimedUpload& upload, std::optional<WallTime> own_due);

/// Records `now` in `out`, and totals the grade up again if its code was there earlier. Returns
/// whether that changed its lateness.
bool count_earlier_uploads(const OutputFolder& out, StudentGrade& student_grade,
                           const TimedUpload& now, const Assignment& assignment,
                           std::optional<WallTime> own_due = {});

/// As much of the assignment as says how late this student is, for a merge, which has no other.
Assignment late_terms_of(const StudentGrade& student_grade, const store::GradingSetup& setup);

}  // namespace grader::classroom
