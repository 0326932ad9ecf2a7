// Where a student's own code includes a library's header, or uses a library's name.
#pragma once

#include "toolchain/build/build.hpp"
#include "toolchain/build/build_steps.hpp"
#include "toolchain/rules/preprocessed.hpp"

namespace grader::toolchain {

/// It reads what the preprocessor makes of the files, so macros hide nothing, and comments and
/// code that is switched off do not count.
class LibraryUses {
public:
    LibraryUses(BuildSteps& steps, const BuildRequest& request);
    LibraryUses(const LibraryUses&) = delete;
    LibraryUses& operator=(const LibraryUses&) = delete;

    /// <bits/stdc++.h> counts as every standard header.
    std::vector<Location> includes_of(const std::string& header) const;

    /// Of a keyword, a macro, or a name such as `system` or `std::queue`. Something of the
    /// student's own that has the same name does not count.
    std::vector<Location> uses_of(const std::string& name) const;

private:
    std::vector<Location> macro_uses_of(const std::string& word) const;
    bool comes_from_provided_macro(const PlacedToken& use) const;

    BuildSteps& steps_;
    StepSettings settings_;
    std::vector<SourceFile> files_;
    Staging staging_;
    std::vector<Preprocessed> units_;
};

}  // namespace grader::toolchain
