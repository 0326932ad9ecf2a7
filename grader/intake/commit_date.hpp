// When a repository's checked-out commit says it was made.
#pragma once

#include "intake/file_node.hpp"
#include "model/assignment.hpp"

namespace grader::intake {

/// Reads Git's files itself, since they may be in an archive and `git` would obey the student's
/// configuration. Absent if they are damaged, or lie behind a link or outside the folder.
std::optional<Instant> commit_date(const FileNode& repository);

}  // namespace grader::intake
