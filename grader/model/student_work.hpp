// What is kept of a student's upload, so that marking and returning need no download.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/source_file.hpp"

namespace grader {

/// Where an LMS takes feedback on an upload.
struct ReturnAddress {
    std::string submitter;  // The student's or the group's key in the download.
    std::string path;       // In the zip that the LMS takes.
};

struct ExerciseFiles {
    std::string exercise;
    std::string title;
    std::vector<SourceFile> files;  // Those that were graded.
};

/// An upload, and the time that the LMS gave for it.
struct TimedUpload {
    std::string code;      // Its hash_of_attempt.
    std::string identity;  // What tells it from other uploads of that code.
    std::string time;      // In ISO 8601, with an offset only if the LMS gave one.

    bool operator==(const TimedUpload&) const = default;
};

struct StudentWork {
    std::vector<ExerciseFiles> exercises;  // In the order of the grade's parts.
    std::vector<ReturnAddress> addresses;
    std::optional<TimedUpload> upload;  // Absent unless the time that counts is the LMS's.
};

}  // namespace grader
