// Reading what the compiler said.
#pragma once

#include <set>

#include "engine/language/build.hpp"

namespace grader::cpp {

/// The first error of a failed build. One inside a library header is placed at the line of the
/// sources that led to it.
CompilerMessage first_error(std::string_view log, const std::vector<SourceFile>& sources);

/// The warnings that are placed in the sources.
std::vector<CompilerMessage> warnings_in(std::string_view log,
                                         const std::vector<SourceFile>& sources);

/// What a linker says it misses, as it spells each.
std::set<std::string> undefined_symbols_in(std::string_view log);

/// The first "name:line[:column]" in `text` that names one of the sources.
std::optional<Location> place_in_sources(std::string_view text,
                                         const std::vector<SourceFile>& sources);

}  // namespace grader::cpp
