// From a download to a gradebook: assignments, bad submissions and students' names.
#include "course/intake/testing.hpp"
#include "tests/guide.hpp"
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

using intake::packed;

const std::string right_text(right_sum);
const std::string narrow_text(narrow_sum);

Outcome grade_homework(const Workspace& space, const std::string& download, Args options = {}) {
    options.insert(options.begin(), {"grade", "hw.yaml", download, "--out", "out", "--no-explain"});
    return space.run(options);
}

/// `rules` are the assignment's lines after its one exercise.
void assign_sum(const Workspace& space, std::string_view rules = {}) {
    space.add_sum();
    space.write("hw.yaml", fmt::format("format: 1\nexercises: [sum]\n{}", rules));
}

TEST(Classroom, OneCommandFillsTheGradebookFromACanvasDownload) {
    const Workspace space;
    space.add_sum();
    space.add_exercise("add", suite_of({{"small", "20 22", "42"}}));
    space.write("hw.yaml", R"(format: 1
title: Homework 3
exercises:
  - {id: sum, file: sum.cpp, points: 25}
  - {id: add, file: add.cpp, points: 5}
due: 2026-10-05T23:59:00+09:00
late: {per_day: 10%}
)");
    space.write("submissions.zip", packed(".zip", {{"exampleada_1_901_sum.cpp", right_text},
                                                   {"exampleada_1_902_add.cpp", right_text},
                                                   {"samplebo_LATE_2_903_sum-1.cpp", narrow_text},
                                                   {"standindi_4_904_sum.cpp", right_text}}));
    const auto gradebook_with = [](std::string_view ada, std::string_view bo) {
        return fmt::format(
            "Student,ID,Section,Homework 2 (11),Homework 3 (12)\nPoints Possible,,,10,30\n"
            "Ada Example,1,A,9,{}\nBo Sample,2,A,8,{}\nCy Placeholder,3,A,7,\n"
            "Di Standin,4,A,6,EX\n",
            ada, bo);
    };
    space.write("grades.csv", gradebook_with("", ""));

    const Outcome outcome = grade_homework(space, "submissions.zip", {"--gradebook", "grades.csv"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(space.sheet({"student", "name", "status", "score", "max_score", "penalty"}),
                ElementsAre("1,Ada Example,graded,30,30,0", "2,Bo Sample,graded,10,30,0",
                            "3,Cy Placeholder,missing,,30,0", "4,Di Standin,graded,25,30,0"));
    EXPECT_EQ(space.read("out/gradebook.csv"), gradebook_with("30", "10"));
    EXPECT_EQ(space.read("grades.csv"), gradebook_with("", ""));
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("2: The download says LATE"),
                                   Not(HasSubstr("late policy was not applied"))));
    EXPECT_THAT(space.read("out/index.html"), HasSubstr("Bo Sample"));
    EXPECT_THAT(space.read("out/feedback/2.html"),
                AllOf(HasSubstr("Does the sum fit in an int?"), Not(HasSubstr("Ada Example")),
                      Not(HasSubstr("2000000011")), Not(HasSubstr("past-int"))));
}

TEST(Classroom, AValueOfTheAssignmentThatACommentCutsIsListed) {
    const Workspace space;
    assign_sum(space, "title: Homework #3\n");
    space.write("class/kim.cpp", right_text);
    const Outcome cut = grade_homework(space, "class", {});
    EXPECT_EQ(cut.exit_code, 0) << cut;
    EXPECT_THAT(cut.err, HasSubstr("hw.yaml:3:17: warning"));
    EXPECT_THAT(cut.out, AllOf(HasSubstr("Needs attention"), HasSubstr("hw.yaml:3:17: warning")));

    space.write("hw.yaml", "format: 1\nexercises: [sum]\ntitle: \"Homework #3\"  # Week 5\n");
    EXPECT_THAT(grade_homework(space, "class", {}).out, Not(HasSubstr("Needs attention")));
}

TEST(Classroom, KeepsTheRawScoreThePenaltyAndTheOverrideApart) {
    const Workspace space;
    assign_sum(space, R"(due: 2026-10-05T23:59:00+09:00
late: {per_day: 10%, grace: 15m, max_days: 3}
extensions: {extended: 2026-10-08 23:59}
submitted: {vouched: 2026-10-05T14:59Z}
overrides: {appealed: {score: 80, reason: appeal upheld}}
)");
    for (const char* attempt :
         {"appealed_attempt_2026-10-20-12-00-00", "extended_attempt_2026-10-09-00-30-00",
          "graced_attempt_2026-10-06-00-14-00", "late_attempt_2026-10-06-23-59-01",
          "toolate_attempt_2026-10-08-23-59-01", "vouched_attempt_2026-10-07-12-00-00"}) {
        space.write(fmt::format("class/HW 3_{}_sum.cpp", attempt), narrow_sum);
    }
    const Outcome outcome = grade_homework(space, "class", {"--format", "json"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(space.sheet({"student", "raw_score", "days_late", "penalty", "override", "score"}),
                ElementsAre("appealed,40,15,0,80,80", "extended,40,1,4,,36", "graced,40,0,0,,40",
                            "late,40,2,8,,32", "toolate,40,4,40,,0", "vouched,40,0,0,,40"));
    EXPECT_EQ(outcome.out, space.read("out/summary.json"));
    EXPECT_EQ(outcome.json()["students"][0]["override"]["reason"], "appeal upheld");
    EXPECT_EQ(outcome.json()["students"][3]["submitted"], "2026-10-06T23:59:01+09:00");
    EXPECT_EQ(space.summaries("sum").at("appealed"), "WA 40");
}

TEST(Classroom, NobodyLosesByARepeatedUploadOrByATeammates) {
    const Workspace space;
    assign_sum(space, R"(due: 2026-10-05 11:59 PM +09:00
late: {per_day: 10%}
teams: {A: [ann, bo, cy], B: [di, ed], C: [flo, gus]}
extensions: {bo: 2026-10-08 23:59, ed: 2026-10-08 23:59}
)");
    const std::string other_right = right_text + "// Tidied.\n";
    for (const auto& [student, time, source] :
         std::vector<std::array<std::string, 3>>{{"ann", "05-10-00-00", right_text},
                                                 {"bo", "07-10-00-00", other_right},
                                                 {"di", "05-10-00-00", narrow_text},
                                                 {"ed", "07-10-00-00", right_text},
                                                 {"flo", "05-10-00-00", right_text},
                                                 {"gus", "05-11-00-00", narrow_text},
                                                 {"minute", "05-23-59-30", right_text},
                                                 {"twice", "05-10-00-00", right_text},
                                                 {"twice", "08-10-00-00", right_text}})
        space.write(fmt::format("class/HW_{}_attempt_2026-10-{}_sum.cpp", student, time), source);
    const Outcome outcome = grade_homework(space, "class");
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(space.sheet({"student", "days_late", "score"}),
                ElementsAre("ann,0,100", "bo,0,100", "cy,0,100", "di,2,80", "ed,0,100", "flo,0,100",
                            "gus,0,40", "minute,0,100", "twice,0,100"));
    EXPECT_THAT(outcome.out, AllOf(ContainsRegex("ann: [^\n]*a teammate's and would earn less"),
                                   HasSubstr("twice: The same code was handed in at 2026-10-05")));
}

TEST(Classroom, ABrightspaceDownloadFillsItsExportAndNeedsNoAttention) {
    const Workspace space;
    assign_sum(space, R"(timezone: America/New_York
due: 2026-10-05 11:59 PM
late: {per_day: 10%, max_days: 1}
)");
    space.write("download.zip",
                packed(".zip", {{"51-7 - Ada Example - Oct 5, 2026 926 PM/sum.cpp", right_text},
                                {"51-7 - Ada Example - Oct 9, 2026 926 PM/sum.cpp", narrow_text},
                                {"52-7 - Bo Sample - Oct 6, 2026 1201 AM/sum.cpp", narrow_text},
                                {"index.html", "<html>"}}));
    const auto export_with = [](std::string_view ada, std::string_view bo) {
        return fmt::format(
            "Username,Last Name,First Name,hw Points Grade <Numeric MaxPoints:100>,"
            "End-of-Line Indicator\n#ada,Example,Ada,{},#\n#bo,Sample,Bo,{},#\n",
            ada, bo);
    };
    space.write("export.csv", export_with("", ""));
    const Outcome outcome = grade_homework(space, "download.zip", {"--gradebook", "export.csv"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_EQ(space.read("out/gradebook.csv"), export_with("100", "36"));
    EXPECT_THAT(outcome.out, Not(HasSubstr("Needs attention")));

    // A pack must work where there is no database of zones.
    ASSERT_EQ(space.run({"pack", "hw.yaml", "--for", "student", "--out", "handout"}).exit_code, 0);
    EXPECT_THAT(space.read("handout/assignment.yaml"),
                AllOf(HasSubstr("due: 2026-10-05T23:59:59-04:00"), Not(HasSubstr("timezone"))));
}

TEST(Classroom, AKeyThatNamesNoStudentStopsBeforeAnyGrading) {
    const Workspace space;
    assign_sum(space, "overrides: {minsoo: {score: 80}}\n");
    space.write("class/minsu.cpp", right_sum);
    const Outcome outcome = grade_homework(space, "class");
    EXPECT_EQ(outcome.exit_code, 2) << outcome;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("hw.yaml:3:13: error"), HasSubstr("`minsoo`")));
    EXPECT_FALSE(fs::exists(space.path("out")));
}

TEST(Classroom, ABadArchiveStopsOnlyItsOwnStudent) {
    const Workspace space;
    assign_sum(space);
    space.write("private.cpp", right_sum);
    const std::string outside = space.path("escaped.cpp");
    const std::map<std::string, std::string> archives = {
        {"absolute.zip", packed(".zip", {{outside, right_text}})},
        {"climbing.zip", packed(".zip", {{"../../escaped.cpp", right_text}})},
        {"cut.zip", packed(".zip", {{"sum.cpp", right_text}}).substr(0, 90)},
        {"encrypted.zip", packed(".zip", {{"sum.cpp", right_text}}, "zip:encryption=zipcrypt")},
        {"good.zip", packed(".zip", {{"project/sum.cpp", right_text}})},
        {"linked.tar", packed(".tar", {{"sum.cpp", "", space.path("private.cpp")}})},
    };
    for (const auto& [name, bytes] : archives) space.write("class/" + name, bytes);

    const Outcome outcome = grade_homework(space, "class");
    EXPECT_EQ(outcome.exit_code, 3) << outcome;
    EXPECT_THAT(space.sheet({"student", "score", "status"}),
                ElementsAre("absolute,,not_graded", "climbing,,not_graded", "cut,,not_graded",
                            "encrypted,,not_graded", "good,100,graded", "linked,,not_graded"));
    EXPECT_THAT(files_under(space.path().parent_path()), Not(Contains(HasSubstr("escaped"))));
}

TEST(Classroom, NamesStayText) {
    const Workspace space;
    assign_sum(space, "title: \"<i>Homework\"\n");
    for (const char* name : {"=1+1", "@SUM(A1)", "a\x1b[2Jb", "<img src=x>"}) {
        space.write(fmt::format("class/{}.cpp", name), right_sum);
    }
    const Outcome outcome = grade_homework(space, "class");
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("100", "100", "100", "100"));
    EXPECT_THAT(space.read("out/grades.csv"),
                AllOf(HasSubstr("=1+1"), Not(ContainsRegex("[,\n]\"?[=@]"))));
    EXPECT_THAT(outcome.out, HasSubstr("a\\x1b[2Jb"));
    EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("\x1b")));
    std::vector<fs::path> pages = list_folder(space.path("out/feedback"));
    EXPECT_EQ(pages.size(), 4U);
    pages.push_back(space.path("out/index.html"));
    for (const fs::path& page : pages) {
        EXPECT_THAT(read_file(page), AllOf(HasSubstr("&lt;i&gt;Homework"),
                                           Not(HasSubstr("<img src=x")), Not(HasSubstr("<i>Home"))))
            << page;
    }
}

TEST(InstructorsGuide, RunsAsWritten) {
    const Workspace space;
    const std::string guide = read_file(GRADER_SOURCE_DIR "/docs/start/instructors.md");
    const fs::path example = GRADER_SOURCE_DIR "/docs/examples/homework";
    EXPECT_THAT(guide, HasSubstr(read_file(example / "hw3.yaml")));
    const Outcome outcome = follow_guide(space, "start/instructors.md");
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(space.read("my-homework/hw3/gradebook.csv"), HasSubstr("bo,Section 1,80.00,44\n"));
}

TEST(SuiteWarnings, AValueCutAtAHashIsToldAndNeedsAttention) {
    const Workspace space;
    space.add_exercise("sum",
                       "format: 1\ngroups:\n  - name: all\n    points: 100\n    cases:\n"
                       "      - name: one\n        input: 1 2\n        expected: Case #1: 3\n");
    space.write("class/kim.cpp", right_sum);
    EXPECT_THAT(space.check("sum", "class/kim.cpp").err,
                ContainsRegex("cases.yaml:8:[0-9]+: warning"));
    EXPECT_THAT(space.grade("sum").out, ContainsRegex("Needs attention:\n.*cases.yaml:8:"));
}

}  // namespace
}  // namespace grader::e2e
