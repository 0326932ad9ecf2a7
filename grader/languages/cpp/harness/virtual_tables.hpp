// Making the table of a class's virtual functions when the function that should bring it is
// missing.
//
// A compiler puts the table beside the class's first virtual function that is not inline. If a
// student has not written that one, no object of the class could be used at all.
#pragma once

#include <optional>

#include "languages/cpp/build/staging.hpp"

namespace grader::cpp {

/// A unit that defines the table of which `symbol` is the name, and that needs the functions in it.
/// Absent for any other symbol, and unless the class is in a header and has at most one base.
std::optional<Unit> unit_with_virtual_table(const std::string& symbol,
                                            std::vector<SourceFile> files,
                                            const std::string& prelude);

}  // namespace grader::cpp
