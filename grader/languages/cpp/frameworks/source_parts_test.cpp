#include "languages/cpp/frameworks/source_parts.hpp"

#include <gmock/gmock.h>

#include "base/text.hpp"

namespace grader::cpp {

TEST(SourceParts, EachDeclarationHasItsNamesAndEachValueIsSeen) {
    struct Row {
        const char* text;
        const char* declared;  // A bar follows the names of each declaration.
        const char* given_a_value;
    };
    for (const Row& row : std::vector<Row>{
             {"const int a = f(1, b), c[2] = {d, 3}, e;", "a c e|", "a c"},
             {"enum Hue : int { red, blue = 2 };", "Hue red blue|", "blue"},
             {"struct A : public B { int n = 1; A() : n{2} {} private: int f(); };", "A|", "n f"},
             {"static struct { int n; } rows[] = {{1}};", "rows|", "rows"},
             {"int A::f() const { return 1; } A::~A() {}", "f|A|", "f A"},
             {"namespace { int f() { return 1; } } extern \"C\" { int g(); }", "f|g|", "f g"},
             {"template <class T = int> auto f(T t) -> map<T, U, V> { return {}; }", "f|", "f"},
             {"function<Box(int)> f = [](int n) { return n; }; Box (*g)(int);", "f|g|", "f g"},
             {"int n = [] { return 1; }(); auto [a, b] = f();", "n|a b|", "n a b"},
             {"bool operator<(A a, A b) { return 1; } int n;", "operator|n|", ""},
             {"TEST(A, B) { int n = 1; } using T = int; REGISTER(x);", "", "T"},
             {"#define A 2\n#define B\n#define C 1\n#define _D 2\n#define GTEST_E 2", "A|", ""},
             {"namespace a { inline namespace b { int n = 1; } } using namespace a;", "n|", "n"},
             {"int f() { unclosed(", "f|", "f"}}) {
        const SourceParts parts = parts_of(row.text);
        std::string declared;
        for (const Declaration& one : parts.declarations)
            declared += join({one.names.begin(), one.names.end()}, " ") + "|";
        std::vector<std::string> values;
        values.reserve(parts.given_a_value.size());
        for (const Token& name : parts.given_a_value) values.emplace_back(name.text);
        EXPECT_EQ(declared, row.declared) << row.text;
        EXPECT_EQ(join(values, " "), row.given_a_value) << row.text;
    }
}

TEST(SourceParts, ADeclarationTakesTheCommentAboveItAndKnowsItsClass) {
    const SourceParts parts = parts_of("int a;\n// Secret.\nint Box::b() { return a; } // Next.");
    ASSERT_EQ(parts.declarations.size(), 2U);
    EXPECT_EQ(parts.declarations[1].text, "\n// Secret.\nint Box::b() { return a; }");
    EXPECT_EQ(parts.declarations[1].owner, "Box");
    EXPECT_THAT(parts.used,
                testing::AllOf(testing::Contains("a"), testing::Not(testing::Contains("b"))));
}

TEST(SourceParts, AMemberOrALocalOfTheSameNameIsNoUse) {
    EXPECT_EQ(uses_of("rows", "void f() { int rows = x.rows; g(rows); }"), 0U);
    EXPECT_EQ(uses_of("rows", "int f() { return sizeof rows / sizeof rows[0] + rows[1]; }"), 3U);
}

}  // namespace grader::cpp
