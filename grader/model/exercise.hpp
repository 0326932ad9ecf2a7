// An exercise and its suite, as the author wrote them.
#pragma once

#include <any>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <map>
#include "base/errors.hpp"
#include "base/names.hpp"
#include "base/units.hpp"
#include "model/points.hpp"
#include "model/signature.hpp"
#include "model/source_file.hpp"

namespace grader {

class Language;  // See engine/language/language.hpp.
using Languages = std::vector<const Language*>;

/// The newest `format` that this version reads, and the one that it writes.
constexpr int current_format = 1;

/// Per case.
struct Limits {
    Duration time = std::chrono::seconds(2);  // Of CPU.
    Bytes memory = mib(256);
    Bytes output = mib(16);
    Bytes stack = mib(256);

    bool operator==(const Limits&) const = default;
};

enum class CompareMode {
    tokens,       // Any white space between tokens is alike.
    lines,        // Line by line; white space at line ends and blank lines at the end are ignored.
    exact,        // Byte for byte.
    checker,      // testcases/<id>/checker.cpp decides.
    interactive,  // The program talks to testcases/<id>/interactor.cpp, which decides.
};
inline EnumNames enum_names(CompareMode) {
    return {"tokens", "lines", "exact", "checker", "interactive"};
}

enum class CheckerProtocol { grader, testlib, kattis };
inline EnumNames enum_names(CheckerProtocol) {
    return {"grader", "testlib", "kattis"};
}

struct Comparison {
    CompareMode mode = CompareMode::tokens;
    bool case_sensitive = true;
    bool space_sensitive = false;  // Tokens only: the white space must match too.
    std::optional<double> absolute_tolerance;
    std::optional<double> relative_tolerance;
    CheckerProtocol protocol = CheckerProtocol::grader;
    /// These hold for an interactor too.
    std::vector<std::string> checker_args;
    Duration checker_time = std::chrono::seconds(5);
    Bytes checker_memory = gib(1);
    std::string checker_standard;  // Empty for the language's default.
    bool needs_score = false;      // Accepting without one is then a fault, and not full marks.

    bool is_interactive() const { return mode == CompareMode::interactive; }
    bool is_by_program() const { return mode == CompareMode::checker || is_interactive(); }
};

struct CompileSettings {
    std::string standard;            // Empty for the language's default.
    std::vector<std::string> flags;  // After the language's own.
    std::string prelude;  // A provided header that comes before the student's code; usually empty.
};

/// Test data: text that is already clean (see clean_test_data), or a file that may not be.
using TestData = std::variant<std::string, std::filesystem::path>;

/// One draw from a kind of input that generator.cpp knows.
struct Generated {
    std::string kind;
    /// Seeds the draw: the case's name, behind its group's where an earlier group has the same.
    std::string label;
};

/// A file of the suite, and what it is called in a program's working folder.
struct DataFile {
    std::string name;
    std::filesystem::path path;
    std::filesystem::path
        folder;  // If it came with a folder that was named. Then both are canonical.

    bool is_from_folder() const { return !folder.empty(); }
};

/// What a case gives a program besides standard input, and asks of it besides standard output.
struct CommandLine {
    std::vector<std::string> arguments;
    std::vector<DataFile> files;
    std::vector<DataFile> expected_files;
    int exit_code = 0;
    bool judges_output = true;
    /// Whether the student's code may end the program before a driver does. Absent: if the
    /// reference's does, or without a reference, if `exit_code` is not 0.
    std::optional<bool> may_exit;
};

struct Case {
    std::string name;
    Location where;
    /// In function style, the arguments as literals, one to a line (see signature.hpp).
    std::variant<TestData, Generated> input;
    /// Absent: the reference solution answers.
    std::optional<TestData> expected;
    CommandLine command;
    /// `expected` with what YAML took for a comment, as in `Case #1: 3`; usually empty.
    std::string expected_as_typed;
    Points weight{100};                     // Against the other cases of its group.
    std::vector<std::string> tags;          // Of a unit test.
    std::vector<std::string> checker_args;  // After the exercise's own.
    std::optional<double> out_of;           // What the checker gives a perfect case.
};

enum class Scoring {
    each,  // A share for each case.
    all,   // Nothing unless every case passes.
    min,   // The lowest credit that a checker gives any case.
    mean,  // As `each`, but nothing if a case is rejected outright.
};
inline EnumNames enum_names(Scoring) {
    return {"each", "all", "min", "mean"};
}

/// What a group's cases are, which is all that code outside its kind may go by.
enum class CaseStyle {
    outputs,  // Runs of the solution, whose output is held to an answer.
    tests,    // Runs of the solution, which report on themselves.
    reruns,   // Other groups' cases, once more. One that has failed there is not run.
    reviews,  // Judgements of how the solution is written or tested.
};
inline EnumNames enum_names(CaseStyle) {
    return {"outputs", "tests", "reruns", "reviews"};
}
constexpr bool runs_solution(CaseStyle style) {
    return style == CaseStyle::outputs || style == CaseStyle::tests;
}

struct Group {
    std::string name;
    Location where;
    Points points;
    Scoring scoring = Scoring::each;
    bool hidden = false;
    std::vector<std::string> needs;  // Earlier groups.
    std::string hint;
    std::vector<Case> cases;     // Some kinds know theirs only once they are prepared.
    std::string kind = "cases";  // The key that says how it is judged; see judge/group_kind.hpp.
    CaseStyle style = CaseStyle::outputs;
    std::string student_file;  // One that students hand in for this group alone; usually empty.
    std::vector<std::string> sources;  // The suite's, that a solution is built with.
    std::vector<DataFile> files;       // Those that each of its cases is given.
    std::any settings;  // Whatever else its kind has read. Only that kind looks inside.
};

/// A handout's suite holds the public groups alone.
enum class Scope { full, public_only };
inline EnumNames enum_names(Scope) {
    return {"full", "public"};
}

struct Suite {
    std::string seed;
    Scope scope = Scope::full;
    std::vector<Group> groups;
};

struct Exercise {
    std::string id;
    std::string title;
    Languages languages;                 // Those that it can judge.
    const Language* language = nullptr;  // The one that is being judged, and until then the first.
    Limits limits;
    std::map<std::string, Limits> limits_by_language;  // By id. They replace `limits` whole.
    std::optional<Signature> function;                 // Absent: stdin to stdout.
    Comparison comparison;
    CompileSettings compile;
    bool allows_luck = false;  // One run decides, with whatever happens to be in unset memory.
    std::vector<std::string> submit;   // The files that students write. Empty: any.
    std::vector<SourceFile> provided;  // The code in provided/.
    Suite suite;
    std::string encoding;  // Of its files that are not UTF-8; empty for a guess.

    std::filesystem::path exercise_folder;   // <course>/exercises/<id>
    std::filesystem::path reference_folder;  // <course>/reference/<id>; may not exist
    std::filesystem::path testcase_folder;   // <course>/testcases/<id>

    /// What was read, but probably not as the author meant it.
    std::vector<Diagnostic> warnings;
};

}  // namespace grader
