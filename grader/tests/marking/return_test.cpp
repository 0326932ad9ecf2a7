// Returning feedback to an LMS, and joining a term.
#include "course/intake/testing.hpp"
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

TEST(Return, OneUploadOnCanvasGetsOneFileWithNothingPersonal) {
    const Workspace space;
    space.write("class/doejane_4021_9001_sum.cpp", right_sum);
    space.write("class/roerich_LATE_4022_9001_sum.cpp", right_sum);
    space.write("class/poeal_4023_9002_hw.zip",
                intake::packed(".zip", {{"sum.cpp", std::string(right_sum)}}));
    space.write("class/loemo_4024_9002_hw.zip", space.read("class/poeal_4023_9002_hw.zip"));
    space.write(
        "marks.csv",
        "student,style,adjust,comment\n4021,19,,Jane did it all\n4022,11,-7,Rich did nothing\n"
        "4023,18,,for both\n4024,18,,for both\n");
    grade_for_return(space, "");
    EXPECT_THAT(return_to(space, "canvas").out,
                AllOf(HasSubstr("of 4 students"), ContainsRegex("only some members.*4021.*4022")));
    const ZipFiles files = unzipped(space.read("back.zip"));
    ASSERT_THAT(files,
                ElementsAre(Key("doejane_4021_9001_sum.cpp"), Key("poeal_4023_9002_hw.zip")));
    EXPECT_THAT(files.begin()->second,
                AllOf(HasSubstr("make 80 of"), HasSubstr("scanf"),
                      Not(ContainsRegex("[Jj]ane|[Rr]ich|402[12]|/ 20|Adjustment|Total:"))));
    EXPECT_THAT(unzipped(files.rbegin()->second).at("feedback.html"),
                AllOf(HasSubstr("<b>98</b>"), HasSubstr("for both"),
                      Not(ContainsRegex("poeal|loemo|402[34]"))));

    // A score that both keep is theirs, though their totals differ.
    space.add_exercise("sum", replace_all(std::string(sum_cases), "4000000033", "1"));
    ASSERT_EQ(space.grade("hw.yaml", {"--never-lower"}).exit_code, 0);
    return_to(space, "canvas");
    EXPECT_THAT(
        unzipped(space.read("back.zip")).begin()->second,
        AllOf(HasSubstr("80 / 80"), HasSubstr("higher score is kept"), Not(HasSubstr("Total:"))));
}

TEST(Return, CanvasGetsAFileThatOpensUnderTheUploadsName) {
    const Workspace space;
    const std::vector<intake::PackedFile> work = {{"sum.cpp", std::string(right_sum)}};
    space.write("class/ada_1_901_hw.tar.gz", intake::packed(".tar.gz", work));
    space.write("class/ada_1_902_report.pdf", "%PDF");
    space.write("class/bo_2_903_report.pdf", "%PDF");
    space.write("class/cy_3_904_report.docx", "PK");
    space.write("class/di_4_905_sum.cpp", right_sum);
    space.write("class/ed_5_906_hw.tar.xz", intake::packed(".tar.xz", work));
    const std::string code = "Try this:\nif (a) {\n    b  = 1;\n\tc();\n}";
    space.write(
        "marks.csv",
        fmt::format("student,style,comment\n1,20,\"{0}\"\n2,,No code (yet)\n4,20,\"{0}\"\n5,20,\n",
                    code));
    grade_for_return(space, "");
    EXPECT_THAT(return_to(space, "canvas").out, ContainsRegex("would not open.*: 3 .cy"));
    const ZipFiles files = unzipped(space.read("back.zip"));
    ASSERT_THAT(files, ElementsAre(Key("ada_1_901_hw.tar.gz"), Key("bo_2_903_report.pdf"),
                                   Key("di_4_905_sum.cpp"), Key("ed_5_906_hw.tar.xz")));
    EXPECT_THAT(files.at("di_4_905_sum.cpp"), HasSubstr(code));
    EXPECT_THAT(files.at("bo_2_903_report.pdf"),
                AllOf(testing::StartsWith("%PDF-"), HasSubstr("(No code \\(yet\\))"),
                      testing::EndsWith("%%EOF\n")));
    EXPECT_THAT(files.at("ed_5_906_hw.tar.xz"), testing::StartsWith("\xfd"
                                                                    "7zXZ"));
    space.write("own.tar.gz", files.at("ada_1_901_hw.tar.gz"));
    EXPECT_THAT(space.start_program({"tar", "-xzOf", "own.tar.gz", "feedback.html"}).wait().out,
                HasSubstr("<p class=\"lines\">" + code));
}

TEST(Return, MoodleGetsAPageInEachParticipantsFolder) {
    const Workspace space;
    space.write("class/Ada_B Example_11_assignsubmission_file/sum.cpp", right_sum);
    space.write("class/Bo Sample_12_assignsubmission_file/sum.cpp", narrow_sum);
    space.write("marks.csv", "student,style,adjust\n11,20,\n12,10,\n13,10,2\n");
    grade_for_return(space, "teams: {Red: [12, 13]}\n");
    ASSERT_EQ(return_to(space, "moodle").exit_code, 0);
    EXPECT_THAT(unzipped(space.read("back.zip")),
                UnorderedElementsAre(Pair("13_13_assignsubmission_file_/feedback.html",
                                          space.read("out/feedback/13.html")),
                                     Pair("Ada B Example_11_assignsubmission_file_/feedback.html",
                                          space.read("out/feedback/11.html")),
                                     Pair("12_12_assignsubmission_file_/feedback.html",
                                          space.read("out/feedback/12.html"))));
    ASSERT_EQ(space.run({"erase", "out", "12"}).exit_code, 0);
    EXPECT_THAT(return_to(space, "moodle").out, HasSubstr("the feedback of 2 students"));
}

// There the numbers are the groups', and the participant 7 must not get the group 7's place.
TEST(Return, AMoodleGroupGetsOnePageUnderItsOwnNumber) {
    const Workspace space;
    space.write("class/Team A_7_assignsubmission_file/sum.cpp", right_sum);
    space.write(
        "sheet.csv",
        "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,Ada Example,Team A,,100\n"
        "Participant 2,Bo Sample,Team A,,100\nParticipant 7,Di Standin,Team B,,100\n");
    space.write("marks.csv", "student,style,adjust,comment\n1,20,5,only for Ada\n2,20,5,\n");
    grade_for_return(space, "", {"--gradebook", "sheet.csv"});
    EXPECT_THAT(space.read("out/gradebook.csv"), HasSubstr("Ada Example,Team A,100,100\n"));
    EXPECT_THAT(space.read("out/summary.json"), HasSubstr("the score 105 was entered as 100"));
    EXPECT_THAT(return_to(space, "moodle").out,
                AllOf(HasSubstr("handed in nothing: 7 (Di Standin)"),
                      ContainsRegex("only some members.*: 1 .Ada")));
    EXPECT_THAT(unzipped(space.read("back.zip")),
                ElementsAre(Pair("Team A_7_assignsubmission_file_/feedback.html",
                                 AllOf(HasSubstr("<b>105</b>"), Not(HasSubstr("Ada"))))));
}

TEST(Return, TheUploadUndoesNoCorrectionAndWhatItLacksIsSaid) {
    const Workspace space;
    for (const char* who : {"Ada_1", "Bo_2", "Cy_3"})
        space.write(fmt::format("class/{}_assignsubmission_file/sum.cpp", who), right_sum);
    const auto export_with = [&](const std::string& grade_of_cy) {
        space.write("sheet.csv",
                    "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\n"
                    "Participant 1,Ada,,100,Yes\nParticipant 2,Bo,,100,No\nParticipant 3,Cy," +
                        grade_of_cy + ",100,Yes\n");
        grade_for_return(space, "", {"--gradebook", "sheet.csv"});
    };
    const auto return_with = [&](const std::string& mark_of_cy) {
        space.write("marks.csv", "student,style,adjust\n1,20,5\n2,3,\n3," + mark_of_cy + ",\n");
        return return_to(space, "moodle").out;
    };
    const auto upload = [&] { return space.read("out/upload.csv"); };
    export_with("90");
    EXPECT_THAT(return_with("10"), AllOf(HasSubstr("1 (Ada): the score 105 was entered as 100"),
                                         ContainsRegex("2 .Bo.: the score 83 .*locked")));
    EXPECT_THAT(upload(), AllOf(HasSubstr("Ada,100,"), Not(ContainsRegex("Bo|Cy"))));
    EXPECT_THAT(return_with("5"), HasSubstr("3 (Cy): 90 → 85"));
    EXPECT_THAT(return_with(""), HasSubstr("3: no score now, but an earlier upload.csv had 85"));
    // The 85 may have been imported.
    return_with("10");
    EXPECT_THAT(upload(), HasSubstr("Cy,90,"));
    return_with("5");
    return_with("10");
    EXPECT_THAT(upload(), HasSubstr("Cy,90,"));

    export_with("97");
    EXPECT_THAT(return_with("10"),
                HasSubstr("the score 90 was not entered: the LMS's 97 is newer"));
    EXPECT_THAT(upload(), Not(HasSubstr("Cy")));
    EXPECT_THAT(return_with("19"), HasSubstr("3 (Cy): 97 → 99"));
    EXPECT_THAT(upload(), HasSubstr("Cy,99,"));
    export_with("99.00");
    EXPECT_THAT(upload(), Not(HasSubstr("Cy")));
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

    const auto join_into = [&](const std::string& out) {
        return space.run({"term", "w1", "--out", out});
    };
    EXPECT_EQ(join_into("term").exit_code, 0);
    fs::remove(space.path("term/.grader-term.json"));  // The same tables need no record.
    EXPECT_EQ(join_into("term").exit_code, 0);
    space.write("both/term.csv", "my own\n");
    space.write("both/term.html", "my own\n");
    EXPECT_THAT(join_into("both").err, HasSubstr("this would be replaced"));
    const std::string edited = space.read("term/term.csv") + "moon,moon,50\n";
    for (const std::string file : {"term/term.csv", "mine/term.csv", "site/term.html"}) {
        const std::string own = file == "term/term.csv" ? edited : "my own\n";
        space.write(file, own);
        EXPECT_THAT(join_into(fs::path(file).parent_path()).err,
                    HasSubstr(file + ": error: this would be replaced"));
        EXPECT_EQ(space.read(file), own);
    }
}

TEST(Term, AKeyIsFoundHoweverItIsWrittenAndMarksCountAsTheyAreNow) {
    const Workspace space;
    space.add_sum();
    grade_week(space, "w1",
               {{"007", right_sum}, {"Kim", right_sum}, {"Lee", right_sum}, {"lee", narrow_sum}});
    for (const std::string student : {"7", "kim", "Lee", "lee", "park"})
        space.write("class/" + student + ".cpp", right_sum);
    grade_for_return(space, "");
    space.write("marks.csv", "student,style\n7,20\nkim,10\nLee,20\nlee,20\n");
    ASSERT_EQ(space.run({"term", "w1", "out", "--out", "term"}).exit_code, 0);
    EXPECT_THAT(
        split_lines(space.read("term/term.csv")),
        ElementsAre(testing::_, "007,007,100,100,200,200,100,", "Kim,Kim,100,90,190,200,95,",
                    "Lee,Lee,100,100,200,200,100,", "lee,lee,40,100,140,200,70,",
                    "park,park,missing,pending,0,100,0,is under 60% overall"));
    EXPECT_THAT(space.read("term/term.html"), HasSubstr("href=\"../out/feedback/kim.html\">90<"));
    EXPECT_THAT(space.read("out/feedback/kim.html"), HasSubstr("<b>90</b>"));
}

TEST(Return, OnlyAWorksheetSaysWhichParticipantAPlainFolderIs) {
    const Workspace space;
    space.add_sum();
    space.write("class/4021.cpp", right_sum);
    ASSERT_EQ(space.grade("sum").exit_code, 0);
    EXPECT_THAT(return_to(space, "moodle").err, HasSubstr("grading worksheet as --gradebook"));
    space.write(
        "sheet.csv",
        "Identifier,Full name,ID number,Grade,Maximum Grade\nParticipant 5,Ada,4021,,100\n");
    ASSERT_EQ(space.grade("sum", {"--gradebook", "sheet.csv"}).exit_code, 0);
    ASSERT_EQ(return_to(space, "moodle").exit_code, 0);
    EXPECT_THAT(unzipped(space.read("back.zip")),
                ElementsAre(Key("Ada_5_assignsubmission_file_/feedback.html")));
}

TEST(Term, AnExcuseIsNoZeroAndStrangersAreDoubted) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", right_sum);
    space.write("class/park.cpp", narrow_sum);
    space.write("book.csv", "student,HW\nkim,extension\nlee,EX\npark,EX\n");
    ASSERT_EQ(space.grade("sum", {"--gradebook", "book.csv", "--column", "HW"}).exit_code, 0);
    const Args files = files_under(space.path("out"));
    EXPECT_THAT(space.run({"term", "out", "--out", "."}).out,
                AllOf(HasSubstr("excused"), HasSubstr("Nobody is falling behind")));
    EXPECT_EQ(files_under(space.path("out")), files) << "the folder may be read-only";
    EXPECT_THAT(space.read("term.csv"),
                AllOf(HasSubstr("kim,100,100,"), HasSubstr("park,excused,0,0,,")));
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

    // One folder has Ada's key, one her email under another name, and the last has both.
    const auto grade_with = [&](const std::string& week, const std::string& book) {
        space.write("book.csv", book);
        space.run({"grade", "sum", week + "-in", "--gradebook", "book.csv", "--column", "Grade",
                   "--out", week, "--no-explain"});
    };
    grade_week(space, "w0", {{"ada", right_sum}});
    grade_with("w1",
               "Identifier,Full name,Email address,Grade,Maximum Grade\n"
               "Participant 1,Ada Example,a@example.edu,,100\n");
    space.write("w3-in/ada.cpp", narrow_sum);
    grade_with("w3", "student,email,Grade\nada,a@example.edu,\n");
    space.run({"term", "w0", "w1", "w3", "--out", "."});
    EXPECT_THAT(space.read("term.csv"),
                AllOf(HasSubstr("ada,ada,100,100,40,"), Not(HasSubstr("\n1,"))));
}

TEST(Term, NamesakesAreToldApartByEmailAndElseMissNothing) {
    const Workspace space;
    space.add_sum();
    const auto rows_with = [&](const std::string& email_header) {
        for (const int first : {1, 3}) {
            const std::string week = fmt::format("w{}", first);
            space.write(fmt::format("{}-in/Jo Kim_{}_assignsubmission_file/sum.cpp", week, first),
                        right_sum);
            space.write(
                fmt::format("{}-in/Jo Kim_{}_assignsubmission_file/sum.cpp", week, first + 1),
                narrow_sum);
            space.write("sheet.csv",
                        fmt::format("Identifier,Full name,{},Grade,Maximum Grade\n"
                                    "Participant {},Jo Kim,a@example.edu,,100\nParticipant {},Jo "
                                    "Kim,b@example.edu,,100\n",
                                    email_header, first, first + 1));
            space.run({"grade", "sum", week + "-in", "--gradebook", "sheet.csv", "--out", week,
                       "--no-explain"});
        }
        space.run({"term", "w1", "w3", "--out", "."});
        return split_lines(space.read("term.csv"));
    };
    EXPECT_THAT(rows_with("Email address"), ElementsAre(testing::_, HasSubstr("1,Jo Kim,100,100,"),
                                                        HasSubstr("2,Jo Kim,40,40,")));
    EXPECT_THAT(rows_with("Department"),
                testing::IsSupersetOf(
                    {"1,Jo Kim,100,unknown,100,100,100,", "3,Jo Kim,unknown,100,100,100,100,"}));
}

}  // namespace
}  // namespace grader::e2e
