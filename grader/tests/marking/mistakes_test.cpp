// Who is listed under one mistake on the class page.
#include "tests/explaining.hpp"

namespace grader::e2e {
namespace {

/// The names of those who share each mistake, with spaces between.
Args students_by_mistake(const Workspace& space) {
    std::map<std::string, Args> by_key;
    const Json summary = Json::parse(space.read("out/summary.json"));
    for (const Json& student : summary["students"]) {
        for (const Json& mistake : student["parts"][0]["mistakes"])
            by_key[mistake["key"]].push_back(student["student"]);
    }
    Args lists;
    for (const auto& [key, names] : by_key) lists.push_back(join(names, " "));
    return lists;
}

std::string with_stdio(std::string_view body) {
    return fmt::format(
        "#include <cstdio>\nint main() {{\nint a, b;\nscanf(\"%d %d\", &a, &b);\n{}\n}}\n", body);
}

TEST(Mistakes, ProgramsThatFailTheSameCasesAreGroupedByCause) {
    const Workspace space;
    space.add_exercise(
        "minus",
        suite_of({{"small", "7 2", "5"}, {"negative", "1 9", "-8"}, {"large", "900 50", "850"}}));
    explained_class(
        space, "minus",
        {{"prompt1", with_stdio(R"(printf("Answer: %d\n", a - b);)")},
         {"prompt2",
          "#include <cstdio>\nlong x, y;\nint main() { puts(\"Enter 2 numbers\"); "
          "scanf(\"%ld%ld\", &x, &y); printf(\"%ld\", x - y); }"},
         {"debug", with_stdio(R"(printf("a is %d\n%d\n", a, a - b);)")},
         {"empty", "int main() {}"},
         {"one1", with_stdio(R"(printf("%d\n", a - b + 1);)")},
         {"one2", with_stdio(R"(for (int i = 1; i < b; ++i) --a; printf("%d", a);)")},
         {"swapped", with_stdio(R"(printf("%d\n", b - a);)")},
         {"formula", with_stdio(R"(printf("%d\n", a / b);)")},
         {"index_always", with_stdio("static int* t[4]; *t[a * 100000] = 1;")},
         {"index_large",
          with_stdio(
              R"(static int t[10]; t[a] = a - b; volatile int far = a > 99 ? 9000000 : a; printf("%d\n", t[far]);)")},
         {"semicolon1", with_stdio("a -= b\nprintf(\"%d\", a);")},
         {"semicolon2", with_stdio("int c = a - b\nreturn c;")},
         {"semicolon3", "struct Pair { int a, b; }\nint main() {}\n"},
         {"semicolon4", with_stdio("return 0")},
         {"undeclared", with_stdio("return c;")}});
    EXPECT_THAT(students_by_mistake(space),
                UnorderedElementsAre("prompt1 prompt2", "debug", "empty", "one1 one2", "swapped",
                                     "formula", "index_always", "index_large",
                                     "semicolon1 semicolon2 semicolon3 semicolon4", "undeclared"));
    EXPECT_THAT(
        space.read("out/index.html"),
        AllOf(HasSubstr("a semicolon is missing"),
              HasSubstr("Prints <code>-5</code> and <code>8</code> in place of <code>5</code>")));
}

TEST(Mistakes, OneWrongYesIsNoEvidence) {
    const Workspace space;
    space.add_exercise(
        "prime",
        suite_of({{"seven", "7 0", "YES"}, {"twelve", "12 0", "NO"}, {"square", "25 0", "NO"}}));
    explained_class(space, "prime",
                    {{"odd", with_stdio(R"(puts(a % 2 ? "YES" : "NO");)")},
                     {"few", with_stdio(R"(puts(a % 2 && a % 3 ? "YES" : "NO");)")}});
    EXPECT_THAT(students_by_mistake(space), UnorderedElementsAre("odd", "few"));
}

}  // namespace
}  // namespace grader::e2e
