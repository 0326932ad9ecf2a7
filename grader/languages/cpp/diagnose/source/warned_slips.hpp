// The compiler's warnings that often explain a failure. They are known by their flags and by the
// code on their lines, since compilers word them differently.
#pragma once

#include <functional>

#include "model/submission.hpp"

namespace grader::cpp {

struct WarnedSlip {
    Finding finding;
    std::vector<SourceFile> repaired;  // With what was probably meant; empty if that is not clear.
    bool is_often_harmless = false;
};

/// `original` gives the place in `sources` for one in the log.
std::vector<WarnedSlip> read_warnings(std::string_view log, const std::vector<SourceFile>& sources,
                                      const std::function<Location(const Location&)>& original);

}  // namespace grader::cpp
