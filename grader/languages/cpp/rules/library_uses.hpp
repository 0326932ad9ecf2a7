// Where a student's own code includes a library's header, or uses a library's name.
#pragma once

#include "languages/cpp/harness/harness.hpp"
#include "languages/cpp/rules/preprocessed.hpp"

namespace grader::cpp {

/// Whether including `written` breaks a rule on `header`. <bits/stdc++.h> counts as every standard
/// header.
bool counts_as_header(std::string_view written, std::string_view header);

/// It reads what the preprocessor makes of the files, so macros hide nothing, and comments and
/// code that is switched off do not count.
class LibraryUses {
public:
    /// The sources are without_disguises. A template's calls are looked up only where it is used,
    /// which may be in a harness.
    LibraryUses(Toolchain& toolchain, BuildRequest request, std::vector<Harness> harnesses);
    LibraryUses(const LibraryUses&) = delete;
    LibraryUses& operator=(const LibraryUses&) = delete;

    std::vector<Location> includes_of(const std::string& header) const;

    /// Of a keyword, a macro, or a name such as `system` or `std::queue`. Something of the
    /// student's own that has the same name does not count.
    std::vector<Location> uses_of(const std::string& name) const;

private:
    using Units = std::vector<Preprocessed>;

    std::optional<Preprocessed> preprocess(Unit unit, const Flags& options = {}) const;
    Units read_users() const;
    bool is_switched_off(std::string_view word) const;
    std::vector<Location> macro_uses_of(const std::string& word) const;
    bool comes_from_provided_macro(const PlacedToken& use) const;

    Toolchain& toolchain_;
    StepSettings settings_;
    BuildRequest request_;
    std::vector<Harness> harnesses_;
    Staging files_;
    Units units_;
    std::set<std::pair<const SourceFile*, int>> live_lines_;  // The student's, in those units.
    Lazy<Units> users_;  // The instructor's sources that include the student's code.
};

}  // namespace grader::cpp
