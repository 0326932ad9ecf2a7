// What grading one submission found. This is the instructor's record; see view.hpp for students.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/names.hpp"
#include "model/exercise.hpp"

namespace grader {

enum class Verdict { ac, wa, tle, mle, ole, re, ce, skip };
inline EnumNames enum_names(Verdict) {
    return {"AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "SKIP"};
}

/// "wrong answer", "time limit exceeded" and so on.
std::string in_words(Verdict verdict);

enum class Status { graded, missing, not_graded };
inline EnumNames enum_names(Status) {
    return {"graded", "missing", "not_graded"};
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

/// In rising strength; docs/containment.md says what each promises.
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
    Excerpt log;  // stderr; in function style, stdout too.
};

struct CaseResult {
    std::string name;
    Verdict verdict = Verdict::skip;
    std::optional<Duration> cpu;
    std::optional<Bytes> memory;
    std::string message;  // A sentence on what went wrong.
    std::optional<Evidence> evidence;
};

struct GroupResult {
    std::string name;
    Points score;
    Points max_score;
    bool hidden = false;
    std::string hint;                // Only when a case failed.
    std::vector<std::string> unmet;  // The groups that it needed and that did not pass.
    std::vector<CaseResult> cases;
};

/// A small input, in no hidden case, on which the program was seen to fail.
struct Counterexample {
    std::string input;
    std::string expected;
    std::string actual;
    Verdict verdict = Verdict::wa;
    std::string message;
};

/// What an appeal needs to repeat the grading.
struct Record {
    std::string grader_version;
    std::string course;
    std::string source_hash;
    std::string suite_hash;
    std::string compiler;
    std::vector<std::string> flags;
    Limits limits;  // With the time scale applied.
    double time_scale = 1;
    Containment containment = Containment::limits;
};

struct Result {
    std::string exercise;
    std::string student;
    std::string name;  // For display.
    std::vector<std::string> files;
    Status status = Status::graded;
    std::optional<Reason> reason;  // Unless graded.
    std::string message;           // Why it was not graded or not compiled.
    Scope scope = Scope::full;
    std::optional<Verdict> verdict;  // If graded.
    std::optional<Points> score;     // If graded.
    Points max_score;
    std::vector<GroupResult> groups;
    std::string compile_log;
    std::optional<Record> record;
};

}  // namespace grader
