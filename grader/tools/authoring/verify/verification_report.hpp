// What `verify` prints.
#pragma once

#include "store/json.hpp"
#include "tools/authoring/verify/verify.hpp"

namespace grader::authoring {

/// The solutions-by-groups table, the times, any surviving mutants, and the flaws.
std::string render_verification(const Verification& verification);

store::Json verification_json(const Verification& verification);

}  // namespace grader::authoring
