#include <gtest/gtest.h>

#include "toolchain/source/filling.hpp"
#include "toolchain/source/luck_signs.hpp"

namespace grader::toolchain {
namespace {

TEST(LargeLocals, AreSuspectedWhereverAnArrayMayLieUnsetOnTheStack) {
    for (const char* text : {"void f() { char b[9]; }", "void f() { int n, *b[9]; }",
                             "void f() { switch (1) { case 1: T<U> b[9]; } }",
                             "void f() { run([] { char b[9][9]; }); }", "struct S { int a[9]; };",
                             "typedef int Row[9];", "using Row = int[9];",
                             "#define ROOM char b[9]\n", "void f() { std::array<int, 9> a; }"})
        EXPECT_TRUE(luck_signs_in({{"a.cpp", text}}).may_have_large_locals) << text;
    for (const char* text :
         {"int a[9]; int f(int b[]) { g(1, a[0]); a[1] = b[2]; cin >> a[3]; return a[4]; }",
          "void f() { static char b[9]; int d[2] = {1, 2}; }"})
        EXPECT_FALSE(luck_signs_in({{"a.cpp", text}}).may_have_large_locals) << text;
}

TEST(FilledLocals, AreThoseThatMayBeReadBeforeTheyAreSet) {
    const auto filled = [](const std::string& body) {
        const std::string text = "void f() { " + body + " }";
        return with_unset_filled(text) != text;
    };
    for (const char* body : {"int x; use(x);", "int x; if (a) x = 1;", "int a[9]; cin >> a[0];"})
        EXPECT_TRUE(filled(body)) << body;
    for (const char* body :
         {"int x; cin >> x;", "int i; for (i = 0;;) {}", "int x; scanf(\"%d\", &x);",
          "static int x;", "int x = 1;", "Box* box = 0;", "string text(3, 'a');"})
        EXPECT_FALSE(filled(body)) << body;
}

TEST(FilledMembers, AreTheNumbersAndPointersThatSomeConstructorPassesOver) {
    const auto filled = [](const std::string& body) {
        const std::string text = "template <class T> class Box : Base { " + body + " };";
        return with_unset_filled(text) != text;
    };
    for (const char* body : {"int n; Box() {}", "public: Box(); private: T* n;",
                             "int m, n; Box() : m{1} {}", "bool n; Box() : n(0) {} Box(int) {}"})
        EXPECT_TRUE(filled(body)) << body;
    for (const char* body :
         {"int n;", "int n; ~Box() {}", "int n; Box() = default;", "int n = 1; Box() {}",
          "static int n; Box() {}", "T n; Box() {}", "int m, n; Box() : m{1}, n(2) {}",
          "int n; Box(int n) { this->n = n; }", "int n : 3; Box() {}",
          "int n; Box f() { return Box(); }"})
        EXPECT_FALSE(filled(body)) << body;
}

}  // namespace
}  // namespace grader::toolchain
