#include <gtest/gtest.h>

#include "languages/cpp/syntax/filling.hpp"
#include "languages/cpp/syntax/luck_signs.hpp"

namespace grader::cpp {
namespace {

TEST(LargeLocals, AreSuspectedWhereverAnArrayMayLieUnsetOnTheStack) {
    for (const char* text : {"void f() { char b[9]; }", "void f() { int n = 1, *b[9]; }",
                             "void f() { switch (1) { case 1: T<U> b[9]; } }",
                             "void f() { run([] { char b[9][9]; }); }", "struct S { int a[9]; };",
                             "typedef int Row[9];", "using Row = int[9];",
                             "#define ROOM char b[9]\n", "void f() { std::array<int, 9> a; }"})
        EXPECT_TRUE(luck_signs_in({{"a.cpp", text}}).may_have_large_locals) << text;
    for (const char* text :
         {"int a[9]; int f(int b[]) { g(1, a[0]); a[1] = b[2]; cin >> a[3]; return a[4]; }",
          "int f() { d[1][2] = d[y][x] + 2 * a[0]; return d[y][x]; }",
          "void f() { static char b[9]; int d[2] = {1, 2}; }"})
        EXPECT_FALSE(luck_signs_in({{"a.cpp", text}}).may_have_large_locals) << text;
}

TEST(FilledLocals, AreThoseThatMayBeReadBeforeTheyAreSet) {
    const auto filled = [](const std::string& body) {
        const std::string text = "void f() { " + body + " }";
        return with_unset_filled(text, unset_members_in({text})) != text;
    };
    for (const char* body : {"int x; use(x);", "int x; if (a) x = 1;", "int a[9]; cin >> a[0];",
                             "int x; x = x + 1;", "int x; if (a) { x = 1; } use(x);",
                             "int x; switch (a) { case 1: f(); x = 1; case 2: use(x); }"})
        EXPECT_TRUE(filled(body)) << body;
    for (const char* body :
         {"int x; cin >> x;", "int i; for (i = 0;;) {}", "int x; scanf(\"%d\", &x);",
          "int x; while (a) { x = p.x; use(x); }", "static int x;", "int x = 1;", "Box* box = 0;",
          "string text(3, 'a');"})
        EXPECT_FALSE(filled(body)) << body;
}

TEST(FilledMembers, AreThoseThatAConstructorPassesOver) {
    const auto filled = [](const std::string& text) {
        const std::string header =
            "template <class T> class Box : Base { int m; private: T n; int k = 1; static int s; "
            "};";
        return with_unset_filled(text, unset_members_in({header})) != text;
    };
    for (const char* text : {"; Box() {}", "public: Box() : m{1}, ns::Base<T>(2) {}",
                             "template <class T> Box<T>::Box() noexcept { m = 0; }",
                             "Box::Box() : m(0) { if (n < 1) n = 1; }"})
        EXPECT_TRUE(filled(text)) << text;
    for (const char* text :
         {"; ~Box() {}", "; Box() = default;", "; Box() : m{1}, n(2) {}", "; Box() : Box(1) {}",
          "; Box(int n) { this->n = m = n; }", "; Crate() : Box(1) {}",
          "; function<Box(int)> next{};", "; x = a ? Box(1) : Crate{2};"})
        EXPECT_FALSE(filled(text)) << text;
    EXPECT_TRUE(unset_members_in({"struct Node { int a; };", "struct Node { int b; };"}).empty());
}

}  // namespace
}  // namespace grader::cpp
