// Wrong outputs that are nearly right.
#pragma once

#include <string>

#include "base/descriptor.hpp"
#include "model/exercise.hpp"
#include "model/message.hpp"

namespace grader::judge {

/// One sentence on how `actual`, which is wrong, differs from the answer.
Message describe_mismatch(const Exercise& exercise, const Descriptor& expected,
                          const Descriptor& actual);

/// Whether `actual` holds the right answer, in the wrong form or beside other text.
bool is_near_miss(const Descriptor& expected, const Descriptor& actual);

}  // namespace grader::judge
