// What a class's results say as a whole.
#pragma once

#include "model/student_grade.hpp"

namespace grader::totals {

/// From `from` up to, but without, `to`. The last bin has the full scores alone.
struct ScoreBin {
    Points from;
    Points to;
    std::size_t students = 0;
};

struct Distribution {
    std::size_t graded = 0;
    Points max_score;
    Points mean;
    Points median;
    std::vector<ScoreBin> bins;  // Ten, and one for full marks; none if nobody has a grade.
};

/// Of the final grades. A student without one is left out, not counted as 0.
Distribution distribution_of(const std::vector<StudentGrade>& grades);

struct GroupRate {
    std::string name;
    std::size_t passed = 0;
    std::size_t failed = 0;
    std::size_t skipped = 0;                            // For want of another group.
    std::map<std::string, std::size_t> first_failures;  // How often each case failed first.
    std::string commonest_case;                         // Of those.
    std::size_t commonest_count = 0;

    /// Whether so many of those who reached it fail that the test itself may be wrong.
    bool is_suspect() const;
};

struct SharedMistake {
    Mistake mistake;
    std::vector<const StudentGrade*> students;  // In student order.
};

struct ExerciseStatistics {
    std::string exercise;
    std::size_t compiled = 0;
    std::size_t not_compiled = 0;
    std::vector<GroupRate> groups;        // Among the programs that compiled.
    std::vector<SharedMistake> clusters;  // The largest first; some have one student.
};

/// In the assignment's order. The result points into `grades`.
std::vector<ExerciseStatistics> statistics_by_exercise(const std::vector<StudentGrade>& grades);

}  // namespace grader::totals
