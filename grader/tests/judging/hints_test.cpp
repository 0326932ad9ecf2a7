// Causes that are named without a rerun: compile errors and near misses.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

TEST(Hints, EachCommonCompileErrorHasItsLineAndItsRemedy) {
    struct Mistake {
        std::string source;  // The error is on its last line.
        std::string hint;
        std::string rest = {};  // Of the file.
    };
    const std::map<std::string, Mistake> mistakes = {
        {"visit",
         {"#include <variant>\nusing namespace std;\nint visit[9];\nint main() { visit[0] = 1; }",
          "clashes with std::visit"}},
        {"size",
         {"#include <array>\nusing namespace std;\nint size;\nint main() { size = 1; }",
          "clashes with std::size"}},
        {"scanf-s",
         {"#include <cstdio>\nint main() { int n; scanf_s(\"%d\", &n); }", "Use scanf instead"}},
        {"memset", {"char a[9];\nint main() { memset(a, 0, 9); }", "#include <cstring>"}},
        {"queue", {"#include <cstdio>\nint main() { std::queue<int> q; }", "#include <queue>"}},
        {"uint64", {"#include <cstdio>\nuint64_t big;", "#include <cstdint>"}},
        {"gets", {"#include <cstdio>\nint main() { char s[9]; gets(s); }", "Use fgets"}},
        {"zero-width", {"int main() {}\n\u200bint n;", "zero-width"}},
        {"curly-quotes", {"#include <cstdio>\nint main() { puts(\u201ca\u201d); }", "curly quote"}},
        {"sdk", {"int main() {}\n#include <SDKDDKVer.h>", "only on Windows"}},
        {"semicolon",
         {"#include <cstdio>\nint main() { int a, b", "at the end of this line",
          "\n std::scanf(\"%d%d\", &a, &b); }"}},
        {"struct", {"struct Cell { int row; }", "semicolon", "\nint main() {}"}},
        {"abstract",
         {"struct Base { virtual int size() const = 0; };\nstruct List : Base { int size(); "
          "};\nList list;",
          "size"}},
        {"void-main", {"\nvoid main() {}", "int main()"}},
        {"windows", {"int main() {}\n#include <Windows.h>", "only on Windows"}},
    };
    const Workspace space;
    space.add_sum();
    for (const auto& [name, mistake] : mistakes)
        space.write("class/" + name + ".cpp", mistake.source + mistake.rest + "\n");
    ASSERT_EQ(space.run({"grade", "sum", "class", "--out", "out"}).exit_code, 0);

    const auto results = space.results("sum");
    for (const auto& [name, mistake] : mistakes) {
        SCOPED_TRACE(name);
        EXPECT_EQ(summary_of(results.at(name)), "CE 0");
        const Json& finding = results.at(name).at("findings").at(0);
        EXPECT_EQ(finding["kind"], "compile-error");
        EXPECT_EQ(finding["file"], name + ".cpp");
        EXPECT_EQ(finding["line"], split_lines(mistake.source).size());
        EXPECT_THAT(text_of(finding, "hint"), HasSubstr(mistake.hint));
    }
}

TEST(Hints, NearMissesAreNamedAndStillWrong) {
    const std::vector<std::pair<Row, std::string>> misses = {
        {{"case", "YES", "yes"}, "only in letter case"},
        {{"prompt", "Enter A and B: 5", "5"}, "comes before it"},
        {{"debug", "2 162\n5", "5"}, "comes before it"},
        {{"after", "5 steps", "5"}, "follows it"},
        {{"zero", "1.50 -0.00", "1.50 0.00"}, "minus sign of a zero"},
        {{"silent", "\n", "5"}, "printed nothing"},
        {{"longer-number", "15", "5"}, "differs from the answer"},
        {{"negative", "-5", "5"}, "differs from the answer"},
        {{"longer-list", "0 1 2", "1 2"}, "differs from the answer"},
    };
    std::vector<Row> rows;
    rows.reserve(misses.size());
    for (const auto& miss : misses) rows.push_back(miss.first);
    const Workspace space;
    space.add_exercise("echo", suite_of(rows));
    space.write(
        "kim.cpp",
        "#include <cstdio>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c); }");
    const auto cases = cases_of(space.result("echo", "kim.cpp"));
    for (const auto& [row, message] : misses) {
        EXPECT_EQ(cases.at(row.name)["verdict"], "WA") << row.name;
        EXPECT_THAT(text_of(cases.at(row.name), "message"), HasSubstr(message)) << row.name;
    }
}

}  // namespace
}  // namespace grader::e2e
