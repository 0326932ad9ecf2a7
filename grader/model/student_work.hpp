// What is kept of a student's upload, so that marking and returning need no download.
#pragma once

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

struct StudentWork {
    std::vector<ExerciseFiles> exercises;  // In the order of the grade's parts.
    std::vector<ReturnAddress> addresses;
    /// The hash_of_attempt, and the LMS's first time for it, which a later download may not show.
    std::string code_hash;
    std::string first_time;
};

}  // namespace grader
