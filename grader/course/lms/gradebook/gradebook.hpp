// Filling in the instructor's own gradebook export.
#pragma once

#include <filesystem>
#include <memory>
#include <set>

#include "course/lms/roster.hpp"
#include "model/student_grade.hpp"

namespace grader::lms {

struct RosterEntry {
    std::string student;  // As a download names them.
    std::string name;
    // From an export that gives them, as a Moodle worksheet does.
    std::optional<WallTime> submitted;
    std::optional<WallTime> due;
    std::string group;
};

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
    Gradebook(const Gradebook&) = delete;
    Gradebook& operator=(const Gradebook&) = delete;
    ~Gradebook();

    const std::vector<RosterEntry>& roster() const;

    const std::vector<std::string>& handed_in() const;
    /// Those whose cell says EX, Excused or Exempt.
    std::set<std::string> excused() const;
    /// The file as it was read.
    const std::string& exported() const;

    FilledGradebook fill(const std::vector<StudentGrade>& student_grades,
                         const std::vector<CellHistory>& history = {}) const;

private:
    struct Contents;
    std::unique_ptr<Contents> contents_;
};

}  // namespace grader::lms
