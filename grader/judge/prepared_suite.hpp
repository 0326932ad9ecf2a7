// A suite with every input and answer at hand.
#pragma once

#include "judge/author_tools.hpp"
#include "model/scoring.hpp"

namespace grader::judge {

struct PreparedCase {
    store::Blob input;
    store::Blob expected;
    std::string encoding_doubt;  // A sentence, if one of its files may have been read wrongly.
};

struct PreparedSuite {
    std::vector<std::vector<PreparedCase>> groups;  // In step with Suite::groups.
    Digest comparison_hash;                         // Of how an output is judged.
    Digest hash;  // Of all that decides a result, other than the limits and the flags.
    std::string encoding_doubt;  // About the first of the author's files that has one.

    const PreparedCase& at(CaseIndex index) const { return groups[index.group][index.item]; }
};

/// All the cases of a suite, in file order.
std::vector<CaseIndex> case_indexes(const Suite& suite);

/// Read, cleaned or generated, but not validated.
store::Blob input_of(const AuthorTools& tools, const Case& item);

/// The author's mistakes throw InputError.
PreparedSuite prepare_suite(const AuthorTools& tools);

}  // namespace grader::judge
