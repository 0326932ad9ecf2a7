// The files that a student's grade is for, so that marking and returning need no download.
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
    std::string result;             // What the ledger has their result under.
};

struct StudentWork {
    std::vector<ExerciseFiles> exercises;  // In the order of the grade's parts.
    std::vector<ReturnAddress> addresses;
};

}  // namespace grader
