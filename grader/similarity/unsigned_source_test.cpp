#include "similarity/unsigned_source.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

namespace grader::similarity {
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
        {"int a; /* Jane", "int a;"}};
    for (const auto& [source, shown] : table) EXPECT_EQ(unsigned_source(source), shown);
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
}  // namespace grader::similarity
