// What a system must tell us of its gradebook export.
#pragma once

#include <functional>

#include "course/lms/gradebook/headers.hpp"
#include "course/lms/gradebook/student_table.hpp"

namespace grader::lms {

/// What a sheet says of one column, as in the header "HW 1 [Total Pts: 100 Score] |12".
struct Column {
    std::string name;
    std::string id;            // The system's number for it.
    bool is_writable = false;  // An import sets scores from it.
    std::string maximum;
    std::size_t maximum_row = 0;  // Of the cell that gives the maximum; 0 if the header does.
    bool holds_points = true;
    bool is_imported = false;     // Though it is not writable, an import sets grades from it.
    bool is_default = false;      // It is taken when none has the assignment's title.
    bool may_hold_grades = true;  // It is worth offering to the instructor.
};

/// Whether a key is that of someone who handed in. Empty while that is not known.
using KeyTest = std::function<bool(const std::string&)>;

/// Only the first two are needed.
struct GradebookFormat {
    /// The column of students' keys, if row `header` is the header of this system's export.
    std::optional<std::size_t> (*recognise)(const Sheet&, std::size_t header,
                                            const KeyTest&) = nullptr;
    Column (*describe)(const StudentTable&, std::size_t column) = nullptr;
    /// The key as a download has it, if that is not the cell's text. Empty if the row has none.
    std::string (*key_in)(const StudentTable&, const SheetRow&) = nullptr;
    /// Adds the ids and the group that only this system's rows give.
    void (*add_to_person)(const StudentTable&, const SheetRow&, Person&) = nullptr;
    /// Adds what else the students' rows say, and returns what the instructor should know.
    std::vector<std::string> (*add_details)(StudentTable&, std::size_t grades) = nullptr;

    /// False for the instructor's own sheet, which may gain a column and keeps its form.
    bool is_export = true;
    bool has_test_student = false;
    // How the system wants the file that is uploaded to it.
    bool quotes_all = false;
    bool wants_commas = false;  // In place of any delimiter but a semicolon.
    bool reads_utf16 = false;
    bool stops_at_maximum = false;  // It skips a row whose grade is above the maximum.
};

}  // namespace grader::lms
