// Everyone's feedback as the one zip that an LMS takes.
#pragma once

#include "course/classroom/stored_class.hpp"
#include "course/lms/lms.hpp"
#include "store/file_tree.hpp"

namespace grader::classroom {

struct FeedbackZip {
    store::FileTree files;
    std::size_t students = 0;          // Who get a file.
    std::vector<std::string> remarks;  // Sentences on who does not, and why.
};

/// `system` must have a feedback_upload. Throws InputError if the class came from another system.
FeedbackZip collect_feedback(const StoredClass& graded, const lms::Lms& system);

}  // namespace grader::classroom
