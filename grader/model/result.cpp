#include "model/result.hpp"

#include <algorithm>
#include <array>

namespace grader {

Message in_words(Verdict verdict) {
    static const std::array in_order = {Message("verdict.ac"),  Message("verdict.wa"),
                                        Message("verdict.tle"), Message("verdict.mle"),
                                        Message("verdict.ole"), Message("verdict.re"),
                                        Message("verdict.ce"),  Message("verdict.skip")};
    return in_order.at(static_cast<std::size_t>(verdict));
}

Message in_words(Verdict verdict, const GroupResult& group) {
    // Its answers may well be right, and nothing need have crashed.
    if (group.style == CaseStyle::reruns && (verdict == Verdict::re || verdict == Verdict::wa))
        return Message("verdict.failed_memory_check");
    if (verdict != Verdict::wa) return in_words(verdict);
    if (group.style != CaseStyle::outputs) return Message("verdict.failed");
    const auto is_rejected = [](const CaseResult& item) {
        return item.verdict == Verdict::wa && !item.is_partly_right;
    };
    const bool is_partly_right = std::ranges::any_of(group.cases, &CaseResult::is_partly_right) &&
                                 std::ranges::none_of(group.cases, is_rejected);
    return is_partly_right ? Message("verdict.partly_right") : in_words(verdict);
}

Message in_words(const CaseResult& item, const GroupResult& group) {
    return item.is_partly_right ? Message("verdict.partly_right") : in_words(item.verdict, group);
}

Reason reason_for(FaultKind kind) {
    switch (kind) {
        case FaultKind::system:
            return Reason::system;
        case FaultKind::disk_full:
            return Reason::disk_full;
        case FaultKind::compiler:
            return Reason::compiler;
        case FaultKind::sandbox:
            return Reason::sandbox;
        case FaultKind::checker:
            return Reason::checker;
        case FaultKind::suite:
            return Reason::suite;
    }
    return Reason::system;
}

}  // namespace grader
