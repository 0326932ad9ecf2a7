// Joining the output folders of a term's assignments, student by student.
#pragma once

#include <functional>

#include "base/files.hpp"
#include "course/totals/term.hpp"

namespace grader::classroom {

/// `folders` are oldest first. One whose marks have changed is brought up to date, since the term
/// links to its pages, and `report` gets what moved. Throws InputError for a folder that holds no
/// results or is given twice.
totals::Term join_term(const std::vector<fs::path>& folders, Points threshold,
                       const std::function<void(const std::string&)>& report);

}  // namespace grader::classroom
