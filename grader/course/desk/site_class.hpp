// A site's assignments and its class, as the commands for instructors take them.
#pragma once

#include <memory>

#include "base/errors.hpp"
#include "course/desk/site_folder.hpp"
#include "course/lms/download.hpp"

namespace grader::desk {

/// Whether a command's operand is an assignment's file, and not an exercise's id.
bool names_assignment(const std::string& operand);

/// Of an assignment file or an exercise's id.
std::string name_served_as(const std::string& source);

/// The file, or the id, that the site last served under this name. Throws InputError if it never
/// served any.
std::string source_of(const SiteFolder& site, const std::string& name);

/// The names of those that have an attempt, in the order of their first.
std::vector<std::string> attempted_assignments(const SiteFolder& site);

/// One for each name in the terms that was never a student's. `terms` has each team's entries
/// shared among the members.
std::vector<Diagnostic> strangers_in(const Assignment& terms, const SiteFolder& site);

/// Where the site in `root` has its assignments graded, unless `grade` is given another folder.
fs::path results_place(const fs::path& root);
fs::path results_of(const fs::path& root, const std::string& name);

/// The attempts so far for the assignment of this file or id. Their files are read when they are
/// asked for. `terms` has each team's entries shared among the members.
std::unique_ptr<lms::Download> download_of(const fs::path& root, const std::string& source,
                                           const Assignment& terms);

}  // namespace grader::desk
