// Checking every program's use of memory.
//
// A solution is first built with checks, which is cheaper than optimising it. A case that passes
// cleanly under them, and well within its limits, has passed. Only the other cases need the plain
// build, whose verdict then counts.
#pragma once

#include "engine/language/language.hpp"
#include "model/result.hpp"

namespace grader::judge {

class PreparedGroup;
class Solution;
struct CaseBuild;

struct CheckReport {
    Checked checked = Checked::no;
    /// It did nothing that could go otherwise in the plain build.
    bool is_like_plain = false;
    std::vector<Finding> findings;
    bool is_final = true;  // Not so where the machine or the clock has ended the run.
};

/// The optional part of a language that does so, for one exercise. Safe to use from many threads.
class Checks : public Instrumentation {
public:
    using Instrumentation::watched;
    /// A run then ends after a fixed number of steps, so that no clock decides what is checked.
    virtual Invocation watched(Invocation invocation) const = 0;
    virtual CheckReport read(const sandbox::Run& run, const CaseBuild& build) const = 0;
    /// The bad access, if there is one, in a case that was `doubtful` or `partly` checked. Absent
    /// if there is nothing to look with.
    virtual std::optional<std::vector<Finding>> settle_doubt(const PreparedGroup& group,
                                                             std::size_t item,
                                                             const Solution& solution) const = 0;
};

/// What `build` makes with the checks. Where the compiler fails on their account, that is nothing,
/// and the user is told.
template <class Built>
Built unless_checks_fail(const Workshop& workshop, const std::function<Built()>& build) {
    try {
        return build();
    } catch (const Fault& fault) {
        if (fault.kind() != FaultKind::compiler) throw;
        workshop.notify(Message("note.checks_do_not_build"));
        return {};
    }
}

}  // namespace grader::judge
