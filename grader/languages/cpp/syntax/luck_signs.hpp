// What in a source can make a run depend on luck: values that it never sets, and chance.
#pragma once

#include <vector>

#include "model/source_file.hpp"

namespace grader::cpp {

struct LuckSigns {
    /// False only if nothing that they leave unset on the stack can be large.
    bool may_have_large_locals = false;
    bool allocates = false;             // From the heap without setting it, as `new` can.
    bool may_leave_heap_unset = false;  // The same, or a container may hold what is not set.
    bool meets_chance = false;          // They read a clock or entropy, or start threads.
    bool draws_numbers = false;         // From a generator of random numbers.
};

/// A test framework's own files show none.
LuckSigns luck_signs_in(const std::vector<SourceFile>& files);

}  // namespace grader::cpp
