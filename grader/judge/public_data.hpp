// Keeping what is hidden out of the folders of data that public groups name.
//
// A student's code can print any file that a public case is given, and a handout holds them all.
#pragma once

#include "model/exercise.hpp"

namespace grader::judge {

/// The files that a run of this group gets. A public group's folders come without the code of
/// hidden groups. Throws InputError if one holds a data file that only hidden groups name.
std::vector<DataFile> data_files_for(const Exercise& exercise, const Group& group,
                                     std::vector<DataFile> files);

}  // namespace grader::judge
