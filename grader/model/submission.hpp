// What one student handed in for one exercise.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/result.hpp"

namespace grader {

struct SourceFile {
    std::string name;  // Relative, with `/` and no `..`; as the student knows it.
    std::string text;  // UTF-8 with LF line ends.
};

/// Why files cannot go to the compiler.
struct Obstacle {
    /// Absent when it is the student's doing, such as an empty file: that is CE and 0.
    std::optional<Reason> reason;
    std::string message;
};

struct Submission {
    std::string student;
    std::string name;               // For display.
    std::vector<SourceFile> files;  // Sources and headers, in name order.
    std::optional<Obstacle> obstacle;
};

/// By the ending, in any letter case.
bool is_source_name(std::string_view name);
bool is_header_name(std::string_view name);

/// Covers the files' names and texts.
std::string hash_of_sources(const std::vector<SourceFile>& files);

}  // namespace grader
