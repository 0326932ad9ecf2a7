// Landlock: which files a confined process can reach.
#pragma once

#include "sandbox/command.hpp"

namespace grader::sandbox {

/// Whether this kernel's Landlock stops truncate() on a file that may not be written.
bool file_rules_cover_truncate();

/// The rules for a command. They are opened before the uid is dropped, while all paths resolve.
Descriptor make_file_rules(const Command& command);

/// Binds the calling process, for good.
void enforce_file_rules(const Descriptor& rules);

}  // namespace grader::sandbox
