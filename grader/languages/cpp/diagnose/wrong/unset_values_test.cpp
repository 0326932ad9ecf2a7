#include "languages/cpp/diagnose/wrong/unset_values.hpp"

#include <gmock/gmock.h>

namespace grader::cpp {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> unset_in(const std::string& source) {
    std::vector<std::string> names;
    const RewrittenSources rewritten({{"a.cpp", source}});
    for (const UnsetSite& site : rewritten.sites()) names.push_back(site.variable);
    return names;
}

TEST(UnsetValues, LocalsWithoutAValueAndHeapBlocksAreSites) {
    EXPECT_THAT(unset_in("int main() { int a, b = 1, c[3][4]; unsigned long long *d; }"),
                ElementsAre("a", "c", "d"));
    EXPECT_THAT(unset_in("struct S { int m; void f() const { std::array<int, 3> a; } };"),
                ElementsAre("a"));
    EXPECT_THAT(unset_in("int* f() { return new int[3]; }"), ElementsAre(""));
}

TEST(UnsetValues, NothingThatHasAValueIsOverwritten) {
    for (const char* body : {"static int a;", "int a{}, b(1);", "return a;", "delete a;",
                             "int n, read = get(&n);", "struct S { int m; };", "cout << a;"})
        EXPECT_THAT(unset_in(std::string("int global; void f() { ") + body + " }"), IsEmpty())
            << body;
    EXPECT_THAT(unset_in("#define SHOW cout <<\nvoid f() { SHOW x; }"), IsEmpty());
}

TEST(UnsetValues, APlaceInTheRewrittenSourceLeadsBack) {
    const std::string source = "void f() { int a; crash(); }";
    const RewrittenSources rewritten({{"a.cpp", source}});
    const auto column_in = [](const std::string& text) {
        return static_cast<int>(text.find("crash")) + 1;
    };
    ASSERT_NE(rewritten.files()[0].text, source);
    EXPECT_EQ(rewritten.original({"a.cpp", 1, column_in(rewritten.files()[0].text)}).column,
              column_in(source));
}

}  // namespace
}  // namespace grader::cpp
