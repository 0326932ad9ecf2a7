// Only what causes the failure is shown as its cause.
#include "tests/explaining.hpp"
#include "tests/graph_course.hpp"

namespace grader::e2e {
namespace {

// Counts the sevens among its numbers.
void add_sevens(const Workspace& space) {
    space.add_exercise("sevens", suite_of({{"none", "1 2\n", "0"},
                                           {"one", "7 1\n", "1"},
                                           {"last", "3 4 7\n", "1"},
                                           {"many", "7 7 7 7 7 1\n", "5"}}));
}

std::string counting(std::string_view body) {
    return fmt::format("#include <cstdio>\nint main() {{\n{}\n}}\n", body);
}

TEST(Causes, AValueThatWasNeverSetIsNamedAtItsDeclaration) {
    const Workspace space;
    add_sevens(space);
    const auto results = explained_class(space, "sevens",
                                         {{"array", R"(#include <cstdio>
__attribute__((noinline)) void dirty() { volatile int junk[99]; for (auto& one : junk) one = 9; }
__attribute__((noinline)) int sevens() {
    int spare[4], x;
    int seen[10]; // here
    while (scanf("%d", &x) == 1) ++seen[x];
    return seen[7];
}
int main() { dirty(); printf("%d\n", sevens()); })"},
                                          {"heap", counting(R"(
    volatile int* junk = new int[10];
    junk[7] = 9;
    delete[] junk;
    int* seen = new int[10]; // here
    for (int x; scanf("%d", &x) == 1;) ++seen[x];
    printf("%d\n", seen[7]);)")}});
    ASSERT_THAT(results.at("array"), has_cause("uninitialised"));
    EXPECT_THAT(text_of(results.at("array")["findings"][0], "message"), HasSubstr("`seen`"));
    EXPECT_THAT(results.at("heap"), has_cause("uninitialised"));
}

TEST(Causes, AHarmlessOverrunIsOnlyAlsoSeen) {
    const Workspace space;
    add_sevens(space);
    space.write("kim.cpp", R"(#include <cstdio>
int log_of_numbers[2][1];
int main() {
    int count = 0;
    volatile int past = 1;
    log_of_numbers[0][past] = 1;
    for (int x; scanf("%d", &x) == 1;) count |= x == 7;
    printf("%d\n", count);
})");
    const Json result = explained(space, {"sevens", "kim.cpp"});
    EXPECT_EQ(summary_of(result), "WA 75");
    EXPECT_THAT(findings_of(result), ElementsAre("out-of-bounds kim.cpp:6"));
    EXPECT_THAT(causes_of(result), IsEmpty());
    EXPECT_THAT(explain(space, {"sevens", "kim.cpp"}).out,
                ContainsRegex("7 7 7 7 7 1.*Also seen.*kim.cpp:6"));
}

TEST(Causes, AProgramThatFailsEveryCaseIsNotBlamedForWhatDoesNoHarm) {
    const Workspace space;
    add_sevens(space);
    const auto beside_a_slip = [](std::string_view harmless, int slip) {
        return counting(fmt::format(R"({}
    int count = {};
    for (int x; scanf("%d", &x) == 1;) count += x == 7;
    printf("%d\n", count);)",
                                    harmless, slip));
    };
    const auto results = explained_class(
        space, "sevens",
        {{"overrun",
          beside_a_slip("static volatile int log[2][1]; volatile int past = 1; log[0][past] = 1;",
                        5)},
         {"overflow", beside_a_slip("volatile int hash = 2000000000; hash = hash * 31;", 1)},
         {"unused",
          beside_a_slip(R"(volatile bool local = false; if (local) freopen("in", "r", stdin);)",
                        5)}});
    for (const auto& [name, result] : results) {
        EXPECT_EQ(summary_of(result), "WA 0") << name;
        EXPECT_THAT(findings_of(result), testing::SizeIs(1)) << name;
        EXPECT_THAT(causes_of(result), IsEmpty()) << name;
    }
}

TEST(Causes, NoFaultIsTheCauseWhereOnlyTheFormIsWrong) {
    const Workspace space;
    add_sevens(space);
    space.write("kim.cpp", counting(R"(static int spare[2][1];
    volatile int past = 1;
    int count = spare[0][past];
    for (int x; scanf("%d", &x) == 1;) count += x == 7;
    printf("Sevens: %d\n", count);)"));
    const Json result = explained(space, {"sevens", "kim.cpp"});
    EXPECT_THAT(findings_of(result), ElementsAre("out-of-bounds kim.cpp:5"));
    EXPECT_THAT(causes_of(result), IsEmpty());
}

TEST(Causes, AMissingReturnIsNotBlamedOnItsCaller) {
    const Workspace space;
    add_graph(space,
              R"(  - {name: all, points: 100, main: driver.cpp, cases: [{name: a, input: "1"}]}
)");
    space.write(
        "kim/graph.cpp",
        edited(right_graph, "int Graph::degree(int vertex) const { return degrees_[vertex]; }",
               "int* place(long vertex) { if (vertex < 0) return nullptr; } // here\n"
               "int Graph::degree(int vertex) const { return *place(vertex); }"));
    EXPECT_THAT(explained(space, {"graph", "kim"}), has_cause("missing-return"));
}

TEST(Causes, AWarningIsTheCauseOnlyIfMendingItHelps) {
    const Workspace space;
    add_sevens(space);
    const auto results =
        explained_class(space, "sevens",
                        {{"assigns", counting(R"(int count = 0;
    for (int x; scanf("%d", &x) == 1;)
        if (x = 7) ++count; // here
    printf("%d\n", count);)")},
                         {"empty", counting(R"(int count = 0;
    for (int x; scanf("%d", &x) == 1;) {
        if (x == 7); // here
        ++count;
    }
    printf("%d\n", count);)")},
                         {"bystander", counting(R"(int count = 0, spare = 0;
    if (spare = 1) count = 0;
    for (int x; scanf("%d", &x) == 1;) count += x == 1;
    printf("%d\n", count);)")},
                         {"redirects", counting(R"(freopen("input.txt", "r", stdin); // here
    int count = 0;
    for (int x; scanf("%d", &x) == 1;) count += x == 7;
    printf("%d\n", count);)")},
                         {"eof", counting(R"(int count = 0, x = 0;
    while (!feof(stdin)) { // here
        scanf("%d", &x);
        count += x == 7;
    }
    printf("%d\n", count);)")}});
    EXPECT_THAT(results.at("assigns"), has_cause("warning"));
    EXPECT_THAT(results.at("empty"), has_cause("warning"));
    EXPECT_THAT(findings_of(results.at("bystander")), ElementsAre("warning bystander.cpp:4"));
    EXPECT_THAT(causes_of(results.at("bystander")), IsEmpty());
    EXPECT_THAT(results.at("redirects"), has_cause("file-redirect"));
    EXPECT_THAT(results.at("eof"), has_cause("end-of-input"));
}

}  // namespace
}  // namespace grader::e2e
