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
    EXPECT_THAT(space.check("graph", "kim").err, HasSubstr("the reference is not clean"));
    EXPECT_EQ(space.run({"verify", "graph"}).exit_code, 1);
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
                AllOf(HasSubstr("clean/1: failed\nthe program leaks memory\n"),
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

TEST(Memory, FallsBackOnValgrindAndIsNeverPassedUnchecked) {
    if (!has_landlock()) GTEST_SKIP() << "a script cannot be the compiler in the jail";
    Workspace space;
    Launch launch = without_sanitizers(space);
    if (fs::exists("/usr/bin/valgrind")) expect_faults_found(space, launch);
    add_graph(space, groups);
    launch.env["PATH"] = space.path("nowhere");
    EXPECT_EQ(summary_of(graph_result(space, right_graph, launch)), "not_graded sandbox");
}

}  // namespace
}  // namespace grader::e2e::memory
