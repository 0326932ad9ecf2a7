// The student's own code as the compiler sees it, for judging rules on it.
#pragma once

#include <optional>

#include "engine/language/build.hpp"
#include "languages/cpp/build/staging.hpp"

namespace grader::cpp {

/// Without the directives by which a file silences warnings or passes for another file, and
/// without the pragmas of other tools, such as `#pragma region`, which would draw one.
std::vector<SourceFile> without_disguises(std::vector<SourceFile> files);

/// The first `count` files that have to be compiled so that all of them are seen, other than those
/// that are `seen` already: the sources, then the headers that nothing includes.
std::vector<std::size_t> outermost_files(const Staging& files, std::size_t count,
                                         FileSet seen = {});

/// The provided file, a header if there is one, through which this file of the student's is meant
/// to be read, as a List.h that ends with #include "List.hpp".
std::optional<std::size_t> provided_includer(const Staging& files, std::size_t file);

/// A header is compiled through a source that only includes it, after `preamble`.
Unit unit_showing(const Staging& files, std::size_t file, const std::string& preamble = {});

}  // namespace grader::cpp
