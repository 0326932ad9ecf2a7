// Telling the fault that causes a failure from those that merely lie near it.
#pragma once

#include <span>

#include "engine/explain/diagnosis.hpp"
#include "languages/cpp/diagnose/wrong/sanitizer.hpp"

namespace grader::cpp {

bool has_cause(const std::vector<Finding>& findings);

/// Those on which a cause must occur: the ones that are shown, which come first in `failing`.
/// Without any, the first few that fail alike stand in.
std::span<const FailingInput> deciding_inputs(const std::vector<FailingInput>& failing);

/// What the checked build found on one deciding input, in order.
struct Rerun {
    const FailingInput* failure;
    std::vector<Finding> faults;
};

/// Each fault once. It is a cause only if it occurs in every rerun that failed in the same way, and
/// either ends a crash, is an unset value that was seen to matter, or is not found harmless.
std::vector<Finding> sort_out(
    const std::vector<Rerun>& reruns,
    const std::function<bool(const Finding&, const FailingInput&)>& is_harmless);

/// The same for what the checked build finds. Without a cause, it also looks at other inputs.
std::vector<Finding> find_faults(const CheckedProgram& checked,
                                 const std::vector<FailingInput>& failing,
                                 const judge::PreparedSuite& suite,
                                 const std::vector<explain::RanCase>& passed);

/// The few to show, causes first. `shown` are the verdicts of the inputs that the student sees:
/// what was found on another kind of input is only also seen.
std::vector<Finding> ranked(std::vector<Finding> findings, const std::vector<Verdict>& shown,
                            const std::vector<SourceFile>& files);

}  // namespace grader::cpp
