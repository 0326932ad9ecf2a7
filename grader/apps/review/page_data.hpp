// What the marking page is sent, as JSON.
#pragma once

#include "apps/review/aliases.hpp"
#include "course/classroom/stored_class.hpp"
#include "store/json.hpp"

namespace grader::review {

using store::Json;

enum class Names { shown, hidden };

/// With names hidden, it holds no text that came from a student or names one, apart from their
/// code as unsigned_source leaves it. So it has no file name, output, log or message.
class PageData {
public:
    /// The page hands `reading` back when it settles replaced cells, to say which it has seen.
    PageData(const marks::ClassMarks& marks, const std::vector<StudentGrade>& students,
             const Aliases& aliases, Names names, int reading)
        : marks_(marks),
          students_(students),
          aliases_(aliases),
          hides_(names == Names::hidden),
          reading_(reading) {}

    /// A student's row in the list.
    Json row(const StudentGrade& student_grade) const;
    /// The title, the parts, every row, and the mistakes that students share.
    Json whole_class(const ClassSummary& summary) const;
    /// The rubric, what has no owner, and the latest changes.
    Json rubric() const;
    /// The code, the results and the marks. `work` is the instructor's view.
    Json student(const StudentGrade& student_grade,
                 const std::vector<render::ShownWork>& work) const;

    /// What the page knows a student by, or a shared mistake.
    std::string shown_key(const std::string& key) const;
    /// What it knows one of an exercise's files by.
    std::string shown_file(const std::string& name, const std::vector<SourceFile>& files) const;

private:
    Json file(const SourceFile& source, const render::ShownWork& work) const;
    Json exercise(const render::ShownWork& work, std::size_t number) const;
    Json notes(const std::string& student, const std::vector<render::ShownWork>& work) const;

    const marks::ClassMarks& marks_;
    const std::vector<StudentGrade>& students_;
    const Aliases& aliases_;
    bool hides_;
    int reading_;
};

/// How many students have each rubric item.
std::map<int, int> holders_of_items(const marks::MarkingLog& log);

}  // namespace grader::review
