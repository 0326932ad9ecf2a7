// Reading a file that remembers something of earlier gradings, which no new one can write anew.
#pragma once

#include "store/json.hpp"

namespace grader::store {

/// Throws InputError if it cannot be read.
template <class Value>
Value read_record(const fs::path& file) {
    try {
        return read_graded_file<Value>(file);
    } catch (const InputError& error) {
        throw InputError({file}, error.diagnostics()[0].cause,
                         "Put a copy back, or delete it to go on without what it remembered.");
    }
}

}  // namespace grader::store
