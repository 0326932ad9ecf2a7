// Exercises of several files, programs with a command line, and methods as function tasks.
#include "tests/graph_course.hpp"

namespace grader::e2e::several_files {
namespace {

constexpr std::string_view driven =
    "  - {name: driver, points: 100, main: driver.cpp, cases: [{name: a, input: \"3\"}]}\n";

TEST(SeveralFiles, AskedFilesAreFoundAmidClutterAndProvidedOnesReplaceCopies) {
    Workspace space;
    add_graph(space, driven);
    const std::string wrong = edited(right_graph, "return degrees_[vertex];", "return 0;");
    space.write("exercises/graph/starter/graph.cpp", wrong);
    space.write("class/ann/project/src/Graph.cpp", right_graph);
    space.write("class/ann/project/graph.cpp", wrong);
    space.write("class/ann/project/backup/graph.cpp", "old");
    space.write("class/ann/project/graph.h", "#error edited\n");
    space.write("class/ann/project/main.cpp", "broken");
    space.write("class/bob.cpp", std::string(right_graph) + "int main() {}\n");
    space.write("class/cy/a/graph.cpp", right_graph);
    space.write("class/cy/b/graph.cpp", wrong + "\n");
    space.write("class/di/notes.txt", "none");
    space.write("class/ed/graph.cpp", wrong);
    space.write("class/ed/graph.h", "// edited\n");
    space.grade("graph");
    EXPECT_THAT(space.summaries("graph"),
                ElementsAre(Pair("ann", "AC 100"), Pair("bob", "AC 100"),
                            Pair("cy", "not_graded ambiguous"), Pair("di", "missing not_submitted"),
                            Pair("ed", "WA 0")));
    EXPECT_THAT(space.results("graph")["ed"]["attention"].dump(),
                HasSubstr("the changes in graph.h did not count"));

    space.write("exercises/graph/provided/graph.h",
                edited(graph_header, "int degree(", "int degree_of("));
    EXPECT_EQ(space.grade("graph").exit_code, 2);
}

TEST(SeveralFiles, AMissingFileIsNamedAndCostsOnlyWhatNeedsIt) {
    Workspace space;
    space.add_exercise("two", R"(format: 1
groups:
  - {name: rules, points: 0, forbid: {names: [system]}}
  - {name: one, points: 30, needs: [rules], main: one.cpp, cases: [{name: a, expected: "1"}]}
  - {name: two, points: 60, main: two.cpp, cases: [{name: a, expected: "2"}]}
  - {name: tidy, points: 10, warnings: {}}
)",
                       "submit: [first.h, second.h]");
    space.write("testcases/two/one.cpp",
                "#include <cstdio>\n#include <first.h>\nint main() { printf(\"%d\", first()); }\n");
    space.write(
        "testcases/two/two.cpp",
        "#include <cstdio>\n#include <second.h>\nint main() { printf(\"%d\", second()); }\n");
    space.write("kim/first.h", "inline int first() { return 1; }\n");
    EXPECT_EQ(summary_of(space.result("two", "kim")), "CE 30");
    EXPECT_THAT(space.check("two", "kim").out,
                AllOf(HasSubstr("second.h was not handed in."), HasSubstr("30 / 30")));
}

TEST(SeveralFiles, AVariableThatAHeaderDefinesIsNamedAsDefinedTwice) {
    const Workspace space;
    space.add_sum();
    space.write("kim/one.h", "int one();\nint total;\n");
    space.write("kim/one.cpp", "#include \"one.h\"\nint one() { return 1; }\n");
    space.write("kim/main.cpp", "#include \"one.h\"\nint main() { return one() - 1; }\n");
    const Outcome told = space.run({"check", "sum", "kim"});
    EXPECT_THAT(told.out + told.err,
                AllOf(HasSubstr("multiple definition of 'total'"), Not(HasSubstr("undefined")),
                      Not(HasSubstr("No exercise took"))));

    // A stale copy does not hide the error of the source that was meant.
    space.write("kim/old.cpp", space.read("kim/one.cpp"));
    space.write("kim/one.cpp", "int one() { return 1 }\n");
    EXPECT_THAT(text_of(space.result("sum", "kim"), "compile_log"), HasSubstr("one.cpp:1"));
}

TEST(SeveralFiles, AMissingFirstVirtualFunctionCostsOnlyTheCasesThatCallIt) {
    Workspace space;
    space.add_exercise("shape", R"(format: 1
groups:
  - {name: all, points: 10, main: driver.cpp, cases: [{name: area, input: a, expected: "9"}, {name: rim, input: r, expected: "12"}]}
)",
                       "submit: [square.cpp]");
    space.write("exercises/shape/provided/shape.h", R"(namespace plane {
struct Shape { virtual ~Shape() = default; virtual int rim() const = 0; virtual int area() const = 0; };
struct Named { virtual ~Named() = default; };
struct Unused { virtual void later(); };
class Square : public Named, public virtual Shape {
public:
    explicit Square(int side);
    int rim() const override;
    int area() const;
private:
    int side_ = int(0);
};
})");
    space.write("testcases/shape/driver.cpp", R"(#include <cstdio>
#include "shape.h"
int main() { plane::Shape* volatile shape = new plane::Square(3); printf("%d", getchar() == 'a' ? shape->area() : shape->rim()); })");
    space.write("kim/square.cpp", R"(#include "shape.h"
plane::Square::Square(int side) : side_(side) {}
int plane::Square::area() const { return side_ * side_; })");
    const Json result = space.result("shape", "kim");
    EXPECT_EQ(verdicts_of(result["groups"][0]), "AC CE");
    EXPECT_THAT(text_of(cases_of(result)["rim"], "message"),
                HasSubstr("plane::Square::rim() const"));
    EXPECT_THAT(text_of(result, "compile_log"), AllOf(HasSubstr("rim"), Not(HasSubstr("later"))));

    // So too where the class is all in a header that only the driver includes.
    space.write("exercises/shape/exercise.yaml", "format: 1\ntitle: Shapes\nsubmit: [shape.h]\n");
    space.write("lee/shape.h", read_file(space.path("exercises/shape/provided/shape.h")) + R"(
plane::Square::Square(int side) : side_(side) {}
int plane::Square::area() const { return side_ * side_; })");
    fs::remove_all(space.path("exercises/shape/provided"));
    EXPECT_EQ(verdicts_of(space.result("shape", "lee")["groups"][0]), "AC CE");
}

TEST(SeveralFiles, AHeaderIsGradedAsItsCourseWouldBuildIt) {
    Workspace space;
    space.add_exercise("room", R"(format: 1
groups:
  - {name: driver, points: 50, main: driver.cpp, cases: [{name: a, expected: "8"}]}
  - {name: clean, points: 40, memory: {groups: [driver]}}
  - {name: tidy, points: 10, warnings: {}}
)",
                       "submit: [room.h, main.cpp]");
    const std::string driver =
        "#include <cstdio>\n#include <room.h>\nint main() { printf(\"%d\", room(1)); }\n";
    space.write("testcases/room/driver.cpp", driver);
    space.write("kim/main.cpp", "#include \"room.h\"\nint main() { return room(0); }\n");
    const auto result = [&](std::string_view header) {
        space.write("kim/Room.h", header);
        return space.result("room", "kim");
    };
    EXPECT_EQ(summary_of(result("#include <algorithm>\nstruct Box { static const int least = 8; "
                                "};\nint room(int n) { return std::max(n, Box::least); }\n")),
              "AC 100");
    EXPECT_EQ(summary_of(result("inline int room(int unused) { return 8; }\n")), "WA 90");
    const Json unfinished = result("inline int room(int) {}\n");
    EXPECT_THAT(text_of(unfinished["groups"][0]["cases"][0], "message"),
                HasSubstr("ends without returning"));

    space.write("testcases/room/driver.cpp", "int room(int);\nint main() { return room(1) }\n");
    const Outcome broken = space.check("room", "kim");
    EXPECT_EQ(broken.exit_code, 2);
    EXPECT_THAT(broken.err, HasSubstr("driver.cpp:2:"));
}

TEST(SeveralFiles, StartPacksAndVerifyTakeFolders) {
    Workspace space;
    add_graph(space, driven);
    space.write("exercises/graph/starter/graph.cpp", "#include \"graph.h\"\n");
    space.write("reference/graph/wrong/one-way/graph.cpp",
                "// expect: WA in driver\n" + edited(right_graph, "++degrees_[to];", ""));
    EXPECT_EQ(space.run({"verify", "graph", "--strict"}).exit_code, 0);
    const Json mutants = space.run({"verify", "graph", "--mutants", "--format", "json"})
                             .json()["exercises"][0]["mutants"];
    EXPECT_GT(mutants["killed"], 0);
    EXPECT_THAT(mutants["survivors"].dump(), HasSubstr("in graph.cpp"));

    ASSERT_EQ(space.run({"start", "graph", "mine"}).exit_code, 0);
    EXPECT_THAT(files_under(space.path("mine")), UnorderedElementsAre("graph.cpp", "graph.h"));
    ASSERT_EQ(space.run({"pack", "graph", "--for", "student", "--out", "handout"}).exit_code, 0);
    EXPECT_THAT(all_files_of(space.path("handout")), Not(HasSubstr("++degrees_")));
    space.write("handout/graph.cpp", right_graph);
    EXPECT_EQ(summary_of(space.result("graph", "handout", {"--course", "handout"})), "AC 100");
}

constexpr std::string_view copier = R"(#include <cstdio>
int main(int count, char** words) {
    if (count != 3) return 2;
    FILE* in = fopen(words[1], "rb");
    FILE* out = fopen(words[2], "wb");
    for (int c; (c = getc(in)) != EOF;) putc(c, out);
    puts("copied");
}
)";

TEST(CommandLine, ArgumentsFilesAndExitCodesAreJudged) {
    Workspace space;
    space.add_exercise("copy", R"(format: 1
groups:
  - name: all
    points: 100
    cases:
      - {name: binary, argv: [in.bin, "new/out put"], files: {in.bin: a.bin}, expected_files: {new/out put: a.bin}}
      - {name: text, argv: [a.txt, out], files: [a.txt], expected_files: {out: windows.txt}, expected: copied}
      - {name: answered, argv: [a.txt, out], files: [a.txt]}
      - {name: usage, argv: [--nope], exit_code: 2}
)");
    space.write("testcases/copy/a.bin", std::string("\0 \r\n\xff", 5));
    space.write("testcases/copy/a.txt", "1 2\n");
    space.write("testcases/copy/windows.txt",
                "\xEF\xBB\xBF"
                "1 2\r\n");
    space.write("reference/copy/solution.cpp", copier);
    const auto verdicts = [&](std::string_view source, const Args& options = {}) {
        space.write("kim.cpp", source);
        return verdicts_of(space.result("copy", "kim.cpp", options)["groups"][0]);
    };
    EXPECT_EQ(verdicts(copier), "AC AC AC AC");
    EXPECT_EQ(verdicts(edited(copier, "putc(c, out);", "if (c != '\\r') putc(c, out);")),
              "WA AC AC AC");
    EXPECT_EQ(verdicts(edited(copier, "puts(\"copied\");", "")), "AC WA WA AC");
    EXPECT_EQ(verdicts(edited(copier, "return 2;", "return 0;")), "AC AC AC WA");
    EXPECT_EQ(verdicts(edited(copier, "puts(", "remove(words[2]); puts(")), "WA WA AC AC");
    EXPECT_THAT(space.check("copy", "kim.cpp").out,
                AllOf(HasSubstr("did not write the file out"), HasSubstr("a.txt out")));

    EXPECT_EQ(verdicts(edited(copier, "puts(\"copied\");", "puts(\"copied\"); return 9;")),
              "RE RE RE AC");
    EXPECT_THAT(space.check("copy", "kim.cpp", {"--case", "binary"}).out,
                Not(HasSubstr("expected")));

    ASSERT_EQ(space.run({"pack", "copy", "--for", "student", "--out", "handout"}).exit_code, 0);
    EXPECT_EQ(verdicts(edited(copier, "return 2;", "return 0;"), {"--course", "handout"}),
              "AC AC AC WA");
    ASSERT_EQ(space.run({"cases", "copy", "--out", "written"}).exit_code, 0);
    EXPECT_EQ(space.read("written/all/answered.ans"), "copied\n");
    EXPECT_EQ(space.read("written/all/binary.files/in.bin"), space.read("testcases/copy/a.bin"));
    EXPECT_EQ(space.run({"cases", "copy", "--out", "written"}).exit_code, 2);
}

TEST(CommandLine, APublicFolderOfDataHoldsNothingHidden) {
    Workspace space;
    const auto add_with = [&](std::string_view hidden_case) {
        add_graph(
            space,
            fmt::format(
                R"(  - {{name: open, points: 40, main: driver.cpp, cases: [{{name: a, input: "1", files: [data]}}]}}
  - {{name: closed, points: 60, hidden: true, main: data/closed.cpp, cases: [{{name: b, {}}}]}}
)",
                hidden_case));
    };
    add_with("input: '2'");
    space.write("testcases/graph/data/closed.cpp",
                "#include \"values.h\"  // planted\n" + std::string(graph_driver));
    space.write("testcases/graph/data/values.h", "// planted\n");
    space.write("testcases/graph/data/sample.cpp", "// shared data\n");
    ASSERT_EQ(space.run({"pack", "graph", "--for", "student", "--out", "handout"}).exit_code, 0);
    EXPECT_THAT(all_files_of(space.path("handout")),
                AllOf(HasSubstr("shared data"), Not(HasSubstr("planted"))));

    space.write("testcases/graph/data/three.txt", "3\n");
    for (const char* hidden_case :
         {"input_file: data/three.txt", "input: '2', files: [data/three.txt]",
          "input: '2', expected_file: data/three.txt"}) {
        add_with(hidden_case);
        const Outcome refused = space.run({"pack", "graph", "--for", "student", "--out", "other"});
        EXPECT_EQ(refused.exit_code, 2) << hidden_case;
        EXPECT_THAT(refused.err, ContainsRegex("holds a file of a hidden group.*three.txt"));
    }
    space.write("testcases/graph/data/secret/four.txt", "4\n");
    add_with("input: '2', files: [data/secret]");
    EXPECT_THAT(space.run({"pack", "graph", "--for", "student", "--out", "other"}).err,
                ContainsRegex("holds a file of a hidden group.*four.txt"));
}

TEST(CommandLine, AProgramMayCopyAFileAndUseTheWholePathOfItsFolder) {
    Workspace space;
    space.add_exercise("copy",
                       "format: 1\ngroups:\n  - {name: all, points: 1, cases: [{name: a, files: "
                       "[a.txt], expected_files: {b.txt: a.txt}}]}\n");
    space.write("testcases/copy/a.txt", "1 2\n");
    space.write("kim.cpp", R"(#include <filesystem>
using namespace std::filesystem;
int main() { copy_file(canonical("a.txt"), current_path() / "b.txt"); })");
    EXPECT_EQ(summary_of(space.result("copy", "kim.cpp")), "AC 1");
}

TEST(Methods, RunAsTheyAreWithAPreludeAndAreNeverNarrowed) {
    Workspace space;
    space.add_exercise(
        "size",
        "format: 1\ngroups:\n  - {name: all, points: 100, cases: [{name: a, args: [[7, 8]], "
        "expected: 2}]}\n",
        "function: int Solution::size(vector<int>& numbers)\ncompile: {prelude: prelude.h}");
    space.write("exercises/size/provided/prelude.h", "#include <vector>\nusing namespace std;\n");
    const auto result = [&](std::string_view type, std::string_view value) {
        space.write(
            "kim.cpp",
            fmt::format(
                "class Solution {{\npublic:\n{} size(vector<int>& v) {{ return {}; }}\n}};\n", type,
                value));
        return space.result("size", "kim.cpp");
    };
    EXPECT_EQ(summary_of(result("int", "v.size()")), "AC 100");
    EXPECT_EQ(summary_of(result("size_t", "v.size()")), "AC 100");
    EXPECT_EQ(summary_of(result("double", "2.5")), "WA 0");
    const Json wide = result("long long", "(1LL << 32) + 2");
    EXPECT_EQ(summary_of(wide), "WA 0");
    EXPECT_THAT(wide["groups"][0]["cases"][0]["evidence"]["actual"].dump(),
                HasSubstr("4294967298"));
}

}  // namespace
}  // namespace grader::e2e::several_files
