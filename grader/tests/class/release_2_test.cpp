// The files that release 2 stored open whole.
#include "tests/earlier_release.hpp"
#include "tests/unzipped.hpp"

namespace grader::e2e {
namespace {

const fs::path release_2_data = GRADER_SOURCE_DIR "/grader/tests/data/release-2";

class ReleaseTwo : public testing::Test {
protected:
    ReleaseTwo() { fs::copy(release_2_data / "course", space.path(), fs::copy_options::recursive); }

    std::string run(const std::string& command) const {
        const Outcome outcome = space.run(split_words(command));
        EXPECT_EQ(outcome.exit_code, 0) << command << "\n" << outcome;
        return outcome.out;
    }
    static std::string then(const fs::path& file) {
        return read_file(release_2_data / "course" / file);
    }

    /// `graded` has every score, mark and comment that it had, and all of its history.
    void expect_whole() const {
        for (const char* file : {"graded/grades.csv", "graded/gradebook.csv", "graded/marks.csv"})
            EXPECT_EQ(space.read(file), then(file)) << file;
        for (const std::string& file : files_under(release_2_data / "course/graded/history"))
            EXPECT_EQ(space.read("graded/history/" + file), then("graded/history/" + file));
        EXPECT_THAT(space.read("graded/marks.review.jsonl"),
                    testing::StartsWith(then("graded/marks.review.jsonl")));
        expect_superset(Json::parse(space.read("graded/summary.json")).at("students"),
                        Json::parse(then("graded/summary.json")).at("students"), "students");
        EXPECT_THAT(space.read("graded/feedback/1001.html"),
                    AllOf(HasSubstr("Good: the read is checked."), HasSubstr("Names say nothing"),
                          HasSubstr("Keep it up.")));
        EXPECT_THAT(space.read("graded/feedback/1002.html"),
                    AllOf(HasSubstr("A cast loses digits"), HasSubstr("잘했어요")));
    }

    Workspace space;
};

TEST_F(ReleaseTwo, ItsResultsCanBeReviewedReturnedAndJoined) {
    Process review = space.start({"review", "graded"});
    ASSERT_TRUE(eventually([&] { return contains(review.printed(), "http://"); }));
    review.press_ctrl_c();
    EXPECT_EQ(review.wait().exit_code, 0);
    expect_whole();

    run("return graded --for canvas --out feedback.zip");
    std::string returned;
    for (const auto& [name, text] : unzipped(space.read("feedback.zip"))) returned += text;
    EXPECT_THAT(returned,
                AllOf(HasSubstr("Good: the read is checked."), HasSubstr("A cast loses digits"),
                      HasSubstr("82.25"), HasSubstr("잘했어요")));
    run("term graded --out term");
    EXPECT_THAT(space.read("term/term.csv"),
                AllOf(HasSubstr("Ada\",98,"), HasSubstr("Bo\",82.25,"), HasSubstr("Cy\",93,"),
                      HasSubstr("Di\",93,"), HasSubstr("Ed\",missing,")));
    expect_whole();
}

TEST_F(ReleaseTwo, AnUpgradeThatIsKilledLosesNothingAndKeepsTheOldFiles) {
    const Args old_files = files_under(release_2_data / "course/graded");
    int kills = 0;
    for (const char* sign :
         {".ledger-draft", ".ledger-draft-journal", "before-upgrade", "before-upgrade/results/1003",
          ".grader-files.json", "ledger.sqlite"}) {
        remove_tree(space.path("graded"));
        fs::copy(release_2_data / "course/graded", space.path("graded"),
                 fs::copy_options::recursive);
        Process upgrade = space.start({"term", "graded", "--out", "term"});
        while (!fs::exists(space.path("graded") / sign) && !upgrade.has_ended())
            std::this_thread::yield();
        if (!upgrade.has_ended()) upgrade.signal(SIGKILL);
        kills += upgrade.wait().signal == SIGKILL ? 1 : 0;

        run("return graded --for canvas --out feedback.zip");
        expect_whole();
        EXPECT_THAT(files_under(space.path("graded")),
                    Not(Contains(ContainsRegex("^marking/(work|setup)|[.]draft-"))));
        for (const std::string& file : old_files) {
            const bool stays =
                file.starts_with("history") || file.starts_with("marks.") || file.starts_with(".");
            EXPECT_EQ(space.read((stays ? "graded/" : "graded/before-upgrade/") + file),
                      then("graded/" + file));
        }
    }
    EXPECT_GT(kills, 0);
}

TEST_F(ReleaseTwo, ItsFoldersForMoodleGetTheFormThatEveryMoodleTakes) {
    space.write("graded/marking/setup.json",
                replace_all(then("graded/marking/setup.json"), "canvas", "moodle"));
    space.write("graded/marking/work/1001.json",
                replace_all(then("graded/marking/work/1001.json"), "exampleada_1001_9001_sum.cpp",
                            "Ada_1001_assignsubmission_file/feedback.html"));
    run("return graded --for moodle --out feedback.zip");
    EXPECT_TRUE(unzipped(space.read("feedback.zip"))
                    .contains("Ada_1001_assignsubmission_file_/feedback.html"));
}

TEST_F(ReleaseTwo, AFolderOfANewerFormatIsRefusedAndLeftAlone) {
    run("term graded --out term");
    std::string ledger = space.read("graded/ledger.sqlite");
    ledger.at(63) = 2;  // The last byte of SQLite's user_version.
    space.write("graded/ledger.sqlite", ledger);
    for (const char* command :
         {"term graded --out term", "review graded", "erase graded 1001", "merge graded --out out",
          "similar homework.yaml download --out graded",
          "grade homework.yaml download --gradebook gradebook.csv --out graded"}) {
        const Outcome outcome = space.run(split_words(command));
        EXPECT_EQ(outcome.exit_code, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr("a newer grader wrote this folder"));
    }
    EXPECT_EQ(space.read("graded/ledger.sqlite"), ledger);
}

TEST_F(ReleaseTwo, WhatItGradesAfterTheUpgradeIsNotPassedOverInSilence) {
    run("term graded --out term");
    space.write("graded/marking/setup.json", then("graded/marking/setup.json"));
    space.write("graded/summary.json", then("graded/history/1/summary.json"));
    EXPECT_THAT(space.run({"term", "graded", "--out", "term"}).err,
                HasSubstr("an earlier release has graded"));
    run("grade homework.yaml download --gradebook gradebook.csv --out graded --no-explain");
    run("term graded --out term");
}

TEST_F(ReleaseTwo, ItsResultsAreRegradedToTheSameGrades) {
    EXPECT_THAT(run("grade homework.yaml download --gradebook gradebook.csv --out graded "
                    "--never-lower --no-explain"),
                AllOf(HasSubstr("No score moved"), Not(HasSubstr("The files changed"))));
    expect_whole();
}

TEST_F(ReleaseTwo, AScoreOfItsThatWasCorrectedInTheLmsStays) {
    space.write("gradebook.csv",
                replace_all(then("gradebook.csv"), "ada,Section 1,", "ada,Section 1,99"));
    run("grade homework.yaml download --gradebook gradebook.csv --out graded --never-lower "
        "--no-explain");
    EXPECT_THAT(space.read("graded/upload.csv"), AllOf(HasSubstr("1002"), Not(HasSubstr("1001"))));
}

// It kept no copies, so they start from its results.
TEST_F(ReleaseTwo, ItsMarksOutliveAnOldFileAndALostLog) {
    space.write("graded/marks.csv", "student,style,design\n1001,18,10\n");
    remove_tree(space.path("graded/marks.review.jsonl"));
    EXPECT_THAT(run("return graded --for canvas --out feedback.zip"),
                HasSubstr("1002: 82.25 -> none"));
    EXPECT_THAT(space.read(list_folder(space.path("graded/history/marks")).at(0) / "marks-1.csv"),
                HasSubstr("15,7.5,-1,\"Late, but tidy. 잘했어요\""));
    EXPECT_THAT(space.read("graded/feedback/1001.html"),
                AllOf(HasSubstr("Good: the read is checked."), HasSubstr("Names say nothing")));
}

TEST_F(ReleaseTwo, ItsShardsMergeWholeAndTakeItsMarks) {
    run("merge shard-1 shard-2 --gradebook gradebook.csv --marks graded/marks.csv --out out");
    // No shard knows of the score that was kept for 1002.
    EXPECT_THAT(space.sheet({"student", "score"}),
                ElementsAre("1001,98", "1002,63.35", "1003,93", "1004,93", "1005,"));
    EXPECT_THAT(space.read("out/feedback/1001.html"), HasSubstr("Good: the read is checked."));
    for (const fs::path shard : {"shard-1", "shard-2"}) {
        for (const std::string& file : files_under(space.path(shard / "results"))) {
            expect_superset(Json::parse(space.read("out/results/" + file)),
                            Json::parse(then(shard / "results" / file)), file);
        }
    }
}

TEST_F(ReleaseTwo, AnExerciseWithEveryKindOfGroupGivesTheSameVerdicts) {
    const auto outline = [](const Json& result) {
        Args lines = {summary_of(result)};
        for (const Json& group : result.at("groups")) {
            lines.push_back(fmt::format("{} {} {}", text_of(group, "name"),
                                        group.at("score").dump(), verdicts_of(group)));
        }
        return lines;
    };
    const Json now = space.result("stack", "leaky");
    const Json stored = Json::parse(read_file(release_2_data / "check.json"));
    EXPECT_EQ(now.at("score"), 78);
    EXPECT_EQ(outline(now), outline(stored));
    expect_superset(now, stored, "check", true);
}

}  // namespace
}  // namespace grader::e2e
