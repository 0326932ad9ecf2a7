// One student's grade for an assignment. It is small, so that a whole class fits in memory.
#pragma once

#include "model/assignment.hpp"
#include "model/result.hpp"

namespace grader {

struct GroupOutcome {
    std::string name;
    Verdict verdict = Verdict::skip;
    std::string first_failure;  // A case's name, which may be a hidden one.

    bool operator==(const GroupOutcome&) const = default;
};

/// A score that can be compared with one on another scale.
struct Fraction {
    Points score;
    Points max_score;

    bool operator==(const Fraction&) const = default;
    Points of(Points whole) const {
        return share_of(whole, score.hundredths, max_score.hundredths);
    }
    bool is_above(const Fraction& other) const {
        return score.hundredths * other.max_score.hundredths >
               other.score.hundredths * max_score.hundredths;
    }
};

/// Something that is wrong with a program. Two programs with one key share it.
struct Mistake {
    std::string key;
    std::string title;  // For the instructor, since it may quote a hidden case.

    bool operator==(const Mistake&) const = default;
};

/// One exercise's result in brief.
struct ExerciseGrade {
    std::string exercise;
    Status status = Status::graded;
    std::optional<Reason> reason;
    Message message;
    std::optional<Verdict> verdict;
    std::optional<Points> score;  // On the exercise's own scale, as is max_score.
    Points max_score;
    Points weight;                 // What it is worth in the assignment.
    std::optional<Points> earned;  // Of `weight`.
    std::vector<GroupOutcome> groups;
    Message finding;  // The first finding's message, if any.
    std::vector<Mistake> mistakes;
    // To say why a score moved.
    std::string source_hash;
    std::string suite_hash;
    std::string setup_hash;      // Of the compiler, flags and limits.
    std::string grader_version;  // Another may hash the same tests in another way.

    std::optional<Fraction> kept;  // An earlier, higher score that --never-lower kept.
    /// The source_hash that the student's override was given for, if that is no longer it.
    std::optional<std::string> overridden_hash;

    bool operator==(const ExerciseGrade&) const = default;
};

/// `weight` absent: the exercise's own maximum.
ExerciseGrade exercise_grade_of(const Result& result, std::optional<Points> weight);

struct StudentGrade {
    std::string student;
    std::string name;
    std::string team;  // Empty unless the work is shared.
    Status status = Status::graded;
    std::optional<Points> raw_score;  // The parts' sum; null unless they were graded.
    std::string submitted;            // In ISO 8601, if known from a trusted source.
    std::string due;                  // The same. The student's own, with any extension.
    bool is_marked_if_late = false;   // By the LMS, so no time is needed to know.
    bool is_marked_late = false;      // By such an LMS.
    int days_late = 0;
    Points penalty;
    std::optional<Override> override;
    std::optional<Points> kept_score;  // What --never-lower put in the place of raw_score.
    std::optional<Points> score;       // The grade. Null unless the status is `graded`.
    Points max_score;
    std::vector<ExerciseGrade> parts;
    Marks marks;
    /// For the instructor: what needs a decision, and how to settle it.
    std::vector<std::string> attention;
    /// For the instructor: what was done and needs none, such as a rename.
    std::vector<std::string> notes;

    bool operator==(const StudentGrade&) const = default;
};

/// A score that moved in a regrade.
struct Change {
    std::string student;
    std::optional<Points> before;
    std::optional<Points> after;
    std::string why;
    bool can_be_kept = false;  // It fell, and --never-lower would take some of that back.
};

struct ClassSummary {
    std::string title;
    std::vector<StudentGrade> student_grades;  // In student order.
    std::vector<std::string> attention;        // What concerns no one student.
    std::vector<Change> changes;               // Since the previous grading.
    int run = 0;  // Counts the gradings into one folder that changed anything.
    /// Whom `attention` is about, beyond those without a score.
    std::vector<std::string> attention_students;
};

/// Whether nobody is `not_graded`.
bool is_all_graded(const ClassSummary& summary);

/// The grade's part for the same exercise. Null if it has none.
const ExerciseGrade* part_like(const ExerciseGrade& part, const StudentGrade& other);

/// The fraction that counts towards the grade; 0 for a part without a score.
Fraction fraction_of(const ExerciseGrade& part);

/// Absent unless `submitted` is known with its zone.
std::optional<Instant> time_handed_in(const StudentGrade& grade);

/// Of the files of all the exercises. Empty if none was graded.
std::string hash_of_work(const StudentGrade& grade);

/// "4021 (Jane Doe)", or the key alone if there is no other name.
std::string key_and_name(const StudentGrade& grade);

/// A student's key as a file name: what one cannot hold, here or on Windows, is percent-encoded.
std::string file_name_for(std::string_view student);

}  // namespace grader
