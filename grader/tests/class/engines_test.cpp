// `grade --on`, with stand-ins for the engines. scripts/prove-cluster uses the real ones.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

// Both note each shard in `ran`, and skip one for which there is a file lose-N or lose-once-N.
constexpr std::string_view stand_in_start = R"sh(#!/bin/sh
here=$(dirname "$0")/..
printf '%s\n' "$@" >"$here/words"
run() {
    printf '%s ' "$2" >>"$here/ran"
    [ -e "$here/lose-$2" ] || rm "$here/lose-once-$2" 2>/dev/null || (cd / && sh "$1" $3)
}
)sh";

constexpr std::string_view stand_in_sbatch = R"sh(
for word; do case $word in --array=*) array=${word#*=} ;; esac; done
[ -e "$here/refuse" ] && echo 'invalid partition' >&2 && exit 1
echo '41;north'
[ -e "$here/hang" ] && touch "$here/queued" && exec sleep 100
for range in $(echo "$array" | tr , ' '); do
    for i in $(seq "${range%-*}" "${range#*-}"); do
        export SLURM_ARRAY_TASK_ID=$i
        run "$word" "$i"
    done
done
exit 0
)sh";

constexpr std::string_view stand_in_parallel = R"sh(
while [ "$1" != ::: ]; do shift; done
script=$2
shift 3
for i; do run "$script" "$i" "$i"; done
)sh";

class Engines : public testing::Test {
protected:
    Engines() {
        space.add_sum();
        space.write("class/kim.cpp", right_sum);
        space.write("class/lee.cpp", narrow_sum);
        space.write("class/park.cpp", right_sum);
        install("sbatch", stand_in_sbatch);
        install("parallel", stand_in_parallel);
        install("scancel", "");
        launch.env["PATH"] = space.path("bin").string() + ":" + std::getenv("PATH");
    }

    void install(const std::string& name, std::string_view body) const {
        space.write("bin/" + name, std::string(stand_in_start) + std::string(body));
        fs::permissions(space.path("bin/" + name), fs::perms{0755});
    }

    Outcome grade_on(const std::string& engine, Args options = {}) const {
        space.write("ran", "");
        options.insert(options.end(), {"--on", engine, "--shards", "3"});
        return space.grade("sum", options, launch);
    }

    Workspace space;
    Launch launch;
};

TEST_F(Engines, PassTheLayoutOn) {
    remove_tree(space.path("class"));
    space.write("class/hw1_2023_10421_main.cpp", right_sum);
    space.write("class/hw1_2023_10999_main.cpp", narrow_sum);
    const Outcome asked = grade_on("parallel");
    EXPECT_EQ(asked.exit_code, 2) << asked;
    EXPECT_THAT(asked.err, HasSubstr("--layout plain"));
    ASSERT_EQ(grade_on("parallel", {"--layout", "plain"}).exit_code, 0);
    EXPECT_THAT(space.sheet({"student", "score"}),
                ElementsAre("hw1_2023_10421_main,100", "hw1_2023_10999_main,40"));
}

TEST_F(Engines, GiveTheGradesOfOneRunWhateverThePath) {
    ASSERT_EQ(space.grade("sum").exit_code, 0);
    for (const std::string engine : {"slurm", "parallel"}) {
        const std::string out = engine + " it's 100%a {} $HOME";
        const Outcome outcome =
            space.run({"grade", "sum", "class", "--out", out, "--no-explain", "--on", engine,
                       "--shards=2", "--engine-option=--nice=5"},
                      launch);
        ASSERT_EQ(outcome.exit_code, 0) << outcome;
        EXPECT_EQ(space.read(out + "/grades.csv"), space.read("out/grades.csv"));
        EXPECT_THAT(split_lines(space.read("words")), Contains("--nice=5"));
        EXPECT_FALSE(fs::exists(space.path(out + "/shards")));
    }
}

TEST_F(Engines, RerunOnlyWhatWasLostAndNothingStale) {
    space.write("lose-once-1", "");
    space.write("lose-3", "");
    const Outcome lost = grade_on("slurm");
    EXPECT_EQ(lost.exit_code, 3) << lost;
    EXPECT_THAT(lost.err, AllOf(HasSubstr("lost 3 of 3"), HasSubstr("all nodes share")));
    EXPECT_EQ(space.read("ran"), "1 2 3 1 3 ");
    EXPECT_FALSE(fs::exists(space.path("out/grades.csv")));

    space.write("class/kim.cpp", narrow_sum);
    grade_on("slurm");
    EXPECT_EQ(space.read("ran"), "1 2 3 3 ");
    space.add_exercise("sum", replace_all(replace_all(sum_cases, "40\n", "30\n"), "60\n", "70\n"));
    grade_on("slurm");
    EXPECT_EQ(space.read("ran"), "1 2 3 3 ");

    fs::remove(space.path("lose-3"));
    EXPECT_EQ(grade_on("slurm").exit_code, 0);
    EXPECT_EQ(space.read("ran"), "3 ");
    EXPECT_THAT(space.summaries("sum"),
                ElementsAre(Pair("kim", "WA 30"), Pair("lee", "WA 30"), Pair("park", "AC 100")));

    EXPECT_EQ(grade_on("slurm").exit_code, 0);
    EXPECT_EQ(space.read("ran"), "1 2 3 ");

    space.add_exercise("sum", replace_all(replace_all(sum_cases, "40\n", "10\n"), "60\n", "90\n"));
    EXPECT_EQ(grade_on("slurm", {"--never-lower"}).exit_code, 0);
    EXPECT_EQ(space.summaries("sum")["lee"], "WA 10");
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("30", "30", "100"));
}

TEST_F(Engines, LeaveTheWorkOfAnEarlierDownloadToThisMachine) {
    space.write("hw.yaml", "format: 1\nexercises: [sum]\nattempts: {counts: best}\n");
    const auto grade_download = [&](const char* day, std::string_view source) {
        remove_tree(space.path("class"));
        space.write(fmt::format("class/HW_kim_attempt_2026-10-{}-10-00-00_sum.cpp", day), source);
        const Outcome outcome = space.grade("hw.yaml", {"--on", "parallel"}, launch);
        EXPECT_EQ(outcome.exit_code, 0) << outcome;
    };
    const std::string earlier = replace_all(right_sum, "\n", "\r\n");
    grade_download("06", earlier);
    space.add_exercise("sum", replace_all(sum_cases, "60\n", "70\n"));
    grade_download("07", narrow_sum);
    EXPECT_THAT(space.sheet({"student", "score"}), ElementsAre("kim,110"));
    EXPECT_FALSE(fs::exists(space.path("out/shards")));
    EXPECT_TRUE(contains(space.read("out/ledger.sqlite"), earlier))
        << "it lacks the upload's bytes";
}

TEST_F(Engines, AShardThatCouldNotGradeIsStillFinished) {
    launch.env["GRADER_CXX"] = "no-such-compiler";
    const Outcome outcome = grade_on("parallel");
    EXPECT_EQ(outcome.exit_code, 3) << outcome;
    EXPECT_EQ(space.read("ran"), "1 2 3 ");
    EXPECT_EQ(space.summaries("sum")["kim"], "not_graded compiler");
}

TEST_F(Engines, CtrlCCancelsTheArray) {
    space.write("hang", "");
    Process grader = space.start({"grade", "sum", "class", "--out", "out", "--on=slurm"}, launch);
    ASSERT_TRUE(eventually([&] { return fs::exists(space.path("queued")); }));
    grader.signal(SIGINT);
    EXPECT_EQ(grader.wait().signal, SIGINT);
    EXPECT_EQ(space.read("words"), "--quiet\n41\n--clusters=north\n");
}

TEST_F(Engines, SayWhyTheyCannotStart) {
    const auto refusal = [](const Outcome& outcome) {
        EXPECT_EQ(outcome.exit_code, 2) << outcome;
        return outcome.err;
    };
    space.write("refuse", "");
    EXPECT_THAT(refusal(grade_on("slurm")), HasSubstr("Slurm refused the job: invalid partition"));
    EXPECT_THAT(refusal(grade_on("slurm", {"--sshlogin=lab"})), HasSubstr("needs --on parallel"));
    EXPECT_THAT(refusal(space.grade("sum", {"--shards=2"})), HasSubstr("needs --on"));
    EXPECT_THAT(refusal(space.grade("sum", {"--on=slurm", "--shards=1001"}, launch)),
                HasSubstr("from 1 to 1000"));
    launch.env["PATH"] = space.path("class");
    EXPECT_THAT(refusal(grade_on("slurm")), HasSubstr("needs sbatch"));
    EXPECT_THAT(refusal(grade_on("parallel")), HasSubstr("needs GNU parallel"));
}

}  // namespace
}  // namespace grader::e2e
