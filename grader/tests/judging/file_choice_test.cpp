// Which of a student's files make the program.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

using FileTexts = std::map<std::string, std::string>;

struct HandedIn {
    FileTexts files;
    std::string summary = "AC 100";
    std::string remark;  // Part of a line of attention; empty if there must be none.
};

const std::string adds = "long long add(long long a, long long b) { return a + b; }\n";
const std::string subtracts = replace_all(adds, "a + b", "a - b");
const std::string declares_add = "long long add(long long, long long);\n";
const std::string whole_sum(right_sum);

std::string main_after(const std::string& head) {
    return head + "\n" + replace_all(right_sum, "a + b", "add(a, b)");
}

/// Grades each student alone, and in an assignment whose other exercise they have right.
void expect_in_both(const std::map<std::string, HandedIn>& students, const std::string& file,
                    std::string_view settings = {}, std::string_view cases = sum_cases) {
    const Workspace space;
    space.add_exercise("sum", cases, settings);
    space.add_exercise("other", suite_of({{"one", "-", "other"}}));
    const std::string alone = "format: 1\nexercises:\n  - {id: sum, file: " + file + "}\n";
    space.write("alone.yaml", alone);
    space.write("both.yaml", alone + "  - {id: other}\n");
    for (const auto& [student, work] : students) {
        for (const auto& [name, text] : work.files)
            space.write("class/" + student + "/" + name, text);
    }
    for (const std::string assignment : {"alone.yaml", "both.yaml"}) {
        const Json summary = space.grade(assignment, {"--format", "json"}).json();
        ASSERT_EQ(summary.at("students").size(), students.size());
        const std::map<std::string, Json> results = space.results("sum");
        for (const Json& standing : summary.at("students")) {
            const std::string student = standing.at("student");
            const HandedIn& work = students.at(student);
            SCOPED_TRACE(student + " in " + assignment);
            EXPECT_EQ(summary_of(results.at(student)), work.summary) << results.at(student);
            if (work.remark.empty()) {
                EXPECT_THAT(standing.at("attention"), IsEmpty());
            } else {
                EXPECT_THAT(standing.at("attention").get<Args>(), Contains(HasSubstr(work.remark)));
            }
            space.write("class/" + student + "/other.cpp",
                        "#include <cstdio>\nint main() { puts(\"other\"); }");
        }
    }
}

TEST(FileChoice, ARightProgramGetsFullMarksWhateverLiesBesideIt) {
    const std::string self_test = "#ifdef SELF_TEST\nint main() { return 1; }\n#endif\n";
    expect_in_both(
        {{"template", {{{"sum.cpp", main_after("#include \"add.tpp\"")}, {"add.tpp", adds}}}},
         {"macro-include",
          {{{"sum.cpp", main_after("#define ADD \"add.txt\"\n#include ADD")}, {"add.txt", adds}}}},
         {"brackets", {{{"sum.cpp", main_after("#include <add.h>")}, {"include/add.h", adds}}}},
         {"flattened", {{{"sum.cpp", main_after("#include \"../lib/add.h\"")}, {"add.h", adds}}}},
         {"included-source", {{{"sum.cpp", main_after("#include \"a.cpp\"")}, {"a.cpp", adds}}}},
         {"editor", {{{"sum.cpp", whole_sum}, {"tempCodeRunnerFile.cpp", "cout << a"}}}},
         {"scraps", {{{"sum.cpp", whole_sum}, {"notes.cpp", "cout << a"}, {"x.cpp", "%PDF-"}}}},
         {"globals",
          {{{"sum.cpp", "extern long long a, b;\n" + replace_all(right_sum, "long long a, b;", "")},
            {"state.cpp", "long long a, b;"}}}},
         {"self-test", {{{"sum.cpp", main_after(declares_add)}, {"add.cpp", adds + self_test}}}},
         {"draft", {{{"sum.cpp", whole_sum}, {"draft.cpp", std::string(narrow_sum)}}}},
         {"old-helper",
          {{{"sum.cpp", main_after(declares_add)}, {"add.cpp", adds}, {"old/add.cpp", subtracts}}}},
         {"same-name", {{{"sum.cpp", main_after(adds)}, {"stray.cpp", subtracts}}}},
         {"noisy-stray",
          {{{"sum.cpp", whole_sum}, {"x.cpp", "#include <cstdio>\nint x = puts(\"x\");"}}}},
         {"registers",
          {{{"sum.cpp", main_after("long long (*add)(long long, long long);")},
            {"plus.cpp",
             "extern long long (*add)(long long, long long);\n"
             "bool done = (add = [](long long a, long long b) { return a + b; });"},
            {"scratch.cpp", "int todo(); int scratch() { return todo(); }"},
            {"lab1.cpp", "#include <cstdio>\nint x = puts(\"x\");"}}}},
         {"noisy-test",
          {{{"sum.cpp", main_after("#include \"add.h\"")},
            {"add.h", "inline " + adds},
            {"test.cpp",
             "#include <cstdio>\n#include \"add.h\"\nint x = printf(\"%lld\", add(1, 1));"}}}},
         {"library-header",
          {{{"sum.cpp", "#include \"math.h\"\n" + whole_sum}, {"old/Math.h", "oops"}}}},
         {"two-with-helpers",
          {{{"sum.cpp", main_after(declares_add)},
            {"sum_impl.cpp", adds},
            {"diff_impl.cpp", subtracts}}}},
         {"broken-test", {{{"sum.cpp", whole_sum}, {"test/sum.cpp", whole_sum + "TEST"}}}},
         {"named-helper", {{{"main.cpp", main_after(declares_add)}, {"sum.cpp", adds}}}}},
        "sum.cpp");
}

TEST(FileChoice, ATestThatIncludesTheProgramIsNotBuiltInItsPlace) {
    const std::string wraps = "#define main tested\n#include \"../src/main.cpp\"\n#undef main\n";
    expect_in_both(
        {{"broken",
          {{{"src/main.cpp", whole_sum}, {"test/test.cpp", "#include \"../src/main.cpp\"\nTEST"}}}},
         {"working", {{{"src/main.cpp", whole_sum}, {"test/test.cpp", wraps + "int main() {}"}}}}},
        "src/main.cpp");
}

TEST(FileChoice, AWrongProgramIsNotRescuedAndNoGuessIsSilent) {
    expect_in_both(
        {{"wrong",
          {{{"sum.cpp", std::string(narrow_sum)}, {"b.cpp", whole_sum}}, "WA 40", "took b.cpp"}},
         {"broken", {{{"sum.cpp", whole_sum + "}"}, {"b.cpp", whole_sum}}, "CE 0", "took b.cpp"}},
         {"broken-helper",
          {{{"sum.cpp", main_after(declares_add)}, {"a.cpp", adds + "}"}}, "CE 0"}},
         {"two-helpers",
          {{{"sum.cpp", main_after(declares_add)}, {"a.cpp", adds}, {"b.cpp", subtracts}},
           "not_graded ambiguous",
           "a.cpp and b.cpp"}},
         {"two-versions",
          {{{"v1/sum.cpp", main_after("#include \"a.h\"")},
            {"v1/a.h", adds},
            {"v2/sum.cpp", main_after("#include \"a.h\"")},
            {"v2/a.h", subtracts}},
           "not_graded ambiguous",
           "v1/sum.cpp and v2/sum.cpp"}},
         {"older-helper",
          {{{"sum.cpp", main_after(declares_add)}, {"a.cpp", adds + "}"}, {"old/a.cpp", adds}},
           "AC 100",
           "a.cpp did not build"}},
         {"empty-named",
          {{{"sum.cpp", ""}, {"Source.cpp", whole_sum}}, "AC 100", "not in sum.cpp"}},
         {"one-builds",
          {{{"a.cpp", whole_sum}, {"b.cpp", whole_sum + "}"}}, "AC 100", "b.cpp did not build"}},
         {"c-helper",
          {{{"sum.cpp", main_after(declares_add)}, {"add.c", adds}}, "CE 0", "add.c is C"}},
         {"text-file",
          {{{"sum.cpp.txt", whole_sum}}, "missing not_submitted", "Rename it to sum.cpp"}}},
        "sum.cpp");
}

TEST(FileChoice, AFunctionIsFoundAmongItsTestsAndHelpers) {
    const std::string test = "int main() { return add(1, 2) != 3; }\n";
    expect_in_both(
        {{"tested", {{{"sum.cpp", adds}, {"main.cpp", declares_add + test}}}},
         {"included", {{{"sum.cpp", adds}, {"main.cpp", "#include \"sum.cpp\"\n" + test}}}},
         {"in-header", {{{"sum.cpp", "#include \"a.h\"\n" + test}, {"a.h", "inline " + adds}}}},
         {"unlinked", {{{"sum.cpp", "int g();\n" + replace_all(adds, "a + b", "g()")}}, "CE 0"}},
         {"reading-main",
          {{{"sum.cpp", adds},
            {"main.cpp", "#include <cstdio>\nint c = getchar();\n" + declares_add + test}}}},
         {"needs-wrapper",
          {{{"sum.cpp", replace_all(adds, "long long", "Big")},
            {"main.cpp", "using Big = long long;\n#include \"sum.cpp\"\n" + test}}}},
         {"draft", {{{"sum.cpp", adds}, {"draft.cpp", subtracts}}}}},
        "sum.cpp", "function: long long add(long long a, long long b)",
        "format: 1\ngroups:\n  - {name: all, points: 100, cases: [{name: a, args: [1, 2], "
        "expected: 3}]}");
}

TEST(FileChoice, AnotherExercisesFileCanLendAFunctionAndAHelperIsNoAnswer) {
    const Workspace space;
    space.add_sum();
    space.add_exercise("add",
                       "format: 1\ngroups:\n  - {name: all, points: 100, cases: [{name: a, args: "
                       "[1, 2], expected: 3}]}",
                       "function: long long add(long long a, long long b)");
    space.write("hw.yaml", "format: 1\nexercises: [sum, add]\n");
    space.write("class/kim/sum.cpp", main_after(declares_add));
    space.write("class/kim/add.cpp", adds);
    space.write("class/lee/add.cpp", "long long g();\n" + replace_all(adds, "b; }", "b + g(); }"));
    space.write("class/lee/g.cpp", "long long g() { return 0; }");
    space.write("class/roe/x.cpp", whole_sum + adds);
    space.grade("hw.yaml");
    EXPECT_THAT(space.sheet({"student", "score:sum", "score:add", "reason"}),
                ElementsAre("kim,100,100,", "lee,,100,", "roe,,,ambiguous"));
    space.write("class/kim/add.cpp", subtracts);
    space.grade("hw.yaml");
    EXPECT_EQ(space.summaries("sum").at("kim"), "WA 0") << "the stored result depended on add.cpp";
}

}  // namespace
}  // namespace grader::e2e
