// A class's marks as they are on disk, and how they enter a grade.
#pragma once

#include "course/marks/marking_log.hpp"
#include "course/marks/marks_sheet.hpp"
#include "model/student_grade.hpp"

namespace grader::marks {

struct MarksSettings {
    fs::path file;
    bool is_named = false;  // By the assignment.
    std::vector<ManualPart> parts;
    std::optional<LatePolicy> late;
    std::string encoding;  // Of the file, if it is not UTF-8; empty for a guess.
};

/// Whether the assignment asks for marks, or the marking page has been used.
bool is_in_use(const MarksSettings& settings);

/// These two are empty if there is no such file, and throw InputError if it cannot be read.
std::string read_marks_file(const MarksSettings& settings);
std::string read_log_of(const fs::path& marks_file);

/// What the marks file holds for these marks, by column, without the blank cells.
std::map<std::string, std::string> cells_of(const Marks& marks);

ClassMember member_of(const StudentGrade& student_grade);
std::vector<ClassMember> members_of(const std::vector<StudentGrade>& student_grades);

/// A cell in which the marks file no longer has what the marking page saved.
struct ReplacedCell {
    std::string student;
    std::string column;
    std::string saved;
    std::string in_file;
};

class ClassMarks {
public:
    /// Reads the marks file and its log, and writes nothing. Throws InputError for a mistake there.
    ClassMarks(MarksSettings settings, const std::vector<ClassMember>& members);

    const MarksSettings& settings() const { return settings_; }
    MarksSheet& sheet() { return sheet_; }
    const MarksSheet& sheet() const { return sheet_; }
    MarkingLog& log() { return log_; }
    const MarkingLog& log() const { return log_; }

    /// Puts the student's marks into the grade and adds it up. `before` is their grade in the last
    /// complete grading, and may be null or the grade itself.
    void give(StudentGrade& student_grade, const StudentGrade* before) const;

    std::vector<ReplacedCell> replaced_cells(const std::string& student) const;

    /// Who is pending, and what in the file does not count.
    std::vector<std::string> class_attention(const std::vector<StudentGrade>& student_grades) const;

private:
    Marks marks_of(const StudentGrade& student_grade) const;
    std::vector<std::string> attention_for(const StudentGrade& student_grade) const;
    void add_unused_team_cells(std::vector<std::string>& lines,
                               const std::vector<StudentGrade>& student_grades) const;

    MarksSettings settings_;
    MarkingLog log_;
    MarksSheet sheet_;
};

/// What `marked_work` becomes if the student is marked now, even if they handed in nothing.
std::string work_to_mark(const StudentGrade& student_grade);

/// Whether the files that were graded are not those that were marked.
bool has_new_files(const StudentGrade& student_grade);

}  // namespace grader::marks
