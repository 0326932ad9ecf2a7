// Filling in the instructor's own gradebook export.
#pragma once

#include <filesystem>

#include "course/lms/gradebook/column.hpp"
#include "model/student_grade.hpp"

namespace grader::lms {

/// What earlier fillings knew of one student's cell in an LMS. Any of their uploads may have been
/// imported, or none.
struct CellHistory {
    std::string column;
    std::string student;
    std::optional<Points> exported;  // In the latest export.
    std::vector<Points> uploaded;    // Since an export first showed that.
    std::optional<Points> score;     // Our latest.
    bool is_corrected = false;       // `exported` was entered in the LMS after we gave `score`.
};

struct FilledGradebook {
    std::string bytes;
    /// Of an LMS's export: only our column, and the rows in which the LMS may lack our score. The
    /// export may be old by now, and importing more would undo what was entered since.
    std::optional<std::string> upload;
    std::vector<std::string> replaced;   // A line for each earlier grade that changed.
    std::vector<std::string> attention;  // Excuses that stayed, students without a row, and so on.
    std::vector<CellHistory> history;    // For the next filling.
    std::vector<std::string> attention_students;
};

/// Throws InputError if the file cannot be read as a sheet.
Roster read_roster(const std::filesystem::path& file, const std::string& encoding);

class Gradebook {
public:
    /// Finds the column, by `column` or else by `title`. Whatever would stop `fill` throws
    /// InputError here, before any grading. `students` are those who handed in.
    Gradebook(const std::filesystem::path& file, const std::string& encoding,
              const std::optional<std::string>& column, const std::string& title, Points max_score,
              const std::vector<std::string>& students);

    const std::vector<RosterEntry>& roster() const { return table_.students; }
    const std::vector<std::string>& handed_in() const { return handed_in_; }
    /// Those whose cell says EX, Excused or Exempt.
    std::set<std::string> excused() const;
    /// The file as it was read.
    const std::string& exported() const { return exported_; }

    FilledGradebook fill(const std::vector<StudentGrade>& student_grades,
                         const std::vector<CellHistory>& history = {}) const;

private:
    /// What the student's cell is to hold, if we have a score that may be entered. `entry` is null
    /// if they have no row.
    std::optional<std::string> new_cell(const StudentGrade& grade, const RosterEntry* entry,
                                        CellHistory& history, FilledGradebook& filled) const;

    std::string exported_;
    std::vector<std::string> handed_in_;
    Points max_score_;
    StudentTable table_;
    GradeColumn column_;
    std::vector<std::string> attention_;  // Known before any grading.
};

}  // namespace grader::lms
