// Checking the grader's own invariants, in every build.
#pragma once

#include <stdexcept>
#include <string>

/// It throws, so that a mistake of ours gives one submission `not_graded` and spares the rest.
#define GRADER_ASSERT(condition)                                                     \
    ((condition) ? void()                                                            \
                 : throw std::logic_error("a mistake in the grader: " __FILE__ ":" + \
                                          std::to_string(__LINE__) + ": " #condition " is false"))
