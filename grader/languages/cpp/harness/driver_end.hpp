// Having a driver record its end; see engine/judge/driver_end.hpp.
#pragma once

#include "languages/cpp/build/staging.hpp"

namespace grader::cpp {

/// Each exit() in the instructor's files then counts as an end, as a return from main() does.
Unit with_exits_marked(Unit unit);

}  // namespace grader::cpp
