// Making one exercise's submission from some of a student's files, or saying why there is none.
#pragma once

#include <set>

#include "course/intake/collect/student_files.hpp"
#include "model/message.hpp"

namespace grader::intake {

/// The `own` sources with what they may include, and whatever keeps them from the compiler.
/// Both sets hold indexes into `handed_in.files`.
Submission submission_of(const StudentFiles& handed_in, const std::set<std::size_t>& own,
                         const std::set<std::size_t>& named);

/// That there is no source, and what there is instead.
Message no_source_message(const StudentFiles& handed_in);
/// Sentences on the files that are not code; empty if there are none.
Message describe_other_files(const StudentFiles& handed_in);

}  // namespace grader::intake
