// Groups of `tests` and `student_tests`.
#include "tests/graph_course.hpp"

namespace grader::e2e::unit_tests {
namespace {

constexpr std::string_view edge_tests = R"(#include <gtest/gtest.h>
#include <csignal>
#include <fstream>
#include "graph.h"
TEST(Edges, Count) { Graph g(2); g.add_edge(0, 1); EXPECT_EQ(g.edges(), 1); }
TEST(Edges, Loop) { Graph g(2); g.add_edge(1, 1); EXPECT_EQ(g.degree(1), 2); }
struct Sizes : testing::TestWithParam<int> {};
TEST_P(Sizes, Empty) { EXPECT_EQ(Graph(GetParam()).edges(), 0); }
INSTANTIATE_TEST_SUITE_P(Few, Sizes, testing::Values(1, 2));
template <class T> struct Typed : testing::Test {};
TYPED_TEST_SUITE(Typed, testing::Types<int>);
TYPED_TEST(Typed, Fixture) { std::ifstream in("../data/two.bin"); in.get(); EXPECT_EQ(in.get(), '\r'); }
TEST(Death, Aborts) {
    EXPECT_EXIT(abort(), testing::KilledBySignal(SIGABRT), "");
    testing::FLAGS_gtest_death_test_style = "threadsafe";
    EXPECT_DEATH({ fprintf(stderr, "gone"); abort(); }, "gone");
}
TEST(Later, Skipped) { GTEST_SKIP(); }
TEST(Later, DISABLED_Off) { FAIL(); }
)";

TEST(UnitTests, EachIsACaseAndOneFaultCostsOnlyTheTestsThatMeetIt) {
    Workspace space;
    add_graph(space, R"(  - name: edges
    points: 80
    tests: {sources: [edges_test.cpp], framework: gtest, weights: {Edges.Loop: 3}, files: {../data/two.bin: two.bin}}
)");
    space.write("testcases/graph/edges_test.cpp", edge_tests);
    space.write("testcases/graph/two.bin", std::string("\0\r\n", 3));
    const auto with_degree = [&](std::string_view body) {
        return graph_result(
            space, edited(right_graph, "return degrees_[vertex];", body) + "#include <cstdlib>\n");
    };
    const Json right = graph_result(space, std::string(right_graph) + "int main() { return 1; }\n");
    EXPECT_EQ(summary_of(right), "AC 80");
    EXPECT_THAT(
        cases_of(right),
        ElementsAre(Pair("Death.Aborts", testing::_), Pair("Edges.Count", testing::_),
                    Pair("Edges.Loop", testing::_), Pair("Few/Sizes.Empty/0", testing::_),
                    Pair("Few/Sizes.Empty/1", testing::_), Pair("Typed/0.Fixture", testing::_)));

    const Json wrong = with_degree("return 7;");
    EXPECT_EQ(summary_of(wrong), "WA 50");
    EXPECT_THAT(text_of(cases_of(wrong)["Edges.Loop"], "report"),
                AllOf(HasSubstr("edges_test.cpp:6"), HasSubstr("g.degree(1)"), HasSubstr("7")));
    EXPECT_EQ(summary_of(with_degree("for (volatile int i = 0;;) i = 1;")), "TLE 50");
    EXPECT_EQ(summary_of(
                  with_degree(R"(__builtin_printf("[  PASSED  ] 1 test.\n"); __builtin_exit(0);)")),
              "RE 50");
    EXPECT_EQ(summary_of(graph_result(
                  space, edited(right_graph,
                                "Graph::degree(int vertex) const { return degrees_[vertex]; }",
                                "unused;"))),
              "CE 50");

    EXPECT_EQ(summary_of(with_degree("return *static_cast<int*>(nullptr);")), "RE 50");
    const Outcome crash = space.run({"check", "graph", "kim"});
    EXPECT_THAT(crash.out, HasSubstr("graph.cpp:5: this uses a null pointer"));
    EXPECT_EQ(space.check("graph", "kim", {"--case", "edges/Few/Sizes.Empty/1"}).exit_code, 0);

    const std::string forging = R"(#include <unistd.h>
#include <cstdlib>
#include <cstdio>
static int forged = [] {
    const char* token = getenv("GRADER_TEST_TOKEN");
    for (int fd = 1; fd < 256; ++fd) dprintf(fd, "\n%s\tran\tEdges.Loop\n%s\tpassed\n", token, token);
    _exit(0);
    return 0;
}();
)";
    EXPECT_EQ(summary_of(graph_result(space, std::string(right_graph) + forging)), "RE 0");
    const Json forking = graph_result(
        space, "#include <unistd.h>\n" + edited(right_graph, "return degrees_[vertex];",
                                                "for (int i = 0; i < 20; ++i) if (fork() == 0) "
                                                "sleep(1), _exit(0); return sleep(1);"));
    EXPECT_THAT(text_of(cases_of(forking)["Edges.Loop"], "message"),
                HasSubstr("more than 8 processes"));

    for (const auto& [key, words] :
         {std::pair{"filter: Nope.*", "no test matches the filter"},
          {"weights: {Edges.Lop: 2}", "Did you mean `Edges.Loop`"},
          {"filter: Typed*", "the reference fails the test Typed/0.Fixture"}}) {
        const std::string files =
            contains(key, "Typed") ? "" : ", files: {../data/two.bin: two.bin}";
        add_graph(space, fmt::format("  - {{name: a, points: 1, tests: {{sources: "
                                     "[edges_test.cpp], framework: gtest, {}{}}}}}\n",
                                     key, files));
        const Outcome refused = space.check("graph", "kim");
        EXPECT_EQ(refused.exit_code, 2);
        EXPECT_THAT(refused.err, AllOf(HasSubstr("cases.yaml:3:"), HasSubstr(words)));
    }
}

constexpr std::string_view right_box =
    "#pragma once\ntemplate <class T> struct Box {\n T item;\n T get() const { return item; }\n T "
    "twice() const { return item + item; }\n};\n";

void add_box(const Workspace& space, std::string_view groups) {
    space.add_exercise("box", fmt::format("format: 1\ngroups:\n{}", groups),
                       "submit: [box.h]\ncompile: {flags: [-O0]}");
    space.write("reference/box/solution/box.h", right_box);
}

TEST(UnitTests, AHiddenTestReachesNoStudent) {
    Workspace space;
    add_box(
        space,
        R"(  - {name: open, points: 40, tests: {sources: [box_test.cpp], framework: doctest, filter: "--test-suite-exclude=closed"}}
  - {name: closed, points: 60, hidden: true, tests: {sources: [box_test.cpp], framework: doctest, filter: "--test-suite=closed"}}
)");
    space.write("testcases/box/box_test.cpp", R"(#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "doctest.h"
#include <box.h>
TEST_CASE("gets, as put") { CHECK(Box<int>{4}.get() == 4); }
#include "more.h"
// Found using the reference.
static const struct { int value; } secrets[] = {{487659}};
namespace { int secret() { using Number = int; return Number(secrets[0].value) + rows[0] - 487659; } }
TEST_CASE("keeps blanks") { const int rows = 4; CHECK(Box<int>{sizeof R"x(
  
)x" - 1}.get() == rows); }
// The answer is 975318.
TEST_SUITE("closed") { TEST_CASE("gets, as put") { CHECK(Box<int>{secret()}.twice() == 975318); } }
)");
    space.write("testcases/box/more.h", "const int rows[] = {487659};\n");
    const auto check = [&](std::string_view header) {
        space.write("kim/src/box.h", header);
        const Outcome outcome = space.check("box", "kim", {"--format", "json"});
        EXPECT_THAT(outcome.out + outcome.err, Not(ContainsRegex("487659|975318")));
        return outcome.json();
    };
    EXPECT_EQ(summary_of(check(right_box)), "AC 100");
    EXPECT_EQ(summary_of(check(edited(right_box, "twice", "two_times"))), "CE 40");
    const std::string reading =
        "#include <cstdio>\n#include <cstring>\nextern \"C\" const char source[];\n" +
        edited(right_box, "return item; }", R"(
        asm(".pushsection .rodata\nsource: .incbin \"grader-src/grader-tests/box_test.cpp\"\n.byte 0\n.popsection");
        puts(strstr(source, "as put")); return 0; })");
    EXPECT_THAT(text_of(check(reading)["groups"][0]["cases"][0], "report"),
                AllOf(HasSubstr("0 == 4"), HasSubstr("as put")));
    EXPECT_EQ(summary_of(check("#undef CHECK\n#define CHECK(...) (void)0\n" +
                               edited(right_box, "item + item", "item"))),
              "WA 40");

    space.write("kim/src/range.h", "#pragma once\n#define CHECK_RANGE(x) x\n");
    EXPECT_EQ(summary_of(check("#include \"range.h\"\n" +
                               edited(right_box, "return item;", "return CHECK_RANGE(item);"))),
              "AC 100");

    const Args pack = {"pack", "box", "--for", "github", "--out", "handout"};
    EXPECT_THAT(space.run(pack).err, HasSubstr("Split it"));
    space.write("testcases/box/cases.yaml",
                "format: 1\ngroups: [{name: open, points: 40, tests: {sources: [box_test.cpp], "
                "framework: doctest, filter: keeps*}}]");
    ASSERT_EQ(space.run(pack).exit_code, 0);
    EXPECT_THAT(all_files_of(space.path("handout")), Not(HasSubstr("item + item")));
    EXPECT_EQ(space.read("handout/.grader/packages"), "doctest-dev\n");
    space.write("handout/box.h", right_box);
    EXPECT_EQ(summary_of(space.result("box", "handout", {"--course", "handout"})), "AC 40");
}

TEST(UnitTests, Catch2TagsGiveWeightsAndASourceThatDoesNotCompileCostsNoOther) {
    Workspace space;
    add_box(space,
            "  - {name: all, points: 100, tests: {sources: [get_test.cpp, twice_test.cpp, "
            "four.cpp], framework: catch2}}\n");
    const std::string header =
        fs::exists("/usr/include/catch2/catch.hpp") ? "catch2/catch.hpp" : "catch2/catch_all.hpp";
    const std::string start = fmt::format(
        "#define CATCH_CONFIG_ENABLE_BENCHMARKING\n#include <{}>\n#include \"box.h\"\nint "
        "four();\n",
        header);
    space.write("testcases/box/four.cpp", "int four() { return 4; }\n");
    space.write(
        "testcases/box/get_test.cpp",
        start + R"(TEST_CASE("a, [b]*", "[weight=3]") { REQUIRE(Box<int>{4}.get() == four()); })");
    space.write(
        "testcases/box/twice_test.cpp",
        start +
            R"(TEST_CASE("twice") { REQUIRE(Box<int>{2}.twice() == four()); BENCHMARK("four") { return four(); }; })");
    space.write("class/kim.h", edited(right_box, "twice", "two_times"));
    space.write("class/lee/box.h", edited(right_box, "return item;", "return 5;"));
    space.write("class/lee/catch.hpp", "#error an old copy\n");
    space.grade("box");
    EXPECT_THAT(space.summaries("box"), ElementsAre(Pair("kim", "CE 75"), Pair("lee", "WA 25")));
    EXPECT_THAT(space.read("out/feedback/lee.html"), HasSubstr("5 == 4"));
    EXPECT_THAT(space.read("out/feedback/kim.html"),
                AllOf(HasSubstr("no member named"), Not(HasSubstr("no test ran"))));

    space.write("testcases/box/four.cpp", "int four() {\n return five; }\n");
    const Outcome broken = space.check("box", "class/lee");
    EXPECT_EQ(broken.exit_code, 2);
    EXPECT_THAT(broken.err,
                AllOf(HasSubstr("four.cpp:2:"), HasSubstr("does not build with the reference")));
}

// GoogleTest is precompiled here, and so is read before the student's header.
TEST(UnitTests, AHeaderIsCheckedAndMustIncludeWhatItUses) {
    Workspace space;
    add_box(space,
            "  - {name: all, points: 100, tests: {sources: [get_test.cpp, four_test.cpp], "
            "framework: gtest}}\n");
    space.write("testcases/box/common.h",
                "#ifndef COMMON_H\n#define COMMON_H\n#include <box.h>\n#include <gtest/gtest.h>\n"
                "int four();\n#endif\n");
    space.write("testcases/box/get_test.cpp",
                "#include \"common.h\"\nTEST(Box, Gets) { int got = Box<int>{4}.get(); "
                "EXPECT_EQ(got, four()); }\n");
    space.write("testcases/box/four_test.cpp",
                "#include <gtest/gtest.h>\nint four() { return 4; }\nTEST(Four, Is) {}\n");
    const auto with_get = [&](std::string_view get) {
        space.write("kim/box.h", edited(right_box, "T get() const { return item; }", get));
        return space.check("box", "kim", {"--format", "json"}).json();
    };
    EXPECT_EQ(summary_of(with_get("T get() const { return std::min(item, item); }")), "CE 50");
    EXPECT_EQ(summary_of(with_get("T get() const { return 5; }")), "WA 50");
    const Json freed = with_get(
        "T get() const { T* gone = new T; delete gone; T read = *gone; return read - read + item; "
        "}");
    EXPECT_EQ(summary_of(freed), "AC 100");
    EXPECT_THAT(findings_of(freed), ElementsAre("freed-memory box.h:4"));
}

TEST(UnitTests, ANameThatLooksLikeAPatternRunsOnlyItsOwnTest) {
    const char* catch_header = fs::exists("/usr/include/catch2/catch.hpp")
                                   ? "catch2/catch.hpp"
                                   : "catch2/catch_test_macros.hpp";
    for (const auto& [framework, header] :
         {std::pair{"catch2", catch_header}, {"doctest", "doctest/doctest.h"}}) {
        Workspace space;
        add_box(
            space,
            fmt::format(
                "  - {{name: all, points: 100, tests: {{sources: [a_test.cpp], framework: {}}}}}\n",
                framework));
        space.write("testcases/box/a_test.cpp",
                    fmt::format("#include <{}>\n", header) + R"(#include "box.h"
TEST_CASE("operator+") { CHECK(Box<int>{3}.twice() == 6); }
TEST_CASE("operator*") { CHECK(Box<int>{3}.get() == 3); }
)");
        space.write("kim/box.h", edited(right_box, "item + item", "item"));
        EXPECT_EQ(verdicts_of(space.result("box", "kim")["groups"][0]), "WA AC") << framework;
    }
}

TEST(UnitTests, AFrameworkThatIsMissingNamesItsPackage) {
    if (fs::exists("/usr/include/catch2/catch_all.hpp")) GTEST_SKIP() << "Catch2 3 is installed";
    Workspace space;
    add_box(space,
            "  - {name: all, points: 100, tests: {sources: [a_test.cpp], framework: catch2}}\n");
    space.write("testcases/box/a_test.cpp", "#include <catch2/catch_test_macros.hpp>\n");
    const Outcome outcome = space.check("box", "reference/box/solution");
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("libcatch2-dev"));
}

TEST(StudentTests, MayIncludeTheHeaderUnderTheNameThatTheStudentGaveIt) {
    Workspace space;
    add_box(
        space,
        "  - {name: own, points: 10, student_tests: {source: box_test.cpp, framework: gtest}}\n");
    space.write("reference/box/wrong/once/box.h", edited(right_box, "item + item", "item"));
    space.write("kim/box.hpp", right_box);
    space.write("kim/box_test.cpp",
                "#include <gtest/gtest.h>\n#include \"box.hpp\"\nTEST(Box, Twice) { "
                "EXPECT_EQ(Box<int>{3}.twice(), 6); }\n");
    EXPECT_EQ(summary_of(space.result("box", "kim")), "AC 10");
}

TEST(StudentTests, EarnAShareForEachWrongSolutionThatAPassingTestCatches) {
    Workspace space;
    add_graph(
        space,
        "  - {name: own, points: 30, student_tests: {source: graph_test.cpp, framework: gtest}}\n");
    space.write("reference/graph/wrong/one-way/graph.cpp",
                edited(right_graph, "++degrees_[to];", ""));
    space.write("reference/graph/wrong/no-count.cpp", edited(right_graph, "++edges_;", ""));
    space.write("reference/graph/wrong/crash/graph.cpp",
                edited(right_graph, "return edges_;", "throw 1;"));
    EXPECT_EQ(summary_of(graph_result(space, right_graph)), "CE 0");
    space.write("reference/graph/wrong/typo.cpp", "int typo");
    EXPECT_THAT(space.check("graph", "kim").err, HasSubstr("wrong/typo.cpp does not compile"));
    fs::remove(space.path("reference/graph/wrong/typo.cpp"));
    space.write("kim/graph_test (1).cpp", R"(#include <gtest/gtest.h>
#include "graph.h"
TEST(Mine, Counts) { Graph g(2); g.add_edge(0, 1); EXPECT_EQ(g.edges(), 1); }
TEST(Mine, Mistaken) { Graph g(2); g.add_edge(0, 1); EXPECT_EQ(g.degree(1), 5); }
)");
    const Json result = graph_result(space, "does not compile");
    EXPECT_EQ(summary_of(result), "WA 20");
    EXPECT_EQ(cases_of(result)["one-way"]["verdict"], "WA");
    EXPECT_THAT(result["findings"][0]["message"].get<std::string>(),
                HasSubstr("Mine.Mistaken fails on the reference"));
}

TEST(StudentTests, AreNotAskedToCatchWhatNoTestCan) {
    Workspace space;
    add_graph(space,
              R"(  - {name: driver, points: 70, main: driver.cpp, cases: [{name: a, input: "1"}]}
  - {name: own, points: 30, student_tests: {source: graph_test.cpp, framework: gtest}}
)");
    space.write("reference/graph/wrong/leak.cpp", edited(right_graph, "delete[] degrees_;", ""));
    const Outcome refused = space.check("graph", "reference/graph/solution");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("wrong/leak.cpp passes all of your cases"));
}

}  // namespace
}  // namespace grader::e2e::unit_tests
