// Gathering what judging found in each case into the findings of a result.
#pragma once

#include "model/submission.hpp"

namespace grader::pipeline {

/// Takes them out of the cases. Of those that say the same of one line, the first is kept.
std::vector<Finding> take_findings(std::vector<GroupResult>& groups,
                                   const std::vector<SourceFile>& files);

}  // namespace grader::pipeline
