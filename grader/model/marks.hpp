// What people give a student, as opposed to the tests: marks, an adjustment and comments.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/points.hpp"

namespace grader {

/// The columns of a marks file, besides one for each manual part.
constexpr const char* student_column = "student";
constexpr const char* name_column = "name";
constexpr const char* adjust_column = "adjust";
constexpr const char* comment_column = "comment";

/// A part of an assignment that is marked by hand.
struct ManualPart {
    std::string id;
    Points max_score;

    bool operator==(const ManualPart&) const = default;
};

struct ManualMark {
    ManualPart part;
    std::optional<Points> score;  // Null while it is blank.

    bool operator==(const ManualMark&) const = default;
};

/// A line of a student's code.
struct CodeLine {
    std::string exercise;
    std::string file;
    int number = 0;
    std::string text;  // As it was then, to find it again in a new upload.

    bool operator==(const CodeLine&) const = default;
};

/// A marker's comment on a line, or a rubric item that was applied.
struct Annotation {
    std::string text;
    std::string column;  // Of a rubric item: a manual part's id, or `adjust`.
    Points points;       // Of a rubric item; below 0 for a deduction.
    std::optional<CodeLine> line;

    bool operator==(const Annotation&) const = default;
};

struct Marks {
    std::vector<ManualMark> manual;  // One for each manual part.
    std::optional<Points> adjust;
    std::string comment;
    std::vector<Annotation> annotations;
    /// The hash_of_work that they were given for. Empty while none is given.
    std::string marked_work;
    /// The lines of the student's `attention` that are about marks, to be replaced with them.
    std::vector<std::string> attention;

    bool operator==(const Marks&) const = default;

    Points manual_score() const;
    bool has_blank() const;
    /// Whether the marks file holds anything for the student.
    bool has_cells() const;
    bool is_begun() const { return has_cells() || !annotations.empty(); }
};

Points max_score(const std::vector<ManualPart>& parts);

/// With nothing given yet.
Marks blank_marks(const std::vector<ManualPart>& parts);

/// "+2", "-0.5" or "0".
std::string with_sign(Points points);

}  // namespace grader
