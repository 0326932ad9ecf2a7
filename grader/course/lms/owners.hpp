// From the students and teams that a download names, to the work that each student is graded on.
#pragma once

#include "course/lms/lms.hpp"
#include "model/student_work.hpp"

namespace grader::lms {

/// All that a download has of one student's, or of their team's.
struct HandIn {
    std::string student;
    std::string name;
    std::string team;              // Empty unless others have the same work.
    std::vector<Upload> attempts;  // Oldest first, and at least one.
    std::vector<ReturnAddress> addresses;
    std::vector<Message> attention;  // Doubts on whose it is.
    std::string former_key;          // As a Submitter's.
};

/// In student order. A team's work goes to each member and to nobody else. Throws InputError where
/// one of `teams` does not say clearly which work is its.
std::vector<HandIn> give_to_owners(const std::vector<Submitter>& submitters,
                                   const std::vector<Team>& teams);

/// Whether the upload may hold code, and how many files it has, without reading any.
std::pair<bool, std::size_t> weight_of(const Upload& upload);

}  // namespace grader::lms
