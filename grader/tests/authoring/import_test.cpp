// `grader import`, on packages of our own.
#include "course/intake/testing.hpp"
#include "tests/packages.hpp"

namespace grader::e2e {
namespace {

std::string archive_of(const std::string& ending, const std::string& wrapper,
                       std::vector<intake::PackedFile> entries = {}) {
    for (const auto& [name, content] : sum_package()) entries.push_back({wrapper + name, content});
    return intake::packed(ending, entries);
}

TEST(Import, CarriesOverALegacyPackage) {
    const Workspace space;
    write_package(
        space,
        sum_package(
            {{"problem.yaml", "\xef\xbb\xbfsource:\r\nlicense: cc0\r\nlimits: {memory: 128}\r\n"},
             {"problem_statement/problem.tex",
              "\\problemname{Two: numbers}\n% secret\nAdd \\emph{both}, $a \\le 10\\%$.\n"
              "\\section*{Input}\n  A \\texttt{\\#} and \\odd{x}. \\includegraphics[a]{p.png}\n"},
             {"problem_statement/p.png", "picture"},
             {"problem_statement/problem.ko.md", "더하세요.\n"},
             {"data/secret/a/1.in", "5 6\r\n"},
             {"data/secret/a/1.hint", "Add.\n"},
             {"input_validators/v.ctd", "EOF\n"},
             {"submissions/accepted/a.cc", std::string(right_sum)},
             {"submissions/accepted/b/b.cpp", std::string(right_sum)},
             {"submissions/accepted/c.py", "print(3)\n"},
             {"submissions/wrong_answer/int.cpp", std::string(narrow_sum)},
             {"submissions/run_time_error/int.cpp", "int main() { return 1; }\n"}}));
    EXPECT_THAT(
        imported(space),
        AllOf(HasSubstr("Two: numbers as sum: 4 cases in 3 groups, 100 points, 1 s, 128 MiB"),
              HasSubstr("5 times the slowest accepted"), HasSubstr("as they were: \\odd"),
              HasSubstr("mended in 1 file: data/secret/a/1.in"),
              HasSubstr("left out: submissions/accepted/c.py: it is not in C++"),
              HasSubstr("left out: data/secret/a/1.hint"),
              HasSubstr("left out: input_validators/v.ctd")));
    EXPECT_EQ(space.read("exercises/sum/statement.md"),
              "# Two: numbers\n\nAdd *both*, $a \\le 10\\%$.\n\n## Input\n\n"
              "A `#` and \\odd{x}. ![](p.png)\n\n## Sample 1\n\nInput\n\n```\n1 2\n```\n\n"
              "Output\n\n```\n3\n```\n\n## Credits\n\n- license: cc0\n");
    EXPECT_THAT(files_under(space.path("exercises/sum")),
                UnorderedElementsAre("exercise.yaml", "statement.md", "statement.ko.md", "p.png"));
    EXPECT_THAT(
        files_under(space.path("reference/sum")),
        UnorderedElementsAre("solution.cpp", "accepted/b.cpp", "wrong/int.cpp", "wrong/int-2.cpp"));
    EXPECT_EQ(graded_as(space, right_sum), "AC 100");
    EXPECT_EQ(graded_as(space, narrow_sum), "WA 0");
    EXPECT_THAT(space.check("sum", "kim.cpp").out, Not(HasSubstr("4000000000")));
    EXPECT_THAT(space.check("sum", "kim.cpp", {"--reveal"}).out, HasSubstr("4000000000"));
    const Outcome verified = space.run({"verify", "sum"});
    EXPECT_EQ(verified.exit_code, 0) << verified;
}

TEST(Import, ReadsArchivesAndLinksAsTheFolder) {
    const Workspace space;
    write_package(space, sum_package());
    fs::create_symlink("../../sample/1.in", space.path("pkg/data/secret/a/2.in"));
    fs::create_symlink(space.path("pkg/data/sample/1.ans"), space.path("pkg/data/secret/a/2.ans"));
    fs::create_symlink("a", space.path("pkg/data/secret/c"));
    EXPECT_THAT(imported(space), AllOf(HasSubstr("7 cases in 4"), HasSubstr("2 s is assumed")));
    int count = 0;
    for (const auto& [ending, wrapper] :
         {std::pair<std::string, std::string>{".zip", ""}, {".zip", "sum/"}, {".tar.gz", "./s/"}}) {
        space.write("sum.kpp",
                    archive_of(ending, wrapper,
                               {{wrapper + "data/secret/a/2.in", "", "../../sample/1.in"},
                                {wrapper + "data/secret/a/2.ans", "", "../../sample/1.ans"},
                                {wrapper + "data/secret/c", "", "a"},
                                {wrapper + "data/secret/._1.in", "litter"},
                                {"__MACOSX/problem.yaml", "litter"}}));
        const std::string id = fmt::format("sum{}", ++count);
        imported(space, "sum.kpp", id);
        EXPECT_EQ(space.read("testcases/" + id + "/cases.yaml"),
                  space.read("testcases/sum/cases.yaml"));
    }
    EXPECT_EQ(graded_as(space, right_sum, "sum3"), "AC 100");
}

TEST(Import, AHardLinkIsItsFileWhereverTheArchiveFirstHadThat) {
    const Workspace space;
    write_package(space, sum_package());
    fs::create_hard_link(space.path("pkg/data/sample/1.in"), space.path("beside.in"));
    ASSERT_EQ(space.start_program({"tar", "-cf", "p.tar", "beside.in", "pkg"}).wait().exit_code, 0);
    imported(space, "p.tar");
    EXPECT_EQ(space.read("testcases/sum/data/sample/1.in"), "1 2\n");
}

TEST(Import, MapsTheDefaultValidatorsFlags) {
    const PackageFiles comparisons = {
        {"", "case_sensitive: false}"},
        {"case_sensitive space_change_sensitive", "case_sensitive: true, space_sensitive: true}"},
        {"float_tolerance 1e-4", "false, absolute_tolerance: 0.0001, relative_tolerance: 0.0001}"},
        {"float_absolute_tolerance .5", "false, absolute_tolerance: 0.5}"},
        {"float_relative_tolerance 1E-9", "false, relative_tolerance: 1e-09}"}};
    for (const auto& [flags, expected] : comparisons) {
        const Workspace space;
        write_package(space, sum_package({{"problem.yaml", "validator_flags: " + flags},
                                          {".timelimit", "1.5\n"}}));
        imported(space);
        EXPECT_THAT(space.read("exercises/sum/exercise.yaml"),
                    AllOf(HasSubstr(expected), HasSubstr("time: 1.5s")));
    }
}

TEST(Import, KeepsTheOutputValidator) {
    const Workspace space;
    const std::string arguments = "output_validator_args: [slack, '{{slack}}']\n";
    write_package(space,
                  sum_package({{"problem.yaml", current_version + "limits: {time_limit: 0.5}\n"
                                                                  "constants: {slack: 1, yes: 42}"},
                               {"data/sample/test_group.yaml", arguments},
                               {"data/secret/test_group.yaml", arguments},
                               {"output_validator/codes.h", "enum { yes = {{yes}}, no = 43 };\n"},
                               {"output_validator/near.cc", R"(#include <cstdio>
#include <cstdlib>
#include "codes.h"
int main(int, char** argv) {
    long long answer, given;
    if (fscanf(fopen(argv[2], "r"), "%lld", &answer) != 1) return 1;
    return scanf("%lld", &given) == 1 && llabs(given - answer) <= atoi(argv[5]) ? yes : no;
})"}}));
    EXPECT_THAT(imported(space), HasSubstr("500 ms"));
    EXPECT_EQ(graded_as(space, replace_all(right_sum, "a + b", "a + b + 1")), "AC 100");
    EXPECT_EQ(graded_as(space, replace_all(right_sum, "a + b", "a + b + 2")), "WA 0");

    space.write("pkg/submissions/accepted/a.cpp", right_sum);
    space.write("pkg/output_validator/near.cc", "int main() {}\n");
    const Outcome broken = run_import(space, "pkg", "other");
    EXPECT_EQ(broken.exit_code, 2);
    EXPECT_THAT(broken.err,
                HasSubstr("near.cc: error: for submissions/accepted/a.cpp, this gave no"));
}

TEST(Import, FindsTheStandardThatSolutionsNeed) {
    const Workspace space;
    const std::string modern = "consteval int one() { return 1; }\n" + std::string(right_sum);
    write_package(space, sum_package({{"submissions/accepted/broken.cpp", "int main( {\n"},
                                      {"submissions/accepted/modern.cpp", modern}}));
    EXPECT_THAT(imported(space), HasSubstr("broken.cpp: it does not compile here"));
    EXPECT_EQ(space.read("reference/sum/solution.cpp"), modern);
    EXPECT_EQ(graded_as(space, modern), "AC 100");
}

TEST(Import, AnInteractivePackageWithAModernValidatorAndLitter) {
    const Workspace space;
    PackageFiles files = sum_package(
        {{"problem.yaml", "validation: custom interactive\nlimits: {validation_time: 20}\n"},
         {"data/sample/1.interaction", "<1 2\n>3\n"},
         {"data/secret/-old.in", "junk\n"},
         {"data/secret/b/testdata.yaml", "output_validator_flags: {name: v, flags: wide}\n"},
         {"output_validators/v/validator.cpp.bin", "\177ELF"},
         {"output_validators/v/validator.cpp", R"(#include <cstdio>
consteval int yes() { return 42; }
int main(int argc, char** argv) {
    long long a, b, said = 0;
    fscanf(fopen(argv[1], "r"), "%lld %lld", &a, &b);
    if ((a > 6) != (argc == 5)) return 1;
    printf("%lld %lld\n", a, b);
    fflush(stdout);
    return scanf("%lld", &said) == 1 && said == a + b ? yes() : 43;
})"},
         {"submissions/accepted/right.cpp", std::string(right_sum)},
         {"submissions/time_limit_exceeded/flood.cpp",
          "#include <cstdio>\nint main() { for (int i = 0; i < 99; ++i) printf(\"%999999c\", ' '); "
          "}\n"},
         {"submissions/run_time_error/late.cpp",
          replace_all(right_sum, "printf(", "if (a > 99) return 1;\nif (a == 5) ++a;\nprintf(")}});
    files.erase("data/secret/a/1.ans");
    write_package(space, files);
    make_folders(space.path("pkg/generators"));
    fs::create_symlink("../../tools/gen.sh", space.path("pkg/generators/gen.sh"));
    EXPECT_THAT(imported(space),
                AllOf(HasSubstr("-old.in"), HasSubstr("gen.sh"), HasSubstr("validator.cpp.bin")));
    EXPECT_THAT(space.read("exercises/sum/exercise.yaml"), HasSubstr("time: 20s"));
    EXPECT_THAT(space.read("exercises/sum/statement.md"), HasSubstr("<1 2\n>3\n"));
    EXPECT_EQ(graded_as(space, narrow_sum), "WA 0");
    const Outcome verified = space.run({"verify", "sum"});
    EXPECT_EQ(verified.exit_code, 0) << verified;
    space.write("reference/sum/wrong/late.cpp",
                "// expect: RE somewhere\n" + std::string(narrow_sum));
    EXPECT_THAT(space.run({"verify", "sum"}).out, HasSubstr("it declares RE, but gets WA"));
}

TEST(Import, AValidatorInPythonRunsConfinedAndItsExceptionIsNoVerdict) {
    for (const Host& host : {Host{}, Host{.ordinary_user = true}, Host{.hide_landlock = true}}) {
        const Workspace space(host);
        write_package(
            space,
            sum_package(
                {{"problem.yaml", "validation: custom\n"},
                 {"include/default/notes.txt", "for every case\n"},
                 {"output_validators/v.py",
                  "import fractions, random, sys\n"
                  "sys.exit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)\n"}}));
        imported(space);
        EXPECT_THAT(space.read("testcases/sum/cases.yaml"), HasSubstr("notes.txt"));
        EXPECT_EQ(graded_as(space, right_sum), "AC 100");
        EXPECT_EQ(graded_as(space, narrow_sum), "WA 0");
        EXPECT_EQ(graded_as(space, "int main() {}\n"), "not_graded checker");
        ASSERT_EQ(space.run({"pack", "sum", "--for", "github", "--out", "handout"}).exit_code, 0);
        EXPECT_THAT(space.read("handout/.grader/packages"), HasSubstr("python3"));
    }
}

TEST(Import, ArgumentsFilesAndIncludedCodeReachTheProgram) {
    const Workspace space;
    write_package(space, {{"problem.yaml", current_version + "allow_file_writing: true\n"},
                          {"include/cpp/twice.h", "inline int twice(int n) { return 2 * n; }\n"},
                          {"data/secret/1.in", ""},
                          {"data/secret/1.ans", "14\n"},
                          {"data/secret/1.yaml", "args: [n.txt]\n"},
                          {"data/secret/1.files/n.txt", "7\n"}});
    imported(space);
    EXPECT_EQ(
        graded_as(space,
                  "#include <cstdio>\n#include \"twice.h\"\nint main(int, char** argv) { int n; "
                  "fscanf(fopen(argv[1], \"r\"), \"%d\", &n); printf(\"%d\", twice(n)); }\n"),
        "AC 100");
}

TEST(Import, RefusesWhatItWouldGradeWrongly) {
    struct Refusal {
        std::string problem;
        std::string file;  // Added, and named in the message; problem.yaml if empty.
        std::string content;
        std::string cause;
    };
    const std::string& now = current_version;
    const std::string scoring = "type: scoring\n";
    const std::string custom = "validation: custom\n";
    const std::string legacy_file = "data/secret/b/testdata.yaml";
    const std::string group_file = "data/secret/a/test_group.yaml";
    const std::vector<Refusal> refusals = {
        {now + "type: multi-pass", "", "", "2:7: error: this package cannot be graded"},
        {now + "type: [interactive, multi-pass]", "", "", "is multi-pass"},
        {now + "type: submit-answer", "", "", "is submit-answer"},
        {scoring + "scoring: {objective: min}", "", "", "lower score"},
        {now + "languages: [java]", "", "", "does not allow C++"},
        {"problem_format_version: 2031-01", "", "", "2031-01"},
        {"validator_flag: case_sensitive", "", "", "Did you mean `validator_flags`"},
        {"validator_flags: float_tolerance", "", "", "needs a number"},
        {"validator_flags: ignore_order", "", "", "no flag `ignore_order`"},
        {"limits: {time_limit: 2s}", "", "", "without a unit"},
        {"", legacy_file, "output_validator_flags: case_sensitive", "different validator flags"},
        {"", legacy_file, "grading: custom", "custom grader"},
        {"", legacy_file, "grader_flags: accept_if_any_accepted", "some of its cases fail"},
        {scoring, legacy_file, "grader_flags: max", "best case"},
        {scoring, legacy_file, "grader_flags: always_accept", "before the first failure"},
        {scoring, legacy_file, "reject_score: 1", "failed case"},
        {scoring, "data/secret/testdata.yaml", "grader_flags: avg", "average"},
        {"", group_file, "", "mixes versions"},
        {now + scoring, group_file, "score_aggregation: sum", "unbounded"},
        {now, "data/secret/a/1.yaml", "output_validator_args: [case_sensitive]", "different"},
        {custom, "output_validators/v/V.java", "class V {}\n", "not in C++"},
        {custom, "output_validators/v.py", "#!/usr/bin/env python2\n", "Python 2"},
        {custom, "output_validators/v/build", "make\n", "a script"},
        {custom, "output_validators/v.cpp", "\nint main( {\n", "does not compile"},
        {"", "output_validators/v.cpp", "int main() {}\n", "does not use this validator"},
        {now, "static_validator/v.cpp", "int main() {}\n", "static validator"},
        {"", "data/secret/a/1.in", "5\r6\n", "carriage return"},
        {"", "data/secret/a/1.ans", "caf\xe9\n", "not UTF-8"},
        {"validator_flags: space_change_sensitive", "data/secret/a/1.ans", "11", "white space"},
        {"", "data/secret/a/1.in", "../../sample/1.in", "was a link"},
        {"", "data/secret/a/1.in", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
        {"", "submissions/accepted/int.cpp", std::string(narrow_sum), "gets WA on b/2"},
    };
    const Workspace space;
    for (const auto& [problem, file, content, cause] : refusals) {
        SCOPED_TRACE(cause);
        remove_tree(space.path("pkg"));
        write_package(space, sum_package({{"problem.yaml", problem}}));
        if (!file.empty()) space.write("pkg/" + file, content);
        expect_refused(space, "pkg/" + (file.empty() ? "problem.yaml" : file), cause);
    }
}

TEST(Import, RefusesBrokenPackages) {
    const Workspace space;
    expect_refused(space, "pkg", "No such file");
    space.write("pkg/readme.txt", "");
    expect_refused(space, "pkg", "no problem.yaml");
    space.write("pkg/problem.yaml", "");
    expect_refused(space, "pkg/data/secret", "no secret cases");
    space.write("pkg/data/secret/1.in", "1 2\n");
    expect_refused(space, "pkg/data/secret/1.ans", "missing");

    space.write("outside.txt", "3\n");
    const fs::path link = space.path("pkg/data/secret/1.ans");
    for (const auto& [target, cause] :
         PackageFiles{{"../../../outside.txt", "out of the package"},
                      {space.path("outside.txt"), "out of the package"},
                      {"2.ans", "no file"},
                      {"1.ans", "circle"},
                      {"..", "circle"}}) {
        fs::create_symlink(target, link);
        expect_refused(space, "pkg/data/secret/1.ans", cause);
        fs::remove(link);
    }

    const auto expect_zip_refused = [&](const std::string& bytes, const std::string& place,
                                        const std::string& cause) {
        space.write("p.zip", bytes);
        expect_refused(space, "p.zip" + place, cause, "p.zip");
    };
    expect_zip_refused(archive_of(".zip", "").substr(0, 700), "", "cut off");
    expect_zip_refused(archive_of(".zip", "", {{"../x"}}), "", "outside the archive");
    expect_zip_refused(archive_of(".zip", "a/", {{"b/problem.yaml"}}), "", "several packages");
    expect_zip_refused(archive_of(".zip", "", {{"problem.yaml"}}), "/problem.yaml", "twice");
    // Nothing is written through a link.
    make_folders(space.path("aside"));
    for (const std::string target : {"", "problem.yaml"}) {
        expect_zip_refused(
            archive_of(".zip", "", {{"out", "", space.path("aside")}, {"out/x", "", target}}), "",
            "File exists");
        EXPECT_THAT(list_folder(space.path("aside")), IsEmpty());
    }
    expect_zip_refused(archive_of(".zip", "a/", {{"a/data/secret/x", "", "../../../y"}, {"y"}}),
                       "/a/data/secret/x", "out of");
}

}  // namespace
}  // namespace grader::e2e
