// A suite whose groups are all prepared, and the hash that stands for it.
#pragma once

#include "judge/group_kind.hpp"
#include "judge/groups/case_data.hpp"
#include "model/scoring.hpp"

namespace grader::judge {

class PreparedSuite {
public:
    /// The author's mistakes throw InputError.
    explicit PreparedSuite(const AuthorTools& tools);

    const PreparedGroup& group_of(CaseIndex index) const { return *groups_.at(index.group); }
    /// The cases that have an input and an answer, in file order.
    const std::vector<CaseIndex>& cases_with_data() const { return cases_with_data_; }
    /// Of one of those.
    const PreparedCase& at(CaseIndex index) const;

    /// Of how an output is judged.
    const Digest& comparison_hash() const { return comparison_hash_; }
    /// Of all that decides a result, other than the limits and the flags.
    const Digest& hash() const { return hash_; }
    /// About the first of the author's files that may have been read wrongly; usually empty.
    const std::string& encoding_doubt() const { return encoding_doubt_; }

private:
    std::vector<std::unique_ptr<PreparedGroup>> groups_;
    std::vector<CaseIndex> cases_with_data_;
    Digest comparison_hash_;
    Digest hash_;
    std::string encoding_doubt_;
};

}  // namespace grader::judge
