// Manual marks from a spreadsheet: the arithmetic, regrades, shards and bad files.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

constexpr std::string_view marked_homework = R"(format: 1
title: HW
exercises: [{id: sum, points: 80}]
manual: [{id: style, points: 20}]
due: 2026-10-05T23:59:00+09:00
late: {per_day: 10%, max_days: 3}
submitted: {lee: 2026-10-07 09:00}
)";

void set_marked_homework(const Workspace& space, std::string_view more = "marks: marks.csv\n") {
    space.add_sum();
    space.write("hw.yaml", fmt::format("{}{}", marked_homework, more));
    space.write("class/kim/sum.cpp", right_sum);
    space.write("class/lee/sum.cpp", narrow_sum);
    space.write("class/park/notes.txt", "No time.");
}

TEST(Marks, AStudentIsPendingUntilMarkedAndThenAddsUp) {
    const Workspace space;
    set_marked_homework(space);
    space.write("book.csv", "student,HW\nkim,55\nlee,\npark,\n");
    const Args book = {"--gradebook", "book.csv"};
    const Outcome first = space.grade("hw.yaml", book);
    ASSERT_EQ(first.exit_code, 0) << first;
    EXPECT_THAT(space.sheet({"status", "score", "max_score"}),
                ElementsAre("pending,,100", "pending,,100", "missing,,100"));
    EXPECT_EQ(space.read("out/gradebook.csv"), space.read("book.csv"));
    EXPECT_EQ(space.read("marks.csv"), "student,style,adjust,comment\nkim,,,\nlee,,,\npark,,,\n");

    // (32 + 18) less 20%, plus 1.5.
    const std::string marks =
        "student,style,adjust,comment\r\nkim,20,5,<b>neat</b>\r\nlee,18,1.5,\r\n";
    space.write("marks.csv", marks);
    EXPECT_THAT(space.grade("hw.yaml", book).out,
                HasSubstr("lee: none -> 41.5: the mark for style went from blank to 18"));
    EXPECT_THAT(space.sheet({"score", "raw_score", "penalty", "manual:style", "adjust"}),
                ElementsAre("105,80,0,20,5", "41.5,32,10,18,1.5", ",,0,,"));
    EXPECT_EQ(space.read("out/gradebook.csv"), "student,HW\nkim,105\nlee,41.5\npark,\n");
    EXPECT_EQ(space.read("marks.csv"), marks);
    EXPECT_THAT(space.read("out/feedback/kim.html"), HasSubstr("&lt;b&gt;neat"));
    EXPECT_THAT(space.read("out/feedback/lee.html"),
                AllOf(HasSubstr("due at 2026-10-05 23:59:00 (UTC+09:00)"),
                      HasSubstr("handed in at 2026-10-07 09:00:00"), HasSubstr("costs 10%"),
                      Not(HasSubstr("neat"))));

    space.write("marks.csv", "student,style,adjust\nkim,0,-200\nlee,,3\npark,20,\n");
    EXPECT_THAT(space.grade("hw.yaml").out, HasSubstr("park: There are marks but no program"));
    EXPECT_THAT(space.sheet({"status", "score"}), ElementsAre("graded,0", "pending,", "missing,"));
}

TEST(Marks, ABadFileOverwritesNoResult) {
    const Workspace space;
    set_marked_homework(space);
    ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);
    const std::string result = space.read("out/results/kim/sum.json");
    const std::string summary = space.read("out/summary.json");
    space.write("class/kim/sum.cpp", narrow_sum);
    for (const char* row : {"lee,many", "lee,21", "choi,1", "kim,2"}) {
        space.write("marks.csv", fmt::format("student,style\nkim,1\n{}\n", row));
        for (const Outcome& refused : {space.grade("hw.yaml"), space.run({"review", "out"})}) {
            EXPECT_EQ(refused.exit_code, 2) << refused;
            EXPECT_THAT(refused.err, HasSubstr("marks.csv:3:1: error")) << row;
        }
    }
    EXPECT_EQ(space.read("out/results/kim/sum.json"), result);
    EXPECT_EQ(space.read("out/summary.json"), summary);
}

TEST(Marks, SurviveNewFilesALostFileAndAMove) {
    const Workspace space;
    set_marked_homework(space, "");
    ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);
    space.write("out/marks.csv", "student,style,comment\nkim,20,\nlee,10,\n");
    space.write("class/lee/sum.cpp", right_sum);
    const auto doubts_lee = HasSubstr("lee: The files changed after they were marked");
    EXPECT_THAT(space.grade("hw.yaml").out, AllOf(doubts_lee, Not(HasSubstr("kim: The files"))));
    EXPECT_THAT(space.grade("hw.yaml", {"--fresh"}).out, doubts_lee);
    space.write("out/marks.csv", "student,style,comment\nkim,20,\nlee,10,seen again\n");
    EXPECT_THAT(space.grade("hw.yaml").out, Not(doubts_lee));

    remove_tree(space.path("out/marks.csv"));
    EXPECT_EQ(space.run({"term", "out", "--out", "term"}).exit_code, 2);
    EXPECT_THAT(space.grade("hw.yaml").out,
                HasSubstr("written again with the marks of the previous"));
    space.write("hw.yaml", fmt::format("{}marks: mine.csv\n", marked_homework));
    EXPECT_THAT(space.grade("hw.yaml").out, HasSubstr("starts as a copy"));
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("100", "72", ""));

    space.add_exercise("add", suite_of({{"small", "20 22", "42"}}));
    for (const std::string exercises : {"[add]", "[sum, add]"}) {
        space.write("next.yaml",
                    "format: 1\nmanual: [{id: style, points: 20}]\nmarks: mine.csv\n"
                    "exercises: " +
                        exercises);
        EXPECT_THAT(space.run({"grade", "next.yaml", "class", "--out", "next"}).err,
                    HasSubstr("these are the marks of \"HW\""));
    }
}

TEST(Marks, TheirFileIsFoundAfterACopyOrAMove) {
    const Workspace space;
    set_marked_homework(space);
    space.write("marks.csv", "student,style\nkim,20\n");
    ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);
    space.write("out/marks.csv", "student,style\nkim,1\n");
    const auto term_of = [&](const std::string& folder) {
        EXPECT_EQ(space.run({"term", folder, "--out", "term"}).exit_code, 0);
        return space.read("term/term.csv");
    };
    space.write("copy/marks.csv", "student,style\nkim,10\n");
    fs::copy(space.path("out"), space.path("copy/out"), fs::copy_options::recursive);
    EXPECT_THAT(term_of("out"), HasSubstr("kim,kim,100,"));
    EXPECT_THAT(term_of("copy/out"), HasSubstr("kim,kim,90,"));
    remove_tree(space.path("copy/marks.csv"));
    EXPECT_THAT(term_of("copy/out"), HasSubstr("kim,kim,100,"));
}

TEST(Marks, ThoseForNoWorkOrOnAnotherScaleNeedAttention) {
    const Workspace space;
    set_marked_homework(space);
    space.write("marks.csv", "student,style\nkim,20\npark,0\n");
    ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);
    space.write("class/park/sum.cpp", right_sum);
    space.write("hw.yaml", replace_all(space.read("hw.yaml"), "points: 20", "points: 30"));
    EXPECT_THAT(space.grade("hw.yaml").out,
                AllOf(HasSubstr("park: The files changed after"), HasSubstr("given out of 20")));
}

TEST(Marks, AFileThatNobodyAskedForIsLeftAlone) {
    const Workspace space;
    set_marked_homework(space);
    space.write("out/marks.csv", "student,adjust\nkim,-50\n");
    ASSERT_EQ(space.grade("sum").exit_code, 0);
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("100", "40", ""));
}

TEST(Marks, AMergeTakesThemAsOneRunWould) {
    const Workspace space;
    set_marked_homework(space);
    space.write("marks.csv", "student,style,adjust\nkim,20,\nlee,18,1.5\n");
    for (const char* shard : {"1", "2"}) {
        ASSERT_EQ(space
                      .run({"grade", "hw.yaml", "class", "--no-explain", "--out", shard, "--shard",
                            fmt::format("{}/2", shard)})
                      .exit_code,
                  0);
    }
    ASSERT_EQ(space.run({"merge", "1", "2", "--out", "merged"}).exit_code, 0);
    ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("100", "41.5", ""));
    for (const std::string file : {"grades.csv", "feedback/lee.html", "summary.json"})
        EXPECT_EQ(space.read("merged/" + file), space.read("out/" + file));
}

TEST(Marks, AStudentsOwnCheckScoresTheTestsAlone) {
    const Workspace space;
    set_marked_homework(space);
    const Outcome checked = space.check("hw.yaml", "class/kim");
    EXPECT_EQ(checked.exit_code, 0);
    EXPECT_THAT(checked.out,
                AllOf(HasSubstr("HW: 80 / 80"), HasSubstr("Another 20 points are marked by hand")));
}

}  // namespace
}  // namespace grader::e2e
