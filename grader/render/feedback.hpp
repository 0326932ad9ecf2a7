// What one student, or one team, gets back, in any format.
#pragma once

#include "model/student_grade.hpp"
#include "model/submission.hpp"
#include "model/view.hpp"

namespace grader::render {

/// One exercise of a student's, with its result and its files.
struct ShownWork {
    std::string title;  // The exercise's.
    ExerciseGrade grade;
    View view;
    std::vector<SourceFile> sources;

    const std::string& heading() const { return title.empty() ? grade.exercise : title; }
};

/// The same for the student to see. Redaction is its only constructor.
struct RedactedWork : ShownWork {
    explicit RedactedWork(ShownWork work);
};
std::vector<RedactedWork> redacted(const std::vector<ShownWork>& work);

struct Feedback {
    std::string title;
    /// Only the name, the figures and the marks are shown: the rest is the instructor's.
    StudentGrade grade;
    std::vector<RedactedWork> work;
    std::optional<LatePolicy> late;
    /// It goes to a whole team whose totals differ, so it shows none. An exercise's `earned` and a
    /// mark are then null where those differ too.
    bool withholds_total = false;
};

/// One row of the sum that gives the grade.
struct GradeLine {
    std::string label;
    std::string amount;
    std::vector<std::string> details;  // Sentences.
    bool is_reason = false;  // It accounts for a part of the row above, and has no amount.
};

/// They account for every point. Empty if the grade is just one exercise's score.
std::vector<GradeLine> grade_lines(const Feedback& feedback);

/// What stands in the place of a total, where there is none.
std::string why_no_total(const Feedback& feedback);

/// How test points became the exercise's. Empty if they are the same.
Message rescaling_of(const ExerciseGrade& part);

/// The line's number in these files, which may be a newer upload. 0 if it is no longer there.
int find_line(const CodeLine& line, const ShownWork& work);

/// An annotation on a line, and where that line now is.
struct PlacedAnnotation {
    CodeLine line;
    int number = 0;    // As find_line gives it.
    std::string text;  // With its points, if it is a rubric item.
};

/// Those of one exercise, by file and line.
std::vector<PlacedAnnotation> annotations_on(const ShownWork& work, const Marks& marks);

}  // namespace grader::render
