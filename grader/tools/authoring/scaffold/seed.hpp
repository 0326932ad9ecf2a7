// Giving a suite another seed without disturbing the rest of its file.
#pragma once

#include <string>

namespace grader::authoring {

/// `cases`, the clean text of the cases.yaml at `file`, with `seed` set or replaced. The seed holds
/// no quote or backslash. Throws InputError if the file is laid out so that this cannot be done.
std::string with_seed(std::string cases, const std::string& seed, const std::string& file);

}  // namespace grader::authoring
