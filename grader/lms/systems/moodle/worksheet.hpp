// What a Moodle grading worksheet says of a student besides the grade.
#pragma once

#include "lms/gradebook/sheet.hpp"
#include "model/assignment.hpp"

namespace grader::lms {

struct WorksheetRow {
    std::optional<WallTime> submitted;
    std::optional<WallTime> due;  // The later of `Due date` and an extension.
    bool is_draft = false;
    std::vector<std::string> attention;  // A line for each time that could not be read.
};

/// Only English headers and dates are read.
WorksheetRow read_worksheet_row(const SheetRow& header, const SheetRow& row);

/// Moodle adds it only to the worksheet of an assignment that is handed in by teams.
std::optional<std::size_t> worksheet_group_column(const SheetRow& header);

/// The 123 of "Participant 123", in any language; else empty.
std::string participant_number(const std::string& cell);

}  // namespace grader::lms
