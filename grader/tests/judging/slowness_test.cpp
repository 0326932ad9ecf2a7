// What a student is told about a program that runs out of time or memory.
#include "tests/explaining.hpp"

namespace grader::e2e {
namespace {

// In how many ways can n stairs be climbed, one or two at a time?
void add_stairs(const Workspace& space) {
    space.add_exercise("stairs", R"(format: 1
groups:
  - {name: samples, points: 40, cases: [{name: five, input: "5"}]}
  - {name: large, points: 60, hidden: true, cases: [{name: tall, input: "83"}]}
)",
                       "limits: {time: 200ms, memory: 32MiB}");
    space.write("reference/stairs/solution.cpp", R"(#include <cstdio>
int main() {
    long long n, ways_to_here = 1, ways_before = 0;
    scanf("%lld", &n);
    while (n-- > 0) ways_before = (ways_to_here += ways_before) - ways_before;
    printf("%lld\n", ways_to_here);
})");
    space.write("testcases/stairs/generator.cpp", R"(#include "grader.hpp"
void small(grader::Random& random, grader::Output& out) { out << random.between(1, 24); }
int main(int argc, char** argv) { return grader::generate(argc, argv, {{"small", small}}); })");
}

constexpr std::string_view recursive_stairs = R"(#include <cstdio>
long long ways(int n) { return n < 2 ? 1 : ways(n - 1) + ways(n - 2); } // here
int main() {
    int n;
    scanf("%d", &n);
    printf("%lld\n", ways(n));
})";

// Right, with `before` and `after` around its work.
std::string stairs_with(std::string_view before, std::string_view after = "") {
    return fmt::format(R"(#include <cstdio>
#include <unistd.h>
#include <vector>
int main() {{
    long long n, a = 1, b = 0;
    scanf("%lld", &n);
    {}
    while (n-- > 0) b = (a += b) - b;
    printf("%lld\n", a);
    {}
}})",
                       before, after);
}

TEST(Slowness, RepeatedWorkIsShownOnASmallInputWithExactCounts) {
    const Workspace space;
    add_stairs(space);
    space.write("kim.cpp", recursive_stairs);
    const Json result = explained(space, {"stairs", "kim.cpp"});
    EXPECT_EQ(summary_of(result), "TLE 40");
    ASSERT_THAT(result, has_cause("repeated-work"));
    const Json& finding = result["findings"][0];
    const int stairs = std::stoi(text_of(finding, "input"));
    ASSERT_LE(stairs, 24);
    std::vector<std::uint64_t> calls = {1, 1};
    while (std::ssize(calls) <= stairs) calls.push_back(1 + calls.back() + calls[calls.size() - 2]);
    EXPECT_THAT(text_of(finding, "detail"),
                AllOf(HasSubstr(fmt::format("line 2 runs {} times", with_commas(calls.back()))),
                      HasSubstr(fmt::format("reference runs more than {} times", stairs + 1)),
                      HasSubstr("faster than its square")));
    EXPECT_THAT(explain(space, {"stairs", "kim.cpp"}).out,
                AllOf(HasSubstr(with_commas(calls.back())), Not(HasSubstr("ways_to_here")),
                      Not(ContainsRegex("\\b83\\b"))));

    const Json again = explained(space, {"stairs", "kim.cpp", "--fresh", "--jobs", "1"});
    EXPECT_EQ(again["findings"], result["findings"]);
}

TEST(Slowness, AProgramThatNeverEndsIsToldWhereAndWhetherItHadAnswered) {
    const Workspace space;
    add_stairs(space);
    const auto results = explained_class(
        space, "stairs",
        {{"spins", stairs_with("", "while (1); // here")},
         {"sleeps", stairs_with("", "sleep(60); // here")},
         {"circles", stairs_with("while (getchar() != 'x') a = 1; // here")},
         {"searches", stairs_with("std::vector<long long> queue{n};\n"
                                  "for (unsigned i = 0; queue[i] != -1;) // here\n"
                                  "queue.push_back(queue[i++] + 1);")},
         {"counts", stairs_with("while (true) { // here\nif (n < 0) break;\nasm volatile(\"\" : "
                                "\"+r\"(b));\nb += 2;\n}")},
         {"table", "#include <cstring>\nchar table[60000000]; // here\n" +
                       stairs_with("memset(table, n, sizeof table); a = table[n] / n;")},
         {"recurses",
          stairs_with("struct Deep { static long long down(long long n, volatile char* above) {\n"
                      "volatile char kept[2000]; for (auto& one : kept) one = *above;\n"
                      "return n == 0 ? 1 : down(n - 1, kept) + kept[0]; // here\n"
                      "} }; char top = 0; a = Deep::down(18000, &top);")},
         {"right", stairs_with("")}});
    for (const std::string name : {"spins", "sleeps", "circles", "searches", "counts"}) {
        SCOPED_TRACE(name);
        ASSERT_THAT(results.at(name), has_cause("never-ends"));
        EXPECT_EQ(contains(text_of(results.at(name)["findings"][0], "hint"), "already right"),
                  name == "spins" || name == "sleeps");
    }
    EXPECT_EQ(summary_of(results.at("searches")), "MLE 0");
    EXPECT_THAT(text_of(cases_of(results.at("searches"))["five"], "message"),
                HasSubstr("kept going"));
    EXPECT_THAT(results.at("table"), has_cause("large-memory"));
    EXPECT_THAT(results.at("recurses"), has_cause("large-memory"));
    EXPECT_THAT(findings_of(results.at("right")), IsEmpty());
}

TEST(Slowness, AProgramThatWouldEndIsNotToldThatItNeverDoes) {
    const Workspace space;
    add_stairs(space);
    const auto results = explained_class(
        space, "stairs",
        {{"counted",
          "int odd(volatile int x) {\nwhile (x > 1) x = x / 4;\nreturn x; }\n" +
              stairs_with("for (int i = 0; i < 2000000000; i++)\n{ b += odd(i) > 1; } // here")},
         {"large", stairs_with("std::vector<std::vector<int>> all;\nwhile (all.size() < 1000000)\n"
                               "all.push_back(std::vector<int>(4)); // here\nb = all[n][0];")},
         {"afterwards",
          stairs_with("for (volatile int i = 0; i != 5000; i = i + 1) a = 1;",
                      "std::vector<char> kept(60000000, n); // here\nreturn kept[a % 99] - n;")}});
    ASSERT_THAT(causes_of(results.at("counted")),
                ElementsAre(testing::StartsWith("repeated-work")));
    EXPECT_THAT(text_of(results.at("counted")["findings"][0], "detail"),
                HasSubstr("through the call on line 11"));
    EXPECT_THAT(causes_of(results.at("large")),
                ElementsAre(Not(testing::StartsWith("never-ends"))));
    EXPECT_THAT(results.at("afterwards"), has_cause("large-memory"));
}

// The reference itself takes most of the budget there, so the failing case shows no excess.
TEST(Slowness, ASearchForEachWallIsShownByItsGrowth) {
    const Workspace space;
    const std::string program = GRADER_SOURCE_DIR "/reference/wall-break/wrong/search-per-wall.cpp";
    const Json result = explained(space, {"wall-break", program, "--course", GRADER_SOURCE_DIR,
                                          "--case", "large/sparse", "--reveal"});
    ASSERT_THAT(causes_of(result), ElementsAre(testing::StartsWith("repeated-work")));
    EXPECT_THAT(text_of(result["findings"][0], "detail"), HasSubstr("its square"));
}

TEST(Slowness, TheRightMethodIsToldOfItsStreamsOrCopies) {
    const Workspace space;
    std::string numbers;
    for (int i = 0; i < 1'500'000; ++i) numbers += "1\n";
    space.write("testcases/echo/ones.txt", numbers);
    space.add_exercise("echo", R"(format: 1
groups:
  - {name: all, points: 100, cases: [{name: ones, input_file: ones.txt, expected_file: ones.txt}]}
)",
                       "limits: {time: 100ms}");
    const auto results = explained_class(space, "echo",
                                         {{"flushes", R"(#include <iostream>
int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (char c; std::cin >> c;)
        std::cout << c << std::endl; // here
})"},
                                          {"copies", R"(#include <cstdio>
#include <string>
__attribute__((noinline)) char at(std::string text, size_t i) { return text[i]; }
int main() {
    std::string text(3000000, 0);
    fread(&text[0], 1, text.size(), stdin);
    for (size_t i = 0; i < text.size(); ++i)
        putchar(at(text, i)); // here
})"}});
    ASSERT_THAT(results.at("flushes"), has_cause("slow-streams"));
    EXPECT_THAT(text_of(results.at("flushes")["findings"][0], "hint"), HasSubstr("endl"));
    EXPECT_THAT(results.at("copies"), has_cause("slow-copying"));
}

}  // namespace
}  // namespace grader::e2e
