// Short, printable parts of inputs and outputs of any size.
#pragma once

#include "base/descriptor.hpp"
#include "model/result.hpp"

namespace grader::judge {

Excerpt excerpt_from_start(const Descriptor& file);

/// A few lines on either side of `offset`, which becomes the mark.
Excerpt excerpt_around(const Descriptor& file, std::uint64_t offset);

}  // namespace grader::judge
