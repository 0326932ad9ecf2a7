// Small edits of a source file, of the kinds that people get wrong.
#pragma once

#include "engine/language/syntax.hpp"

namespace grader::cpp {

std::vector<Mutant> mutants_of(std::string_view source);

}  // namespace grader::cpp
