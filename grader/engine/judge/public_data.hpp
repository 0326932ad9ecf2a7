// Keeping what is hidden out of the folders of data that public groups name.
//
// A student's code can print any file that a public case is given, and a handout holds them all.
#pragma once

#include "base/files.hpp"
#include "model/exercise.hpp"

namespace grader::judge {

/// The tests and drivers of the hidden groups, or of the public ones, with what they include other
/// than a framework. They are named as by Harnesses::suite_files.
std::vector<SourceFile> suite_code(const Exercise& exercise, bool hidden);
/// Where the author keeps a file of that name.
fs::path path_in_suite(const Exercise& exercise, const std::string& name);

/// The files that a run of this group gets. A public group's folders come without the code of
/// hidden groups. Throws InputError if one holds a data file that only hidden groups name.
std::vector<DataFile> data_files_for(const Exercise& exercise, const Group& group,
                                     std::vector<DataFile> files);

/// Those of a public group's files that come with a folder which a hidden group names too. See
/// shared_data.hpp.
std::vector<DataFile> shared_files(const Exercise& exercise, const Group& group,
                                   std::vector<DataFile> files);

/// For a handout. Throws InputError if a public and a hidden group name the same folder, unless a
/// public group also names each file in it.
void require_public_data(const Exercise& exercise);

}  // namespace grader::judge
