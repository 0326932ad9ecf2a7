// The common causes of compile errors. The code at the error says more than the compiler's words
// where it can, and the words are known as both g++ and clang have them.
#pragma once

#include "model/submission.hpp"

namespace grader::cpp {

/// The first error, with a hint where its cause is a common one.
Finding explain_compile_error(std::string_view log, const std::vector<SourceFile>& sources,
                              const std::optional<Signature>& function);

}  // namespace grader::cpp
