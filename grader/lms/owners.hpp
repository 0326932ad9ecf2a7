// From the students and teams that a download names, to the work that each student is graded on.
#pragma once

#include "lms/lms.hpp"

namespace grader::lms {

struct OwnedWork {
    HandIn hand_in;
    /// Oldest first. If their order is unknown they are rivals, and `hand_in` has only one attempt.
    std::vector<Attempt> attempts;
    Remarks remarks;

    bool has_rivals() const { return attempts.size() > hand_in.attempts.size(); }
};

/// In student order. A team's work goes to each member and to nobody else. Throws InputError where
/// one of `teams` does not say clearly which work is its.
std::vector<OwnedWork> give_to_owners(const std::vector<Sender>& senders,
                                      const std::vector<Team>& teams);

/// The attempt's uploads or, if it is one folder, what that holds.
std::vector<intake::Item> top_items_of(const Attempt& attempt);

}  // namespace grader::lms
