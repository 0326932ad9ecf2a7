// Tests of reading a course's exercises and suites.
#include "spec/course.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "spec/testing.hpp"

namespace grader::spec {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

// The first entry is on line 3, with its first key in column 4.
std::string with_groups(const std::string& lines) {
    return "format: 1\ngroups:\n" + lines + "\n";
}

// The first entry is on line 6, with its first key in column 6.
std::string with_cases(const std::string& lines) {
    return with_groups("- name: g\n  points: 1\n  cases:\n  " + replace_all(lines, "\n", "\n  "));
}

const TestData& input_of(const Case& one) {
    return std::get<TestData>(one.input);
}

TestData inline_text(const std::string& text) {
    return text;
}

class CourseTest : public testing::Test {
protected:
    void add(const std::string& path, const std::string& text = "") const {
        write_file(root() / path, text);
    }

    Exercise load(const std::string& settings, const std::string& cases) const {
        add("exercises/sum/exercise.yaml", "format: 1\n" + settings + "\n");
        add("testcases/sum/cases.yaml", cases);
        return load_exercise({root()}, "sum", {case_list_reader()});
    }

    Exercise load_settings(const std::string& settings) const {
        add("reference/sum/solution.cpp");
        add("testcases/sum/generator.cpp");
        return load(settings, with_cases("- {name: a, generate: any}"));
    }

    void expect_bad_settings(const std::vector<Mistake>& mistakes) const {
        for (const Mistake& mistake : mistakes) {
            expect_reported(error_from([&] { load_settings(mistake.text); }), "exercise.yaml",
                            mistake);
        }
    }

    void expect_bad_cases(const std::string& settings, const std::vector<Mistake>& mistakes) const {
        for (const Mistake& mistake : mistakes) {
            expect_reported(error_from([&] { load(settings, mistake.text); }), "cases.yaml",
                            mistake);
        }
    }

    fs::path root() const { return fs::canonical(scratch_.path()); }

private:
    ScratchFolder scratch_;
};

TEST_F(CourseTest, FindsTheNearestCourse) {
    load_settings("");
    add("inner/exercises/x/notes.txt");
    add("inner/testcases/x/notes.txt");
    EXPECT_EQ(find_course({}, {root() / "testcases/sum/cases.yaml"}).root, root());
    EXPECT_EQ(find_course({}, {"/", root() / "inner/testcases", root()}).root, root() / "inner");
    EXPECT_EQ(find_course(root() / "inner/..", {root() / "inner"}).root, root());
    EXPECT_THAT(error_from([&] { find_course(root() / "exercises", {}); }),
                HasSubstr("Did you mean --course " + root().string() + "?"));
    EXPECT_THAT(error_from([&] { find_course(root() / "lost", {}); }), HasSubstr("no such folder"));
}

TEST_F(CourseTest, ListsAndSuggestsExercises) {
    load_settings("");
    add("exercises/add/exercise.yaml", "format: 1");
    add("exercises/README.md");
    const auto error_of = [&](const char* id) {
        return error_from([&] { load_exercise({root()}, id, {case_list_reader()}); });
    };
    EXPECT_THAT(exercise_ids({root()}), ElementsAre("add", "sum"));
    EXPECT_THAT(error_of("smu"), HasSubstr("Did you mean `sum`?"));
    EXPECT_THAT(error_of("../exercises/sum"), HasSubstr("there is no exercise"));
    EXPECT_THAT(error_of("add"), HasSubstr("testcases/add/cases.yaml: error: cannot read"));
}

TEST_F(CourseTest, ReadsSettings) {
    EXPECT_EQ(load_settings("").limits, Limits{});
    EXPECT_EQ(load_settings("").title, "sum");
    add("testcases/sum/checker.cpp");
    const Exercise exercise = load_settings(
        "title: 합\nlimits: {time: 1.5s, memory: 32MiB, output: 1MiB}\n"
        "compare: {mode: checker, protocol: kattis, args: [a b, 010]}\n"
        "compile: {standard: c++20, flags: -Wall -O1}");
    EXPECT_EQ(exercise.title, "합");
    EXPECT_EQ(exercise.limits, (Limits{std::chrono::milliseconds(1500), mib(32), mib(1), mib(32)}));
    EXPECT_EQ(exercise.comparison.protocol, CheckerProtocol::kattis);
    EXPECT_THAT(exercise.comparison.checker_args, ElementsAre("a b", "010"));
    EXPECT_EQ(exercise.compile.standard, "c++20");
    EXPECT_THAT(exercise.compile.flags, ElementsAre("-Wall", "-O1"));
}

TEST_F(CourseTest, GivesDoublesAToleranceUnlessOneIsSet) {
    const auto tolerances = [&](const std::string& settings) {
        const Comparison rule = load_settings(settings).comparison;
        return std::pair(rule.absolute_tolerance.value_or(-1),
                         rule.relative_tolerance.value_or(-1));
    };
    EXPECT_EQ(tolerances("function: vector<double> f()"), std::pair(1e-6, 1e-6));
    EXPECT_EQ(tolerances("function: double f()\ncompare: {absolute_tolerance: 0}"),
              std::pair(0., -1.));
    EXPECT_EQ(tolerances("function: double f()\ncompare: exact"), std::pair(-1., -1.));
    EXPECT_EQ(tolerances("function: int f(double)"), std::pair(-1., -1.));
    EXPECT_EQ(tolerances("compare: {tolerance: 0.5}"), std::pair(.5, .5));
}

TEST_F(CourseTest, LocatesMistakesInSettings) {
    expect_bad_settings({
        {"limts: {}", "2:1", "Did you mean `limits`?"},
        {"colour: red", "2:1", "The keys here are format, title"},
        {"limits: {time:1s}", "2:10", "space after the colon"},
        {"limits: 1s", "2:9", "`limits` must be a map, but is `1s`"},
        {"limits: {time: 2}", "2:16", "unit"},
        {"limits: {memory: 256}", "2:18", "unit"},
        {"limits: {stack: 1GiB}", "2:17", "to 256 MiB"},
        {"title:\nlimits: {}", "2:1", "empty"},
        {"compare: token", "2:10", "Did you mean `tokens`?"},
        {"compare: checker", "2:10", "checker.cpp is missing"},
        {"compare: {tolerance: -1}", "2:22", "zero or more"},
        {"compare: {tolerance: 1, absolute_tolerance: 1}", "2:25", "together with `tolerance`"},
        {"compare: {mode: exact, tolerance: 1}", "2:24", "no effect"},
        {"compare: {protocol: testlib}", "2:11", "`mode: checker`"},
        {"compare: {case_sensitive: maybe}", "2:27", "true or false"},
        {"compare: lines\nfunction: int f()", "2:10", "no lines"},
        {"compile: {standard: gnu17}", "2:21", "Did you mean `gnu++17`?"},
        {"compile: {flags: [Wall]}", "2:18", "not a compiler flag"},
    });
}

TEST_F(CourseTest, ReadsSignatures) {
    const Signature signature =
        load_settings(
            "function: std::vector<std::vector<long long int> > f(const string& s, "
            "vector<bool> const&, char c, double);")
            .function.value();
    EXPECT_EQ(signature.name, "f");
    EXPECT_EQ(signature.result, (ValueType{Scalar::long_integer, 2}));
    EXPECT_THAT(signature.parameters, ElementsAre(FieldsAre(ValueType{Scalar::text}, "s"),
                                                  FieldsAre(ValueType{Scalar::boolean, 1}, "arg2"),
                                                  FieldsAre(ValueType{Scalar::character}, "c"),
                                                  FieldsAre(ValueType{Scalar::real}, "arg4")));
    expect_bad_settings({
        {"function: void f()", "2:11", "`void` is not supported"},
        {"function: int f(long x)", "2:17", "`long` is not supported"},
        {"function: int f(int* p)", "2:20", "needs `)` here"},
        {"function: int f(vector<int a)", "2:28", "needs `>` here"},
        {"function: int f(int a, int a)", "2:28", "two parameters"},
        {"function: int f(int a", "2:22", "but ends"},
        {"function: int main()", "2:15", "`main`"},
        {"function: int (int)", "2:15", "name"},
        {"function: int f() const", "2:19", "its end"},
    });
}

TEST_F(CourseTest, ReadsASuite) {
    add("reference/sum/solution.cpp");
    add("testcases/sum/generator.cpp");
    add("testcases/sum/data/big.in");
    const Suite suite = load("", R"(format: 1
seed: 007
scope: public
groups:
  - name: samples
    points: 2.5
    cases:
      - {name: a, input: 010, expected: "1\r\n2"}
      - {name: b, input_file: data\big.in, expected: ""}
  - name: rest
    points: 30
    scoring: all
    hidden: true
    needs: [samples]
    hint: Think.
    cases: [{name: a, generate: small}, {name: r, generate: large, count: 2, expected: -1}]
)")
                            .suite;
    EXPECT_EQ(suite.seed, "007");
    EXPECT_EQ(suite.scope, Scope::public_only);
    const Group& samples = suite.groups.at(0);
    EXPECT_EQ(samples.points, Points{250});
    EXPECT_TRUE(samples.scoring == Scoring::each && !samples.hidden);
    EXPECT_EQ(input_of(samples.cases.at(0)), inline_text("010\n"));
    EXPECT_EQ(samples.cases.at(0).expected, inline_text("1\n2\n"));
    EXPECT_EQ(input_of(samples.cases.at(1)), TestData(root() / "testcases/sum/data/big.in"));
    EXPECT_EQ(samples.cases.at(1).expected, inline_text(""));
    EXPECT_EQ(samples.cases.at(1).where.line, 9);

    const Group& rest = suite.groups.at(1);
    EXPECT_TRUE(rest.scoring == Scoring::all && rest.hidden);
    EXPECT_THAT(rest.needs, ElementsAre("samples"));
    EXPECT_EQ(rest.hint, "Think.");
    std::vector<std::string> draws;
    for (const Case& one : rest.cases) {
        const std::string& kind = std::get<Generated>(one.input).kind;
        draws.push_back(join({one.name, kind, one.expected ? "given" : "open"}, " "));
    }
    EXPECT_THAT(draws, ElementsAre("a small open", "r-1 large given", "r-2 large given"));
}

TEST_F(CourseTest, TwoGroupsNeverDrawTheSameInput) {
    add("testcases/sum/generator.cpp");
    const Suite suite = load("", R"(format: 1
groups:
  - {name: open, points: 1, cases: [{name: r, generate: small, expected: 1}]}
  - {name: secret, points: 1, cases: [{name: r, generate: small, expected: 1}]}
)")
                            .suite;
    EXPECT_EQ(std::get<Generated>(suite.groups.at(0).cases.at(0).input).label, "r");
    EXPECT_EQ(std::get<Generated>(suite.groups.at(1).cases.at(0).input).label, "secret/r");
}

TEST_F(CourseTest, LocatesMistakesInGroups) {
    const std::string rest = "points: 1, cases: [{name: a, input: 1, expected: 1}]}\n";
    expect_bad_cases(
        "",
        {
            {"", "1:1", "must be a map, but is empty"},
            {"groups: []", "1:1", "no `format`"},
            {"novel: 1\nformat: 2", "2:9", "Upgrade"},
            {"format: one", "1:9", "`format: 1`"},
            {"format: 1\ngroups: []", "2:9", "no groups"},
            {with_groups("- {name: g, cases: []}"), "3:3", "this group has no `points`"},
            {with_groups("- {name: g, points: 0.125}"), "3:21", "two decimals"},
            {with_groups("- {name: g, points: 1, cases: []}"), "3:31", "no cases"},
            {with_groups("- {name: a/b, " + rest), "3:10", "without `/`"},
            {with_groups("- {name: g, " + rest + "- {name: g, " + rest), "4:10", "on line 3"},
            {with_groups("- {name: g, needs: [g], " + rest), "3:21", "no earlier group"},
            {with_groups("- {name: easy, " + rest + "- {name: g, needs: esay, " + rest), "4:20",
             "Did you mean `easy`?"},
            {with_groups("- {name: h, hidden: true, " + rest + "- {name: g, needs: [h], " + rest),
             "4:21", "public group cannot need"},
        });
}

TEST_F(CourseTest, LocatesMistakesInCases) {
    add("testcases/sum/big.in");
    add("other.in");
    fs::create_symlink(root() / "other.in", root() / "testcases/sum/link");
    expect_bad_cases(
        "", {
                {with_cases("- {name: a, expected: 1}"), "6:5", "no input"},
                {with_cases("- {name: a, input: 1}"), "6:5", "reference/sum/solution.cpp"},
                {with_cases("- {name: a, generate: x}"), "6:25", "generator.cpp is missing"},
                {with_cases("- {name: a, input: [1]}"), "6:22", "must be text, but is a list"},
                {with_cases("- {name: a, input: “1”}"), "6:22", "curly quote"},
                {with_cases("- name: a\n  input: #.#\n  expected: 1"), "7:5", "Put it in quotes"},
                {with_cases("- name: a\n  input:\n    1 2\n    3 4"), "8:7", "write |"},
                {with_cases("- {name: a, args: [1]}"), "6:15", "`function`"},
                {with_cases("- {name: a, input: 1, input_file: big.in}"), "6:25", "together with"},
                {with_cases("- {name: a, input: 1, expected: 1, count: 2}"), "6:38",
                 "only for generated"},
                {with_cases("- {name: a, input_file: bgi.in}"), "6:27", "Did you mean `big.in`?"},
                {with_cases("- {name: a, input_file: ../../other.in}"), "6:27", "leads outside"},
                {with_cases("- {name: a, input_file: link}"), "6:27", "leads outside"},
            });
    add("reference/sum/solution.cpp");
    add("testcases/sum/generator.cpp");
    const std::string draw = "- {name: a, generate: x, count: ";
    expect_bad_cases(
        "",
        {
            {with_cases(draw + "0}"), "6:35", "from 1 to 10000"},
            {with_cases(draw + "2}\n- {name: a-2, input: 1}"), "7:12", "already named `a-2`"},
            {with_cases(draw + "10000}\n- {name: b, input: 1}"), "7:5", "more than 10000 cases"},
            {with_cases(draw + "9000, expected: " + std::string(9000, '1') + "}"), "6:5", "64 MiB"},
        });
}

TEST_F(CourseTest, TurnsValuesIntoLiterals) {
    const Exercise exercise = load(
        "function: vector<string> f(vector<vector<int>>, long long, double, bool, char, string)",
        with_cases(
            R"(- {name: a, args: [[[010, +2], []], -9223372036854775808, 1e-3, True, '"', "\t\\\x01한"], expected: [no, null]})"));
    const Case& first = exercise.suite.groups.at(0).cases.at(0);
    const std::string lines = R"([[10, 2], []]
-9223372036854775808
0.001
true
"\""
"\t\\\u0001한"
)";
    EXPECT_EQ(input_of(first), inline_text(lines));
    EXPECT_EQ(first.expected, inline_text("[\"no\", \"null\"]\n"));

    add("testcases/sum/a.in", "\xef\xbb\xbf" + replace_all(lines, "\n", "\r\n"));
    EXPECT_NO_THROW(load("function: " + exercise.function.value().written,
                         with_cases("- {name: a, input_file: a.in, expected: []}")));
}

TEST_F(CourseTest, ChecksValuesAgainstTheSignature) {
    const std::string function = "function: bool f(vector<int> v, char c)";
    expect_bad_cases(
        function,
        {
            {with_cases("- {name: a, input: 1}"), "6:15", "`args`"},
            {with_cases("- {name: a, args: [1, 2, x]}"), "6:21", "3 values, but `f` takes 2"},
            {with_cases("- {name: a, args: [1, x]}"), "6:22", "the argument `v` must be a list"},
            {with_cases("- {name: a, args: [[2147483648], x]}"), "6:23", "to 2147483647"},
            {with_cases("- {name: a, args: [[], xy]}"), "6:26", "one ASCII character"},
            {with_cases("- {name: a, args: [[], x], expected: 1}"), "6:40", "true or false"},
        });
    for (const Mistake& mistake : std::vector<Mistake>{
             {"[1 2]\n\"x\"", "1:4", "`,` or `]`"},
             {"[2147483648]\n\"x\"", "1:2", "a whole number"},
             {"[1]\nx", "2:1", "one character"},
             {"[1]\n\"xy\"", "2:1", "one character"},
             {"[1]\n", "2:1", "nothing follows"},
             {"[1] \"x\"", "1:5", "end of the line"},
             {"[1]\n\"x\"\n3", "3:1", "no more values"},
         }) {
        add("testcases/sum/a.in", mistake.text);
        const std::string cases = with_cases("- {name: a, input_file: a.in, expected: true}");
        expect_reported(error_from([&] { load(function, cases); }), "a.in", mistake);
    }
}

}  // namespace
}  // namespace grader::spec
