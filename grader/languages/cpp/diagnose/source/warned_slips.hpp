// The compiler's warnings that often explain a failure. They are known by their flags and by the
// code on their lines, since compilers word them differently.
#pragma once

#include "languages/cpp/diagnose/wrong/unset_values.hpp"

namespace grader::cpp {

struct WarnedSlip {
    Finding finding;
    std::vector<SourceFile> repaired;  // With what was probably meant; empty if that is not clear.
    bool is_often_harmless = false;
};

/// The log is of the rewritten files, and the slips are placed in the sources.
std::vector<WarnedSlip> slips_in(std::string_view log, const RewrittenSources& rewritten);

}  // namespace grader::cpp
