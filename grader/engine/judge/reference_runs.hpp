// Running the reference on a case, as a student's program would be run.
#pragma once

#include "engine/judge/group_kind.hpp"

namespace grader::judge {

/// Gives the verdict of a finished run.
using Assessor = std::function<CaseResult(const sandbox::Run&, const CaseBuild&, const Limits&)>;

/// With room for a busy machine, and once more alone if it fails, since a test may measure time.
CaseResult result_of_reference(const PreparedGroup& group, const Solution& reference,
                               std::size_t item, const Assessor& assess);

/// For the end of a remedy, where the reference fails in a build that fills memory.
constexpr std::string_view unset_value_remedy =
    " A value that either of them never sets is a cause too, unless exercise.yaml has "
    "`allow: [luck]`.";

}  // namespace grader::judge
