// The class that is being marked. Every method may be called from any thread.
#pragma once

#include <mutex>

#include "apps/review/page_data.hpp"
#include "course/classroom/follow_marks.hpp"

namespace grader::review {

/// Stands for an error about a file, which may name a student, on a page that hides the names.
constexpr const char* nameless_problem =
    "There is a problem with the marks file or the results. Show the names to see it.";

/// The methods that answer the page throw InputError for a request that is not allowed, or
/// marks::Conflict.
class MarkingSession {
public:
    explicit MarkingSession(classroom::StoredClass graded);

    /// All but the students' work. The class is left out if the page has this `version` of it.
    Json state(const std::string& version, Names names);
    /// `key` may be an alias, whether names are hidden or not.
    Json student(const std::string& key, Names names);
    /// The page that the student will get.
    std::string feedback(const std::string& key);
    /// Returns once the change is on disk.
    Json change(const Json& request, Names names);

    /// Takes over a later grading of the folder, and ignores the same one.
    void follow_grading(classroom::StoredClass graded);
    /// Why the totals are behind the marks; empty while they are not.
    void set_totals_problem(std::string problem);

    fs::path marks_file();

private:
    void refresh();
    const StudentGrade& grade_of(const std::string& key_or_alias) const;
    PageData page_data(Names names) const {
        return {store_->marks(), graded_.summary.student_grades, aliases_, names, readings_};
    }
    Json student_now(const std::string& key, Names names);
    void draft_change(marks::ChangeDraft& draft, const Json& request, Names names);
    CodeLine line_in(const Json& request, Names names);

    std::mutex mutex_;
    classroom::StoredClass graded_;
    /// As the last refresh that succeeded read them.
    std::optional<marks::MarksStore> store_;
    bool must_read_ = true;
    Descriptor log_lock_;
    std::string secret_ = random_name() + random_name();
    Aliases aliases_;
    int readings_ = 0;           // Rises whenever something else has written the marks.
    std::uint64_t version_ = 0;  // Rises with every change, from anywhere.
    std::string totals_problem_;
};

}  // namespace grader::review
