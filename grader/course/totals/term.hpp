// The grades of several assignments side by side, and who is falling behind.
#pragma once

#include <filesystem>

#include "model/student_grade.hpp"

namespace grader::totals {

struct TermAssignment {
    std::string title;  // Unlike the others'.
    std::filesystem::path folder;
    Points max_score;
};

struct TermCell {
    std::string student;  // Their key in that assignment. Empty if they are not in it.
    Status status = Status::missing;
    std::optional<Points> score;
    bool is_late = false;
    bool is_excused = false;  // The gradebook has a word such as EX, so there is no score.
    bool is_unknown = false;  // It is not clear which of the assignment's students they are.

    bool is_missing() const { return status == Status::missing && !is_excused && !is_unknown; }
    std::string status_name() const {
        return is_excused ? "excused" : is_unknown ? "unknown" : name_of(status);
    }
};

struct TermRow {
    std::string student;
    std::string name;
    std::vector<TermCell> cells;  // One for each assignment.
    /// Of the assignments that have a score or are missing.
    Fraction total;
    std::string concern;  // Why they count as falling behind; empty if they do not.
};

struct Term {
    std::vector<TermAssignment> assignments;  // Oldest first.
    std::vector<TermRow> rows;
    Points threshold;  // A percentage.
    std::vector<std::string> attention;
};

/// From 0 to 100, or more after an adjustment. Null if nothing was to be earned.
std::optional<Points> percent_of(const Fraction& fraction);

/// Fills in each row's total and concern.
void assess_term(Term& term);

}  // namespace grader::totals
