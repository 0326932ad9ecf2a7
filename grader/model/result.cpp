#include "model/result.hpp"

#include <algorithm>

namespace grader {

std::string in_words(Verdict verdict) {
    switch (verdict) {
        case Verdict::ac:
            return "accepted";
        case Verdict::wa:
            return "wrong answer";
        case Verdict::tle:
            return "time limit exceeded";
        case Verdict::mle:
            return "memory limit exceeded";
        case Verdict::ole:
            return "output limit exceeded";
        case Verdict::re:
            return "runtime error";
        case Verdict::ce:
            return "compile error";
        case Verdict::skip:
            return "skipped";
    }
    return {};
}

std::string in_words(Verdict verdict, const GroupResult& group) {
    if (verdict != Verdict::wa) return in_words(verdict);
    if (group.style != CaseStyle::outputs) return "failed";
    const auto is_rejected = [](const CaseResult& item) {
        return item.verdict == Verdict::wa && !item.is_partly_right;
    };
    const bool is_partly_right = std::ranges::any_of(group.cases, &CaseResult::is_partly_right) &&
                                 std::ranges::none_of(group.cases, is_rejected);
    return is_partly_right ? "partly right" : in_words(verdict);
}

std::string in_words(const CaseResult& item, const GroupResult& group) {
    return item.is_partly_right ? "partly right" : in_words(item.verdict, group);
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
