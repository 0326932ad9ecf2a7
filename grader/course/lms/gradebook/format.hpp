// What a system must tell us of its gradebook export. Its Lms hands this out.
#pragma once

#include <functional>

#include "course/lms/gradebook/headers.hpp"
#include "course/lms/gradebook/student_table.hpp"
#include "course/lms/roster.hpp"
#include "model/assignment.hpp"

namespace grader::lms {

/// A header such as "HW 1 [Total Pts: 100 Score] |12" or "HW 1 (20 pts)", taken apart.
struct HeaderParts {
    std::string name;
    std::string id;  // The system's number for the column.
    std::string maximum;
    bool holds_points = true;
};

/// What a student's row says besides their key, name and grades.
struct RowDetails {
    std::optional<WallTime> submitted;
    std::optional<WallTime> due;
    std::string group;
    std::vector<std::string> attention;
};

/// How a system wants the file that is uploaded to it.
struct UploadForm {
    bool quotes_all = false;
    bool wants_commas = false;  // In place of any delimiter but a semicolon.
    bool reads_utf16 = false;
    bool stops_at_maximum = false;  // It skips a row whose grade is above the maximum.
};

/// Whether a key is that of someone who handed in.
using KeyTest = std::function<bool(const std::string&)>;

/// Only two methods need writing. The rest do what is right for most systems.
class GradebookFormat {
public:
    virtual ~GradebookFormat() = default;

    // Finding the students.

    /// The column of students' keys, if row `header` is the header of this system's export.
    virtual std::optional<std::size_t> recognise(const Sheet& sheet, std::size_t header,
                                                 const KeyTest& handed_in) const = 0;
    /// Whether the rows are this system's, under headers that no system recognised.
    virtual bool recognises_rows(const Sheet& /*sheet*/, std::size_t /*header*/) const {
        return false;
    }
    /// The key as a download has it; empty if the row has none.
    virtual std::string key_in(const SheetRow& /*header*/, const SheetRow& row,
                               std::size_t key_column) const {
        return row.text(key_column);
    }
    /// Whether a row stands for no real student, as that of the averages does.
    virtual bool is_special_row(const std::string& key, const std::string& name) const;
    /// Adds the ids and the group that only this system's rows give.
    virtual void add_to_person(const Sheet& /*sheet*/, const StudentTable& /*table*/,
                               const SheetRow& /*row*/, Person& /*person*/) const {}
    virtual RowDetails details_in(const SheetRow& /*header*/, const SheetRow& /*row*/,
                                  bool /*handed_in*/) const {
        return {};
    }

    // Finding the column of grades.

    virtual HeaderParts header_parts(const SheetRow& header, std::size_t column) const = 0;
    /// Asked only of columns that do not identify the students. By default, those with an id are.
    virtual bool is_writable(const Sheet& sheet, const StudentTable& table,
                             std::size_t column) const;
    /// Whether an import sets grades from this column, be they points or not.
    virtual bool is_imported(const Sheet& sheet, const StudentTable& table,
                             std::size_t column) const {
        return is_writable(sheet, table, column);
    }
    /// Whether a writable column is worth offering to the instructor.
    virtual bool may_hold_grades(const Sheet& /*sheet*/, const StudentTable& /*table*/,
                                 std::size_t /*column*/) const {
        return true;
    }
    /// Whether a writable column of this name is taken when none has the assignment's title.
    virtual bool is_default_column(const std::string& /*name*/) const { return false; }
    /// The column that gives the maximum of `grades` in each student's row.
    virtual std::optional<std::size_t> maximum_column(const SheetRow& /*header*/,
                                                      std::size_t /*grades*/) const {
        return std::nullopt;
    }
    /// The row that gives the maximum of `grades`. By default, it is labelled Points Possible.
    virtual std::optional<std::size_t> maximum_row(const Sheet& sheet, const StudentTable& table,
                                                   std::size_t grades) const;
    /// The columns that show best which decimal mark the system expects.
    virtual std::vector<std::size_t> decimal_mark_columns(std::size_t grades) const {
        return {grades};
    }

    // Writing it back.

    /// False for the instructor's own sheet, which may gain a column and keeps its form.
    virtual bool is_lms_export() const { return true; }
    /// The rows in which the system would refuse a grade in the column `grades`.
    virtual std::set<std::size_t> locked_rows(const Sheet& /*sheet*/, const StudentTable& /*table*/,
                                              std::size_t /*grades*/) const {
        return {};
    }
    /// What the instructor should know before uploading.
    virtual std::vector<std::string> attention(const Sheet& /*sheet*/,
                                               const StudentTable& /*table*/,
                                               std::size_t /*grades*/) const {
        return {};
    }
    virtual UploadForm upload_form() const { return {}; }
};

}  // namespace grader::lms
