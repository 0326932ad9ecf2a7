// BLAKE2b: students choose the bytes, so cache keys must resist collisions.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"

namespace grader {

/// 64 hexadecimal digits.
using Digest = std::string;

Digest hash_of(std::string_view bytes);
/// The hash of a file's content, in constant memory.
Digest hash_of(const Descriptor& file);
/// The hash of a list; where one part ends and the next begins matters.
Digest hash_of_parts(const std::vector<std::string>& parts);

}  // namespace grader
