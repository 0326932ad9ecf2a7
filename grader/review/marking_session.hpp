// The class that is being marked. Every method may be called from any thread.
#pragma once

#include <mutex>

#include "marks/marks_writer.hpp"
#include "review/page_data.hpp"

namespace grader::review {

/// The methods that answer the page throw InputError for a request that is not allowed, or
/// marks::Conflict.
class MarkingSession {
public:
    /// `graded` must have its setup.
    explicit MarkingSession(classroom::StoredClass graded);

    /// All but the students' work. The class is left out if the page has this `version` of it.
    Json state(const std::string& version);
    Json student(const std::string& key);
    /// The page that the student will get.
    std::string feedback(const std::string& key);
    /// Returns once the change is on disk.
    Json change(const Json& request);

    /// Takes over a later grading of the folder, and ignores the same one.
    void follow_grading(classroom::StoredClass graded);
    /// Why the totals are behind the marks; empty while they are not.
    void set_totals_problem(std::string problem);

    fs::path marks_file();

private:
    void refresh();
    StudentGrade& grade_of(const std::string& key);
    Json student_now(const std::string& key);
    void draft_change(marks::ChangeDraft& draft, const Json& request);
    CodeLine line_in(const Json& request);

    std::mutex mutex_;
    classroom::StoredClass graded_;
    marks::MarksWriter writer_;
    std::uint64_t version_ = 0;  // Rises with every change, from anywhere.
    std::string totals_problem_;
};

}  // namespace grader::review
