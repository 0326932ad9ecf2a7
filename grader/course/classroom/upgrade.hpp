// Upgrading an output folder or a shard of release 1 or 2, which had no ledger. Nothing else knows
// what they stored.
#pragma once

#include "base/files.hpp"

namespace grader::classroom {

enum class Opening { to_read, to_grade };

/// Gives a folder that has a summary.json and no ledger one, and copies its files to
/// before-upgrade/. The ledger takes its name last, so after a kill the next command starts over.
/// Throws InputError for a file that is damaged or too new. Only a grading may open a folder that
/// has lost its ledger, or that an earlier release has graded into since its upgrade.
void upgrade_folder(const fs::path& root, Opening opening = Opening::to_read);

}  // namespace grader::classroom
