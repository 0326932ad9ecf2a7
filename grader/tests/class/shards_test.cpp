// Grading a class in shards, and merging them.
#include "tests/untimed.hpp"

namespace grader::e2e {
namespace {

class Shards : public testing::Test {
protected:
    Shards() {
        space.add_sum();
        space.write("hw.yaml", rules);
        space.write("class/kim.cpp", right_sum);
        space.write("class/lee.cpp", narrow_sum);
        space.write("class/park.cpp", narrow_sum);
    }

    Outcome grade_into(const std::string& out, const Args& options = {}) const {
        Args words = {"grade", "hw.yaml", "class", "--no-explain", "--out", out};
        words.insert(words.end(), options.begin(), options.end());
        return space.run(words);
    }

    /// Into the folder sI.
    void grade_shard(int index, int count, Args options = {}) const {
        options.insert(options.end(), {"--shard", fmt::format("{}/{}", index, count)});
        const Outcome outcome = grade_into(fmt::format("s{}", index), options);
        EXPECT_EQ(outcome.exit_code, 0) << outcome;
    }

    Outcome merge(Args words) const {
        words.insert(words.begin(), {"merge", "--out", "merged"});
        return space.run(words);
    }

    std::string refusal(const Args& words = {"s1", "s2"}) const {
        const Outcome outcome = merge(words);
        EXPECT_EQ(outcome.exit_code, 2) << outcome;
        EXPECT_FALSE(fs::exists(space.path("merged")));
        return outcome.err;
    }

    const Workspace space;
    const std::string rules =
        "format: 1\ntitle: Sums\nexercises: [sum]\ndue: 2026-10-05 12:00Z\nlate: {per_day: 10%}\n";
};

TEST_F(Shards, MergeToWhatOneRunWritesAlsoInARegrade) {
    space.write("hw.yaml", rules + "submitted: {kim: 2026-10-05 13:00}\n");
    space.write("book.csv", "student,Sums\nkim,\nlee,5\nmoon,\npark,\n");
    const Args book = {"--gradebook", "book.csv"};
    const auto grade_both_ways = [&] {
        const Outcome whole = grade_into("whole", book);
        // The fifth is empty, and fresh timings must not reach the history.
        for (int i = 1; i <= 5; ++i) grade_shard(i, 5, {"--gradebook", "book.csv", "--fresh"});
        const Outcome merged = merge({"s3", "s1", "s5", "s2", "s4", "--gradebook", "book.csv"});
        EXPECT_EQ(merged.exit_code, 0) << merged;
        EXPECT_EQ(merged.out, whole.out);
        EXPECT_EQ(untimed_contents(space.path("merged")), untimed_contents(space.path("whole")));
        return merged.out;
    };
    EXPECT_THAT(grade_both_ways(), HasSubstr("not applied to 2 students"));
    EXPECT_THAT(space.read("merged/gradebook.csv"), HasSubstr("kim,90\nlee,40\nmoon,\n"));
    EXPECT_FALSE(fs::exists(space.path("s1/gradebook.csv")));
    EXPECT_THAT(files_under(space.path("s2/results")), ElementsAre("lee/sum.json"));

    space.write("class/lee.cpp", right_sum);
    fs::rename(space.path("class/park.cpp"), space.path("class/ahn.cpp"));
    EXPECT_THAT(grade_both_ways(),
                AllOf(HasSubstr("lee: 40 -> 100"), HasSubstr("park: 40 -> none")));
    EXPECT_TRUE(fs::exists(space.path("merged/history/1/results/lee/sum.json")));
}

TEST_F(Shards, AgreeWithOneRunOnTeamsDueDatesAndOutdatedOverrides) {
    remove_tree(space.path("class"));
    space.write("class/Team A_7_assignsubmission_file/sum.cpp", right_sum);
    space.write("class/Team B_1_assignsubmission_file/sum.cpp", narrow_sum);
    space.write("hw.yaml",
                rules + "timezone: Asia/Seoul\nencoding: koi8-r\noverrides: {7: {score: 50}}\n");
    const std::string book =
        "Identifier,Full name,Due date,Group,Grade,Maximum Grade,Last modified (submission)\n"
        "Participant 1,Ada \xf1,2026-10-07 21:00,Team_A,,100,2026-10-06 09:00\n"
        "Participant 2,Bo Sample,2026-10-05 21:00,Team_A,,100,2026-10-06 09:00\n"
        "Participant 7,Cy Placeholder,2026-10-05 21:00,Team B,,100,2026-10-05 09:00\n"
        "Participant 8,Di Standin,2026-10-05 21:00,Team C,,100,-\n";
    space.write("book.csv", book);
    const Args options = {"--gradebook", "book.csv", "--layout", "moodle"};
    const Args merging = {"s1", "s2", "--gradebook", "book.csv"};
    const auto grade_both_ways = [&] {
        const Outcome whole = grade_into("whole", options);
        for (int i = 1; i <= 2; ++i) grade_shard(i, 2, options);
        const Outcome merged = merge(merging);
        EXPECT_EQ(merged.exit_code, 0) << merged;
        EXPECT_EQ(merged.out, whole.out);
        EXPECT_EQ(untimed_contents(space.path("merged")), untimed_contents(space.path("whole")));
        return merged.out;
    };
    EXPECT_THAT(grade_both_ways(),
                AllOf(HasSubstr("by 1 student: 8 (Di Standin)"), Not(HasSubstr("new files"))));
    EXPECT_THAT(space.read("merged/gradebook.csv"),
                AllOf(HasSubstr("Ada Я,2026-10-07 21:00,Team_A,100,"),
                      HasSubstr("Sample,2026-10-05 21:00,Team_A,90,"), HasSubstr("Team B,50,")));
    EXPECT_THAT(space.read("merged/feedback/2.html"), HasSubstr("your team, <bdi>Team_A"));
    EXPECT_THAT(merge({"s1"}).err, HasSubstr("--layout moodle"));

    space.write("class/Team B_1_assignsubmission_file/sum.cpp", right_sum);
    for (int repeat = 0; repeat < 2; ++repeat)
        EXPECT_THAT(grade_both_ways(), HasSubstr("7: There are new files for sum"));

    space.write("book.csv", replace_all(book, "10-07", "10-08"));
    EXPECT_THAT(merge(merging).err, HasSubstr("not graded with this gradebook"));
}

TEST_F(Shards, AMissingOrRepeatedOrBrokenOneIsRefused) {
    grade_shard(1, 2);
    const std::string command = "grader grade hw.yaml class --no-explain --shard 2/2 --out ";
    EXPECT_THAT(refusal({"s1"}), AllOf(HasSubstr("shard 2/2 is missing"), HasSubstr(command)));
    EXPECT_THAT(refusal(), HasSubstr("s2: error: there is no such folder"));
    EXPECT_THAT(refusal({"class"}), HasSubstr("holds no shard"));
    EXPECT_THAT(refusal({}), HasSubstr("no shards"));
    grade_shard(2, 2);
    EXPECT_THAT(refusal({"s1", "s2", "s1"}), HasSubstr("shard 1/2 is given twice"));

    space.write("book.csv", "student,Sums\nkim,\nlee,\nmoon,\npark,\n");
    EXPECT_THAT(refusal({"s1", "s2", "--gradebook", "book.csv"}),
                HasSubstr("not graded with this gradebook"));

    // A merge reads only the ledgers.
    for (const char* name : {"summary.json", "results", "feedback"})
        remove_tree(space.path("s2") / name);
    const std::string whole = space.read("s2/ledger.sqlite");
    space.write("s2/ledger.sqlite", whole.substr(0, whole.size() / 2));
    EXPECT_THAT(refusal(), HasSubstr("s2/ledger.sqlite: error: the ledger cannot be read"));
    space.write("s2/ledger.sqlite", whole);
    EXPECT_EQ(merge({"s1", "s2"}).exit_code, 0);
    EXPECT_EQ(Json::parse(space.read("merged/results/lee/sum.json"))["score"], 40);
}

TEST_F(Shards, OneWhoseRerunWasKilledIsUnfinishedUntilItIsRunAgain) {
    grade_shard(1, 2);
    grade_shard(2, 2);
    space.write("class/lee.cpp", "#include <unistd.h>\nint main() { sleep(30); }\n");
    Process rerun = space.start({"grade", "hw.yaml", "class", "--shard", "2/2", "--out", "s2"});
    EXPECT_TRUE(eventually([&] { return contains(merge({"s1", "s2"}).err, "unfinished"); }));
    rerun.signal(SIGKILL);
    ASSERT_EQ(rerun.wait().signal, SIGKILL);
    EXPECT_TRUE(eventually([] { return descendants().empty(); }));
    for (const fs::path& scratch : list_folder(space.temporary())) remove_tree(scratch);
    EXPECT_THAT(refusal(), HasSubstr("shard 2/2 is unfinished"));

    space.write("class/lee.cpp", right_sum);
    grade_shard(2, 2);
    EXPECT_EQ(merge({"s1", "s2"}).exit_code, 0);
    EXPECT_EQ(Json::parse(space.read("merged/results/lee/sum.json"))["score"], 100);
}

TEST_F(Shards, OneWhoseInputsHaveChangedIsRefusedUntilItIsRunAgain) {
    for (int i = 1; i <= 2; ++i) grade_shard(i, 2);
    for (const std::string file : {"hw.yaml", "testcases/sum/cases.yaml"}) {
        const std::string before = space.read(file);
        space.write(file, before + "# Changed.\n");
        EXPECT_THAT(refusal(), HasSubstr("shard 2/2 was graded before a change to")) << file;
        space.write(file, before);
    }
    space.write("class/yoon.cpp", right_sum);
    EXPECT_THAT(refusal(), ContainsRegex("a change to [^\n]*/class\n"));
    fs::rename(space.path("class/yoon.cpp"), space.path("class/slurm.log"));

    space.write("class/kim.cpp", narrow_sum);
    EXPECT_THAT(refusal(), AllOf(HasSubstr("class/kim.cpp"), HasSubstr("--shard 1/2 --out s1"),
                                 Not(HasSubstr("2/2"))));
    grade_shard(1, 2);
    // The machine that merges need not have them.
    for (const char* input : {"class", "hw.yaml", "testcases"}) remove_tree(space.path(input));
    EXPECT_EQ(merge({"s1", "s2"}).exit_code, 0);
    EXPECT_EQ(Json::parse(space.read("merged/results/kim/sum.json"))["score"], 40);
}

TEST_F(Shards, ThoseOfDifferentGradingsAreRefused) {
    grade_shard(1, 2);
    const auto stale = [](const std::string& cause) {
        return AllOf(HasSubstr(cause), HasSubstr("--shard 1/2 --out s1"));
    };
    grade_shard(2, 2, {"--time-scale", "2"});
    EXPECT_THAT(refusal(), stale("other limits"));
    grade_shard(3, 3);
    EXPECT_THAT(refusal({"s1", "s3"}), HasSubstr("shard 1/2 is of another split"));

    space.add_exercise("sum", replace_all(sum_cases, "-5 2", "2 -5"));
    grade_shard(2, 2);
    EXPECT_THAT(refusal(), stale("other tests"));

    space.add_exercise("sum", sum_cases, "compile: {flags: [-DLOCAL]}");
    grade_shard(2, 2);
    EXPECT_THAT(refusal(), stale("other flags"));
    space.add_sum();

    space.write("other-g++",
                "#!/bin/sh\n[ \"$1\" = --version ] && exec echo other 1.0\nexec g++ \"$@\"\n");
    fs::permissions(space.path("other-g++"), fs::perms{0755});
    const Outcome other =
        space.run({"grade", "hw.yaml", "class", "--no-explain", "--shard", "2/2", "--out", "s2"},
                  {.env = {{"GRADER_CXX", space.path("other-g++")}}});
    EXPECT_THAT(refusal(), stale("another compiler")) << other;

    grade_shard(2, 2, {"--languages", "cpp"});
    EXPECT_THAT(refusal(), stale("another assignment or --languages"));

    space.write("class/yoon.cpp", right_sum);
    grade_shard(2, 2);
    EXPECT_THAT(refusal(), stale("another class"));

    space.write("hw.yaml", rules + "overrides: {kim: {score: 1}}\n");
    grade_shard(2, 2);
    EXPECT_THAT(refusal(), stale("another assignment"));
}

TEST_F(Shards, AFolderKeepsToWhatItHoldsAndBadUsageIsRefused) {
    const auto expect_refused = [](const Outcome& outcome, const std::string& cause) {
        EXPECT_EQ(outcome.exit_code, 2) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    };
    grade_shard(1, 1);
    ASSERT_EQ(merge({"s1"}).exit_code, 0);
    const auto before = untimed_contents(space.path("s1"));
    expect_refused(grade_into("s1", {"--shard", "1/2"}), "holds shard 1/1, not 1/2");
    expect_refused(grade_into("s1"), "holds a shard");
    expect_refused(space.run({"merge", "s1", "--out", "s1"}), "holds a shard");
    EXPECT_EQ(untimed_contents(space.path("s1")), before);
    expect_refused(grade_into("merged", {"--shard", "1/1"}), "holds a whole class");

    for (const char* text : {"0/2", "3/2", "1", "1/", "1/2/3", "a/b", "1/99999999999999999999"})
        expect_refused(grade_into("s2", {"--shard", text}), "--shard cannot be");
    expect_refused(grade_into("s2", {"--shard", "1/2", "--never-lower"}), "Merge the shards first");
    space.write("hw.yaml", rules + "overrides: {nobody: {score: 1}}\n");
    expect_refused(grade_into("s2", {"--shard", "1/2"}), "not among the students");
}

TEST_F(Shards, AMergeCountsTheBestAttemptAlsoOfAnEarlierDownload) {
    space.write("hw.yaml", rules + "attempts: {counts: best}\n");
    const auto merge_download = [&](const char* day, std::string_view source) {
        remove_tree(space.path("class"));
        space.write(fmt::format("class/HW_kim_attempt_2026-10-{}-10-00-00_sum.cpp", day), source);
        grade_shard(1, 1);
        return merge({"s1"});
    };
    const auto score = [&] {
        return Json::parse(space.read("merged/summary.json"))["students"][0]["score"];
    };
    merge_download("06", right_sum);
    EXPECT_THAT(merge_download("07", narrow_sum).out, HasSubstr("No score moved"));
    EXPECT_EQ(score(), 90);

    // No shard has run the earlier attempt on the new tests, so its old score must not count.
    space.add_exercise("sum", replace_all(sum_cases, "-3", "-4"));
    const Outcome stale = merge_download("07", narrow_sum);
    EXPECT_EQ(stale.exit_code, 3) << stale;
    EXPECT_THAT(stale.out, HasSubstr("no shard has graded it"));
    EXPECT_EQ(grade_into("merged").exit_code, 0);
    EXPECT_EQ(score(), 72);
}

TEST_F(Shards, NeverLowerAfterAMergeTakesBackWhatItLowered) {
    space.add_exercise("sum", suite_of({{"small", "1 2", "3"}}));
    ASSERT_EQ(grade_into("merged").exit_code, 0);
    space.add_sum();
    grade_shard(1, 2);
    grade_shard(2, 2);
    EXPECT_THAT(merge({"s1", "s2"}).out, HasSubstr("lee: 100 -> 40"));
    EXPECT_THAT(grade_into("merged", {"--never-lower"}).out, HasSubstr("lee: 40 -> 100"));
}

}  // namespace
}  // namespace grader::e2e
