// Finding the level of a download at which the students are.
#pragma once

#include "course/intake/file_node.hpp"
#include "engine/language/language.hpp"
#include "model/assignment.hpp"

namespace grader::lms {

struct ClassRoot {
    std::vector<intake::FileNode> nodes;  // Each may be a student's.
    std::vector<std::string> attention;   // What was left out or guessed.
};

/// Opens the folder or archive, and goes down through whatever only wraps the class.
/// Throws InputError if the download itself cannot be read whole.
ClassRoot find_class_root(const std::filesystem::path& path,
                          const std::vector<std::filesystem::path>& skipped,
                          const std::vector<AssignedExercise>& exercises,
                          const std::string& encoding);

/// A folder, an archive or a source; or a link, which may stand for any.
struct MayHoldCode {
    Languages languages = all_languages();

    bool operator()(const intake::FileNode& node) const;
};
/// The same, or a header, which can be all that a student has to hand in.
bool may_be_work(const intake::FileNode& node);
/// A loose file such as README.md or roster.csv.
bool is_course_file(const intake::FileNode& node);
bool is_repository(const intake::FileNode& node);

}  // namespace grader::lms
