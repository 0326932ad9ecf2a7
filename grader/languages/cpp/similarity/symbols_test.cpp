#include "languages/cpp/similarity/symbols.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace grader::cpp::reading {
namespace {

std::vector<similarity::Hash> codes_of(const std::string& source) {
    std::vector<similarity::Hash> codes;
    for (const auto& symbol : symbol_reader({})({{"a.cpp", source}}, similarity::DeadCode::removed))
        codes.push_back(symbol.code);
    return codes;
}

std::vector<similarity::Hash> codes_in_main(const std::string& body) {
    return codes_of(fmt::format("int main() {{ {} }}", body));
}

TEST(SimilaritySymbols, EverySpellingOfAStatementReadsTheSame) {
    const std::vector<std::vector<std::string>> families = {
        {"for (int i = 0; i < n; i++) f(i);", "int k = 0; while (n > k) { g(k); k = k + 1; }",
         "{ long long i = 0; for (;;) { if (!(i < n)) break; f(i); ++i; } }",
         "int i = 0; while (true) { if (i >= n) break; f(i); i += 1; }",
         "int i = 0; if (i < n) do { f(i); i++; } while (i < n);"},
        {"for (; a < b; a++) { if (f(a)) continue; g(); }",
         "while (a < b) { if (f(a)) { a++; continue; } g(); a++; }"},
        {"if (!seen[x]) f();", "if (seen[x] == false) { f(); }", "if ((0 == seen[x])) f();"},
        {"while (!q.empty()) f();", "while (q.size() > 0) f();", "for (; q.size() != 0;) f();"},
        {"if (a < 0 || b >= n) f();", "if (!(a >= 0 && b < n)) f();"},
        {"int a = 1, b = 2; f(a, b);", "int a = 1; /* two */ int b = 2;\nf(a, b);"},
        {"std::cout << x << std::endl;", "cout << x << \"\\n\";"},
        {"f();", "if (false) { g(); } f();", "int unused = 3; unused *= 2; (void)unused; f();",
         "for (int i = 0; i < 9; i++) { int u = i; } f();", "\n#if 0\ng();\n#endif\nf();",
         "\n#ifdef OLD\ng();\n#else\nf();\n#endif\n"}};
    for (std::size_t i = 0; i < families.size(); ++i) {
        for (const std::string& spelling : families[i])
            EXPECT_EQ(codes_in_main(spelling), codes_in_main(families[i][0])) << spelling;
        EXPECT_NE(codes_in_main(families[i][0]),
                  codes_in_main(families[(i + 1) % families.size()][0]));
    }
}

TEST(SimilaritySymbols, MacrosAliasesAndUnusedFunctionsLeaveNoTrace) {
    EXPECT_EQ(codes_of("#define REP(i, n) for (int i = 0; i < (n); ++i)\n#define X first\n"
                       "typedef std::pair<int, int> P; using Q = std::queue<P>; const int N = 9;\n"
                       "int spare(int a) { return a * a; }\n"
                       "int main() { Q q; REP(j, N) f(q.front().X); }"),
              codes_of("int main() { queue<pair<int, int>> q;\n"
                       "for (int i = 0; i < 9; i++) f(q.front().first); }"));
}

TEST(SimilaritySymbols, WhatChangesTheResultIsKept) {
    EXPECT_NE(codes_in_main("int a = 3; a *= 2; f(a);"), codes_in_main("int a = 3; f(a);"));
    EXPECT_NE(codes_in_main("int a; cin >> a; f();"), codes_in_main("f();"));
    EXPECT_NE(codes_in_main("if (a < b) f();"), codes_in_main("if (a <= b) f();"));
}

TEST(SimilaritySymbols, MacrosThatDoubleAndDeepNestsStayBounded) {
    std::string doubling = "#define M0 f();\n";
    for (int i = 1; i < 60; ++i) doubling += fmt::format("#define M{} M{} M{}\n", i, i - 1, i - 1);
    EXPECT_LT(codes_of(doubling + "int main() { M15 M59 }").size(), 100'000);
    for (const char* opening : {"{", "if (a) ", "(", "!", "do "}) {
        std::string nest;
        for (int i = 0; i < 5'000; ++i) nest += opening;
        EXPECT_FALSE(codes_in_main("g(); if (" + nest + ") " + nest).empty()) << opening;
    }
}

}  // namespace
}  // namespace grader::cpp::reading
