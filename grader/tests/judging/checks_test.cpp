// The checks of memory that every program gets.
#include "tests/harness.hpp"

namespace grader::e2e::checks {
namespace {

constexpr std::string_view memory_group =
    "  - {name: memory, points: 10, memory: {groups: [samples], leaks: ignore}}\n";

// A right `sum` with `globals` on line 4, and `statements` on line 7. There, `n` is 4.
std::string sum_with(std::string_view statements, std::string_view globals = "") {
    return fmt::format(R"(#include <cstdio>
#include <deque>
#include <vector>
{}
int main() {{
    long long a, b; int n = 2 + scanf("%lld %lld", &a, &b); volatile int seen = 0;
    {{ {} }}
    printf("%lld\n", a + b);
}}
)",
                       globals, statements);
}

std::map<std::string, std::string> outcomes_of(const Workspace& space,
                                               const std::map<std::string, std::string>& programs) {
    for (const auto& [name, text] : programs) space.write("class/" + name + ".cpp", text);
    space.grade("sum");
    std::map<std::string, std::string> outcomes;
    for (const auto& [name, result] : space.results("sum")) {
        outcomes[name] = summary_of(result);
        for (const std::string& finding : findings_of(result)) outcomes[name] += ", " + finding;
    }
    EXPECT_EQ(outcomes.size(), programs.size());
    return outcomes;
}

TEST(Checks, ABadAccessGetsItsLineThoughEveryAnswerIsRight) {
    const Workspace space;
    space.add_sum();
    const std::map<std::string, std::string> programs = {
        {"freed", sum_with("int* p = new int(1); delete p; seen = *p;")},
        {"popped", sum_with("std::deque<int> q(999); int& first = q.front(); "
                            "while (q.size() > 1) q.pop_front(); seen = first;")},
        {"mismatched", sum_with("int* p = new int[n]; delete p;")},
        {"outside-heap", sum_with("int* p = new int[n](); seen = p[n];")},
        {"outside-global", sum_with("seen = table[n];", "int table[4];")},
        {"outside-row", sum_with("seen = table[1][3 - n];", "int table[4][4];")},
        {"outside-row-end", sum_with("seen = table[1][n] & 1;", "int table[4][4];")},
        {"outside-row-beside-address",
         sum_with("seen = *(&n) + table[0][n + 1];", "int table[4][4];")},
        {"outside-row-scanned",
         sum_with("sscanf(\"1\", \"%d\", &table[0][n + 1]);", "int table[4][4];")},
        {"outside-string", sum_with("std::string text; seen = text[n];", "#include <string>")},
        {"outside-printed", sum_with("char text[2]; sprintf(text, \"%d\", n * 10);")},
        {"outside-read",
         sum_with("char text[4], *p = text; std::istringstream in(\"four\"); in >> p;",
                  "#include <sstream>")},
        {"outside-unseen", sum_with("char text[2]; __builtin_strncpy(text, \"abc\", n);")},
        {"returned", sum_with("seen = *[&] { int local = n, *p = &local; return p; }();")},
        {"outside-size", sum_with("std::vector<int> v; v.reserve(9); seen = v[n];")},
        {"outside-bits", sum_with("std::vector<bool> v(n); v[n] = true;")},
        {"outside-constant-bits", sum_with("const std::vector<bool> v(n); seen = v[n];")},
        {"outside-stack", sum_with("int local[4] = {}; seen = local[n];")},
        {"outside-after-catch", sum_with("try { throw n; } catch (int) {} "
                                         "seen = [&] { int local[4] = {}; return local[n]; }();")},
        {"scoped", sum_with("int* p; { int local = n; p = &local; } seen = *p;")},
        {"outside-text", sum_with("char* p = new char[n]; __builtin_memset(p, 0, n + 1);")},
        {"outside-hidden", sum_with("seen = table[a > 99 ? n : 0];", "int table[4];")}};
    for (const auto& [name, outcome] : outcomes_of(space, programs)) {
        EXPECT_EQ(outcome, fmt::format("AC 100, {} {}.cpp:7",
                                       name.starts_with("outside") ? "out-of-bounds"
                                       : name == "mismatched"      ? "invalid-access"
                                                                   : "freed-memory",
                                       name));
    }
    const Outcome told = space.check("sum", "class/freed.cpp");
    EXPECT_EQ(told.exit_code, 0);
    EXPECT_THAT(told.out, AllOf(HasSubstr("Every answer is right"), HasSubstr("freed.cpp:7")));
}

TEST(Checks, EveryReaderIsToldOfABadAccessAtFullMarks) {
    const Workspace space;
    space.add_sum();
    const std::string faulty = sum_with("seen = table[n];", "int table[4];");
    for (const char* file : {"class/kim.cpp", "class/lee.cpp", "reference/sum/solution.cpp"})
        space.write(file, faulty);
    space.write("class/right.cpp", right_sum);
    space.grade("sum");
    const std::string warning = "Every answer is right, but the program misuses memory";
    const std::string good_news = "class=\"callout good\"";
    EXPECT_THAT(space.read("out/feedback/kim.html"),
                AllOf(HasSubstr(warning), Not(HasSubstr(good_news))));
    EXPECT_THAT(space.read("out/feedback/right.html"),
                AllOf(Not(HasSubstr(warning)), HasSubstr(good_news)));
    EXPECT_THAT(space.read("out/index.html"), HasSubstr("in a case that passes"));
    EXPECT_THAT(space.check("sum", "class/kim.cpp", {"--format", "github"}).out,
                ContainsRegex("::warning file=[a-z/]*kim.cpp,line=7"));
    const Outcome verified = space.run({"verify", "sum"});
    EXPECT_THAT(verified.out + verified.err, HasSubstr("misuses memory at solution.cpp:7"));
}

TEST(Checks, ThePlainBuildThatIsMadeAheadChangesNoResult) {
    const Workspace space;
    space.add_exercise("sum", suite_of({{"large", "1 2" + std::string(600000, ' '), "3"}}));
    const auto outcome_of = [&](const std::string& program) {
        space.write("a.cpp", program);
        const Json result = space.result("sum", "a.cpp", {"--jobs", "2"});
        return summary_of(result) + " " + join(findings_of(result), " ");
    };
    EXPECT_EQ(outcome_of(sum_with("seen = table[n];", "int table[4];")),
              "AC 100 out-of-bounds a.cpp:7");
    EXPECT_EQ(outcome_of(sum_with("++a;")), "WA 0 ");
    EXPECT_EQ(outcome_of(sum_with("++c;")), "CE 0 ");
}

TEST(Checks, ARightProgramGetsNoFindingAndLosesNothing) {
    const Workspace space;
    space.add_exercise("sum", std::string(sum_cases) + std::string(memory_group),
                       "limits: {time: 300ms, memory: 64MiB, stack: 16MiB}");
    const std::string own_new =
        "char pool[1 << 20]; int used; void operator delete(void*) noexcept {} "
        "void* operator new(std::size_t n) { return pool + (used += 4096) - 4096; }";
    // Only AddressSanitizer itself watches it.
    const std::string unseen = "char text[9]; __builtin_strncpy(text, \"\", n);";
    const std::map<std::string, std::string> programs = {
        {"end-of-vector", sum_with("std::vector<int> v(n); std::fill(&v[0], &v[n], 1);")},
        {"end-of-rows", sum_with("std::fill(t[0], t[n], 1); std::fill(&t[0][0], &t[0][n * n], 2);",
                                 "int t[4][4];")},
        {"bits", sum_with("std::vector<bool> v(32 * n); const auto& same = v; v.push_back(false); "
                          "v[64] = v[128] = true; v[127].flip(); "
                          "a += same[63] + !same[64] + !same[127] + !v.back();")},
        {"end-after-cast",
         sum_with("std::fill((int*)&t[0][0], (int*)&t[0][n * n], 2);", "int t[4][4];")},
        {"words-to-the-end", sum_with("char words[2][32]; std::istringstream in(\"a b\"); "
                                      "for (n = 0; in >> words[n]; ++n);",
                                      "#include <sstream>")},
        {"end-beside-scanf",
         sum_with("for (int* p = &t[0][0]; p != &t[0][n * n]; ++p) sscanf(\"1\", \"%d\", p);",
                  "int t[4][4];")},
        {"end-through-pointer",
         sum_with("std::fill(&(*g)[0][0], &(*g)[0][n * n], 1);", "int t[4][4]; auto* g = &t;")},
        {"end-in-brackets", sum_with("std::fill(&(t[0][0]), &(t[0][n * n]), 1);", "int t[4][4];")},
        {"own-new", sum_with("delete new int; delete[] new int[n];" + unseen, own_new)},
        {"own-pool", sum_with("{ std::vector<int> v(1); } seen = *new long(n);" + unseen,
                              "alignas(16) char pool[64]; void operator delete(void*) noexcept {} "
                              "void* operator new(std::size_t) { return pool; }")},
        {"widths", sum_with("std::vector<char> v(n); printf(\"%.*s\", 0, v.data() + n); "
                            "sscanf(\"a\", \"%9s\", v.data());" +
                            unseen)},
        {"own-names", sum_with(unseen, "int write, mmap, getpid, dup2;")},
        {"reserved", sum_with("std::vector<int> v; v.reserve(100000000); v.push_back(n);")},
        {"throws", sum_with("try { f(n); } catch (...) {} char wide[999] = {}; g(wide);",
                            "void f(int n) { int x[9] = {n}; std::vector<int>().at(x[0]); } "
                            "void g(char* p) { char y[999]; __builtin_memcpy(y, p, 999); }")},
        {"deep", sum_with("seen = depth(n * 1000000);",
                          "int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }")},
        {"folded", sum_with("unsigned long s = 0; for (long i = 0; i < (a > 99 ? n * 9000000000L : "
                            "0); ++i) s += 2; "
                            "seen = s > 0;")},
        {"undefined-constant", sum_with("seen = std::max(n, Most::size);",
                                        "struct Most { static const int size = 9; };")},
        {"exits", sum_with("printf(\"%lld\\n\", a + b); fflush(stdout); __builtin__exit(0);")}};
    EXPECT_THAT(outcomes_of(space, programs), Each(Pair(testing::_, "AC 110")));
}

TEST(Checks, OnlyACleanRunStandsInForThePlainOne) {
    const Workspace space;
    space.add_exercise("sum", std::string(sum_cases) + std::string(memory_group));
    const std::string spoils = "\n#ifdef __OPTIMIZE__\n++a;\n#endif\n";
    EXPECT_THAT(
        outcomes_of(space, {{"clean", sum_with(spoils)},
                            {"signals-itself",
                             sum_with("signal(SIGUSR1, SIG_IGN); a += raise(SIGUSR1);" + spoils,
                                      "#include <csignal>")},
                            {"overflows", sum_with("seen = n + 2147483647;" + spoils)},
                            {"overshifts", sum_with("seen = 1 << 8 * n;" + spoils)},
                            {"overflows-cast", sum_with("seen = 1e10 * n;" + spoils)},
                            {"long", sum_with("for (int i = 0; i < 40000000; ++i);" + spoils)},
                            {"outside", sum_with("seen = table[n];", "int table[4];")}}),
        ElementsAre(Pair("clean", "AC 110"), Pair("long", testing::StartsWith("WA 0")),
                    Pair("outside", "RE 100, out-of-bounds outside.cpp:7"),
                    Pair("overflows", testing::StartsWith("WA 0")),
                    Pair("overflows-cast", testing::StartsWith("WA 0")),
                    Pair("overshifts", testing::StartsWith("WA 0")),
                    Pair("signals-itself", "AC 110")));
}

TEST(Checks, AnErrorOfThePlainBuildAloneIsShown) {
    const Workspace space;
    space.add_sum();
    space.write("a.cpp", sum_with("seen = n + 2147483647;",
                                  "#ifdef __OPTIMIZE__\n#error only here\n#endif"));
    const Json result = space.result("sum", "a.cpp");
    EXPECT_EQ(summary_of(result), "CE 0");
    EXPECT_THAT(text_of(result, "compile_log"), HasSubstr("only here"));
    EXPECT_THAT(space.check("sum", "a.cpp").out, HasSubstr("only here"));
}

TEST(Checks, AfterALongCaseOnlyMuchSmallerOnesOfItsGroupAreChecked) {
    const Workspace space;
    space.add_exercise("sum", suite_of({{"long", "1000 1000", "2000"},
                                        {"alike", "2000 1000", "3000"},
                                        {"small", "1 2", "3"}}));
    const auto findings_with = [&](int faulty, const std::string& jobs) {
        space.write("a.cpp",
                    sum_with(fmt::format("for (int i = 0; a == 1000 && i < 40000000; ++i); "
                                         "seen = table[a == {} ? n : 0];",
                                         faulty),
                             "int table[4];"));
        return findings_of(space.result("sum", "a.cpp", {"--jobs", jobs, "--fresh"}));
    };
    for (const char* jobs : {"1", "3"}) {
        EXPECT_THAT(findings_with(2000, jobs), IsEmpty());
        EXPECT_THAT(findings_with(1, jobs), ElementsAre("out-of-bounds a.cpp:7"));
    }
}

TEST(Checks, WhereTheyCannotBeBuiltGradingGoesOnAndSaysSoOnce) {
    if (!has_landlock()) GTEST_SKIP() << "a script cannot be the compiler in the jail";
    const Workspace space;
    space.add_sum();
    space.write(
        "cxx", "#!/bin/sh\ncase \"$*\" in *-fsanitize*) exit 1;; esac\nexec /usr/bin/g++ \"$@\"\n");
    fs::permissions(space.path("cxx"), fs::perms{0755});
    space.write("class/kim.cpp", right_sum);
    space.write("class/lee.cpp", sum_with(""));
    const Outcome graded = space.grade("sum", {}, {.env = {{"GRADER_CXX", space.path("cxx")}}});
    EXPECT_THAT(space.summaries("sum"), ElementsAre(Pair("kim", "AC 100"), Pair("lee", "AC 100")));
    const std::string note = "bad memory use";
    EXPECT_THAT(graded.err, HasSubstr(note));
    EXPECT_EQ(graded.err.find(note), graded.err.rfind(note));
}

}  // namespace
}  // namespace grader::e2e::checks
