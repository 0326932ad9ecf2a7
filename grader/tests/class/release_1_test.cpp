// Scripts written against release 1 keep working, and the files that it stored still open.
#include "tests/earlier_release.hpp"

namespace grader::e2e {
namespace {

const fs::path release_1_data = GRADER_SOURCE_DIR "/grader/tests/data/release-1";

class ReleaseOne : public testing::Test {
protected:
    ReleaseOne() { fs::copy(release_1_data / "course", space.path(), fs::copy_options::recursive); }

    Outcome run(const std::string& command) const { return space.run(split_words(command)); }
    Json stored(const fs::path& file) const { return Json::parse(space.read(file)); }

    /// Release 1's columns, which later ones may only follow.
    void expect_same_grades(const fs::path& file, const std::string& then) const {
        const Args rows = split_lines(clean_text(space.read(file)));
        const Args rows_then = split_lines(clean_text(then));
        ASSERT_EQ(rows.size(), rows_then.size());
        for (std::size_t i = 0; i < rows.size(); ++i)
            EXPECT_THAT(rows[i] + ",", testing::StartsWith(rows_then[i] + ","));
    }

    Workspace space;
};

TEST_F(ReleaseOne, AScriptGetsTheSameExitCodesAndFields) {
    for (const Json& step : Json::parse(read_file(release_1_data / "script.json"))) {
        const std::string command = step.at("command");
        const Outcome outcome = run(command);
        ASSERT_EQ(outcome.exit_code, step.at("exit")) << command << "\n" << outcome;
        if (step.contains("output")) expect_superset(outcome.json(), step["output"], command);
    }
}

TEST_F(ReleaseOne, EveryCommandKeepsItsOptions) {
    const Json commands = Json::parse(read_file(release_1_data / "options.json"));
    for (const auto& [command, options] : commands.items()) {
        const Args words = split_words(replace_all(run(command + " --help").out, ",", " "));
        EXPECT_THAT(words, testing::IsSupersetOf(options.get<Args>())) << command;
    }
}

TEST_F(ReleaseOne, ItsResultsAreRegradedToTheSameGradesAndKeepTheirHistory) {
    const std::string grades = space.read("graded/grades.csv");
    const std::string gradebook = space.read("graded/gradebook.csv");
    const std::string history = space.read("graded/history/1/grades.csv");
    const Json summary = stored("graded/summary.json");
    for (int repeat = 0; repeat < 2; ++repeat) {
        const Outcome outcome =
            run("grade homework.yaml download --gradebook gradebook.csv --out graded --never-lower "
                "--no-explain");
        ASSERT_EQ(outcome.exit_code, 0) << outcome;
        EXPECT_THAT(outcome.out, HasSubstr("No score moved"));
        expect_same_grades("graded/grades.csv", grades);
        EXPECT_EQ(space.read("graded/gradebook.csv"), gradebook);
        EXPECT_EQ(space.read("graded/history/1/grades.csv"), history);
        expect_superset(stored("graded/summary.json").at("students"), summary.at("students"),
                        "students");
    }
}

TEST_F(ReleaseOne, ItsPenaltiesAndItsKeptGradeOutlastMarking) {
    const std::string grades = space.read("graded/grades.csv");
    Process review = space.start({"review", "graded"});
    ASSERT_TRUE(eventually([&] { return contains(review.printed(), "http://"); }));
    review.press_ctrl_c();
    EXPECT_EQ(review.wait().exit_code, 0);
    expect_same_grades("graded/grades.csv", grades);

    space.write("graded/marks.csv", "student,adjust\n1002,1\n1003,1\n");
    EXPECT_THAT(run("term graded --out term").out,
                AllOf(HasSubstr("1002: 54 -> 55"), HasSubstr("1003: 50 -> 51")));

    // Release 1 kept the code nowhere but on these pages.
    const auto code_on = [&](const std::string& page) {
        Args lines = split_lines(space.read(page));
        std::erase_if(lines,
                      [](const std::string& line) { return !line.starts_with("<li data-line"); });
        for (std::string& line : lines)
            line = line.substr(0, line.find("</code>")).substr(line.find("<code>"));
        return lines;
    };
    for (const std::string page : {"feedback/1002.html", "feedback/1003.html"}) {
        EXPECT_NE(space.read("graded/" + page), space.read("graded/before-upgrade/" + page));
        EXPECT_THAT(code_on("graded/" + page),
                    AllOf(Not(IsEmpty()), code_on("graded/before-upgrade/" + page)));
    }
}

TEST_F(ReleaseOne, ItsShardsMergeWholeAndCanThenBeRegraded) {
    ASSERT_EQ(run("merge shard-1 shard-2 --gradebook gradebook.csv --out out").exit_code, 0);
    const auto scores = ElementsAre("1001,100", "1002,54", "1003,25", "1004,85", "1005,");
    EXPECT_THAT(space.sheet({"student", "score"}), scores);
    for (const fs::path shard : {"shard-1", "shard-2"}) {
        for (const std::string& file : files_under(space.path(shard / "results"))) {
            expect_superset(stored("out/results/" + file), stored(shard / "results" / file), file);
        }
    }

    const Outcome outcome =
        run("grade homework.yaml download --gradebook gradebook.csv --out out --no-explain");
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(space.sheet({"student", "score"}), scores);
}

}  // namespace
}  // namespace grader::e2e
