// A program as a set of small facts about its code, which a copy keeps whatever its disguise.
#pragma once

#include "tools/similarity/reading.hpp"

namespace grader::similarity {

/// About six statements. Honest programs that are shorter often agree to the letter.
constexpr std::size_t fewest_symbols = 60;

/// Each sorted, and without repeats.
struct Fingerprints {
    /// Each run of six symbols: Broder's shingles.
    std::vector<Hash> runs;
    /// Each statement whatever the order of its operands: alone, with the statement that holds it,
    /// and with those that last set its variables. Moving or adding statements changes few of them.
    std::vector<Hash> statements;
    Hash spelling = 0;  // Of all of its names, whatever their order.
};

/// For one exercise; safe to use from many threads.
class Fingerprinter {
public:
    Fingerprinter(const Reading& reading, const std::vector<SourceFile>& given);

    /// With all that came from the given code marked so, even if it was renamed.
    std::vector<Symbol> symbols(const std::vector<SourceFile>& files) const;

private:
    SymbolReader read_;
    std::vector<Hash> given_runs_;
};

/// Of the symbols that were not given.
Fingerprints fingerprints_of(const std::vector<Symbol>& symbols);

std::size_t own_length(const std::vector<Symbol>& symbols);

}  // namespace grader::similarity
