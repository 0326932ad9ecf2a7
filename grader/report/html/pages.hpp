// Static pages that use no network.
#pragma once

#include "model/student_grade.hpp"
#include "model/submission.hpp"
#include "model/view.hpp"

namespace grader::report {

/// For the instructor. It links to feedback/<file_name_for(student)>.html.
std::string render_index(const ClassSummary& summary);

struct ShownWork {
    std::string title;  // The exercise's.
    ExerciseGrade grade;
    View view;
    std::vector<SourceFile> sources;
};

/// For one student. Of the grades, only the name and the figures are shown: the rest is the
/// instructor's.
std::string render_feedback(const std::string& title, const StudentGrade& student_grade,
                            const std::vector<ShownWork>& work);

}  // namespace grader::report
