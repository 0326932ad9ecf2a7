// The commands, their output and their exit codes.
#include <fcntl.h>
#include <sys/stat.h>

#include <set>

#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

/// The commands in the first table of docs/reference/commands.md, whose rows start like "| `show
/// ID` |".
std::set<std::string> documented_commands() {
    const std::string page = read_file(GRADER_SOURCE_DIR "/docs/reference/commands.md");
    std::set<std::string> commands;
    for (const std::string& row : split_lines(page.substr(page.find("| Command |")))) {
        if (!row.starts_with('|')) break;
        const Args pieces = split(row.substr(0, row.find(" | ")), '`');
        for (std::size_t i = 1; i < pieces.size(); i += 2)
            commands.insert(split_words(pieces[i]).at(0));
    }
    return commands;
}

TEST(Commands, HelpNamesEveryCommandAndVersionIsANumber) {
    const Workspace space;
    const Outcome help = space.run({"--help"});
    EXPECT_EQ(help.exit_code, 0);
    std::set<std::string> named;
    for (const std::string& line : split_lines(help.out)) {
        if (testing::Value(line, ContainsRegex("^  [a-z]+ +[A-Z]")))
            named.insert(split_words(line)[0]);
    }
    ASSERT_THAT(named, Contains("check")) << help;
    EXPECT_EQ(named, documented_commands());
    for (const std::string& command : named) {
        const Outcome own_help = space.run({command, "--help"});
        EXPECT_EQ(own_help.exit_code, 0) << own_help;
        EXPECT_THAT(own_help.out, HasSubstr("Usage: grader " + command + " "));
    }
    const Outcome version = space.run({"--version"});
    EXPECT_EQ(version.exit_code, 0);
    EXPECT_THAT(version.out, ContainsRegex("[0-9]+\\.[0-9]+\\.[0-9]+"));
}

TEST(Commands, BadUsageExitsTwoAndNamesTheMistake) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", right_sum);
    const std::vector<std::pair<Args, std::string>> mistakes{
        {{"chekc"}, "chekc"},
        {{"check"}, "--help"},
        {{"check", "smu", "class/kim.cpp"}, "sum"},
        {{"check", "sum", "absent.cpp"}, "absent.cpp"},
        {{"check", "sum", "class/kim.cpp", "--format", "xml"}, "xml"},
        {{"check", "sum", "class/kim.cpp", "--jobs", "0"}, "--jobs"},
        {{"check", "sum", "class/kim.cpp", "--time-scale", "0"}, "--time-scale"},
        {{"check", "sum", "class/kim.cpp", "--time-scale", "nan"}, "--time-scale"},
        {{"check", "sum", "class/kim.cpp", "--pass-at", "half"}, "--pass-at"},
        {{"check", "sum", "class/kim.cpp", "--course", "nowhere"}, "nowhere"},
        {{"grade", "sum", "class"}, "--out"},
        {{"grade", "sum", "no-class", "--out", "out"}, "no-class"},
    };
    for (const auto& [args, named] : mistakes) {
        SCOPED_TRACE(join(args, " "));
        const Outcome outcome = space.run(args);
        EXPECT_EQ(outcome.exit_code, 2);
        EXPECT_THAT(outcome.err, HasSubstr(named));
        EXPECT_EQ(outcome.out, "");
    }
}

TEST(Commands, ListUsesTheChosenCourseThenTheNearestThenTheBank) {
    const Workspace space;
    EXPECT_THAT(space.run({"list"}).out, AllOf(HasSubstr("a-to-b"), HasSubstr("word-ladder")));

    space.add_sum();
    space.write("deep/down/note.txt", "");
    EXPECT_THAT(space.run({"list"}, {.folder = "deep/down"}).out,
                AllOf(HasSubstr("The sum exercise"), Not(HasSubstr("a-to-b"))));
    EXPECT_THAT(space.run({"list", "--format", "json"}).json().dump(), HasSubstr("\"sum\""));
    EXPECT_THAT(space.run({"list", "--course", GRADER_SOURCE_DIR}).out, HasSubstr("a-to-b"));
}

TEST(Commands, DoctorReportsTheCompilerOrItsLack) {
    const Workspace space;
    const Outcome healthy = space.run({"doctor"});
    EXPECT_EQ(healthy.exit_code, 0) << healthy;
    EXPECT_THAT(healthy.out, HasSubstr("g++"));

    const Outcome lacking = space.run({"doctor"}, {.env = {{"GRADER_CXX", "no-such-compiler"}}});
    EXPECT_EQ(lacking.exit_code, 3);
    EXPECT_THAT(lacking.out, HasSubstr("no-such-compiler"));
}

TEST(Check, PrintsTheRecordThatScriptsRelyOn) {
    const Workspace space;
    space.add_sum();
    space.write("kim.cpp", narrow_sum);
    const Json result = space.result("sum", "kim.cpp");
    const Json promised{{"format", 1},        {"exercise", "sum"}, {"student", "kim"},
                        {"status", "graded"}, {"scope", "full"},   {"verdict", "WA"},
                        {"score", 40},        {"max_score", 100}};
    for (const auto& field : promised.items()) EXPECT_EQ(result.at(field.key()), field.value());

    const Json& large = result.at("groups").at(1);
    EXPECT_EQ(large.at("name"), "large");
    EXPECT_EQ(large.at("score"), 0);
    EXPECT_EQ(large.at("max_score"), 60);
    const Json failed = cases_of(result).at("past-int");
    EXPECT_EQ(failed.at("verdict"), "WA");
    EXPECT_TRUE(failed.at("cpu_ms").is_number());
    EXPECT_GT(failed.at("memory_kb"), 0);
    EXPECT_THAT(result.at("record").dump(), AllOf(HasSubstr("gnu++17"), HasSubstr("-O2")));
}

TEST(Check, ExitCodeFollowsTheScoreInEveryFormat) {
    const Workspace space;
    space.add_sum();
    space.write("right.cpp", right_sum);
    space.write("narrow.cpp", narrow_sum);
    for (const char* format : {"text", "json", "junit", "github", "gradescope"}) {
        SCOPED_TRACE(format);
        EXPECT_EQ(space.check("sum", "right.cpp", {"--format", format}).exit_code, 0);
        EXPECT_EQ(space.check("sum", "narrow.cpp", {"--format", format}).exit_code, 1);
    }
    EXPECT_EQ(space.check("sum", "narrow.cpp", {"--pass-at", "40"}).exit_code, 0);
    EXPECT_EQ(space.check("sum", "narrow.cpp", {"--pass-at", "40.01"}).exit_code, 1);
}

TEST(Check, TextShowsTheScoreAndTheHintAndCanGoToAFile) {
    const Workspace space;
    space.add_sum();
    space.write("kim.cpp", narrow_sum);
    const auto is_report = AllOf(ContainsRegex("kim.cpp +40 / 100"), HasSubstr("samples"),
                                 HasSubstr("Does the sum fit in an int?"), Not(HasSubstr("\x1b")));
    EXPECT_THAT(space.check("sum", "kim.cpp").out, is_report);
    EXPECT_EQ(space.check("sum", "kim.cpp", {"-o", "report.txt"}).exit_code, 1);
    EXPECT_THAT(space.read("report.txt"), is_report);
}

TEST(Check, TheOutputFileNeverReplacesASourceALinkOrAPipe) {
    const Workspace space;
    space.add_sum();
    space.write("kim.cpp", right_sum);
    space.write("report.txt", "");
    fs::create_symlink("report.txt", space.path("link"));  // As /dev/stdout is.
    ASSERT_EQ(mkfifo(space.path("pipe").c_str(), 0644), 0);
    const Descriptor reader(open(space.path("pipe").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));

    EXPECT_EQ(space.check("sum", "kim.cpp", {"-o", "link"}).exit_code, 0);
    EXPECT_TRUE(fs::is_symlink(space.path("link")));
    EXPECT_THAT(space.read("report.txt"), HasSubstr("100 / 100"));
    EXPECT_EQ(space.check("sum", "kim.cpp", {"-o", "pipe"}).exit_code, 0);
    EXPECT_TRUE(fs::is_fifo(space.path("pipe")));
    EXPECT_EQ(space.check("sum", "kim.cpp", {"-o", "kim.cpp"}).exit_code, 2);
    EXPECT_EQ(space.read("kim.cpp"), right_sum);
}

TEST(Check, StudentsTextCannotSteerATerminalOrBreakJson) {
    const Workspace space;
    space.add_sum();
    const std::string file = "kim\x1b[2J.cpp";
    space.write(file, R"(#include <cstdio>
int main() {
    puts("\x1b[2Jloud\xff");
    fputs("\x1b]0;title\a\xfe", stderr);
})");
    const Outcome text = space.check("sum", file);
    EXPECT_THAT(text.out, HasSubstr("loud"));
    EXPECT_THAT(text.out + text.err, AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\xff"))));
    EXPECT_EQ(summary_of(space.result("sum", file)), "WA 0");
}

TEST(Grade, WritesATableASheetAndResultsForFilesAndFolders) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", right_sum);
    space.write("class/lee/homework/main.cpp", narrow_sum);
    space.write("class/park.cpp", "int main() { return oops; }\n");
    make_folders(space.path("class/choi"));
    const Args before = files_under(space.path());

    const Outcome outcome = space.grade("sum");
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(outcome.out,
                AllOf(ContainsRegex("\nkim +100 / 100 "), ContainsRegex("\nlee +40 / 100 "),
                      ContainsRegex("\npark +0 / 100 ")));
    EXPECT_THAT(outcome.err, Not(HasSubstr("\r"))) << "a pipe gets plain lines";
    EXPECT_THAT(space.summaries("sum"),
                ElementsAre(Pair("choi", "missing not_submitted"), Pair("kim", "AC 100"),
                            Pair("lee", "WA 40"), Pair("park", "CE 0")));
    EXPECT_THAT(space.sheet({"student", "score", "max_score", "status"}),
                ElementsAre("choi,,100,missing", "kim,100,100,graded", "lee,40,100,graded",
                            "park,0,100,graded"));

    remove_tree(space.path("out"));
    EXPECT_EQ(files_under(space.path()), before) << "only --out and the cache are written to";
}

TEST(Grade, ARegradeSeesAChangedSourceAndAChangedSuite) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", narrow_sum);
    space.grade("sum");
    EXPECT_EQ(space.summaries("sum").at("kim"), "WA 40");

    space.write("class/kim.cpp", right_sum);
    space.grade("sum");
    EXPECT_EQ(space.summaries("sum").at("kim"), "AC 100");

    space.add_exercise("sum", replace_all(sum_cases, "\"-3\"", "\"-4\""));
    space.grade("sum");
    EXPECT_EQ(space.summaries("sum").at("kim"), "WA 80");
}

TEST(Grade, AFileNameIsNeverAFormulaInTheSheet) {
    const Workspace space;
    space.add_sum();
    space.write("class/=1+1.cpp", right_sum);
    EXPECT_EQ(space.grade("sum").exit_code, 0);
    EXPECT_THAT(space.read("out/grades.csv"),
                AllOf(HasSubstr("=1+1"), Not(ContainsRegex("[\n,]\"?=1"))));
}

}  // namespace
}  // namespace grader::e2e
