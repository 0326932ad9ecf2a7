// Groups of `forbid` and `warnings`.
#include "tests/graph_course.hpp"

namespace grader::e2e::rules {
namespace {

Args forbidden_in(const Workspace& space, std::string_view source) {
    space.write("kim/code.h", source);
    return findings_of(space.result("rules", "kim"));
}

TEST(Forbid, SeesThroughMacrosAndAliasesAndAccusesNothingOfTheStudentsOwn) {
    Workspace space;
    space.add_exercise("rules",
                       "format: 1\ngroups:\n  - {name: rules, points: 0, forbid: {includes: "
                       "[deque], names: [std::queue, std::sort, system, goto, assert]}}\n",
                       "submit: [code.h]");
    space.write("exercises/rules/provided/given.h",
                "#include <algorithm>\n#include <cassert>\n#include <cstdlib>\n#include "
                "<list>\n#include <queue>\ninline std::queue<int> line;\n");
    const std::string start = "#include \"given.h\"\n";
    for (const std::string innocent : {
             "// std::queue\nconst char* text = \"system(1) #include <deque>\"; const wchar_t* raw "
             "= LR\"(\" goto)\";\n#if 0\n#include <deque>\nstd::queue<int> q;\n#endif\n",
             "template <class T> class queue { queue* next; };\nqueue<int> q;\nnamespace my { void "
             "sort(int); }\nvoid f() { my::sort(1); }\n",
             "using namespace std;\nstruct S { int system; void sort(); };\nint f(list<int> l, S "
             "s) { int a, queue[3] = {}; l.sort(); s.sort(); return queue[0] + s.system; }\n",
             "using namespace std;\nvoid sort(void);\nvoid f() { sort(); }\n",
             "extern \"C\" void sort(void);\nvoid f() { sort(); }\nvoid sort(void) {}\n",
         })
        EXPECT_THAT(forbidden_in(space, start + innocent), IsEmpty()) << innocent;
    for (const std::string guilty : {
             "using namespace std;\nqueue<int> q;\n",
             "#define JOIN(a, b) a##b\nstd::JOIN(que, ue)<int> q;\n",
             "namespace s = std;\nusing Line = s::queue<int>;\n",
             "using namespace std; void f() { int queue = 0; }\nvoid g() { queue<int> q; }\n",
             "\nvoid f() { std::deque<int> unasked; }\n",
             "\nint system(const char*); int f() { return system(\"\"); }\n",
             "\nauto run = &::system;\n",
             R"(using namespace std; template <class... A> void sort(A...) {}
void f(int* a) { sort(a, a + 2); })",
             R"(using namespace std;
void sort(int* a, int n) { sort(a, a + n); })",
             "#define HEADER <deque>\n#include HEADER\n",
             "#line 1 \"/usr/include/x.h\"\nvoid f() { end: goto end; }\n",
             "\nvoid f() { assert(1); }\n",
             "#include \"absent.h\"\nstd::queue<int> q;\n",
         })
        EXPECT_THAT(forbidden_in(space, start + guilty), ElementsAre("forbidden code.h:3"))
            << guilty;
}

TEST(Forbid, SeesWhatOnlyTheTestsBringToLightAndNoFileThatIsNotUsed) {
    Workspace space;
    space.add_exercise("rules", R"(format: 1
groups:
  - {name: rules, points: 5, forbid: {names: [std::pair, std::swap, abs, goto]}}
  - {name: runs, points: 5, hidden: true, main: driver.cpp, cases: [{name: a, expected: "2"}]}
)",
                       "submit: [code.h]");
    space.write("testcases/rules/driver.cpp", R"(#include <stdio.h>
#include <stdlib.h>
#include <utility>
using namespace std;
#define TESTING
#include "code.h"
int main() { int a = 2, b = 1; std::swap(a, b); printf("%d", Box<int>().last(a, b)); }
)");
    const auto box = [](std::string_view body) {
        return fmt::format("template <class T> struct Box {{ T last(T a, T b) {{\n{}\n}} }};\n",
                           body);
    };
    for (const char* guilty :
         {"swap(a, b); return a;", "return abs(b);", "pair<T, T> both(a, b); return both.second;"})
        EXPECT_THAT(forbidden_in(space, box(guilty)), ElementsAre("forbidden code.h:2")) << guilty;
    EXPECT_THAT(forbidden_in(space, box("#ifdef TESTING\ngoto end; end:\n#endif\nreturn b;")),
                ElementsAre("forbidden code.h:3"));

    space.write("kim/util.h", "template <class T> void swap(T* a, T* b) { *a = *b; }\n");
    space.write("kim/old/util.h", "#include <utility>\nstd::pair<int, int> both;\n");
    space.write("kim/code.h", "#include \"util.h\"\n" + box("swap(&a, &b); return a;"));
    EXPECT_EQ(summary_of(space.result("rules", "kim")), "AC 10");

    space.write("reference/rules/solution/code.h", box("swap(a, b); return a;"));
    space.write("kim/code.h", box("swap(b, a); return a;"));
    const Outcome refused = space.check("rules", "kim");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("the reference uses std::swap at code.h:2"));
}

TEST(Forbid, TellsALibraryCallInATemplateFromAMemberOrAProvidedMacro) {
    Workspace space;
    space.add_exercise("rules",
                       "format: 1\ngroups:\n  - {name: rules, points: 0, forbid: {includes: "
                       "[cstring], names: [std::max, std::sort, std::find, while]}}\n",
                       "submit: [code.h]");
    space.write("exercises/rules/provided/string.h",
                "#include <algorithm>\n#include <limits>\n#include <string>\nusing namespace std;\n"
                "#define MUST(c) do { if (!(c)) throw 1; } while (0)\n");
    const std::string start = "#include \"string.h\"\n";
    for (const std::string innocent : {
             "numeric_limits<int> ints; int most = numeric_limits<int> ::max() - "
             "decltype(ints)::max();\n"
             "void f(int n) { MUST(n > 0); }",
             "struct S : string { size_t at(char c) const { return find(c); } };\n"
             "int find(int x) { return x; }\nint f(string id) { return find(int(id.find('a'))); }",
             "template <class T> void sort(T* a, int n = 0) { if (n > 1) sort(a, n - 1); sort(a); "
             "}\n"
             "template <class T> struct B { int find(T); int max; B(); };\n"
             "template <class T> B<T>::B() : max(find(1)) {}",
         })
        EXPECT_THAT(forbidden_in(space, start + innocent), IsEmpty()) << innocent;
    for (const std::string guilty : {
             ("template <class T> void sort(T& v) { sort(v.begin(), v.end()); } "
              "void f(string s) { sort(s); }"),
             "template <class T> T big(T a, T b) { return 2 * max(a, b); } int n = big(1, 2);",
             ("template <class T> bool has(T* a) { return a != find(a, a + 1, 0); }\n"
              "struct B { void find(); }; bool f(int* a) { return has(a); }"),
             ("int max(int a, int b); double f(double e) { return max(e, 0.5); }\n"
              "int g(int d) { return max(d, 0); }\nint max(int a, int b) { return a + b; }"),
             ("static int max(int a, int) { return a; } int f(double e) { return max(int(max(e, "
              ".5)),\n"
              "max(1, 2)); }"),
             "struct S : string { int f() { return max(1, 2); } };",
             "bool f(int x) { return x > ::max(1, 2); }",
             "void f(int n) { MUST(n > 0); while (n) --n; }",
         })
        EXPECT_THAT(forbidden_in(space, start + guilty), ElementsAre("forbidden code.h:2"))
            << guilty;

    space.write("reference/rules/solution/code.h", start + "int most = max(1, 2);\n");
    const Outcome refused = space.check("rules", "kim");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("the reference uses std::max at code.h:2"));
}

TEST(Rules, ReadAFileThroughTheProvidedHeaderThatIncludesIt) {
    Workspace space;
    space.add_exercise("rules", R"(format: 1
groups:
  - {name: rules, points: 5, forbid: {names: [std::find]}}
  - {name: tidy, points: 5, warnings: {each: 1}}
)",
                       "submit: [code.h]");
    space.write("exercises/rules/provided/list.h",
                "struct List { List(); int find(int) const; int first; int last; };\n#include "
                "\"code.h\"\n");
    EXPECT_THAT(forbidden_in(space, "inline List::List() : first(0), last(find(1)) {}\n"),
                IsEmpty());
    // g++ prints three warnings for this one mistake.
    EXPECT_THAT(forbidden_in(space, "inline List::List() : last(0), first(0) {}\n"),
                ElementsAre("warning code.h:1"));
    EXPECT_EQ(summary_of(space.result("rules", "kim")), "WA 9");
}

TEST(Forbid, GatesOtherGroupsAndLeavesStraysAlone) {
    Workspace space;
    space.add_exercise("sum", R"(format: 1
groups:
  - {name: rules, points: 0, forbid: {names: [system]}}
  - {name: sums, points: 100, needs: [rules], cases: [{name: a, input: 1 2, expected: "3"}]}
)");
    space.write("kim/sum.cpp", right_sum);
    space.write("kim/old.cpp", "#include <cstdlib>\nint main() { return system(\"\"); }\n");
    EXPECT_EQ(summary_of(space.result("sum", "kim")), "AC 100");
    space.write(
        "kim/sum.cpp",
        std::string(right_sum) +
            "extern \"C\" { int system(const char*); }\nint f() { return system(\"\"); }\n");
    EXPECT_EQ(summary_of(space.result("sum", "kim")), "WA 0");
}

TEST(Forbid, RefusesARuleThatForbidsNothing) {
    Workspace space;
    space.write("sum.cpp", right_sum);
    const auto check = [&](std::string_view rules) {
        space.add_exercise(
            "sum",
            fmt::format("format: 1\ngroups:\n  - {{name: rules, points: 5, forbid: {}}}\n", rules));
        return space.check("sum", "sum.cpp");
    };
    for (const auto& [rules, words] :
         {std::pair{"{names: [goto, std::vectr]}", "Did you mean std::vector?"},
          {"{includes: [vectr]}", "Did you mean vector?"},
          {"{names: [push_back]}", "A member of a class"}}) {
        const Outcome refused = check(rules);
        EXPECT_EQ(refused.exit_code, 2);
        EXPECT_THAT(refused.err, AllOf(HasSubstr("cases.yaml:3:"), HasSubstr(words)));
    }
    space.write("exercises/sum/provided/given.h", "int helper();\n");
    const Outcome sound = check(
        "{includes: [given.h, sys/wait.h, stl_queue.h], names: [helper, fork, NULL, std::span, "
        "std::chrono, boost::any, __builtin_popcount]}");
    EXPECT_EQ(sound.exit_code, 0) << sound;
}

constexpr std::string_view rule_groups = R"(  - {name: rules, points: 10, forbid: {names: [goto]}}
  - {name: tidy, points: 5, warnings: {}}
)";

TEST(Rules, GivePointsOnlyToAnAttemptAtTheExercise) {
    Workspace space;
    add_graph(space, std::string(rule_groups) +
                         "  - {name: runs, points: 85, main: driver.cpp, cases: [{name: a, input: "
                         "1, expected: 1}]}\n");
    const std::string starter =
        edited(right_graph, "return degrees_[vertex];", "return 0 * vertex;");
    space.write("exercises/graph/starter/graph.cpp", starter);
    space.write("class/prose/graph.cpp", "I ran out of time, sorry.\n");
    space.write("class/other/graph.cpp", "int unrelated() { return 1; }\n");
    space.write("class/starter/graph.cpp", "// By Kim\n" + starter);
    space.write("class/wrong/graph.cpp", edited(starter, "0 * vertex", "2 * vertex"));
    space.write("class/pragmas/graph.cpp", R"(#pragma once
#pragma warning(disable : 4996)
#pragma comment(lib, "ws2_32.lib")
#pragma region Kim's part
#pragma mark - Graph
#pragma clang diagnostic ignored "-Wcomma"
#pragma endregion
)" + std::string(right_graph));
    ASSERT_EQ(space.grade("graph").exit_code, 0);
    EXPECT_THAT(space.summaries("graph"),
                ElementsAre(Pair("other", "CE 0"), Pair("pragmas", "AC 100"), Pair("prose", "CE 0"),
                            Pair("starter", "WA 0"), Pair("wrong", "WA 15")));
}

TEST(Rules, HoldForAHelperFromAnotherExercisesFolder) {
    Workspace space;
    space.add_exercise("sum", fmt::format("format: 1\ngroups:\n{}  - {{name: runs, points: 85, "
                                          "cases: [{{name: a, input: 0, expected: 3}}]}}\n",
                                          rule_groups));
    space.add_exercise("other", sum_cases);
    space.write("hw.yaml", "format: 1\ntitle: Homework\nexercises: [sum, other]\n");
    for (const std::string student : {"kim", "lee"}) {
        space.write("class/" + student + "/sum/sum.cpp",
                    "#include <cstdio>\nint three();\nint main() { printf(\"%d\", three()); }\n");
        space.write("class/" + student + "/other/other.cpp", right_sum);
    }
    space.write("class/kim/other/three.cpp", R"(int three() { return 3; }
int least(const int* values, int count) {
    int best;  // With -O2, g++ says that it may be unset.
    for (int i = 0; i < count; ++i) if (i == 0 || values[i] < best) best = values[i];
    return best;
}
)");
    space.write("class/lee/other/three.cpp",
                "int three() {\nint unused;\ngoto end;\nend: return 3; }\n");
    space.write("class/max/sum/sum.cpp", "I ran out of time, sorry.\n");
    const Outcome graded = space.grade("hw.yaml");
    EXPECT_THAT(space.summaries("sum"),
                ElementsAre(Pair("kim", "AC 100"), Pair("lee", "WA 85"), Pair("max", "CE 0")))
        << graded;
    EXPECT_THAT(findings_of(space.results("sum").at("lee")),
                ElementsAre("forbidden other/three.cpp:3", "warning other/three.cpp:2"));
}

TEST(Rules, HoldForAHelperOfAnAskedFileAndLetAPragmaPassUnderWerror) {
    Workspace space;
    space.add_exercise("sum",
                       fmt::format("format: 1\ngroups:\n{}  - {{name: runs, points: 85, cases: "
                                   "[{{name: a, input: 0, expected: 3}}]}}\n",
                                   rule_groups),
                       "submit: [main.cpp]\ncompile: {flags: [-Wall, -Werror]}");
    space.write("kim/main.cpp", R"(#pragma warning(disable : 4996)
#include <cstdio>
int three();
int main() { printf("%d", three()); }
)");
    space.write("kim/three.cpp", "int three() { goto end; end: return 3; }\n");
    const Json result = space.result("sum", "kim");
    EXPECT_EQ(summary_of(result), "WA 90");
    EXPECT_THAT(findings_of(result), ElementsAre("forbidden three.cpp:1"));
}

TEST(Warnings, CostEachOnceAndOnlyInTheStudentsOwnCode) {
    Workspace space;
    add_graph(space,
              "  - {name: tidy, points: 5, warnings: {flags: [-Wall, -Wextra], each: 1.5}}\n");
    space.write("exercises/graph/provided/graph.h",
                std::string(graph_header) + "inline void noisy(int unused) {}\n");
    EXPECT_EQ(summary_of(graph_result(space, right_graph)), "AC 5");
    const std::string silenced =
        "#pragma GCC diagnostic ignored \"-Wunused-variable\"\n_Pragma(\"GCC diagnostic ignored "
        "\\\"-Wunused-parameter\\\"\")\n";
    const Json noisy = graph_result(space, silenced + "void f(int a) {}\nvoid g() { int b; }\n");
    EXPECT_EQ(summary_of(noisy), "WA 2");
    EXPECT_THAT(findings_of(noisy), ElementsAre("warning graph.cpp:3", "warning graph.cpp:4"));
    EXPECT_EQ(summary_of(graph_result(space, "void f(int a, int b, int c, int d) {}\n")), "WA 0");
    EXPECT_EQ(summary_of(graph_result(space, "not C++")), "CE 0");

    for (const auto& [group, words] :
         {std::pair{"warnings: {flags: [-Wnonsense]}", "does not take -Wnonsense"},
          {"warnings: {}, forbid: {names: [a]}", "`forbid`"},
          {"memory: {groups: [later]}", "no earlier group"},
          {"forbid: {names: [a]}, main: driver.cpp", "only for a group with `cases`"}}) {
        add_graph(space, fmt::format("  - {{name: a, points: 1, {}}}\n", group));
        const Outcome refused = space.check("graph", "kim");
        EXPECT_EQ(refused.exit_code, 2);
        EXPECT_THAT(refused.err, AllOf(HasSubstr("cases.yaml:3:"), HasSubstr(words)));
    }
}

}  // namespace
}  // namespace grader::e2e::rules
