// A program as it is compared: a list of symbols in which only what is hard to disguise is left.
#pragma once

#include "tools/similarity/reading.hpp"

namespace grader::cpp::reading {

/// For the programs of students who were given these files.
similarity::SymbolReader symbol_reader(const std::vector<SourceFile>& given);

}  // namespace grader::cpp::reading
