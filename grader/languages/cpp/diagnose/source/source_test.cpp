// What the compilers' messages and the source say of a mistake. A row's messages are g++'s and
// then clang's.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "languages/cpp/diagnose/source/compile_errors.hpp"
#include "languages/cpp/diagnose/source/habits.hpp"
#include "languages/cpp/diagnose/source/warned_slips.hpp"

namespace grader::cpp::source_tables {
namespace {

TEST(CompileErrors, HaveOneLineAndHintInEitherCompilersWords) {
    struct Row {
        std::string source;
        std::vector<std::string> logs;
        int line;
        std::string hint;
    };
    const std::vector<Row> rows = {
        {"int main() { memset(0, 0, 9); }",
         {"1:14: error: 'memset' was not declared in this scope",
          "1:14: error: use of undeclared identifier 'memset'"},
         1,
         "hint.include_by_luck"},
        {"#include <cstdio>\n#include <vector>\nvector<int> all;",
         {"3:1: error: 'vector' does not name a type", "3:1: error: no template named 'vector'"},
         3,
         "hint.write_std"},
        {"int main() { scanf_s(0); }",
         {"1:14: error: 'scanf_s' was not declared in this scope"},
         1,
         "hint.microsoft"},
        {"int main() { total = 1; }",
         {"1:14: error: 'total' was not declared in this scope"},
         1,
         ""},
        {"void main() {}",
         {"1:1: error: '::main' must return 'int'", "1:1: error: 'main' must return 'int'"},
         1,
         "hint.void_main"},
        {"#include <Conio.h>",
         {"1:10: fatal error: Conio.h: No such file or directory",
          "1:10: fatal error: 'Conio.h' file not found"},
         1,
         "hint.windows_header"},
        {"#include \"io.hpp\"",
         {"1:10: fatal error: io.hpp: No such file or directory",
          "1:10: fatal error: 'io.hpp' file not found"},
         1,
         "hint.missing_header"},
        {"int main() { int a = 1\nreturn a; }",
         {"2:1: error: expected ',' or ';' before 'return'",
          "1:23: error: expected ';' at end of declaration"},
         1,
         "hint.semicolon_at_end"},
        {"int f(); int main() { f()); }",
         {"1:26: error: expected ';' before ')' token", "1:26: error: extraneous ')' before ';'"},
         1,
         ""},
        {"int main() {",
         {"1:13: error: expected '}' at end of input", "1:13: error: expected '}'"},
         1,
         "hint.open_brace"},
        {"int a;\n\u200bint n;",
         {"2:1: error: '\u200bint' does not name a type"},
         2,
         "hint.invisible_character"},
        {"struct B { virtual int size() = 0; };\nB b;",
         {"2:3: error: variable type 'B' is an abstract class\na.cpp:1:24: note: unimplemented "
          "pure virtual method 'size' in 'B'"},
         2,
         "hint.not_overridden"},
        {"int f(); int main() { f(); }",
         {"(.text+0x5): undefined reference to `f()'"},
         0,
         "hint.never_defined"},
        {"struct A { virtual int f(); } a;",
         {"(.text+0x5): undefined reference to `vtable for A'"},
         0,
         "hint.virtual_undefined"},
    };
    for (const Row& row : rows) {
        for (const std::string& log : row.logs) {
            const Finding found =
                explain_compile_error("a.cpp:" + log, {{"a.cpp", row.source}}, {});
            EXPECT_EQ(found.where.line, row.line) << log;
            EXPECT_EQ(found.hint.id, row.hint) << log;
        }
    }
}

TEST(WarnedSlips, AreKnownByTheirFlagsAndRepaired) {
    struct Row {
        std::string source;
        std::vector<std::string> flags;
        std::string message;  // Empty: it is no slip.
        std::string repaired = {};
    };
    const std::vector<Row> rows = {
        {"if (x = 7) f();", {"parentheses"}, "finding.assigning_condition", "if (x == 7) f();"},
        {"if (0 < x < 9) f();",
         {"bool-compare", "parentheses", "tautological-constant-out-of-range-compare"},
         "finding.chained_comparison",
         "if (0 < x && x < 9) f();"},
        {"x == f(1);",
         {"unused-value", "unused-comparison"},
         "finding.idle_comparison",
         "x = f(1);"},
        {"while (x);f();",
         {"empty-body", "misleading-indentation"},
         "finding.empty_body",
         "while (x) f();"},
        {"int c = 'ab';", {"multichar"}, "finding.multichar"},
        {"if (a && b || c) f();", {"parentheses"}, ""},
        {"if (seen) continue; mark();", {"misleading-indentation"}, ""},
    };
    for (const Row& row : rows) {
        for (const std::string& flag : row.flags) {
            const std::vector<WarnedSlip> slips =
                slips_in(fmt::format("a.cpp:1:1: warning: any words [-W{}]\n", flag),
                         RewrittenSources({{"a.cpp", row.source}}));
            ASSERT_EQ(slips.size(), row.message.empty() ? 0U : 1U) << row.source;
            for (const WarnedSlip& slip : slips) {
                EXPECT_EQ(slip.finding.message.id, row.message);
                EXPECT_EQ(slip.repaired.empty() ? "" : slip.repaired[0].text, row.repaired);
            }
        }
    }
}

TEST(WarnedSlips, AFormatIsRepairedWhereItStoodBeforeTheRewriting) {
    const std::string source = "void f() { long x; printf(\"%d\", x); }";
    const RewrittenSources rewritten({{"a.cpp", source}});
    const std::size_t column = rewritten.files()[0].text.find("%d") + 1;
    const std::vector<WarnedSlip> slips = slips_in(
        fmt::format(
            "a.cpp:1:{0}: warning: format [-Wformat=]\nfix-it:\"a.cpp\":{{1:{0}-1:{1}}}:\"%ld\"\n",
            column, column + 2),
        rewritten);
    ASSERT_EQ(slips.size(), 1U);
    EXPECT_EQ(slips[0].repaired.at(0).text, "void f() { long x; printf(\"%ld\", x); }");
}

TEST(Habits, AreNamedUnlessGuarded) {
    const std::string no_return =
        "a.cpp:1:11: warning: no return statement in function returning non-void [-Wreturn-type]";
    for (const auto& [source, log, kinds] :
         std::vector<std::tuple<std::string, std::string, std::string>>{
             {"freopen(\"in\", \"r\", stdin); freopen(\"out\", \"w\", stdout);", "",
              "file-redirect"},
             {"#ifndef ONLINE_JUDGE\nfreopen(\"in\", \"r\", stdin);\n#endif", "", ""},
             {"// freopen(\"in\", \"r\", stdin);", "", ""},
             {"freopen(\"log\", \"w\", stderr);", "", ""},
             {"system(\"PAUSE\");", "", "system-call"},
             {"system(\"cls\");", "", ""},
             {"int f() { }", no_return, "missing-return"}}) {
        std::string found;
        for (const Finding& habit : find_habits(log, {{"a.cpp", source}}))
            found += name_of(habit.kind);
        EXPECT_EQ(found, kinds) << source;
    }
}

}  // namespace
}  // namespace grader::cpp::source_tables
