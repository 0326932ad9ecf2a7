#include "languages/cpp/similarity/unsigned_source.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::cpp::reading {
namespace {

TEST(UnsignedSource, LeavesOutWherePeopleSign) {
    const std::vector<std::pair<std::string, std::string>> table = {
        {"// Jane Doe (s20261013)\nint a; // 김철수입니다\n", "\nint a;\n"},
        {"/* Jose\n   Doe */ int/*Jane*/a;", "\n   int a;"},
        {"// Jane \\\n Doe\nint a;", "\n\nint a;"},
        {R"(puts("by Jane\n"); puts("김"); puts("J\tD");)", R"(puts("…"); puts("…"); puts("…");)"},
        {"f(R\"Jane(\nDoe)Jane\", 1);", "f(\"…\"\n, 1);"},
        {"#include \"JaneDoeHW3.h\" // mine\n# include <jane.h>", "#include \"…\"\n#include <…>"},
        {"#ifndef JANE_H\n#define JANE_H\n#endif JANE_H", "#ifndef …\n#define …\n#endif"},
        {"#define BY(x) #x \"Jane\" /* Doe */ \\\n  2", "#define BY(x) #x \"…\" \\\n  2"},
        {"#pragma region Jane\n#error Jane\n# Jane Doe", "#pragma …\n#…\n#…"},
        {"#if 0\nJane\n#if A\nDoe\n#endif\n#else\nint a;\n#endif",
         "#if 0\n\n\n\n\n#else\nint a;\n#endif"},
        {"#ifdef NEVER\nJane Doe;\n#elif A > 1\nJane;\n#else\nDoe;\n#endif",
         "#ifdef NEVER\n\n#elif A > 1\n\n#else\n\n#endif"},
        {"#define A\n#if defined(A)\nint a;\n#else\nJane Doe;\n#endif",
         "#define A\n#if defined(A)\nint a;\n#else\n\n#endif"},
        {"#define AUTHOR Jane Doe\n#ifndef A Jane\n#endif", "#define …\n#ifndef …\n#endif"},
        {"int a; /* Jane", "int a;"}};
    for (const auto& [source, shown] : table) EXPECT_EQ(unsigned_source(source), shown);
}

TEST(UnsignedSource, LeavesOutProseWhereverItStands) {
    const std::vector<std::string> code = {"#include <cstdio>\n",
                                           "using namespace std;\n",
                                           "int main() {\n",
                                           "return 0;\n",
                                           "}\n",
                                           ""};
    for (const char* prose :
         {"Name: Ann Example", "Name: Ann;", "Ann", "Ann Example", "ID: 20269999", "20269999",
          "Ann Example (s2026)", "Example, Ann", "* @author Ann", "/ Ann Example", "Ann's work",
          "== Ann Example ==", "Written for CS101 by Ann.", "this is Ann Example", "김철수입니다",
          "[Ann Example]", "ann@example.edu", "Name = Ann Example", "- Ann -"}) {
        for (std::size_t at = 0; at < code.size(); ++at) {
            std::vector<std::string> lines = code;
            lines[at] = prose + ("\n" + code[at]);
            const std::string source = join(lines, "");
            if (at == 4 && !contains(prose, "Ann Example")) continue;  // As a list's last item.
            EXPECT_EQ(unsigned_source(source), replace_all(source, prose, "…"));
        }
    }
    EXPECT_EQ(unsigned_source("김철수(20261013)\nint a;"), "…\nint a;");
}

TEST(UnsignedSource, KeepsCodeInAnyLayoutAndWithoutItsSemicolons) {
    const std::string source = R"(#define EACH(i, n) for (int i = 0; i < n; ++i)
template <typename Item>
class Box : public Base
{
public:
    Box(Item first,
        Item second)
        : a(first),
          b(second) {}
    Item top() const override
    Item a, b
};
enum Colour {
    red,
    green
};
Box<int> make(Colour colour)
{
    EACH(k, 3)
        total = total + step
    clear_all()
    if (queue.empty())
        cout << one
             << two;
}
)";
    EXPECT_EQ(unsigned_source(source), source);
}

TEST(UnsignedSource, KeepsTheCodeAndWhatEveryoneWasGiven) {
    const std::string source = R"(#pragma once
#include <vector>
#include "box.h"
#ifndef MAX
#define MAX 100
#endif
int walker = std::max(MAX, 'x');
void f() { printf("%lld %5.2f\n", a / b, "-1", '\n', '"', "NO WAY\n", "Steps: %d"); }
)";
    EXPECT_EQ(unsigned_source(source, "Edit box.h to print `NO WAY` or `Steps: 3`."), source);
    EXPECT_EQ(unsigned_source("f(\"Ann\");", "Announce it."), "f(\"…\");");
}

RC_GTEST_PROP(UnsignedSource, KeepsEveryLine, ()) {
    std::string source;
    for (const char* piece :
         *rc::gen::container<std::vector<const char*>>(rc::gen::element<const char*>(
             "\n", "\\", "\"", "'", "//", "/*", "*/", "#", "#if 0", "#endif", "#include <", ">",
             "R\"(", ")\"", "%", "ab", " ")))
        source += piece;
    RC_ASSERT(std::ranges::count(unsigned_source(source, source), '\n') ==
              std::ranges::count(source, '\n'));
}

}  // namespace
}  // namespace grader::cpp::reading
