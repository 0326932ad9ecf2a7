// Filling what an attempt lacks from an attempt before it. A student may upload each exercise on
// its own, or only the file that they mended.
#pragma once

#include "course/intake/matching.hpp"

namespace grader::intake {

/// Whether it lacks an exercise, or a file of `submit`.
bool has_gap(const MatchedFiles& matched);

/// Takes what the exercise with this index and id lacks from its `earlier` submission, and returns
/// the names of those files. Of two versions of a file, the later counts.
std::vector<std::string> fill_gap(MatchedFiles& now, std::size_t part, const std::string& id,
                                  const Submission& earlier);

/// The same for each exercise. It returns the indexes of those that got files, and leaves a note,
/// or asks for attention if the earlier attempt is no longer in the download.
std::vector<std::size_t> fill_gaps(MatchedFiles& now, const MatchedFiles& earlier,
                                   const std::vector<AssignedExercise>& exercises,
                                   bool is_present = true);

}  // namespace grader::intake
