// `new` and `verify`, and the guide that shows them.
#include "tests/guide.hpp"
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

/// Each flaw that `verify` finds, as "file:line: cause".
Args flaws_in(const Workspace& space, const Args& command) {
    const Outcome outcome = space.run(command);
    const Json proof = outcome.json().at("exercises").at(0);
    Args flaws;
    for (const Json& flaw : proof.at("flaws")) {
        flaws.push_back(fmt::format("{}:{}: {}",
                                    fs::path(text_of(flaw, "file")).filename().native(),
                                    flaw.at("line").get<int>(), text_of(flaw, "cause")));
    }
    EXPECT_EQ(outcome.exit_code, flaws.empty() ? 0 : 1) << outcome;
    return flaws;
}

Args flaws_of_sum(const Workspace& space) {
    return flaws_in(space, {"verify", "sum", "--format", "json"});
}

std::string seed_line_of(const Workspace& space, const fs::path& cases) {
    const std::string text = space.read(cases);
    const std::size_t start = text.find("\nseed:");
    return text.substr(start, text.find('\n', start + 1) - start);
}

TEST(New, WritesASoundExerciseOfEitherStyleInAnEmptyFolder) {
    for (const std::string style : {"stdin", "function"}) {
        const Workspace space;
        const Outcome made = space.run({"new", "first", "--style", style});
        ASSERT_EQ(made.exit_code, 0) << made;
        EXPECT_THAT(made.out, HasSubstr("grader verify first"));
        EXPECT_EQ(space.run({"list", "--format", "json"}).json()["exercises"][0]["style"], style);
        EXPECT_THAT(flaws_in(space, {"verify", "first", "--strict", "--format", "json"}),
                    IsEmpty());

        const fs::path statement = "exercises/first/statement.md";
        space.write(statement, replace_all(space.read(statement), "7", "8"));
        EXPECT_THAT(flaws_in(space, {"verify", "first", "--format", "json"}),
                    ElementsAre(AllOf(
                        HasSubstr(style == "stdin" ? "statement.md:30: " : "statement.md:18: "),
                        HasSubstr("written as `8`, but the reference gives `7`"))));
    }
}

TEST(New, GivesTheEditorItsFilesAndKeepsTheAuthorsOwn) {
    const Workspace space;
    space.write("testcases/compile_flags.txt", "mine");
    ASSERT_EQ(space.run({"new", "first"}).exit_code, 0);
    for (const fs::path file : {"exercises/first/exercise.yaml", "testcases/first/cases.yaml"}) {
        const std::string schema = split(split_lines(space.read(file)).at(0), '=').at(1);
        EXPECT_EQ(Json::parse(space.read(file.parent_path() / schema))["title"],
                  file.filename().native());
    }
    EXPECT_THAT(space.read("testcases/grader.hpp"), HasSubstr("class Random"));
    EXPECT_EQ(space.read("testcases/compile_flags.txt"), "mine");
}

TEST(New, WritesIntoTheChosenCourseElseTheNearest) {
    const Workspace space;
    space.add_sum();
    EXPECT_EQ(space.run({"new", "near"}, {.folder = "exercises/sum"}).exit_code, 0);
    EXPECT_EQ(space.run({"new", "far", "--course", "a/b c/"}).exit_code, 0);
    EXPECT_THAT(files_under(space.path()), AllOf(Contains("exercises/near/exercise.yaml"),
                                                 Contains("a/b c/exercises/far/exercise.yaml")));
}

TEST(New, RefusesWithoutChangingAnything) {
    const Workspace space;
    space.add_sum();
    space.write("reference/half/solution.cpp", right_sum);
    const Args before = files_under(space.path());
    const fs::path bank = fs::path(GRADER_BINARY).parent_path() / "../share/grader/bank";
    const std::vector<std::pair<Args, std::string>> refusals = {
        {{"new", "sum"}, "already has `sum`"},
        {{"new", "half"}, "already has `half`"},
        {{"new", "../up", "--course", "fresh"}, "cannot be an exercise's id"},
        {{"new", ""}, "cannot be an exercise's id"},
        {{"new", "b", "--from", "a-tob", "--course", "fresh"}, "Did you mean `a-to-b`?"},
        {{"new", "b", "--from", "sum", "--style", "stdin"}, "together with --from"},
        {{"new", "b", "--course", "reference/half/solution.cpp"}, "Not a directory"},
        {{"new", "a-to-b", "--course", bank}, "this is the built-in bank"},
    };
    for (const auto& [command, words] : refusals) {
        const Outcome outcome = space.run(command);
        EXPECT_EQ(outcome.exit_code, 2) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr(words));
    }
    EXPECT_EQ(files_under(space.path()), before);
    EXPECT_FALSE(fs::exists(space.path("fresh")));
}

TEST(New, LeavesNothingWhenAWriteFails) {
    const Workspace space;
    const Outcome outcome =
        space.run({"new", "first", "--course", "fresh"}, {.wrapper = {"prlimit", "--fsize=2000"}});
    EXPECT_THAT(outcome.err, HasSubstr("File too large"));
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_THAT(list_folder(space.path()), IsEmpty());
}

TEST(New, CopiesFromTheBankWithASeedOfItsOwn) {
    const Workspace space;
    const Outcome copied = space.run({"new", "a-to-b", "--from", "a-to-b"});
    EXPECT_THAT(copied.out, HasSubstr("written cases and the reference are unchanged")) << copied;
    const fs::path bank = GRADER_SOURCE_DIR;
    for (const fs::path part : {"exercises/a-to-b", "reference/a-to-b", "testcases/a-to-b"})
        EXPECT_EQ(files_under(space.path(part)), files_under(bank / part));
    EXPECT_EQ(fs::hard_link_count(space.path("reference/a-to-b/solution.cpp")), 1);

    // The course's own exercise now comes before the bank's.
    space.write("testcases/a-to-b/mine.txt", "mine");
    fs::create_symlink("mine.txt", space.path("testcases/a-to-b/link.txt"));
    ASSERT_EQ(space.run({"new", "again", "--from", "a-to-b"}).exit_code, 0);
    const std::string first = seed_line_of(space, "testcases/a-to-b/cases.yaml");
    const std::string second = seed_line_of(space, "testcases/again/cases.yaml");
    EXPECT_THAT(first, ContainsRegex("[0-9a-f]{32}"));
    EXPECT_NE(first, second);
    EXPECT_EQ(replace_all(space.read("testcases/again/cases.yaml"), second, first),
              space.read("testcases/a-to-b/cases.yaml"));
    const fs::path cases = "testcases/a-to-b/cases.yaml";
    space.write(cases, replace_all(space.read(cases), first, "\nseed: |\n  two\n  lines"));
    EXPECT_THAT(space.run({"new", "third", "--from", "a-to-b"}).err,
                HasSubstr("cases.yaml: error: a new seed cannot"));
    fs::remove_all(space.path("testcases/a-to-b"));
    EXPECT_EQ(space.read("testcases/again/link.txt"), "mine");
}

TEST(Verify, BlamesTheCasesAtTheirLines) {
    const Workspace space;
    space.add_sum();
    EXPECT_THAT(flaws_of_sum(space), ElementsAre(HasSubstr("there is no reference")));

    space.write("reference/sum/solution.cpp", right_sum);
    space.add_exercise("sum", replace_all(sum_cases, "\"-3\"", "\"-4\""));
    EXPECT_THAT(flaws_of_sum(space), ElementsAre("cases.yaml:7: the answer of `negative` is "
                                                 "written as `-4`, but the reference gives `-3`"));

    space.add_exercise("sum", replace_all(sum_cases, "\"1 2", "\"1  2"));
    space.write("testcases/sum/validator.cpp", R"(#include "grader.hpp"
int main() {
    return grader::validate([](grader::Input& input) {
        for (const char* name : {"A", "B"}) input.integer(0, 2'100'000'000, name);
        input.end_line();
    });
})");
    EXPECT_THAT(
        flaws_of_sum(space),
        ElementsAre(HasSubstr("cases.yaml:6: the input of `small` is not valid"),
                    AllOf(HasSubstr("cases.yaml:7: "), HasSubstr("A must be a number from 0"))));
}

TEST(Verify, HoldsEachSolutionToItsPurpose) {
    const Workspace space;
    space.add_sum();
    const std::string narrow(narrow_sum);
    space.write("reference/sum/solution.cpp", right_sum);
    space.write("reference/sum/wrong/fine.cpp", "// expect: RE|WA in large\n" + narrow);
    EXPECT_THAT(flaws_of_sum(space), IsEmpty());
    EXPECT_THAT(flaws_in(space, {"verify", "--strict", "--format", "json"}),
                Contains(HasSubstr("no validator.cpp")));

    space.write("exercises/sum/starter.cpp", right_sum);
    space.write("reference/sum/accepted/narrow.cpp", narrow);
    space.write("reference/sum/wrong/group.cpp", "// expect: WA in samples\n" + narrow);
    space.write("reference/sum/wrong/right.cpp", "// expect: WA\n" + std::string(right_sum));
    space.write("reference/sum/wrong/silent.cpp", narrow);
    space.write("reference/sum/wrong/verdict.cpp", "// expect: TLE in large\n" + narrow);
    EXPECT_THAT(
        flaws_of_sum(space),
        ElementsAre(HasSubstr("narrow.cpp:0: this right solution gets WA on large/past-int"),
                    "group.cpp:1: it declares WA in samples, but gets AC",
                    "right.cpp:1: it declares WA, but gets AC",
                    "silent.cpp:0: this wrong solution declares no verdict",
                    "verdict.cpp:1: it declares TLE in large, but gets WA",
                    "starter.cpp:0: the starter passes every case"));

    for (const char* line : {"// expect: WA in lrage\n", "// expect: AC\n"}) {
        space.write("reference/sum/wrong/group.cpp", line + narrow);
        const Outcome outcome = space.run({"verify", "sum"});
        EXPECT_EQ(outcome.exit_code, 2) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr("group.cpp:1:1: error"));
    }
}

TEST(Verify, HoldsAWrongSolutionToTheGroupsThatItMayLose) {
    const Workspace space;
    space.add_exercise("sum", std::string(sum_cases) + R"(  - name: later
    points: 1
    hidden: true
    needs: [large]
    cases: [{name: small, input: "1 1"}]
)");
    space.write("reference/sum/solution.cpp", right_sum);
    for (const auto& [name, groups] : std::map<std::string, std::string>{
             {"a", "large, later"}, {"b", "large"}, {"c", "samples, large, later"}}) {
        space.write("reference/sum/wrong/" + name + ".cpp",
                    fmt::format("// expect: WA only in {}\n{}", groups, narrow_sum));
    }
    EXPECT_THAT(
        flaws_of_sum(space),
        ElementsAre(
            "b.cpp:1: it declares WA only in large, but also loses later",
            "c.cpp:1: it declares WA only in samples, large, later, but gets AC in samples"));
}

TEST(Verify, ChecksTheExamplesOfEveryStatement) {
    const Workspace space;
    space.add_exercise("sum", sum_cases, "compare: checker");
    space.write("reference/sum/solution.cpp", right_sum);
    space.write("testcases/sum/checker.cpp", R"(#include <fstream>
int main(int, char** argv) {
    double answer = 0, output = 1;
    std::ifstream(argv[2]) >> answer;
    std::ifstream(argv[3]) >> output;
    return answer == output ? 42 : 43;
})");
    const auto example = [](const char* input, const char* output) {
        return fmt::format("```input\n{}\n```\n```output\n{}\n```\n", input, output);
    };
    space.write("exercises/sum/statement.md", example("4 5", "9.0") + example("4", "4"));
    space.write("exercises/sum/statement.fr.md", example("4 5 ", "8"));
    EXPECT_THAT(flaws_of_sum(space),
                ElementsAre(HasSubstr("statement.md:8: on this case the reference solution"),
                            HasSubstr("statement.fr.md:5: the answer of this example is wrong")));

    space.write("testcases/sum/validator.cpp", R"(#include <cstdio>
int main() { return scanf("%*d %*d") == 0 && getchar() == '\n' ? 42 : 43; })");
    EXPECT_THAT(flaws_of_sum(space),
                ElementsAre(HasSubstr("statement.md:8: the input of this example is not valid"),
                            HasSubstr("statement.fr.md:5: the answer of this example is wrong")));
}

TEST(Verify, AValueCutAtAHashIsAWarningAndUnderStrictAFlaw) {
    const Workspace space;
    space.add_exercise("sum", R"(format: 1
groups:
  - name: all
    points: 100
    cases:
      - name: one
        input: 1 2 #.#
        expected: 3  # the sum
)");
    space.write("reference/sum/solution.cpp", right_sum);
    const std::string cause = "`input` is read as `1 2`, since YAML takes `#.#` for a comment";
    for (const Args& command : {Args{"list"},
                                {"show", "sum"},
                                {"start", "sum"},
                                {"verify", "sum", "sum"},
                                {"new", "copy", "--from", "sum"}}) {
        const Outcome outcome = space.run(command);
        EXPECT_EQ(outcome.exit_code, 0) << outcome;
        EXPECT_EQ(outcome.err.find("cases.yaml:"), outcome.err.rfind("cases.yaml:")) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr("cases.yaml:7:20: warning: " + cause));
    }
    EXPECT_THAT(flaws_in(space, {"verify", "sum", "--strict", "--format", "json"}),
                Contains("cases.yaml:7: " + cause));
}

TEST(Verify, WantsRightSolutionsWithinHalfTheLimit) {
    const Workspace space;
    space.add_exercise("sum", suite_of({{"one", "1 2", "3"}}), "limits: {time: 600ms}");
    // It watches its own CPU time, so the machine's speed and load do not matter.
    space.write("reference/sum/solution.cpp", R"(#include <cstdio>
#include <ctime>
int main() {
    while (clock() < CLOCKS_PER_SEC / 3) continue;
    puts("3");
})");
    EXPECT_THAT(flaws_of_sum(space), ElementsAre(HasSubstr("over half the limit of 600 ms")));
}

// This is also the test of --mutants: a weak suite, a survivor, its case, and a sound suite.
TEST(AuthoringGuide, RunsAsWritten) {
    const Workspace space;
    const Outcome outcome = follow_guide(space, "start/authoring.md");
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(outcome.out,
                AllOf(HasSubstr("add this case"), HasSubstr("the cases miss 1 mutant")));
    EXPECT_THAT(space.read("autumn/testcases/longest-rise/cases.yaml"),
                HasSubstr("equal-neighbours"));
}

}  // namespace
}  // namespace grader::e2e
