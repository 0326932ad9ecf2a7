// The formats in which `check` can report. A new one is a file, and a line in formats.cpp.
#pragma once

#include "render/scorecard.hpp"

namespace grader::render {

struct ReportFormat {
    std::string name;  // For --format and --also.
    /// The style is that of the place where the report goes.
    std::string (*render)(const Scorecard&, const TextStyle&) = nullptr;
    /// Optional. Runs once, after all reports are written, and may return a warning.
    std::optional<std::string> (*after_writing)(const Scorecard&) = nullptr;
};

std::vector<std::string> format_names();

/// Null if there is none of that name.
const ReportFormat* find_format(std::string_view name);

}  // namespace grader::render
