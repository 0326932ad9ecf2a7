// Finding the level of a download at which the students are.
#pragma once

#include "course/intake/file_node.hpp"
#include "course/intake/names.hpp"

namespace grader::lms {

/// Opens the folder or archive, goes down through whatever only wraps the class, and returns what
/// may each be a student's. What was left out or guessed is added to `attention`. Throws InputError
/// if the download itself cannot be read whole.
intake::FileNodes find_class_root(const std::filesystem::path& path,
                                  const std::vector<std::filesystem::path>& skipped,
                                  const std::vector<AssignedExercise>& exercises,
                                  const std::string& encoding, std::vector<std::string>& attention);

/// Those that are a folder, an archive or a source; or a link, which may stand for any.
intake::FileNodes holders_of_code(intake::FileNodes nodes, const Languages& languages);
bool may_hold_code(const intake::FileNode& node, const Languages& languages = all_languages());
/// The same, or a header, which can be all that a student has to hand in.
bool may_be_work(const intake::FileNode& node);
/// A loose file such as README.md or roster.csv.
bool is_course_file(const intake::FileNode& node);
bool is_repository(const intake::FileNode& node);

}  // namespace grader::lms
