// Upgrading an output folder or a shard of release 1 or 2, which had no ledger. Nothing else knows
// what they stored.
#pragma once

#include "base/files.hpp"

namespace grader::classroom {

/// Gives a folder that has a summary.json and no ledger one, and copies its files to
/// before-upgrade/. The ledger takes its name last, so after a kill the next command starts over.
/// Does nothing to any other folder. Throws InputError for a file that is damaged or too new.
void upgrade_folder(const fs::path& root);

}  // namespace grader::classroom
