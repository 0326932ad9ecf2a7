// A program as the set of its short runs of symbols, which Broder calls shingles.
#pragma once

#include "similarity/reading/symbols.hpp"

namespace grader::similarity {

/// Sorted, each once.
using Fingerprints = std::vector<Hash>;

/// For one exercise; safe to use from many threads.
class Fingerprinter {
public:
    explicit Fingerprinter(std::vector<SourceFile> given_files);

    const GivenCode& given() const { return given_; }

    /// With all that came from the given code marked so, even if it was renamed.
    std::vector<Symbol> symbols(const std::vector<SourceFile>& files) const;

private:
    GivenCode given_;
    Fingerprints given_runs_;
};

/// Of the symbols that were not given.
Fingerprints fingerprints_of(const std::vector<Symbol>& symbols);

std::size_t own_length(const std::vector<Symbol>& symbols);

}  // namespace grader::similarity
