// Which parts of a failing result to put before a reader, in any format.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/view.hpp"

namespace grader::render {

/// Points into a View.
struct FailedCase {
    const GroupResult* group = nullptr;
    const CaseResult* item = nullptr;

    /// "group/case", as --case takes it.
    std::string name() const { return group->name + "/" + item->name; }
};

/// The failing case with the shortest input, the first of equals. It is a public one unless the
/// view is revealed.
std::optional<FailedCase> smallest_failure(const View& view);

/// Failing cases that have a message or a report in place of an input and an output, such as unit
/// tests: the first few of each group that say something new.
std::vector<FailedCase> reported_failures(const View& view);

/// With what the checker wrote for the instructor, which a StudentView lacks.
Message message_of(const CaseResult& item);

/// The findings that are about this case.
std::vector<const Finding*> findings_on(const View& view, const GroupResult& group,
                                        const CaseResult& item);

/// Whether both have one input, so that showing both would say the same thing twice.
bool repeats(const Counterexample& counterexample, const FailedCase& failure);

/// Whether it is true to say that only hidden cases fail, and that no input is shown.
bool fails_only_unseen(const View& view);

std::string title_of(const Counterexample& counterexample);

/// `command`, which is already quoted for a shell, narrowed to the one case.
std::string rerun_command(std::string_view command, const FailedCase& failure);

/// Whether it is a cause, and is about the whole program and not about one case.
bool is_overall_cause(const Finding& finding);

/// The cause that fits the group's verdict, if possible from a case as hidden as it. May be null.
const Finding* cause_for(const View& view, const GroupResult& group);

/// The author's hint is about the method, so it is left out where the cause is some other slip.
std::string hint_for(const View& view, const GroupResult& group);

/// Sentences on the rules that cost this group its points: that it is all or nothing, and the limit
/// that was passed. Empty if its verdict says it all.
std::string rules_behind(const View& view, const GroupResult& group);

struct GroupHint {
    std::string text;
    std::vector<std::string> groups;  // Those that failed and have this hint.
};

/// Each hint once, in file order.
std::vector<GroupHint> distinct_hints(const View& view);

/// A crash's message guesses at causes, which would argue with a cause that was seen.
bool is_explained(Verdict verdict, const View& view);

/// Whether the finding of a build that failed says all that the result's message does. That may
/// name the function to define, but then so does the finding.
bool finding_says_it_all(const Result& result);

}  // namespace grader::render
