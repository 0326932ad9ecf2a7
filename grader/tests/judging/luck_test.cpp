// Unset values and chance pass no case, and looking for them costs a right program nothing.
#include "tests/graph_course.hpp"

namespace grader::e2e::luck {
namespace {

// Each case's input picks a function, and each should print 5.
constexpr std::string_view unset_values = R"(#include <cstdio>
#include <cstdlib>
struct Tally { int count; Tally() {} };
typedef long Number;
struct Peak { const int id; Number most; bool is_set; Peak(); void add(int n) { if (n > most) most = n; } };
Peak::Peak() : id(1) {}
struct Memo { int best[4]; int last; Memo() { __builtin_memset(this, -2, sizeof *this); } };
Tally global;
int main() {
    int mode, values[3] = {3, 5, 4};
    if (scanf("%d %d", &mode, values) != 2) return 1;
    int most, least, right;
    int counts[8];
    volatile int is_set;
    for (int i = 0; i < 3; ++i) {
        if (values[i] > most) most = values[i];
        if (values[i] + 2 < least) least = values[i] + 2;
        if (i == 0 || values[i] > right) right = values[i];
    }
    int* heap = new int[10];
    Tally* tally = new Tally;
    Tally local;
    Peak peak;
    peak.add(values[1]);
    Memo memo;
    right += global.count + (memo.last < 0 && memo.best[values[0]] < 0 ? 0 : 1);
    volatile int* grown = (int*)realloc(malloc(200000), 900000) + 100000;
    const int answers[] = {right, most, least, counts[mode] + 5, is_set ? 5 : 0,
                           heap[mode] < 5 ? 5 : 0, tally->count + 5, local.count + 5, grown[900] + 5,
                           peak.most, peak.is_set ? 5 : 0};
    printf("%d\n", answers[mode]);
})";

TEST(Luck, AnUnsetValueFailsWhereverItChangesTheOutput) {
    Workspace space;
    std::vector<Row> rows(11);
    for (std::size_t mode = 0; mode < rows.size(); ++mode)
        rows[mode] = {std::to_string(mode), fmt::format("{} 3", mode), "5"};
    space.add_exercise("five", suite_of(rows), "compile: {flags: [-w]}");
    space.write("kim.cpp", unset_values);
    const Json result = space.result("five", "kim.cpp");
    EXPECT_EQ(verdicts_of(result["groups"][0]), "AC WA WA WA WA WA WA WA WA WA WA");
    EXPECT_THAT(text_of(cases_of(result)["1"], "message"),
                HasSubstr("a value that the program never set"));
    EXPECT_EQ(verdicts_of(space.result("five", "kim.cpp", {"--fresh", "--jobs", "1"})["groups"][0]),
              verdicts_of(result["groups"][0]));

    space.add_exercise("five", suite_of({rows[6]}), "allow: [luck]");
    space.write("kim.cpp",
                "#include <cstdio>\nint main() { int* volatile fresh = new int[100000]; "
                "printf(\"%d\", fresh[50000] + 5); }");
    EXPECT_EQ(summary_of(space.result("five", "kim.cpp")), "AC 100");
    space.add_exercise("five", suite_of({rows[6]}));
    EXPECT_EQ(summary_of(space.result("five", "kim.cpp")), "WA 0");
}

TEST(Luck, ALimitThatOnlyFillingMeetsCostsNothing) {
    Workspace space;
    space.add_exercise(
        "five",
        suite_of(
            {{"heap", "0", "5"}, {"stack", "1", "5"}, {"large", "2", "5"}, {"tail", "3", "5"}}),
        "limits: {time: 200ms, memory: 48MiB}");
    space.write("kim.cpp", R"(#include <cstdio>
#include <cstdlib>
__attribute__((noinline)) int digits(int n) { char text[1000001]; return sprintf(text, "%d", n % 10); }
struct State { long left; State(long n) : left(n) {} };
long descend(State state) { if (state.left == 0) return 0; State next(state.left - 1); return descend(next); }
int main() {
    int mode = getchar() - '0', sum = 0;
    if (mode == 1) for (int i = 0; i < 100000; ++i) sum += digits(i);
    if (mode == 3) sum = descend(State(mode * 10000000L));
    const int size = mode % 2 == 1 ? 1 : 64 << 20;
    volatile char* room = (char*)malloc(size);
    for (int i = 0; i < (mode == 2 ? size : 1); i += 4096) room[i] = 5;
    printf("%d\n", room[0] + sum % 10);
})");
    EXPECT_EQ(verdicts_of(space.result("five", "kim.cpp")["groups"][0]), "AC AC MLE AC");
}

TEST(Luck, UnsetCountersAreNotCleanAndAnAuthorsUnsetValueIsNoStudentsZero) {
    Workspace space;
    add_graph(space,
              R"(  - {name: driver, points: 60, main: driver.cpp, cases: [{name: a, input: "1"}]}
  - {name: clean, points: 40, memory: {groups: [driver]}}
)");
    EXPECT_EQ(
        summary_of(graph_result(space, edited(right_graph, "[vertices]()", "[vertices + 99999]"))),
        "WA 0");
    space.write("testcases/graph/driver.cpp",
                edited(graph_driver, "degree(last)", "degree(last) + (new int[99999])[999]"));
    const Outcome refused = space.check("graph", "reference/graph/solution");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("never sets"));
}

TEST(Luck, AProgramThatIsRightHalfOfTheTimeFailsAndNeedsAttention) {
    Workspace space;
    space.add_exercise("five", suite_of({{"a", "", "5"}}));
    for (const char* seed : {"clock()", "time(0)"}) {
        space.write("kim.cpp",
                    fmt::format("#include <cstdio>\n#include <cstdlib>\n#include <ctime>\n"
                                "int main() {{ srand({}); printf(\"%d\", 5 + rand() % 2); }}",
                                seed));
        const Json result = space.result("five", "kim.cpp");
        EXPECT_EQ(summary_of(result), "WA 0") << seed;
        EXPECT_THAT(result["attention"].dump(),
                    HasSubstr("passed in one run and failed in another"));
    }
    space.write("kim.cpp", edited(space.read("kim.cpp"), "% 2", "% 1"));
    EXPECT_EQ(summary_of(space.result("five", "kim.cpp")), "AC 100");
}

TEST(CourseFlags, OnlyTheWarningsOfTheCoursesOwnBuildAreErrors) {
    Workspace space;
    space.add_exercise("five", suite_of({{"a", "2 5 1", "5"}}),
                       "compile: {flags: [-Wall, -Werror]}");
    constexpr std::string_view source = R"(#include <cstdio>
int main() {
    int count, best, value;
    if (scanf("%d", &count) != 1) return 1;
    for (int i = 0; i < count && scanf("%d", &value) == 1; ++i) {
        if (i == 0 || value > best) best = value;
    }
    printf("%d\n", best);
})";
    space.write("kim.cpp", source);
    EXPECT_EQ(summary_of(space.result("five", "kim.cpp")), "AC 100");
    space.write("kim.cpp", edited(source, "int count,", "int unused, count,"));
    const Json refused = space.result("five", "kim.cpp");
    EXPECT_EQ(summary_of(refused), "CE 0");
    EXPECT_THAT(text_of(refused, "compile_log"),
                AllOf(HasSubstr("unused"), Not(HasSubstr("GRADER"))));
}

TEST(WrittenAnswers, MayBeMatchedByteForByteAndHaveToHoldForTheReference) {
    Workspace space;
    const auto printing = [](std::string_view text) {
        return fmt::format("#include <cstdio>\nint main() {{ printf(\"{}\"); }}\n", text);
    };
    const auto add_with = [&](std::string_view answer) {
        space.add_exercise("five",
                           fmt::format("format: 1\ngroups:\n  - {{name: all, points: 100, cases: "
                                       "[{{name: a, input: '', {}}}]}}\n",
                                       answer),
                           "compare: exact");
    };
    add_with("expected_file: five.txt");
    space.write("testcases/five/five.txt", "5");
    space.write("bare.cpp", printing("5"));
    space.write("line.cpp", printing("5\\n"));
    EXPECT_EQ(summary_of(space.result("five", "bare.cpp")), "AC 100");
    EXPECT_EQ(summary_of(space.result("five", "line.cpp")), "AC 100");

    space.write("reference/five/solution.cpp", printing("5"));
    ASSERT_EQ(space.run({"pack", "five", "--for", "student", "--out", "handout"}).exit_code, 0);
    for (const Args& course : {Args(), Args{"--course", "handout"}}) {
        EXPECT_EQ(summary_of(space.result("five", "bare.cpp", course)), "AC 100");
        EXPECT_EQ(summary_of(space.result("five", "line.cpp", course)), "WA 0");
    }

    const auto refusal = [&] {
        const Outcome outcome = space.check("five", "bare.cpp");
        EXPECT_EQ(outcome.exit_code, 2);
        return outcome.err;
    };
    add_with("expected: '6'");
    EXPECT_THAT(refusal(),
                ContainsRegex("cases.yaml:3:.*written as `6`, but the reference gives `5`"));
    add_with("");
    space.write("reference/five/solution.cpp", "int five() { return 5; }\n");
    EXPECT_THAT(refusal(), HasSubstr("this has no main()"));
    fs::remove(space.path("reference/five/solution.cpp"));
    space.write("reference/five/solution/a.cpp", printing("5"));
    space.write("reference/five/solution/b.cpp", printing("6"));
    EXPECT_THAT(refusal(), HasSubstr("a.cpp and b.cpp each define main()"));
}

TEST(WrittenAnswers, KeepWhatYamlTakesForAComment) {
    Workspace space;
    const auto add_with = [&](std::string_view input) {
        space.add_exercise(
            "sold", fmt::format("format: 1\ngroups:\n- name: all\n  points: 100\n  cases:\n"
                                "  - name: a\n    input: {}\n    expected: Ticket # 12 sold\n",
                                input));
    };
    add_with("1");
    space.write("kim.cpp", R"(#include <clocale>
#include <cstdio>
#include <locale>
int main() try {
    std::locale::global(std::locale("xx_YY.UTF-8"));
    if (setlocale(LC_ALL, "xx_YY.UTF-8")) puts("Ticket # 12 sold");
} catch (...) {
    puts("Sorry");
})");
    EXPECT_EQ(summary_of(space.result("sold", "kim.cpp")), "AC 100");
    add_with("3 #.#");
    const Outcome refused = space.check("sold", "kim.cpp");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, ContainsRegex("cases.yaml:7:.*for a comment"));
}

}  // namespace
}  // namespace grader::e2e::luck
