// What a reader is told of a result, and in which order. Every format prints an outline, so this is
// the one place that decides it.
#pragma once

#include <variant>

#include "model/view.hpp"

namespace grader::render {

/// Sentences that stand alone.
struct Remark {
    Message text;
    bool is_aside = false;       // It is about the report, and not about the program.
    bool spoils_a_pass = false;  // A page has it at the top, in place of the good news.
};

/// A run that failed: a case, or a counterexample.
struct FailedRun {
    std::string name;  // "group/case". Empty for a counterexample, which has a title.
    Message title;
    Verdict verdict = Verdict::wa;
    Message outcome;  // The verdict in words.
    Message message;
    Message report;  // Lines to show as they are, where there is no evidence.
    std::optional<Evidence> evidence;
    bool is_for_pasting = false;  // Its input is never cut.
};

/// An author's hint. It names its groups where several have failed.
struct Hint {
    Message text;
    std::vector<std::string> groups;
};

struct CompileLog {
    std::string text;
    bool is_needed = true;  // No finding says it better.
};

struct Outline {
    using Part = std::variant<Remark, Finding, FailedRun, Hint, CompileLog>;
    std::vector<std::vector<Part>> sections;  // The parts of one belong together.
    std::string next_case;                    // One to run alone, as --case takes it; may be empty.
};

/// Whether cases ran. If not, the outline says why.
bool has_run(const View& view);

/// Why a result is not a pass: the smallest failing case and the counterexample, each after its
/// causes; then tests that report for themselves, the hints, and what was also seen.
Outline outline_of(const View& view);

/// The same for one of the view's groups, or for `only` that failing case of it, to be read alone.
Outline outline_of(const View& view, const GroupResult& group, const CaseResult* only = nullptr);

/// With what the checker wrote for the instructor, which a StudentView lacks.
Message message_of(const CaseResult& item);

FailedRun run_of(const Counterexample& counterexample);

/// The cause that fits the group's verdict, if possible from a case as hidden as it. May be null.
const Finding* cause_for(const View& view, const GroupResult& group);

/// The rules that cost a group its points: that it is all or nothing, and the limit that was
/// passed. Empty if its verdict says it all.
Message rules_behind(const View& view, const GroupResult& group);

}  // namespace grader::render
