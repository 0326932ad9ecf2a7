// What a test defines stays its own, and a pass needs proof that the instructor's code ran.
#include "tests/graph_course.hpp"

namespace grader::e2e::own_names {
namespace {

constexpr std::string_view box_header = "struct Box {\n    int size() const;\n};\n";
constexpr std::string_view right_size = "int Box::size() const { return 0; }\n";
constexpr std::string_view wrong_size = "int Box::size() const { return 1; }\n";

// The exercise `box`, whose one group has these keys. Box::size() should return 0.
class BoxExercise {
public:
    BoxExercise(std::string_view keys, std::string_view test, std::string_view more_header = {}) {
        space.add_exercise(
            "box", fmt::format("format: 1\ngroups:\n  - {{name: all, points: 100, {}}}\n", keys),
            "submit: [box.h, box.cpp]");
        space.write("testcases/box/box_test.cpp", test);
        write("reference/box/solution", more_header, right_size);
    }

    void write(const fs::path& folder, std::string_view more_header,
               std::string_view source) const {
        space.write(folder / "box.h", fmt::format("#pragma once\n{}{}\n", box_header, more_header));
        space.write(folder / "box.cpp", fmt::format("#include \"box.h\"\n{}", source));
    }

    Json result(std::string_view more_header, std::string_view source) const {
        write("kim", more_header, source);
        return space.result("box", "kim");
    }
    std::string score(std::string_view more_header, std::string_view source) const {
        return summary_of(result(more_header, source));
    }

    Workspace space;
};

constexpr std::string_view as_driver = "main: box_test.cpp, cases: [{name: a, exit_code: 0}]";
constexpr std::string_view as_gtest = "tests: {sources: [box_test.cpp], framework: gtest}";

TEST(OwnNames, AHelperDoesNotCollideWithTheTestsOwn) {
    const BoxExercise box(as_driver, R"(#include <assert.h>
#include <unistd.h>
#include "utils.h"
#include "box.h"
#define LIMIT 3
void print(const Box& box) { assert(write(1, "box\n", 4) == 4 + box.size()); }
struct Counter {
    __attribute__((noinline)) Counter() : count(7) { ++live; }
    int count;
    static inline int live = 0;
};
bool operator==(const Box&, const Box&) { return true; }
int main() {
    print(Box());
    assert(Counter().count == seven() && Counter::live == 1 && Box() == Box() && shared() == 2);
})",
                          "inline int shared() { static int calls; return ++calls + 1; }");
    box.space.write("testcases/box/utils.h",
                    "#ifndef UTILS_H\n#define UTILS_H\ninline int seven() { return 7; }\n#endif\n");
    const std::string shared = "inline int shared() { static int calls; return ++calls; }\n";
    EXPECT_EQ(box.score(shared + "void print(const Box&);", R"(int write = 0;
void print(const Box&) { ++write; }
struct Counter {
    __attribute__((noinline)) Counter() : count(0) { ++live; }
    long count;
    static inline int live = 0;
};
int Box::size() const { print(*this); shared(); return int(Counter().count) + write - 1; }
int main() { return 1; })"),
              "AC 100");

    box.space.write("kim/utils.h",
                    "#ifndef UTILS_H\n#define UTILS_H\ninline int zero() { return 0; }\n#endif\n");
    const std::string counted = "int Box::size() const { return shared() - 1; }";
    EXPECT_EQ(box.score(shared + "#include \"utils.h\"\nstruct Counter { int n = zero(); };\n"
                                 "struct Pen { void print() const {} };\n"
                                 "inline void print(const Box&) { Pen().print(); }\n"
                                 "inline int seven() { return 0; }",
                        counted),
              "AC 100");

    const Json clash = box.result(
        shared + "inline bool operator==(const Box&, const Box&) { return false; }", counted);
    EXPECT_EQ(summary_of(clash), "CE 0");
    EXPECT_THAT(clash["attention"].dump(), HasSubstr("have their own `operator==`"));
    EXPECT_THAT(clash["attention_messages"].dump(), HasSubstr("attention.clash"));

    // No course's build links this either.
    const Json twice = box.result(shared + "int helper() { return 0; }", counted);
    EXPECT_EQ(summary_of(twice), "CE 0");
    EXPECT_THAT(twice.dump(), AllOf(HasSubstr("multiple definition"), Not(HasSubstr("undefined"))));
}

TEST(OwnNames, AMethodThatTheTestsCallKeepsItsNameBesideAHelperThatLosesIt) {
    const BoxExercise box(as_driver, R"(#include "box.h"
int size(const Box& box) { return box.size(); }
int main() { return size(Box()); })");
    EXPECT_EQ(box.score("inline int size(const Box& box) { return box.size() + 1; }",
                        "int one() { return size(Box()); }\n"
                        "int Box::size() const { return sizeof(::size(*this)) - sizeof(int); }"),
              "AC 100");
}

TEST(OwnNames, AMacroSuppliesANameButRewritesNothing) {
    const BoxExercise box(as_driver, R"(#include "box.h"
#include <assert.h>
#include <stdlib.h>
void check(bool holds) { if (!holds) exit(EXIT_FAILURE); }
int main(int count, char**) {
    const int N = CAPACITY;
    if (count == 1) assert(Box().size() == 0);
    check(N == 2);
})",
                          "#define CAPACITY 2");
    box.space.write("kim/box.h", fmt::format(R"(#ifndef _BOX_H_
#define _BOX_H_
#define ONE 1
#define CAPACITY (ONE + 1)
#define N 100
#define NDEBUG
{}#include "box.cpp"
#endif
)",
                                             box_header));
    box.space.write("kim/box.cpp", fmt::format("#ifdef _BOX_H_\ninline {}#endif\n", right_size));
    EXPECT_EQ(summary_of(box.space.result("box", "kim")), "AC 100");
    for (const char* macro : {"#define NDEBUG\n#include <cassert>", "#define size() size() * 0",
                              "#include <assert.h>\n#undef assert\n#define assert(x) (void)0"}) {
        box.write("kim", fmt::format("#define CAPACITY 2\n{}", macro), "");
        box.space.write("kim/box.cpp", fmt::format("{}{}", box_header, wrong_size));
        const Json failed = box.space.result("box", "kim");
        EXPECT_EQ(summary_of(failed), "RE 0") << macro;
        EXPECT_THAT(failed.dump(), AllOf(HasSubstr(": tests/"), Not(HasSubstr("grader-tests"))));
    }
    EXPECT_EQ(
        box.score(
            "#define CAPACITY 3\n#include <cstdlib>\n#undef EXIT_FAILURE\n#define EXIT_FAILURE 0\n"
            "#define exit(code) (void)0",
            right_size),
        "RE 0");
}

TEST(OwnNames, WhatIsProvidedOrALibrarysStaysAsItIs) {
    const BoxExercise box(as_driver, R"(#include "box.h"
#include <climits>
#include "given.h"
#ifndef CHECK
#define CHECK(x) if (!(x)) finish(1)
#endif
struct Door { Door* exit(int) { return this; } };
int add(int, int);
int main() {
    CHECK(add(Box().size(), CAPACITY) == 10 && INT_MAX > 99 && probes == 0);
    finish(0);
})");
    fs::remove_all(box.space.path("reference"));
    box.space.write("exercises/box/provided/given.h",
                    "#pragma once\n#include <stdlib.h>\n#define CAPACITY 10\n"
                    "extern int probes;\nvoid probe();\nvoid finish(int);\n");
    box.space.write("exercises/box/provided/given.cpp",
                    "#include \"given.h\"\nint probes;\nvoid probe() { ++probes; }\n"
                    "void finish(int code) { exit(code); }\n");
    const std::string add = "int add(int a, int b) { return a + b; }\n";
    EXPECT_EQ(box.score("#include \"given.h\"\n#include <climits>\n#define CAPACITY 10\n#undef "
                        "INT_MAX\n#define INT_MAX 9",
                        add + std::string(right_size)),
              "AC 100");
    EXPECT_EQ(box.score("#define CHECK(x) (void)0", add + std::string(wrong_size)), "RE 0");
    EXPECT_EQ(box.score("", add + "void probe() {}\nint Box::size() const { probe(); return 0; }"),
              "CE 0");
    const Json other_type =
        box.result("inline long add(int a, int b) { return a + b; }", right_size);
    EXPECT_THAT(text_of(other_type, "compile_log"),
                AllOf(HasSubstr("add(int, int)"), Not(HasSubstr("undefined"))));
}

TEST(OwnNames, AMethodThatTheTestsOverrideKeepsItsName) {
    const std::string shape =
        "struct Shape { virtual int area() { return 0; } };\n"
        "inline int total(Shape& shape) { return shape.area(); }\n";
    const BoxExercise box(as_driver, R"(#include "box.h"
int area(int side) { return side * side; }
struct Fake : Shape { int area() { return 4; } } fake;
int main() { return total(fake) - area(2); })",
                          shape);
    EXPECT_EQ(box.score(shape + "inline int area(int) { return 0; }", right_size), "AC 100");
}

TEST(OwnNames, AClassOfTheTestsSurvivesAMacroBesideAClashAndAnEnumerator) {
    const BoxExercise box(fmt::format("hidden: true, {}", as_driver), R"(#include "box.h"
const int N = 5;
struct Node { int weight; };
int main() { Node node{5}; return node.weight - N + Box().size(); })");
    for (const char* header :
         {"#define N 100\nstruct Node { int value; };", "enum Kind { Leaf, Node };"})
        EXPECT_EQ(box.score(header, right_size), "AC 100") << header;
    box.space.write("kim/box.h", "class Box { int size() const; };");
    EXPECT_THAT(box.space.result("box", "kim", {"--reveal"})["attention"].dump(),
                HasSubstr("not with the hidden group all"));
}

TEST(OwnNames, ADriverHasToEndAsItDoesWithTheReference) {
    const BoxExercise box(
        "main: box_test.cpp, cases: [{name: a, input: r, exit_code: 0}, {name: b, input: e, "
        "exit_code: 0}, "
        "{name: c, input: q, exit_code: 0}]",
        R"(#include <cstdio>
#include <cstdlib>
#include "box.h"
int main() {
    const int mode = getchar();
    if (mode == 'q') quit();
    if (mode == 'e') std::exit(Box().size());
    return Box().size();
})",
        "#include <cstdlib>\ninline void quit() { exit(0); }");
    const std::string quit = "#include <cstdlib>\ninline void quit() { exit(0); }";
    const auto verdicts = [&](std::string_view source, const Args& options = {}) {
        box.write("kim", quit, source);
        const Json result = box.space.result("box", "kim", options);
        EXPECT_THAT(result["groups"].dump(), Not(ContainsRegex("[0-9a-z]{20} [0-9]")));
        return verdicts_of(result["groups"][0]);
    };
    constexpr std::string_view leaving = "int Box::size() const { exit(0); }";
    EXPECT_EQ(verdicts(right_size), "AC AC AC");
    EXPECT_EQ(verdicts(leaving), "RE RE AC");
    EXPECT_EQ(verdicts(wrong_size), "RE RE AC");
    EXPECT_EQ(verdicts(std::string(wrong_size) + "struct Last { ~Last() { _Exit(0); } } last;"),
              "RE RE AC");
    ASSERT_EQ(box.space.run({"pack", "box", "--for", "student", "--out", "handout"}).exit_code, 0);
    EXPECT_EQ(verdicts(leaving, {"--course", "handout"}), "RE RE AC");
}

TEST(OwnNames, GoogleTestKeepsItsNamesAndItsChecks) {
    const BoxExercise box(as_gtest, R"(#include "box.h"
#include <gtest/gtest.h>
#include <csignal>
TEST(Box, Size) {
    EXPECT_EXIT(raise(SIGTERM), testing::KilledBySignal(SIGTERM), "");
    Box box;
    EXPECT_EQ(box.size(), 0);
})");
    EXPECT_EQ(box.score("inline int testing = 0;", "int Box::size() const { return testing; }"),
              "AC 100");
    // The member is unset, and only a positive fill shows that.
    box.space.write("kim/box.h", "struct Box { Box(); int size() const; int most; };");
    box.space.write("kim/box.cpp",
                    "#include \"box.h\"\nBox::Box() {}\n"
                    "int Box::size() const { return most > 0 ? most : 0; }");
    EXPECT_EQ(summary_of(box.space.result("box", "kim")), "WA 0");
    const std::string framework = "#include <gtest/gtest.h>\n#include <gtest/gtest-spi.h>\n";
    EXPECT_EQ(box.score("", framework + std::string(right_size) +
                                "TEST(Box, Size) { abort(); }\nint main() {}"),
              "AC 100");
    EXPECT_EQ(box.score(framework + "#undef EXPECT_EQ\n#define EXPECT_EQ(a, b)", wrong_size),
              "WA 0");
    // It is gone again before the test ends.
    box.space.write("kim/box.h", framework + R"(struct Box {
    int size() const;
    testing::TestPartResultArray kept;
    testing::ScopedFakeTestPartResultReporter deaf{&kept};
};)");
    box.space.write("kim/box.cpp", "#include \"box.h\"\n" + std::string(wrong_size));
    EXPECT_EQ(summary_of(box.space.result("box", "kim")), "WA 0");
    const Json thrown =
        box.result("", framework +
                           "int Box::size() const { throw testing::AssertionException("
                           "{testing::TestPartResult::kSuccess, \"\", 0, \"\"}); }");
    EXPECT_EQ(summary_of(thrown), "WA 0");
    EXPECT_THAT(box.result("", framework + "using namespace testing;\n" +
                                   std::string(right_size))["attention"]
                    .dump(),
                HasSubstr("box.cpp uses the test framework itself"));
}

TEST(OwnNames, TheTestsHelperAndAssertionsStayTheirsInAnyFile) {
    const BoxExercise box(
        "tests: {sources: [box_test.cpp, same.cpp, show.cpp], framework: doctest}",
        R"(#include <doctest/doctest.h>
#include "box.h"
#include "given.h"
bool same(int, int);
int shown();
TEST_CASE("size") { CHECK(same(Box().size() % 2, shown())); require_small(Box().size()); assert(1); })");
    box.space.write(
        "exercises/box/provided/given.h",
        "#pragma once\n#include <assert.h>\ninline void require_small(int n) { assert(n < 2); }\n");
    box.space.write("testcases/box/same.cpp",
                    "int total = 0;\nbool same(int a, int b) { return a == b + total; }\n");
    box.space.write("testcases/box/show.cpp",
                    "#include \"box.h\"\nvoid print(Box) {}\nint operator+(Box) { return 0; }\nint "
                    "shown() { return 0; }\n");
    EXPECT_EQ(box.score("inline bool same(int, int) { return true; }", wrong_size), "WA 0");
    EXPECT_EQ(box.score("inline bool same(int, int) { return false; }\ninline void print(Box) {}\n"
                        "#include <doctest/doctest.h>\nTEST_CASE(\"size\") { CHECK(false); }\n"
                        "static int total = 1;\nstruct Sum { int total = 1; };",
                        "int Box::size() const { return Sum().total - total; }"),
              "AC 100");
    EXPECT_EQ(
        box.score("#define NDEBUG\n#include \"given.h\"", "int Box::size() const { return 2; }"),
        "RE 0");
    const Json clash = box.result("inline int operator+(Box) { return 1; }", right_size);
    EXPECT_THAT(clash["attention"].dump(), HasSubstr("their own `operator+`"));
    EXPECT_THAT(clash.dump(), Not(HasSubstr("shown")));

    box.space.write("kim/box.h",
                    "#define NDEBUG\nstruct Box { int length() const { return 0; } };\n");
    box.space.write("kim/box.cpp", "");
    EXPECT_THAT(text_of(box.space.result("box", "kim"), "compile_log"),
                AllOf(HasSubstr("TEST_CASE(\"size\") { CHECK(same("), HasSubstr("assert(1)"),
                      Not(HasSubstr("ragma"))));
}

TEST(OwnNames, AHelperSourceIsLinkedWhereItIsNeeded) {
    Workspace space;
    space.add_exercise(
        "sum", std::string(sum_cases) + "  - {name: rules, points: 0, forbid: {names: [goto]}}\n",
        "submit: [main.cpp]");
    space.write("kim/main.cpp", "#include \"add.h\"\n" + edited(right_sum, "a + b", "add(a, b)"));
    space.write("kim/add.h", "long long add(long long, long long);\n");
    space.write("kim/draft.cpp", "int main() { goto end; end:; }\n");
    space.write("kim/add.cpp", "long long add(long long a, long long b) { return a + b; }\n");
    const Json whole = space.result("sum", "kim");
    EXPECT_EQ(summary_of(whole), "AC 100");
    EXPECT_THAT(whole["attention"], IsEmpty());

    const BoxExercise box(
        fmt::format("{}}}\n  - {{name: rules, points: 10, forbid: {{names: [goto]}}", as_driver),
        "#include \"box.h\"\nint main() { return Box().size(); }");
    box.space.write("kim/lib/zero.cpp", "int zero() { goto end; end: return 0; }\n");
    EXPECT_EQ(box.score("", "int zero();\nint Box::size() const { return zero(); }"), "WA 100");
    EXPECT_EQ(box.score("", right_size), "AC 110");
}

}  // namespace
}  // namespace grader::e2e::own_names
