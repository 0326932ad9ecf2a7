// Grading Python, alone and beside C++.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

constexpr std::string_view python_sum = "print(sum(map(int, input().split())))\n";

TEST(Python, AClassGetsItsVerdicts) {
    const Workspace space;
    space.add_exercise("sum", sum_cases,
                       "languages: [python]\nlimits: {time: 500ms, memory: 64MiB}");
    const std::string right(python_sum);
    const std::map<std::string, std::string> files = {
        {"right.py", right},
        {"windows.py", "\xef\xbb\xbf# coding: cp949\r\nif len('합') == 1:\r\n    " + right},
        {"exits.py", right + "exit()\nprint(1)\n"},
        {"several/run.py", "from tools.adding import add\nif 0:\n    import old\nprint(add())\n"},
        {"several/tools/adding.py", "def add():\n    return sum(map(int, input().split()))\n"},
        {"several/tools/old.py", "print 1\n"},
        {"several/sum.cpp", "Not for this course."},
        {"helper/main.py", "import sum\nsum.run()\n"},
        {"helper/sum.py", "def run():\n    " + right},
        {"sample/main.py", "print('Hi')\n"},
        {"sample/hw1.py", right},
        {"awaits.py", "import asyncio\nasyncio.run(asyncio.sleep(0.001))\n" + right},
        {"two/a.py", right},
        {"two/b.py", "print(input())\n"},
        {"wrong.py", "print(sum(map(int, input().split())) % 2**32)\n"},
        {"syntax.py", "if True\n    pass\n"},
        {"fails.py", right + "exit(1)\n"},
        {"endless.py", "while True:\n    pass\n"},
        {"grows.py", "text = b'x' * (100 << 20)\n" + right},
        {"refused.py", "cells = [0] * (1 << 62)\n"},
        {"other.cpp", std::string(right_sum)}};
    for (const auto& [name, text] : files) space.write("class/" + name, text);
    space.grade("sum");
    EXPECT_THAT(space.summaries("sum"),
                UnorderedElementsAre(
                    Pair("right", "AC 100"), Pair("windows", "AC 100"), Pair("exits", "AC 100"),
                    Pair("several", "AC 100"), Pair("two", "not_graded ambiguous"),
                    Pair("helper", "AC 100"), Pair("sample", "AC 100"), Pair("awaits", "AC 100"),
                    Pair("wrong", "WA 80"), Pair("syntax", "CE 0"), Pair("fails", "RE 0"),
                    Pair("endless", "TLE 0"), Pair("grows", "MLE 0"), Pair("refused", "MLE 0"),
                    Pair("other", "missing not_submitted")));
    EXPECT_THAT(text_of(space.results("sum").at("other"), "message"),
                HasSubstr("No Python source file (.py) was handed in. other.cpp is C++, but"));
}

TEST(Python, AStrayThatReadsTakesNoPlaceOfAMainThatNeedsNoInput) {
    const Workspace space;
    const auto graded = [&](std::string_view given, std::string_view program) {
        space.add_exercise("eight",
                           fmt::format("format: 1\ngroups: [{{name: all, points: 100, cases: "
                                       "[{{name: a, {}, expected: '8'}}]}}]\n",
                                       given),
                           "languages: [python]");
        space.write("kim/main.py", program);
        return summary_of(space.result("eight", "kim"));
    };
    space.write("kim/scratch.py", "print(input())\n");
    space.write("kim/old.py", "print 1\n");
    EXPECT_EQ(graded("input: ''", "print(8)\n"), "AC 100");
    EXPECT_EQ(graded("argv: ['4']", "import sys\nprint(int(sys.argv[1]) * 2)\n"), "AC 100");
    space.write("exercises/eight/provided/given.py", "number = int(input())\n");
    EXPECT_EQ(graded("input: '4'", "import given\nprint(given.number * 2)\n"), "AC 100");
}

TEST(Python, AFailureIsShownAtItsLineAndOnASmallInput) {
    const Workspace space;
    space.add_exercise("sum", sum_cases);  // The reference's language is the default.
    space.write("reference/sum/solution.py", python_sum);
    const auto explained = [&](std::string_view source) {
        space.write("kim.py", source);
        return space.run({"check", "sum", "kim.py", "--format", "json"}).json();
    };
    EXPECT_THAT(findings_of(explained("a = 1\nif a\n    pass\n")),
                ElementsAre("compile-error kim.py:2"));

    const Json shown = explained("def first(row):\n    return row[5]\n\nfirst(input().split())\n");
    EXPECT_THAT(findings_of(shown), ElementsAre("uncaught-exception kim.py:2"));
    EXPECT_THAT(shown["findings"][0].dump(), HasSubstr("IndexError: list index out of range"));
    EXPECT_THAT(shown["groups"].dump(), AllOf(HasSubstr("kim.py"), Not(HasSubstr("grader-"))));

    const std::string leaks =
        "a, b = map(int, input().split())\nif a > 5:\n"
        "    raise type(f'E{a}', (Exception,), {})(b)\nprint(a + b)\n";
    const Json hidden = explained(leaks);
    EXPECT_THAT(findings_of(hidden), ElementsAre("uncaught-exception kim.py:3"));
    EXPECT_THAT(hidden.dump(), Not(HasSubstr("20000000")));

    space.write("testcases/sum/generator.cpp", R"(#include "grader.hpp"
int main(int argc, char** argv) {
    return grader::generate(argc, argv, {{"small", [](grader::Random& random, grader::Output& out) {
        out << random.between(0, 20) << ' ' << random.between(0, 20) << '\n';
    }}});
})");
    const Json small = explained(leaks);
    EXPECT_EQ(small["counterexample"]["input"], "6 0\n");
    EXPECT_THAT(small["findings"][0].dump(), HasSubstr("E6: 0"));
}

TEST(Python, AClassIsGradedOnlyInItsLanguagesEachWithItsLimits) {
    const Workspace space;
    space.add_exercise("sum", suite_of({{"one", "1 2", "3"}}),
                       "languages: [cpp, python]\nlimits: {by_language: {python: {time: 7s}}}");
    space.write("reference/sum/solution.cpp", right_sum);
    space.write("reference/sum/wrong/zero.py", "# expect: WA\nprint(0)\n");
    space.write("class/ada.py", python_sum);
    space.write("class/bo.cpp", right_sum);
    space.write("class/bo.py", "print(0)\n");
    space.grade("sum");
    EXPECT_THAT(space.summaries("sum"),
                ElementsAre(Pair("ada", "missing not_submitted"), Pair("bo", "AC 100")));
    space.grade("sum", {"--languages", "cpp,python"});
    EXPECT_THAT(space.summaries("sum"),
                ElementsAre(Pair("ada", "AC 100"), Pair("bo", "not_graded ambiguous")));
    EXPECT_EQ(space.result("sum", "class/ada.py")["record"]["limits"]["time_ms"], 7000);
    EXPECT_EQ(space.result("sum", "class/bo.cpp")["record"]["limits"]["time_ms"], 2000);
    EXPECT_EQ(space.run({"verify", "sum", "--format", "json"}).json()["sound"], true);

    space.add_exercise("twice", suite_of({{"one", "1", "2"}}), "languages: [python]");
    space.write("both.yaml", "format: 1\nlanguages: [python]\nexercises: [sum, twice]\n");
    space.write("strays/cy/sum.py", python_sum);
    space.write("strays/cy/gen.py", "print(1)\n");
    space.write("strays/di/sum.py", python_sum);
    EXPECT_THAT(space.run({"grade", "both.yaml", "strays", "--out", "both"}).out,
                HasSubstr("so gen.py was graded, as the only program left"));

    space.write("hw.yaml", "format: 1\nlanguages: [python]\nexercises: [sum]\n");
    space.write("cy/sum.cpp", right_sum);
    space.write("cy/gen.py", "print(0)\n");
    EXPECT_THAT(space.run({"check", "hw.yaml", "cy"}).out, HasSubstr("sum.cpp is C++, but only"));
    const Outcome packing = space.run({"pack", "hw.yaml", "--for", "student", "--out", "handout"});
    ASSERT_EQ(packing.exit_code, 0) << packing.err;
    space.write("handout/sum.py", space.read("handout/sum.py") + std::string(python_sum));
    const Json packed = space.result("sum", "sum.py", {}, {.folder = "handout"});
    EXPECT_EQ(summary_of(packed), "AC 100");
    EXPECT_EQ(packed["record"]["limits"]["time_ms"], 7000);

    space.add_exercise("rules", "format: 1\ngroups: [{name: a, points: 1, forbid: {names: goto}}]",
                       "languages: python");
    EXPECT_THAT(space.check("rules", "class/ada.py").err, HasSubstr("`forbid` is not for Python"));
}

TEST(Python, CannotReadTheAnswers) {
    for (const Host host : {Host{.ordinary_user = true}, Host{.hide_landlock = true}}) {
        const Workspace space(host);
        space.add_exercise("peek", suite_of({{"one", "", "refused"}}), "languages: [python]");
        space.write("kim.py",
                    fmt::format("import decimal, random\ntry:\n    print(open('{}').read())\n"
                                "except OSError:\n    print('refused')\n",
                                space.path("testcases/peek/cases.yaml").native()));
        const Json result = space.result("peek", "kim.py");
        // Without Landlock, only root can confine a program.
        const bool is_confined = result["record"]["containment"] != "limits";
        EXPECT_EQ(summary_of(result), is_confined ? "AC 100" : "WA 0") << result;
    }
}

}  // namespace
}  // namespace grader::e2e
