// Which programs have which fingerprints, and how alike two of them are for it.
//
// Each fingerprint weighs less the more programs have it, as in Spärck Jones's inverse document
// frequency. Two programs are as alike as the share of their weight that they have in common.
#pragma once

#include <functional>

#include "tools/similarity/fingerprints.hpp"

namespace grader::similarity {

class FeatureIndex {
public:
    explicit FeatureIndex(std::vector<Fingerprints> programs);

    /// From 0 to 1.
    double likeness(std::size_t a, std::size_t b) const;

    /// The few that share the most of this program's rarest fingerprints, among those that
    /// `may_pair` allows. The work does not grow with the class.
    std::vector<std::size_t> candidates_for(std::size_t program,
                                            const std::function<bool(std::size_t)>& may_pair) const;

private:
    using Id = std::uint32_t;

    std::size_t holders_of(Id feature) const { return starts_[feature + 1] - starts_[feature]; }

    /// Of each program, those that another has too, in rising order.
    std::vector<std::vector<Id>> features_;
    std::vector<Id> holders_;  // The programs of each feature, one feature after another.
    std::vector<Id> starts_;   // Where each feature's begin, and where the last one's end.
    std::vector<float> weights_;
    std::vector<double> totals_;  // The weight of each program.
};

}  // namespace grader::similarity
