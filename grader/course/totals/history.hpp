// One student's history, and the grade that follows from it. Nothing here reads a file or a clock.
#pragma once

#include "model/student_grade.hpp"

namespace grader::totals {

/// Whether an attempt is still among the submissions.
enum class Standing {
    present,
    earlier,    // Only an earlier download had it. Canvas and Moodle give just the latest.
    withdrawn,  // The instructor took it away, so only its time counts.
};
inline EnumNames enum_names(Standing) {
    return {"present", "earlier", "withdrawn"};
}

/// What a student, or their team, handed in at one time.
struct Attempt {
    Timing timing;
    bool is_own = true;  // Not a teammate's upload.
    std::string team;    // Whose it is, unless the student uploaded it under their own name.
    std::string code;    // A hash, which is the same for the same program.
    /// Tells it from other uploads: a new time for the same upload is a correction, as when the
    /// first worksheet was older than the download. Empty if it is not known.
    std::string upload;
    std::string files;  // What the ledger has them under. Empty if they are not known.
    Standing standing = Standing::present;
    // Of a contender, once it is graded. They are as in StudentGrade.
    std::vector<ExerciseGrade> parts;
    std::vector<std::string> attention;
    std::vector<std::string> notes;
};

struct History {
    std::string student;
    std::string name;
    std::string team;
    std::vector<Attempt> attempts;  // Oldest first, and at least one.
    Marks marks;
    std::vector<StudentGrade> grades;  // That earlier gradings gave, oldest first.
};

/// The attempts that could count, latest first, and at least one. Only these need grading.
std::vector<std::size_t> contenders(const History& history, const Assignment& terms);

/// The timing that counts for an attempt: that of the least late one with the same code.
Timing counted_timing(const History& history, std::size_t attempt, const Assignment& terms);

enum class Floors { none, never_lower };

struct Total {
    StudentGrade grade;
    std::size_t attempt = 0;  // The one that counts.
};

/// Every contender must have its parts.
Total total_of(const History& history, const Assignment& terms, Floors floors = Floors::none);

}  // namespace grader::totals
