// What grading one submission found. This is the instructor's record; see view.hpp for students.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/names.hpp"
#include "model/exercise.hpp"
#include "model/message.hpp"

namespace grader {

enum class Verdict { ac, wa, tle, mle, ole, re, ce, skip };
inline EnumNames enum_names(Verdict) {
    return {"AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "SKIP"};
}

/// The program was stopped at a limit.
constexpr bool is_runaway(Verdict verdict) {
    return verdict == Verdict::tle || verdict == Verdict::mle || verdict == Verdict::ole;
}

/// "wrong answer", "time limit exceeded" and so on.
Message in_words(Verdict verdict);

/// Only a whole assignment can be `pending`: it waits for a manual mark.
enum class Status { graded, missing, not_graded, pending };
inline EnumNames enum_names(Status) {
    return {"graded", "missing", "not_graded", "pending"};
}

/// Why there is no score.
enum class Reason {
    not_submitted,
    ambiguous,
    unreadable,
    system,
    disk_full,
    compiler,
    sandbox,
    checker,
    suite
};
inline EnumNames enum_names(Reason) {
    return {"not_submitted", "ambiguous", "unreadable", "system", "disk_full",
            "compiler",      "sandbox",   "checker",    "suite"};
}

Reason reason_for(FaultKind kind);

/// In rising strength; docs/reference/limits.md says what each promises.
enum class Containment { limits, uid, full };
inline EnumNames enum_names(Containment) {
    return {"limits", "uid", "full"};
}

/// A part of a text that may be long, made printable.
struct Excerpt {
    std::string text;
    std::size_t first_line = 1;
    bool cut_before = false;
    bool cut_after = false;
    std::optional<std::size_t> mark;  // The offset in `text` of the first difference.
};

/// What a failing run was given and what it did.
struct Evidence {
    Bytes input_size;
    Excerpt input;
    Excerpt expected;
    Excerpt actual;
    Excerpt log;          // stderr; in function style, stdout too.
    std::string witness;  // Why the answer is right, in the exercise's words; often empty.
    std::string command;  // The program's arguments, quoted for a shell; often empty.
};

enum class FindingKind {
    signed_overflow,
    out_of_bounds,
    empty_container,
    stack_overflow,
    null_pointer,
    division_by_zero,
    missing_return,
    uncaught_exception,
    failed_assertion,
    freed_memory,
    invalid_access,
    undefined_behaviour,
    compile_error,
    file_redirect,
    system_call,
    memory_leak,
    forbidden,
    warning,
    repeated_work,
    uninitialised,
    never_ends,
    slow_streams,
    slow_copying,
    large_memory,
    end_of_input
};
inline EnumNames enum_names(FindingKind) {
    return {"signed-overflow",  "out-of-bounds",    "empty-container", "stack-overflow",
            "null-pointer",     "division-by-zero", "missing-return",  "uncaught-exception",
            "failed-assertion", "freed-memory",     "invalid-access",  "undefined-behaviour",
            "compile-error",    "file-redirect",    "system-call",     "memory-leak",
            "forbidden",        "warning",          "repeated-work",   "uninitialised",
            "never-ends",       "slow-streams",     "slow-copying",    "large-memory",
            "end-of-input"};
}

/// Something that was seen to be wrong, at the student's own line.
struct Finding {
    FindingKind kind = FindingKind::undefined_behaviour;
    Location
        where;  // Empty where there is no line, as for a linker error. The column counts bytes.
    std::string source_line;   // As written, so it is not yet printable.
    Message message;           // Completes "file:line: ". Holds no value from a run.
    Message hint;              // What to try; may be empty.
    Message detail;            // The values of the run, such as "500000000 * 10"; may be empty.
    bool from_hidden = false;  // Seen on a hidden case, so students do not get `detail`.
    /// The case that it is about, counted from 1. Empty and 0 if it is about the whole program.
    std::string group;
    std::size_t case_number = 0;
    /// It is a fault, but was not seen to cause the failure that is shown.
    bool also_seen = false;
    /// Of the runs that it was seen in. Absent if it was found without a run.
    std::optional<Verdict> verdict;
    /// A small input, in no hidden case, that `detail` is about; often empty.
    std::string input;

    /// The checks of memory saw it, and it cost that case nothing.
    bool is_of_passing_case() const { return also_seen && !group.empty(); }
};

/// What the checks of memory saw in a case that passed. From `partly` on, each includes the last.
enum class Checked {
    no,
    faulty,        // It has a finding.
    doubtful,      // A slower checker has to say.
    partly,        // No bad access, but it calls functions that the checks do not watch.
    safe,          // No bad access.
    nothing_lost,  // No block that nothing points to, at the end.
    nothing_kept,  // Nor any other.
};

struct CaseResult {
    std::string name;
    Verdict verdict = Verdict::skip;
    std::optional<Duration> cpu;
    std::optional<Bytes> memory;
    Message message;  // A sentence on what went wrong.
    std::optional<Evidence> evidence;
    bool near_limit = false;    // It timed out, but might not on a faster or quieter machine.
    bool is_by_chance = false;  // It failed in one run, and passed in another that was the same.
    /// Lines to show as they are, such as a failed assertion, where there is no output to compare.
    Message report;
    double partial_credit = 0;     // The share of its weight that it earns although it failed.
    bool is_partly_right = false;  // A checker accepted it, for `partial_credit`.
    std::string judge_message;     // The checker's, for the instructor alone.
    /// From judging it. The pipeline moves them to the Result.
    std::vector<Finding> findings;
    Checked checked = Checked::no;  // The cache keeps it, but no stored result does.
};

struct GroupResult {
    std::string name;
    Points score;
    Points max_score;
    bool hidden = false;
    Message hint;                    // Only when a case failed.
    std::vector<std::string> unmet;  // The groups that it needed and that did not pass.
    std::vector<CaseResult> cases;
    std::string kind = "cases";
    bool is_all_or_nothing = false;  // It has `scoring: all`.
    CaseStyle style = CaseStyle::outputs;
};

/// The same, but only an output can be a wrong answer: a unit test or a rule has just failed. Where
/// a checker rejected nothing outright, the group is partly right.
Message in_words(Verdict verdict, const GroupResult& group);
/// Without its group, the case is taken to be one that has an output.
Message in_words(const CaseResult& item, const GroupResult& group = {});

/// A report for people shows only the start of an input that is larger.
constexpr Bytes largest_small_input = kib(4);

/// A generated input, in no hidden case, on which the program was seen to fail.
struct Counterexample {
    std::string input;
    std::string expected;
    std::string actual;
    Verdict verdict = Verdict::wa;
    Message message;
    std::string witness;
    Message conversation;  // With an interactor, it stands for `expected` and `actual`.
};

/// What an appeal needs to repeat the grading.
struct Record {
    std::string grader_version;
    std::string grader_build;  // Tells two builds of one version apart.
    std::string course;
    std::string source_hash;
    std::string suite_hash;
    std::string language;
    std::string compiler;
    std::vector<std::string> flags;
    Limits limits;  // With the time scale applied.
    double time_scale = 1;
    Containment containment = Containment::limits;
    bool explained = false;  // Not with --no-explain.

    bool operator==(const Record&) const = default;
};

struct Result {
    std::string exercise;
    std::string student;
    std::string name;  // For display.
    std::vector<std::string> files;
    Status status = Status::graded;
    std::optional<Reason> reason;  // Unless graded.
    Message message;               // Why it was not graded or not compiled.
    Scope scope = Scope::full;
    std::optional<Verdict> verdict;  // If graded.
    std::optional<Points> score;     // If graded.
    Points max_score;
    std::vector<GroupResult> groups;
    std::vector<Finding> findings;  // Causes come before what was also seen.
    std::optional<Counterexample> counterexample;
    std::string compile_log;
    std::optional<Record> record;
    /// Guesses and limits that may have moved the score, each with what settles it.
    std::vector<Message> attention;
};

}  // namespace grader
