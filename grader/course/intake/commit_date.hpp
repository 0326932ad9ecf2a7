// When a repository's checked-out commit says it was made.
#pragma once

#include "course/intake/file_node.hpp"
#include "model/assignment.hpp"

namespace grader::intake {

/// Reads Git's files itself, since they may be in an archive. `git` would obey the student's
/// configuration, and libgit2 would add 9 MB of libraries to every handout.
/// Absent if the files are damaged, or lie behind a link or outside the folder.
std::optional<Instant> commit_date(const FileNode& repository);

}  // namespace grader::intake
