// From the students and teams that a download names, to the work that each student is graded on.
#pragma once

#include "course/lms/lms.hpp"

namespace grader::lms {

struct StudentAttempts {
    HandIn hand_in;
    /// Oldest first. If their order is unknown `hand_in` has only one of them.
    std::vector<SubmissionAttempt> attempts;
    InstructorMessages messages;

    bool is_order_unknown() const { return attempts.size() > hand_in.attempts.size(); }
};

/// In student order. A team's work goes to each member and to nobody else. Throws InputError where
/// one of `teams` does not say clearly which work is its.
std::vector<StudentAttempts> give_to_owners(const std::vector<Submitter>& submitters,
                                            const std::vector<Team>& teams);

/// The attempt's uploads or, if it is one folder, what that holds.
std::vector<intake::FileNode> top_nodes_of(const SubmissionAttempt& attempt);

}  // namespace grader::lms
