// Grading into a folder that holds an earlier grading, whole or cut short.
#include "tests/untimed.hpp"

namespace grader::e2e {
namespace {

/// sum_cases with a hidden case that an int can hold, so narrow_sum passes.
std::string lenient_sum_cases() {
    return replace_all(replace_all(sum_cases, "2000000011 2000000022", "11 22"), "4000000033",
                       "33");
}

/// A result that is written again, even with the same verdict, is another file.
std::map<std::string, fs::file_time_type> result_times(const Workspace& space) {
    std::map<std::string, fs::file_time_type> times;
    for (const fs::path& student : list_folder(space.path("out/results"))) {
        times[student.filename()] = fs::last_write_time(student / "sum.json");
    }
    return times;
}

TEST(Regrade, DoesOnlyTheWorkThatChanged) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", right_sum);
    space.write("class/lee.cpp", narrow_sum);
    space.write("class/park.cpp", narrow_sum);
    ASSERT_EQ(space.grade("sum").exit_code, 0);
    const auto first_times = result_times(space);
    const std::string first_sheet = space.read("out/grades.csv");
    const std::string first_result = space.read("out/results/lee/sum.json");

    // With an empty cache, only the output folder can save the work.
    const Outcome same = space.grade("sum", {"--cache-dir", "empty"});
    EXPECT_THAT(same.out, HasSubstr("No score moved")) << same;
    EXPECT_EQ(result_times(space), first_times);
    EXPECT_FALSE(fs::exists(space.path("out/history")));

    space.write("class/lee.cpp", right_sum);
    fs::remove(space.path("class/park.cpp"));
    const Outcome moved = space.grade("sum");
    EXPECT_THAT(moved.out,
                AllOf(HasSubstr("lee: 40 -> 100: sum: the submission changed"),
                      HasSubstr("park: 40 -> none: no longer"), Not(HasSubstr("kim: "))));
    EXPECT_THAT(result_times(space), ElementsAre(Pair("kim", first_times.at("kim")),
                                                 Pair("lee", testing::Ne(first_times.at("lee")))));
    EXPECT_THAT(files_under(space.path("out/history/1")),
                UnorderedElementsAre("grades.csv", "summary.json", "results/lee/sum.json",
                                     "results/park/sum.json"));
    EXPECT_EQ(space.read("out/history/1/grades.csv"), first_sheet);
    EXPECT_EQ(space.read("out/history/1/results/lee/sum.json"), first_result);
    EXPECT_FALSE(fs::exists(space.path("out/feedback/park.html")));

    ASSERT_EQ(space.grade("sum", {"--fresh"}).exit_code, 0);
    EXPECT_NE(result_times(space).at("kim"), first_times.at("kim"));
}

TEST(Regrade, NeverLowerKeepsAScoreThatStricterTestsTookAway) {
    const Workspace space;
    space.add_exercise("sum", lenient_sum_cases());
    space.write("hw.yaml", "format: 1\nexercises: [sum]\noverrides: {kim: {score: 90}}\n");
    space.write("class/kim.cpp", narrow_sum);
    space.write("class/lee.cpp", narrow_sum);
    const Args columns = {"student", "raw_score", "kept_score", "score"};
    ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);
    EXPECT_THAT(space.sheet(columns), ElementsAre("kim,100,,90", "lee,100,,100"));

    space.add_sum();
    const Outcome stricter = space.grade("hw.yaml");
    EXPECT_THAT(stricter.out,
                AllOf(HasSubstr("lee: 100 -> 40: sum: the tests changed (large now fails)"),
                      HasSubstr("--never-lower")));
    EXPECT_THAT(space.sheet(columns), ElementsAre("kim,40,,90", "lee,40,,40"));

    for (int repeat = 0; repeat < 2; ++repeat) {
        ASSERT_EQ(space.grade("hw.yaml", {"--never-lower"}).exit_code, 0);
        EXPECT_THAT(space.sheet(columns), ElementsAre("kim,40,,90", "lee,40,100,100"));
    }
}

TEST(Regrade, NeverLowerDoesNotTakeBackALatePenalty) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", right_sum);
    const std::string rules =
        "format: 1\nexercises: [sum]\ndue: 2026-10-05 12:00Z\nlate: {per_day: 10%}\n";
    space.write("hw.yaml", rules);
    ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);

    space.write("hw.yaml", rules + "submitted: {kim: 2026-10-05 13:00}\n");
    EXPECT_THAT(space.grade("hw.yaml").out, AllOf(HasSubstr("kim: 100 -> 90: the late penalty"),
                                                  Not(HasSubstr("--never-lower"))));
    ASSERT_EQ(space.grade("hw.yaml", {"--never-lower"}).exit_code, 0);
    EXPECT_THAT(space.sheet({"score", "kept_score"}), ElementsAre("90,"));
}

TEST(Regrade, NeverLowerKeepsAFractionThatWeightsAndLatenessThenApplyTo) {
    const Workspace space;
    space.add_exercise("sum", lenient_sum_cases());
    space.write("class/kim.cpp", narrow_sum);
    ASSERT_EQ(space.grade("sum").exit_code, 0);

    space.add_sum();
    space.write("hw.yaml", R"(format: 1
exercises: [{id: sum, points: 20}]
due: 2026-10-05 11:59 PM +09:00
late: {per_day: 10%}
submitted: {kim: 2026-10-06 9:00 AM}
)");
    ASSERT_EQ(space.grade("hw.yaml", {"--never-lower"}).exit_code, 0);
    EXPECT_THAT(space.sheet({"raw_score", "kept_score", "penalty", "score"}),
                ElementsAre("8,20,2,18"));
    EXPECT_THAT(space.read("out/feedback/kim.html"), HasSubstr("gave this exercise 20 of 20"));
}

TEST(Regrade, AFileOfTheUsersIsNeverOverwritten) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", right_sum);
    const auto expect_refused = [&](const std::string& file, const Args& options = {}) {
        space.write(file, "{}");
        const Outcome outcome = space.grade("sum", options);
        EXPECT_EQ(outcome.exit_code, 2) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr(file + ": error"));
        EXPECT_EQ(space.read(file), "{}");
        fs::remove(space.path(file));
    };
    for (const std::string name :
         {"summary.json", "grades.csv", "gradebook.csv", "upload.csv", "index.html"})
        expect_refused("out/" + name);

    space.write("book.csv",
                "Student,ID,SIS Login ID,Quiz (1),Sum (2)\nKim,1,kim,5,\nLee,2,lee,6,\n");
    ASSERT_EQ(space.grade("sum", {"--gradebook", "book.csv", "--column", "Sum"}).exit_code, 0);
    EXPECT_EQ(space.read("out/upload.csv"), "Student,ID,SIS Login ID,Sum (2)\nKim,1,kim,100\n");
    fs::copy(space.path("out"), space.path("copy"), fs::copy_options::recursive);
    for (const char* dotted : {"copy/.grader-files.json", "copy/.grader-output"})
        fs::remove(space.path(dotted));
    EXPECT_EQ(space.run({"term", "copy", "--out", "term"}).exit_code, 0);
    EXPECT_FALSE(fs::exists(space.path("copy/replaced")));

    const std::string page = space.read("out/feedback/kim.html");
    for (const char* name : {"out/upload.csv", "out/feedback/kim.html"}) space.write(name, "note");
    EXPECT_THAT(space.grade("sum").err, HasSubstr("kept in out/replaced"));
    EXPECT_EQ(space.read("out/feedback/kim.html"), page);
    EXPECT_FALSE(fs::exists(space.path("out/upload.csv")) ||
                 fs::exists(space.path("out/gradebook.csv")));

    space.write("out/upload.csv", "mine");
    space.write("class/kim.cpp", narrow_sum);
    ASSERT_EQ(space.grade("sum").exit_code, 0);
    EXPECT_THAT(files_under(space.path("out/replaced")),
                UnorderedElementsAre("upload.csv", "upload-2.csv", "feedback/kim.html"));
    EXPECT_EQ(
        space.read("out/replaced/feedback/kim.html") + space.read("out/replaced/upload-2.csv"),
        "notemine");
}

TEST(Regrade, AHelperCountsAsTheStudentsCodeOnceItCanBeLinked) {
    const Workspace space;
    space.add_exercise("sum", sum_cases, "submit: [main.cpp]");
    space.write("hw.yaml",
                "format: 1\nexercises: [sum]\ndue: 2026-10-05 12:00Z\nlate: {per_day: 10%}\n"
                "manual: [{id: style, points: 20}]\n");
    space.write("out/marks.csv", "student,style\nkim,0\nlee,0\n");
    const auto hand_in = [&](const char* who, const char* day, const char* name,
                             std::string_view text) {
        space.write(fmt::format("class/HW_{}_attempt_2026-10-{}-10-00-00_{}", who, day, name),
                    text);
    };
    for (const char* day : {"04", "08"}) {
        hand_in("kim", day, "main.cpp",
                "long add(long, long);\n" + replace_all(right_sum, "a + b", "0LL + add(a, b)"));
        hand_in("kim", day, "add.h", "using Sum = long;\n");
    }
    const std::string add = "#include \"add.h\"\nlong add(long a, long b) { return Sum(a + b); }\n";
    hand_in("kim", "04", "add.cpp", replace_all(add, "Sum", "int"));
    hand_in("kim", "08", "add.cpp", add);
    hand_in("lee", "04", "main.cpp", right_sum);
    ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("70", "100"));

    hand_in("kim", "08", "add.h", "using Sum = int;\n");
    hand_in("lee", "04", "stray.cpp", "int stray;\n");
    EXPECT_THAT(space.grade("hw.yaml").out,
                AllOf(HasSubstr("kim: 70 -> 28: sum: the submission changed"),
                      HasSubstr("kim: The files changed after they were marked"),
                      Not(HasSubstr("lee: The files changed"))));
}

TEST(Regrade, EditingOneExerciseLeavesTheOthersResultAlone) {
    const Workspace space;
    space.add_sum();
    space.add_exercise("add", sum_cases);
    space.write("hw.yaml", "format: 1\nexercises: [sum, add]\n");
    space.write("class/kim/sum.cpp", right_sum);
    const auto result_beside = [&](std::string_view other) {
        space.write("class/kim/add.cpp", other);
        EXPECT_EQ(space.grade("hw.yaml").exit_code, 0);
        return file_stamp(space.path("out/results/kim/sum.json"));
    };
    const std::string first = result_beside(narrow_sum);
    EXPECT_EQ(result_beside(right_sum), first);
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("200"));
}

TEST(Regrade, TheSameCodeInALaterDownloadKeepsItsTime) {
    const Workspace space;
    space.add_sum();
    space.write("hw.yaml",
                "format: 1\nexercises: [sum]\ndue: 2026-10-05 12:00Z\nlate: {per_day: 10%}\n");
    const auto download = [&](const char* day, std::string_view source) {
        remove_tree(space.path("class"));
        space.write(fmt::format("class/HW_kim_attempt_2026-10-{}-10-00-00_sum.cpp", day), source);
        space.grade("hw.yaml");
        return space.sheet({"days_late", "score"});
    };
    EXPECT_THAT(download("04", narrow_sum), ElementsAre("0,40"));
    EXPECT_THAT(download("07", narrow_sum), ElementsAre("0,40"));
    EXPECT_THAT(download("08", narrow_sum), ElementsAre("0,40"));
    EXPECT_THAT(download("08", right_sum), ElementsAre("3,70"));
    EXPECT_THAT(download("09", narrow_sum), ElementsAre("0,40"));
}

TEST(Regrade, AWorksheetsTimeIsCarriedOnlyFromAnotherUpload) {
    const Workspace space;
    space.add_sum();
    space.write("hw.yaml",
                "format: 1\nexercises: [sum]\ntimezone: Asia/Seoul\ndue: 2026-10-05 12:00\n"
                "late: {per_day: 10%}\n");
    const std::string folder = "class/Ada Example_5_assignsubmission_file/";
    space.write(folder + "sum.cpp", right_sum);
    const auto grade_at = [&](const char* day, Args options = {}) {
        space.write(
            "sheet.csv",
            fmt::format("Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\n"
                        "Participant 5,Ada Example,,100,2026-10-{} 10:00\n",
                        day));
        options.insert(options.end(), {"--gradebook", "sheet.csv"});
        return space.grade("hw.yaml", options).out;
    };
    const auto score = [&] { return space.sheet({"days_late", "score"}).at(0); };
    const auto is_doubted = ContainsRegex("had the time 2026-10-05T10:00:00.09:00 .*`submitted`");
    grade_at("05");
    EXPECT_EQ(score(), "0,100");
    EXPECT_THAT(grade_at("07"), is_doubted);
    EXPECT_EQ(score(), "2,80");
    EXPECT_THAT(grade_at("08"), is_doubted);
    EXPECT_EQ(score(), "3,70");

    space.write(folder + "report.pdf", "%PDF");
    space.grade("hw.yaml");  // Without the worksheet, it forgets nothing.
    grade_at("10");
    EXPECT_EQ(score(), "3,70");
    grade_at("11", {"--fresh"});
    EXPECT_EQ(score(), "3,70");

    const std::string page = space.read("out/feedback/5.html");
    ASSERT_EQ(space
                  .run({"grade", "hw.yaml", "class", "--gradebook", "sheet.csv", "--no-explain",
                        "--shard", "1/1", "--out", "shard"})
                  .exit_code,
              0);
    ASSERT_EQ(space.run({"merge", "shard", "--out", "out"}).exit_code, 0);
    EXPECT_EQ(score(), "3,70");
    EXPECT_EQ(space.read("out/feedback/5.html"), page);

    space.write("hw.yaml", space.read("hw.yaml") + "submitted: {5: 2026-10-09 10:00}\n");
    grade_at("11");
    EXPECT_EQ(score(), "4,60");
}

TEST(Regrade, WorkThatASecondDownloadLacksStillCounts) {
    const Workspace space;
    space.add_sum();
    fs::copy(space.path("exercises/sum"), space.path("exercises/more"),
             fs::copy_options::recursive);
    fs::copy(space.path("testcases/sum"), space.path("testcases/more"),
             fs::copy_options::recursive);
    space.write("hw.yaml",
                "format: 1\nexercises: [sum, more]\ndue: 2026-10-05 12:00 Z\nlate: {per_day: 10%, "
                "max_days: 0}\n");
    const std::string folder = "class/Ada Example_5_assignsubmission_file/";
    const auto grade_at = [&](const char* day) {
        space.write(
            "sheet.csv",
            fmt::format("Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\n"
                        "Participant 5,Ada Example,,200,2026-10-{} 10:00\n",
                        day));
        for (int again = 0; again < 2; ++again)
            space.grade("hw.yaml", {"--gradebook", "sheet.csv"});
        return space.sheet({"days_late", "score"}).at(0);
    };
    space.write(folder + "sum.cpp", right_sum);
    EXPECT_EQ(grade_at("03"), "0,100");
    remove_tree(space.path(folder + "sum.cpp"));
    space.write(folder + "more.cpp", right_sum);
    EXPECT_EQ(grade_at("04"), "0,200");
    space.write(folder + "more.cpp", "int main() {}\n");
    EXPECT_EQ(grade_at("06"), "0,200");
    EXPECT_THAT(space.read("out/summary.json"), HasSubstr("can earn no points"));
    space.write("hw.yaml", space.read("hw.yaml") + "extensions: {5: 2026-10-07 12:00 Z}\n");
    EXPECT_EQ(grade_at("06"), "0,100");
}

TEST(Regrade, PlainFoldersKeepTheBestAttemptAndATeamItsWork) {
    const Workspace space;
    space.add_sum();
    const std::string rules = "format: 1\nexercises: [sum]\nattempts: {counts: best}\n";
    space.write("hw.yaml", rules + "teams: {Red: [bo, cy, di]}\n");
    space.write("class/ann.cpp", right_sum);
    space.write("class/bo.cpp", narrow_sum);
    space.write("class/ed/notes.txt", "");
    ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);

    // Bo is erased, Di was never in the team, and Ed has left.
    ASSERT_EQ(space.run({"erase", "out", "bo"}).exit_code, 0);
    for (const char* gone : {"class/bo.cpp", "class/ed"}) remove_tree(space.path(gone));
    space.write("hw.yaml", rules + "teams: {Red: [cy]}\n");
    space.write("class/ann.cpp", narrow_sum);
    space.write("book.csv", "student,hw\nann,\ncy,\ndi,\n");
    EXPECT_THAT(space.grade("hw.yaml", {"--gradebook", "book.csv"}).out,
                AllOf(HasSubstr("cy: The download has nothing from their team"),
                      Not(HasSubstr("none -> none"))));
    EXPECT_THAT(space.sheet({"student", "score"}), ElementsAre("ann,100", "cy,40", "di,"));
}

TEST(Regrade, ATeamsWorkStaysWithItsMembersAndNobodyElse) {
    const Workspace space;
    space.add_sum();
    const auto upload = [](const char* user, int day) {
        return fmt::format("class/HW_{}_attempt_2026-10-0{}-12-00-00_sum.cpp", user, day);
    };
    const auto scores_with = [&](const std::string& teams) {
        space.write("hw.yaml",
                    "format: 1\nexercises: [sum]\nmanual: [{id: style, points: 20}]\n"
                    "teams: {" +
                        teams + "}\n");
        const Outcome graded = space.grade("hw.yaml");
        EXPECT_EQ(graded.exit_code, 0) << graded;
        return join(space.sheet({"student", "score"}), " ");
    };
    space.write(upload("ann", 1), narrow_sum);
    space.write(upload("bo", 2), right_sum);
    space.write(upload("cy", 1), narrow_sum);
    space.write("out/marks.csv", "student,style\nRed,1\nBlue,2\n");
    EXPECT_EQ(scores_with("Red: [ann, bo, di], Blue: [cy, ed, flo]"),
              "ann,101 bo,101 cy,42 di,101 ed,42 flo,42");
    // Di was listed by mistake, and the two who uploaded last have left.
    for (const auto& gone : {upload("bo", 2), upload("cy", 1)}) fs::remove(space.path(gone));
    space.write(upload("gus", 1), narrow_sum);
    space.write("out/marks.csv", "student,style\nann,1\nBlue,2\nGreen,3\n");
    EXPECT_EQ(scores_with("Red: [ann], Blue: [ed, flo], Green: [di, gus]"),
              "ann,101 di,43 ed,42 flo,42 gus,43");
}

TEST(Regrade, OneGradingCatchesUpWithALedgerThatWasPutBack) {
    const Workspace space;
    space.add_sum();
    const auto page_for = [&](std::string_view program) {
        space.write("class/kim.cpp", program);
        EXPECT_EQ(space.grade("sum").exit_code, 0);
        return space.read("out/feedback/kim.html");
    };
    const std::string page = page_for(narrow_sum);
    const std::string backup = space.read("out/ledger.sqlite");
    for (const std::string_view program : {std::string_view(""), right_sum}) page_for(program);
    space.write("out/ledger.sqlite", backup);
    EXPECT_EQ(page_for(narrow_sum), page);
    EXPECT_THAT(space.run({"return", "out", "--for", "canvas", "--out", "back.zip"}).err,
                HasSubstr("not of a Canvas download"));
}

TEST(Regrade, OnlyAGradingOpensAFolderThatHasLostItsLedger) {
    const Workspace space;
    space.add_sum();
    space.write("hw.yaml", "format: 1\nexercises: [sum]\nmanual: [{id: style, points: 20}]\n");
    space.write("class/kim.cpp", right_sum);
    space.write("out/marks.csv", "student,style\nkim,5\n");
    ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);
    fs::remove(space.path("out/ledger.sqlite"));
    const Outcome refused = space.run({"term", "out", "--out", "term"});
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("the ledger is missing"));
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("105"));

    space.write("class/kim.cpp", narrow_sum);
    EXPECT_THAT(space.grade("hw.yaml", {"--never-lower"}).err, HasSubstr("had no ledger"));
    EXPECT_THAT(space.sheet({"raw_score", "score"}), ElementsAre("40,105"));
    EXPECT_FALSE(fs::exists(space.path("out/before-upgrade")));
}

Args grading_into(const std::string& out) {
    return {"grade", "sum", "class", "--out", out, "--no-explain", "--jobs", "1"};
}

/// Kills the grader as soon as `sign` is in its output folder, and tells whether it was running.
bool kill_at(const Workspace& space, const std::string& out, const std::string& sign) {
    Process grader = space.start(grading_into(out));
    // No pause between looks: the last files are written within a millisecond.
    while (!fs::exists(space.path(out) / sign) && !grader.has_ended()) std::this_thread::yield();
    if (!grader.has_ended()) grader.signal(SIGKILL);
    const bool killed = grader.wait().signal == SIGKILL;
    EXPECT_TRUE(eventually([] { return descendants().empty(); }));
    for (const fs::path& scratch : list_folder(space.temporary())) remove_tree(scratch);
    return killed;
}

/// For each sign, starts from a copy of the folder `unbroken`, is killed there, and resumes.
void expect_to_resume(const Workspace& space, const Args& signs) {
    make_folders(space.path("unbroken"));
    int kills = 0;
    for (std::size_t i = 0; i < signs.size(); ++i) {
        const std::string out = fmt::format("killed-{}", i);
        fs::copy(space.path("unbroken"), space.path(out), fs::copy_options::recursive);
        kills += kill_at(space, out, signs[i]) ? 1 : 0;
        const Outcome resumed = space.run(grading_into(out));
        EXPECT_EQ(resumed.exit_code, 0) << signs[i] << resumed;
    }
    EXPECT_GT(kills, 0);
    ASSERT_EQ(space.run(grading_into("unbroken")).exit_code, 0);
    for (std::size_t i = 0; i < signs.size(); ++i) {
        EXPECT_EQ(untimed_contents(space.path(fmt::format("killed-{}", i))),
                  untimed_contents(space.path("unbroken")))
            << signs[i];
    }
}

void add_class_of_three(const Workspace& space) {
    space.write("class/a.cpp", right_sum);
    space.write("class/b.cpp", narrow_sum);
    space.write("class/c.cpp", narrow_sum);
}

TEST(Regrade, AKilledGradingResumes) {
    const Workspace space;
    space.add_sum();
    add_class_of_three(space);
    // The first kill, with the cache still empty, comes before any program has been graded.
    expect_to_resume(space, {"ledger.sqlite", ".grader-output", "results/b", "results/b/sum.json",
                             "feedback/c.html", "grades.csv", "index.html"});
}

TEST(Regrade, AKilledRegradeResumesWithItsHistoryAndItsChanges) {
    const Workspace space;
    space.add_exercise("sum", lenient_sum_cases());
    add_class_of_three(space);
    space.write("class/gone.cpp", right_sum);
    ASSERT_EQ(space.run(grading_into("unbroken")).exit_code, 0);

    space.add_sum();
    fs::remove(space.path("class/gone.cpp"));
    expect_to_resume(space, {"history", "history/1/results/b/sum.json", "history/1/summary.json",
                             "history/1/results/gone/sum.json"});
    EXPECT_EQ(Json::parse(space.read("unbroken/summary.json"))["changes"].size(), 3U);
}

}  // namespace
}  // namespace grader::e2e
