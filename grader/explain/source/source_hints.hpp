// Causes that show in the source or in the compiler's words, without running anything.
#pragma once

#include "model/submission.hpp"

namespace grader::explain {

/// The first error, with a hint where its cause is a common one.
Finding explain_compile_error(std::string_view log, const std::vector<SourceFile>& sources,
                              const std::optional<Signature>& function);

/// Habits from other machines that misfire here, and a missing return that the compiler noticed.
std::vector<Finding> find_source_hints(std::string_view log,
                                       const std::vector<SourceFile>& sources);

}  // namespace grader::explain
