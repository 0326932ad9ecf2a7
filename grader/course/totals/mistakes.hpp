// Naming what is wrong with a program so that two programs get one key only if they share it.
//
// A marker will treat all who have one key alike, so two keys for one mistake cost little, and one
// key for two mistakes costs a fair mark. A symptom, such as a bad index or a failed case, is
// therefore no key by itself: the programs must also go wrong in the same way on the same inputs.
#pragma once

#include "model/student_grade.hpp"

namespace grader::totals {

/// At most one for wrong answers and crashes, one for slowness, and one for each group that is not
/// made of cases. Empty for a right program, and for a result without a score.
std::vector<Mistake> mistakes_in(const Result& result);

}  // namespace grader::totals
