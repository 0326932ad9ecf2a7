// Fuzz targets for the files that an instructor writes.
#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "engine/judge/group_kind.hpp"
#include "fuzz/target.hpp"
#include "languages/cpp/syntax/signature.hpp"
#include "model/scoring.hpp"
#include "spec/assignment.hpp"
#include "spec/exercise_files.hpp"
#include "spec/yaml/tree.hpp"
#include "tools/authoring/course_yaml.hpp"
#include "tools/authoring/verify/expectation.hpp"

namespace grader::fuzz {
namespace {

namespace yaml = spec::yaml;

// Aliases share their trees, so each is visited once.
void require_sound_tree(const yaml::TreeNode& tree, std::set<const yaml::TreeNode*>& seen) {
    if (!seen.insert(&tree).second) return;
    REQUIRE(tree.line >= 1 && tree.column >= 1 && is_utf8(tree.text));
    for (const yaml::NodePointer& item : tree.items) require_sound_tree(*item, seen);
    std::set<std::string> keys;
    for (const auto& [key, value] : tree.entries) {
        REQUIRE(keys.insert(key->text).second);
        require_sound_tree(*value, seen);
    }
}

void fuzz_yaml(std::string_view bytes) {
    std::set<const yaml::TreeNode*> seen;
    require_sound_tree(*yaml::parse_tree(clean_text(bytes), "a.yaml"), seen);
}

const Target yaml_target(
    "yaml", fuzz_yaml,
    {"a: &x {b: [1, ~, null], 'c': \"d\\n\\u00e9\"}\ne:\n  <<: *x\n  f: *x\n",
     "---\n- |\n  one\n  two\n- >-\n  three\n- four # five\n- 여섯\n  x\n...\n",
     "? a\n: 'it''s'\nb:\n- c: \"d\n    e\"\n"});

// What `import` and `pack` write must read back as the same text.
void fuzz_yaml_text(std::string_view bytes) {
    if (!is_utf8(bytes)) return;
    const std::string written = authoring::yaml_file({{"a", std::string(bytes)}});
    try {
        REQUIRE(yaml::parse(written, "a.yaml").entries().at(1).second.text() == bytes);
    } catch (const InputError& error) {
        fail(error.what(), __FILE__, __LINE__);
    }
}

const Target yaml_text_target("yaml-text", fuzz_yaml_text,
                              {"plain", "null", "Case #1: 3\n", " \"a\" 'b' \\ [c] é\t\u0085\x7f"});

// exercise.yaml, a line of equals signs, then cases.yaml.
void fuzz_exercise(std::string_view input) {
    static const fs::path course = [] {
        for (const char* name :
             {"testcases/a/generator.cpp", "testcases/a/checker.cpp", "testcases/a/interactor.cpp",
              "testcases/a/one.in", "reference/a/solution.cpp"}) {
            scratch_file(name, "1\n");
        }
        return scratch_path("");
    }();
    Exercise exercise{.id = "a",
                      .exercise_folder = course / "exercises/a",
                      .reference_folder = course / "reference/a",
                      .testcase_folder = course / "testcases/a"};
    spec::read_settings(yaml::parse(take_until(input, "===\n"), "exercise.yaml"), exercise);
    REQUIRE(exercise.limits.time > Duration{} && exercise.limits.memory > Bytes{});
    const yaml::Value cases = yaml::parse(input, "cases.yaml");
    const Suite suite = spec::read_suite(cases, exercise, judge::group_readers());
    for (const Diagnostic& warning : cases.warnings()) REQUIRE(warning.where.line > 0);
    std::set<std::string> earlier;
    for (const Group& group : suite.groups) {
        REQUIRE(!group.cases.empty() && group.points >= Points{});
        for (const std::string& need : group.needs) REQUIRE(earlier.contains(need));
        REQUIRE(earlier.insert(group.name).second);
    }
    const auto passed = [](CaseIndex) { return CaseResult{.verdict = Verdict::ac}; };
    REQUIRE(total_score(score_groups(suite, passed)) == max_score(suite));
}

const Target exercise_target("exercise", fuzz_exercise,
                             {R"(format: 1
title: Sum
limits: {time: 1.5s, memory: 64MiB, output: 1MiB, stack: 8MiB}
compare: {mode: tokens, tolerance: 1e-6}
compile: {standard: gnu++20, flags: [-DX]}
===
format: 1
seed: abc
groups:
  - name: samples
    points: 12.5
    cases:
      - {name: a, input: "1 2", expected: 3}
      - name: cut
        input: 3 #.#
        expected: Case #1: 3
      - {name: b, input_file: one.in, expected_file: one.in}
  - {name: large, points: 60, hidden: true, scoring: all, needs: [samples], hint: Think,
     cases: [{name: c, generate: small, count: 3}]}
)",
                              R"(format: 1
title: Call
function: vector<double> f(const string& s, vector<vector<int>> v, char c, bool b)
compare: checker
===
format: 1
groups:
  - {name: all, points: 1, cases: [{name: a, args: [x, [[1], []], c, true], expected: [1.5]}]}
)",
                              R"(format: 1
compare: {mode: interactive, protocol: kattis, args: [a], needs_score: true, time: 9s,
          memory: 2GiB, standard: gnu++20}
===
format: 1
groups:
  - {name: all, points: 9, scoring: min, out_of: 20,
     cases: [{name: a, input: "1", checker_args: [b]}]}
)"});

void fuzz_assignment(std::string_view bytes) {
    const Assignment read = spec::read_assignment(yaml::parse(bytes, "hw.yaml"), "hw");
    std::set<std::string> ids;
    for (const AssignedExercise& exercise : read.exercises) {
        REQUIRE(ids.insert(exercise.id).second && exercise.points.value_or(Points{}) >= Points{});
    }
    REQUIRE(!ids.empty());
    if (read.late) REQUIRE(read.due && read.late->percent_per_day <= whole_percent);
    for (const auto& entry : read.extensions) REQUIRE(entry.second.value.instant >= read.due);
    std::set<std::string> members;
    for (const Team& team : read.teams) {
        for (const std::string& member : team.members) REQUIRE(members.insert(member).second);
    }
}

const Target assignment_target("assignment", fuzz_assignment,
                               {R"(format: 1
title: Homework 3
encoding: cp949
exercises: [{id: a, file: a.cpp, points: 40.5}, b]
due: 2026-10-05T23:59:00+09:00
late: {per_day: 12.5%, grace: 15m, max_days: 3}
extensions: {007: 2026-10-08 23:59}
submitted: {kim: 2026-10-06T06:00Z}
overrides: {lee: {score: 80, reason: appeal}}
)",
                                R"(format: 1
exercises: a
timezone: America/New_York
due: 2026-03-06 11:59 PM
extensions: {Red: 2026-03-08 03:30}
teams: {Red: [kim, lee], Blue: [park]}
)"});

Signature signature_from(std::string_view text) {
    return cpp::parse_signature(yaml::parse(text, "exercise.yaml"));
}

std::string declaration_of(const Signature& signature) {
    std::vector<std::string> parameters;
    parameters.reserve(signature.parameters.size());
    for (const Parameter& parameter : signature.parameters)
        parameters.push_back(cpp::type_name(parameter.type));
    return cpp::type_name(signature.result) + " " + signature.name + "(" + join(parameters, ", ") +
           ")";
}

void fuzz_signature(std::string_view text) {
    const std::string declaration = declaration_of(signature_from(text));
    try {
        REQUIRE(declaration_of(signature_from(declaration)) == declaration);
    } catch (const InputError& error) {
        fail(error.what(), __FILE__, __LINE__);
    }
}

const Target signature_target("signature", fuzz_signature,
                              {"long long int f(const std::vector<vector<char>>& grid, double);",
                               "bool solution(void)", "std::string g(string const& a, int b)"});

void fuzz_expect_line(std::string_view source) {
    const Suite suite{.groups = {{.name = "small"}, {.name = "large"}}};
    const auto expectation = authoring::read_expectation(scratch_file("wrong.cpp", source), suite);
    if (!expectation) return;
    REQUIRE(!expectation->verdicts.empty());
    REQUIRE(std::ranges::all_of(expectation->verdicts, is_failure));
    for (const std::string& group : expectation->groups)
        REQUIRE(std::ranges::count(suite.groups, group, &Group::name) == 1);
    REQUIRE(!expectation->only || !expectation->groups.empty());
}

const Target expect_line_target("expect-line", fuzz_expect_line,
                                {"// expect: WA only in small, large\n",
                                 "int x;\r\n  // expect: TLE|MLE in large\r\n"});

}  // namespace
}  // namespace grader::fuzz
