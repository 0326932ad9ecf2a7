// The verdict that a wrong solution declares: `// expect: TLE|MLE in limits`, or
// `// expect: WA only in shortest`.
#pragma once

#include <filesystem>

#include "model/result.hpp"

namespace grader::authoring {

struct Expectation {
    std::vector<Verdict> verdicts;    // Any of these.
    std::vector<std::string> groups;  // None: the overall verdict.
    bool only = false;                // Every other group passes.
    Location where;
};

/// Nullopt if the source declares nothing. A malformed line throws InputError.
std::optional<Expectation> read_expectation(const std::filesystem::path& source,
                                            const Suite& suite);

/// How a graded result departs from what was declared, if it does.
std::optional<std::string> departure(const Expectation& expectation, const Result& result);

}  // namespace grader::authoring
