// One spelling for each of the conditions and updates that can be written in several ways.
#pragma once

#include "languages/cpp/similarity/words.hpp"

namespace grader::cpp::reading {

bool has_same_text(const Words& a, const Words& b);

/// `a > b` and `!(a <= b)` become `b < a`, `0 == a` and `a == false` become `!a`, and
/// `q.size() > 0` becomes `!q.empty()`. Needless brackets go.
Words plain_condition(const Words& words);

/// The plain form of the condition's opposite.
Words opposite_condition(const Words& words);

/// `i++`, `++i` and `i = i + 1` become `i += 1`.
Words plain_update(Words words);

}  // namespace grader::cpp::reading
