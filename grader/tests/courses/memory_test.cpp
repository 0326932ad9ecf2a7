// Groups of `memory`, under each checker.
#include "tests/graph_course.hpp"

namespace grader::e2e::memory {
namespace {

constexpr std::string_view groups =
    R"(  - {name: driver, points: 60, main: driver.cpp, cases: [{name: a, input: "1"}, {name: b, input: "2"}]}
  - {name: clean, points: 40, memory: {groups: [driver]}}
)";

void expect_faults_found(const Workspace& space, const Launch& launch = {}) {
    add_graph(space, groups);
    const std::string kept =
        "static int* kept = new int;\nthread_local int* mine = new int[3] + 1;\n";
    EXPECT_EQ(summary_of(graph_result(space, kept + edited(right_graph, "++edges_;", "*mine = 0;"),
                                      launch)),
              "AC 100");
    const Json leak = graph_result(space, edited(right_graph, "delete[] degrees_;", ""), launch);
    EXPECT_EQ(summary_of(leak), "WA 60");
    EXPECT_THAT(findings_of(leak), ElementsAre("memory-leak graph.cpp:2"));
    const Json outside = graph_result(
        space, edited(right_graph, "++edges_;", "edges_ = to == 2 ? degrees_[3] : 0;"), launch);
    EXPECT_EQ(summary_of(outside), "RE 80");
    EXPECT_THAT(findings_of(outside), ElementsAre("out-of-bounds graph.cpp:4"));
}

void expect_leaks_counted_as_asked(const Workspace& space, const Launch& launch = {}) {
    const auto with = [&](const std::string& leaks, const std::string& source) {
        add_graph(space, edited(groups, "[driver]", "[driver], leaks: " + leaks));
        const Json result = graph_result(space, source, launch);
        return summary_of(result) + join(findings_of(result), "");
    };
    // The libraries keep buffers for this, and a global vector is destroyed.
    const std::string kept = edited(right_graph, "++edges_;",
                                    "std::ios::sync_with_stdio(false); all.push_back(to); KEEP;");
    const std::string top =
        "#include <cstring>\n#include <iostream>\n#include <vector>\nstd::vector<int> all, *some; "
        "char* text;\n";
    EXPECT_EQ(with("all", top + edited(kept, "KEEP", "")), "AC 100");
    EXPECT_EQ(
        with("all",
             top + edited(kept, "KEEP",
                          "to == 1 ? !(some = new std::vector<int>(3)) : !(text = strdup(\"a\"))")),
        "WA 60memory-leak graph.cpp:8");
    EXPECT_EQ(with("ignore", edited(edited(right_graph, "delete[] degrees_;", ""), "++edges_;",
                                    "edges_ = to == 2 ? degrees_[3] : 0;")),
              "RE 80out-of-bounds graph.cpp:4");
}

// A g++ that lacks the sanitizers, as where their libraries are not installed.
Launch without_sanitizers(const Workspace& space) {
    space.write(
        "cxx", "#!/bin/sh\ncase \"$*\" in *-fsanitize*) exit 1;; esac\nexec /usr/bin/g++ \"$@\"\n");
    fs::permissions(space.path("cxx"), fs::perms{0755});
    return {.env = {{"GRADER_CXX", space.path("cxx")}}};
}

TEST(Memory, LeaksAndBadAccessesCostTheirCases) {
    Workspace space;
    expect_faults_found(space);
    EXPECT_EQ(summary_of(graph_result(
                  space, edited(right_graph, "return degrees_[vertex];", "return 0;"))),
              "WA 0");
    EXPECT_THAT(space.check("graph", "kim").out, HasSubstr("before its memory is checked"));
    EXPECT_EQ(summary_of(graph_result(space, std::string(right_graph) +
                                                 "void absent();\nvoid unused() { absent(); }\n")),
              "AC 100");
    add_graph(space, edited(groups, "input:", "may_exit: true, input:"));
    const std::string leaving = "#include <cstdio>\n#include <cstdlib>\n";
    EXPECT_EQ(summary_of(graph_result(space, leaving + edited(right_graph, "delete[] degrees_;",
                                                              "fflush(stdout); _Exit(0);"))),
              "RE 60");
    EXPECT_EQ(summary_of(graph_result(
                  space, leaving + edited(right_graph, "delete[] degrees_;", "exit(0);"))),
              "AC 100");

    space.write("reference/graph/solution/graph.cpp",
                edited(right_graph, "delete[] degrees_;", ""));
    // Only a program that is not clean has the reference checked.
    EXPECT_EQ(summary_of(graph_result(space, right_graph)), "AC 100");
    space.write("kim/graph.cpp", edited(right_graph, "delete[] degrees_;", "edges_ = 0;"));
    EXPECT_THAT(space.check("graph", "kim").err, HasSubstr("the reference is not clean"));
    EXPECT_EQ(space.run({"pack", "graph", "--for", "student", "--out", "handout"}).exit_code, 2);
    EXPECT_EQ(space.run({"verify", "graph"}).exit_code, 1);
}

TEST(Memory, ABadAccessThatTheDriverCausesCostsNobody) {
    Workspace space;
    add_graph(space, groups);
    space.write("testcases/graph/driver.cpp",
                edited(graph_driver, "printf(", "graph.degree(last + 1); printf("));
    space.write("kim/graph.cpp", right_graph);
    EXPECT_THAT(space.check("graph", "kim").err, HasSubstr("the reference is not clean"));
}

TEST(Memory, LeaksCountAsTheGroupAsks) {
    Workspace space;
    expect_leaks_counted_as_asked(space);
    add_graph(space, edited(edited(groups, "input:", "may_exit: true, input:"), "[driver]",
                            "[driver], leaks: ignore"));
    EXPECT_EQ(summary_of(graph_result(space, "#include <cstdio>\n#include <cstdlib>\n" +
                                                 edited(right_graph, "delete[] degrees_;",
                                                        "fflush(stdout); _Exit(0);"))),
              "AC 100");
}

TEST(Memory, LargeCasesCanBeLeftOut) {
    Workspace space;
    const std::string larger = edited(groups, "\"2\"", "\"20\"");
    add_graph(space, edited(larger, "[driver]", "[driver], max_input: 2B"));
    const Json result = graph_result(space, right_graph);
    ASSERT_EQ(result["groups"][1]["cases"].size(), 1);
    EXPECT_EQ(result["groups"][1]["cases"][0]["name"], "a");
    add_graph(space, edited(larger, "[driver]", "[driver], max_input: 1B"));
    EXPECT_THAT(
        space.check("graph", "kim").err,
        HasSubstr("`max_input` leaves no case of those groups, since the smallest has 2 B"));
}

TEST(Memory, AHiddenGroupSaysThatItRepeatsOtherFailures) {
    Workspace space;
    add_graph(space, edited(groups, "points: 60,", "points: 60, hidden: true,"));
    space.write("kim/graph.cpp", edited(right_graph, "return degrees_[vertex];", "return 0;"));
    EXPECT_THAT(space.check("graph", "kim").out, HasSubstr("has to pass in its own group"));
    // Among so many lines, the one that leaks could spell a hidden input.
    std::string leaking = edited(right_graph, "delete[] degrees_;", "");
    for (int i = 0; i < 1000; ++i) leaking += "void padding();\n";
    space.write("kim/graph.cpp", leaking);
    EXPECT_THAT(space.check("graph", "kim").out,
                AllOf(HasSubstr("clean/1: failed the memory check\nthe program leaks memory\n"),
                      Not(HasSubstr("graph.cpp:")), Not(HasSubstr("bytes"))));
}

TEST(Memory, IsHeldBackByTheGatesOfItsGroups) {
    Workspace space;
    add_graph(space, "  - {name: rules, points: 0, forbid: {names: [goto]}}\n" +
                         edited(groups, "main:", "needs: [rules], main:"));
    EXPECT_EQ(summary_of(graph_result(space, edited(right_graph, "++edges_;", "goto end; end:;"))),
              "WA 0");
}

TEST(Memory, IsCheckedInAJailToo) {
    if (!is_root()) GTEST_SKIP() << "a jail needs root";
    expect_faults_found(Workspace({.hide_landlock = true}));
}

TEST(Memory, FallsBackOnValgrind) {
    if (!has_landlock()) GTEST_SKIP() << "a script cannot be the compiler in the jail";
    if (!fs::exists("/usr/bin/valgrind")) GTEST_SKIP() << "valgrind is not installed";
    Workspace space;
    expect_faults_found(space, without_sanitizers(space));
    expect_leaks_counted_as_asked(space, without_sanitizers(space));
}

constexpr std::string_view sum_memory =
    "  - {name: clean, points: 10, memory: {groups: [large]}}\n";

TEST(Memory, FollowsItsCasesUntilThereIsAChecker) {
    if (!has_landlock()) GTEST_SKIP() << "a script cannot be the compiler in the jail";
    if (!fs::exists("/usr/bin/valgrind")) GTEST_SKIP() << "valgrind is not installed";
    Workspace space;
    space.add_exercise("sum", std::string(sum_cases) + std::string(sum_memory));
    space.write("class/leaky.cpp",
                edited(right_sum, "long long a, b;", "long long a, b; new int;"));
    space.write("class/narrow.cpp", narrow_sum);
    space.write("class/right.cpp", right_sum);
    const Launch with_valgrind = without_sanitizers(space);
    Launch with_none = with_valgrind;
    with_none.env["PATH"] = space.path("nowhere");
    const Outcome unchecked = space.grade("sum", {}, with_none);
    EXPECT_EQ(unchecked.exit_code, 0);
    EXPECT_THAT(split_lines(unchecked.err), Contains(HasSubstr("memory is not checked")).Times(1));
    EXPECT_THAT(
        space.summaries("sum"),
        ElementsAre(Pair("leaky", "AC 110"), Pair("narrow", "WA 40"), Pair("right", "AC 110")));
    EXPECT_THAT(space.run({"doctor"}, with_none).out, HasSubstr("`memory` group checks nothing"));
    space.grade("sum", {}, with_valgrind);
    EXPECT_THAT(
        space.summaries("sum"),
        ElementsAre(Pair("leaky", "WA 100"), Pair("narrow", "WA 40"), Pair("right", "AC 110")));
}

TEST(Memory, FollowsItsCasesInPython) {
    Workspace space;
    space.add_exercise("sum", std::string(sum_cases) + std::string(sum_memory),
                       "languages: [python]");
    space.write("class/right.py", "print(sum(map(int, input().split())))\n");
    space.write("class/wrong.py", "print(min(sum(map(int, input().split())), 9))\n");
    EXPECT_THAT(space.grade("sum").err, Not(HasSubstr("memory")));
    EXPECT_THAT(space.summaries("sum"),
                ElementsAre(Pair("right", "AC 110"), Pair("wrong", "WA 40")));
}

TEST(Memory, AHandoutHasItsKeys) {
    Workspace space;
    const std::string keys = "[driver], leaks: all, max_input: 2B";
    add_graph(space, edited(edited(groups, "\"2\"", "\"20\""), "[driver]", keys));
    ASSERT_EQ(space.run({"pack", "graph", "--for", "student", "--out", "handout"}).exit_code, 0);
    EXPECT_THAT(space.read("handout/testcases/graph/cases.yaml"),
                AllOf(ContainsRegex("leaks.*all"), ContainsRegex("max_input.*2B")));
}

}  // namespace
}  // namespace grader::e2e::memory
