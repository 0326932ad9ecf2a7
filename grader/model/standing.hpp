// Where one student stands in an assignment. It is small, so that a whole class fits in memory.
#pragma once

#include "model/assignment.hpp"
#include "model/result.hpp"

namespace grader {

struct GroupOutcome {
    std::string name;
    Verdict verdict = Verdict::skip;
    std::string first_failure;  // A case's name, which may be a hidden one.
};

/// One exercise's result in brief.
struct Part {
    std::string exercise;
    Status status = Status::graded;
    std::optional<Reason> reason;
    std::string message;
    std::optional<Verdict> verdict;
    std::optional<Points> score;  // On the exercise's own scale, as is max_score.
    Points max_score;
    Points weight;                 // What it is worth in the assignment.
    std::optional<Points> earned;  // Of `weight`.
    std::vector<GroupOutcome> groups;
    std::string finding;  // The first finding's message, if any.
    // To say why a score moved.
    std::string source_hash;
    std::string suite_hash;
    std::string setup_hash;  // Of the compiler, flags and limits.
};

/// `weight` absent: the exercise's own maximum.
Part part_of(const Result& result, std::optional<Points> weight);

struct Standing {
    std::string student;
    std::string name;
    Status status = Status::graded;
    std::optional<Points> raw_score;  // The parts' sum; null unless they were graded.
    std::string submitted;            // In ISO 8601, if known from a trusted source.
    int days_late = 0;
    Points penalty;
    std::optional<Override> override;
    std::optional<Points> kept_score;  // An earlier, higher score that --never-lower kept.
    std::optional<Points> score;       // The grade. Null unless the status is `graded`.
    Points max_score;
    std::vector<Part> parts;
    /// For the instructor: what needs a decision, and how to settle it.
    std::vector<std::string> attention;
    /// For the instructor: what was done and needs none, such as a rename.
    std::vector<std::string> notes;
};

/// A score that moved in a regrade.
struct Change {
    std::string student;
    std::optional<Points> before;
    std::optional<Points> after;
    std::string why;
};

struct ClassSummary {
    std::string title;
    std::vector<Standing> standings;     // In student order.
    std::vector<std::string> attention;  // What concerns no one student.
    std::vector<Change> changes;         // Since the previous grading.
};

/// A student's key as a file name: what one cannot hold, here or on Windows, is percent-encoded.
std::string file_name_for(std::string_view student);

}  // namespace grader
