// Returning feedback to an LMS, and joining a term.
#include "tests/harness.hpp"
#include "tests/unzipped.hpp"

namespace grader::e2e {
namespace {

using testing::Key;

void grade_for_return(const Workspace& space, std::string_view rules, const Args& options = {}) {
    space.add_sum();
    space.write("hw.yaml",
                fmt::format("format: 1\ntitle: HW\nexercises: [{{id: sum, points: 80}}]\n"
                            "manual: [{{id: style, points: 20}}]\nmarks: marks.csv\n{}",
                            rules));
    const Outcome graded = space.grade("hw.yaml", options);
    ASSERT_EQ(graded.exit_code, 0) << graded;
}

Outcome return_to(const Workspace& space, const std::string& system,
                  const std::string& zip = "back.zip") {
    return space.run({"return", "out", "--for", system, "--out", zip});
}

TEST(Return, CanvasGetsTextUnderTheNamesOfTheUploads) {
    const Workspace space;
    space.write("class/exampleada_11_901_sum.cpp", right_sum);
    space.write("class/exampleada_11_902_report.pdf", "%PDF");
    space.write("class/samplebo_LATE_12_903_linked.cpp", narrow_sum);
    space.write("class/standindi_13_904_sum.cpp", right_sum);
    space.write("class/red_14_905_sum.cpp", right_sum);
    grade_for_return(space, "teams: {Red: [14, 15]}\n");
    // It follows the file without another grading.
    space.write(
        "marks.csv",
        "student,style,adjust,comment\n11,20,,for Ada\n12,15,,for Bo\nRed,18,,for all\n15,,-7,\n");
    const Outcome returned = return_to(space, "canvas");
    ASSERT_EQ(returned.exit_code, 0) << returned;
    EXPECT_THAT(returned.out, AllOf(HasSubstr("still pending: 13 (standindi)."),
                                    ContainsRegex("group assignment in Canvas: 15")));
    const ZipFiles files = unzipped(space.read("back.zip"));
    ASSERT_THAT(files, ElementsAre(Key("exampleada_11_901_sum.cpp"), Key("red_14_905_sum.cpp"),
                                   Key("samplebo_LATE_12_903_on-linked.cpp")));
    EXPECT_THAT(files.begin()->second, AllOf(HasSubstr("Total: 100 / 100"), HasSubstr("for Ada"),
                                             Not(HasSubstr("for Bo"))));
    EXPECT_THAT(files.rbegin()->second,
                AllOf(HasSubstr("Total: 47 / 100"), HasSubstr("int(a + b)"),
                      Not(ContainsRegex("past-int|2000000011|4000000033|<html"))));
    EXPECT_THAT(files.at("red_14_905_sum.cpp"), AllOf(HasSubstr("for all"), HasSubstr("18 / 20"),
                                                      Not(ContainsRegex("Adjustment|Total:"))));
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("100", "47", "", "98", "91"));

    EXPECT_EQ(return_to(space, "canvas").exit_code, 0);
    EXPECT_THAT(return_to(space, "moodle").err, HasSubstr("Use --for canvas"));
    EXPECT_THAT(return_to(space, "canvas", "hw.yaml").err, HasSubstr("did not write it"));
    EXPECT_THAT(space.run({"return", "class", "--for", "canvas", "--out", "x.zip"}).err,
                HasSubstr("holds no results"));
}

TEST(Return, MoodleGetsAPageInEachParticipantsFolder) {
    const Workspace space;
    space.write("class/Ada_B Example_11_assignsubmission_file/sum.cpp", right_sum);
    space.write("class/Bo Sample_12_assignsubmission_file/sum.cpp", narrow_sum);
    space.write("marks.csv", "student,style,adjust\n11,20,\n12,10,\n13,10,2\n");
    grade_for_return(space, "teams: {Red: [12, 13]}\n");
    ASSERT_EQ(return_to(space, "moodle").exit_code, 0);
    EXPECT_THAT(
        unzipped(space.read("back.zip")),
        UnorderedElementsAre(
            Pair("13_13_assignsubmission_file/feedback.html", space.read("out/feedback/13.html")),
            Pair("Ada B Example_11_assignsubmission_file/feedback.html",
                 space.read("out/feedback/11.html")),
            Pair("12_12_assignsubmission_file/feedback.html", space.read("out/feedback/12.html"))));
}

// There the numbers are the groups', and the participant 7 must not get the group 7's place.
TEST(Return, AMoodleGroupGetsOnePageUnderItsOwnNumber) {
    const Workspace space;
    space.write("class/Team A_7_assignsubmission_file/sum.cpp", right_sum);
    space.write(
        "sheet.csv",
        "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,Ada Example,Team A,,100\n"
        "Participant 2,Bo Sample,Team A,,100\nParticipant 7,Di Standin,Team B,,100\n");
    space.write("marks.csv", "student,style,comment\n1,20,only for Ada\n2,20,\n");
    grade_for_return(space, "", {"--gradebook", "sheet.csv"});
    EXPECT_THAT(return_to(space, "moodle").out,
                AllOf(HasSubstr("handed in nothing: 7 (Di Standin)"),
                      ContainsRegex("only some members.*: 1 .Ada")));
    EXPECT_THAT(unzipped(space.read("back.zip")),
                ElementsAre(Pair("Team A_7_assignsubmission_file/feedback.html",
                                 AllOf(HasSubstr("<b>100</b>"), Not(HasSubstr("Ada"))))));
}

void grade_week(const Workspace& space, const std::string& week,
                const std::map<std::string, std::string_view>& work) {
    space.write(week + ".yaml", "format: 1\nexercises: [sum]\n");
    for (const auto& [folder, source] : work)
        space.write(week + "-in/" + folder + "/sum.cpp", source);
    ASSERT_EQ(
        space.run({"grade", week + ".yaml", week + "-in", "--out", week, "--no-explain"}).exit_code,
        0);
}

TEST(Term, ShowsWhoIsFallingBehind) {
    const Workspace space;
    space.add_sum();
    grade_week(space, "w1", {{"=kim", right_sum}, {"lee", right_sum}, {"park", right_sum}});
    grade_week(space, "w2", {{"=kim", right_sum}, {"lee", narrow_sum}, {"park", right_sum}});
    grade_week(space, "w3", {{"=kim", narrow_sum}, {"lee", narrow_sum}});
    const Outcome joined = space.run({"term", "w1", "w2", "w3", "--out", "term"});
    ASSERT_EQ(joined.exit_code, 0) << joined;
    EXPECT_THAT(split_lines(space.read("term/term.csv")),
                ElementsAre("student,name,w1,w2,w3,total,max_total,percent,falling_behind",
                            "'=kim,'=kim,100,100,40,240,300,80,",
                            "lee,lee,100,40,40,180,300,60,is under 60% in the last two",
                            "park,park,100,100,missing,200,300,66.67,handed in nothing for w3"));
    EXPECT_THAT(space.read("term/term.html"), HasSubstr("href=\"../w2/feedback/lee.html\""));
    EXPECT_THAT(space.run({"term", "w1", "./w1", "--out", "term"}).err, HasSubstr("given twice"));
}

TEST(Return, NumbersThatDidNotComeFromMoodleAreDoubted) {
    const Workspace space;
    space.add_sum();
    grade_week(space, "out", {{"4021", right_sum}});
    EXPECT_THAT(return_to(space, "moodle").out, HasSubstr("such as 4021, was taken for"));
}

TEST(Term, AnExcuseIsNoZeroAndStrangersAreDoubted) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", right_sum);
    space.write("book.csv", "student,HW\nkim,\nlee,EX\n");
    ASSERT_EQ(space.grade("sum", {"--gradebook", "book.csv", "--column", "HW"}).exit_code, 0);
    EXPECT_THAT(space.run({"term", "out", "--out", "."}).out,
                AllOf(HasSubstr("excused"), HasSubstr("Nobody is falling behind")));
    grade_week(space, "w2", {{"anonymous", right_sum}});
    EXPECT_THAT(space.run({"term", "out", "w2", "--out", "."}).out, HasSubstr("match nobody"));
}

TEST(Term, MoodlesNumbersHoldForOneAssignmentOnly) {
    const Workspace space;
    space.add_sum();
    grade_week(space, "w1",
               {{"Ada Example_1_assignsubmission_file", right_sum},
                {"Bo Example_2_assignsubmission_file", narrow_sum}});
    grade_week(space, "w2",
               {{"Ada Example_2_assignsubmission_file", right_sum},
                {"Bo Example_3_assignsubmission_file", narrow_sum}});
    ASSERT_EQ(space.run({"term", "w1", "w2", "--out", "."}).exit_code, 0);
    EXPECT_THAT(space.read("term.csv"),
                AllOf(HasSubstr("Ada Example,100,100,"), HasSubstr("Bo Example,40,40,")));
}

}  // namespace
}  // namespace grader::e2e
