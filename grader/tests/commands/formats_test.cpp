// `check` in CI: assignments, repositories, and the formats that other services read.
#include <pugixml.hpp>

#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

using testing::StartsWith;

// The narrow sum earns 40% of `sum`; the right one earns all of `again`.
void add_homework(const Workspace& space) {
    space.add_sum();
    space.add_exercise("again", sum_cases);
    space.write("hw.yaml", R"(format: 1
title: Homework
exercises:
  - {id: sum, file: first.cpp, points: 10}
  - {id: again, file: second.cpp, points: 20}
due: 2001-01-01T00:00:00+09:00
late: {per_day: 10%, grace: 15m, max_days: 3}
overrides: {work: {score: 30, reason: appeal}}
)");
    space.write("first.cpp", narrow_sum);
    space.write("second.cpp", right_sum);
}

TEST(CheckFormats, OneRunWritesEveryFormatOfAnAssignment) {
    const Workspace space;
    add_homework(space);
    space.write("summary.md", "earlier\n");
    const Outcome run = space.check("hw.yaml", ".",
                                    {"--also", "json=r.json", "--also", "junit=r.xml", "--also",
                                     "gradescope=g.json", "--also", "github=log.txt"},
                                    {.env = {{"GITHUB_STEP_SUMMARY", "summary.md"}}});
    ASSERT_EQ(run.exit_code, 1) << run;
    EXPECT_THAT(run.out, HasSubstr("Homework: 24 / 30"));
    EXPECT_THAT(space.read("summary.md"), StartsWith("earlier\n\n### Homework: 24 / 30"));

    const Json json = Json::parse(space.read("r.json"));
    EXPECT_EQ(json["score"], 24);
    EXPECT_EQ(json["max_score"], 30);
    EXPECT_EQ(summary_of(json["exercises"][0]), "WA 40");
    EXPECT_EQ(summary_of(json["exercises"][1]), "AC 100");

    const Json gradescope = Json::parse(space.read("g.json"));
    EXPECT_EQ(gradescope["score"], 24);
    EXPECT_EQ(gradescope["tests"][1]["status"], "failed");
    EXPECT_EQ(gradescope["tests"][1]["max_score"], 6);

    pugi::xml_document xml;
    ASSERT_TRUE(xml.load_string(space.read("r.xml").c_str()));
    EXPECT_EQ(xml.select_nodes("/testsuites[@tests=6][@failures=1]/testsuite/testcase").size(), 6U);
    EXPECT_TRUE(xml.select_node("//testcase[@classname='sum'][@name='large/1']/failure"));

    for (const char* file : {"r.json", "r.xml", "g.json", "log.txt", "summary.md"}) {
        for (const char* hidden : {"past-int", "2000000011", "4000000033", "294967263"})
            EXPECT_THAT(space.read(file), Not(HasSubstr(hidden))) << file;
    }
    for (const char* format : {"json", "junit", "github", "gradescope"}) {
        const Launch nowhere{.env = {{"GITHUB_STEP_SUMMARY", "no/such/folder"}}};
        const auto exit_at = [&](const char* mark) {
            return space.check("hw.yaml", ".", {"--format", format, "--pass-at", mark}, nowhere)
                .exit_code;
        };
        EXPECT_EQ(exit_at("24"), 0) << format;
        EXPECT_EQ(exit_at("24.01"), 1) << format;
    }
}

TEST(CheckFormats, LatenessComesFromTheMetadataAlone) {
    const Workspace space;
    add_homework(space);
    const auto score = [&](const char* created, const Json& own_due) {
        const Json user{{"assignment", {{"due_date", own_due}}}};
        const Json metadata{{"created_at", created},
                            {"assignment", {{"due_date", "2026-10-05T23:00:00.000000-07:00"}}},
                            {"users", Json::array({Json::object(), user})}};
        space.write("m.json", metadata.dump());
        return space.check("hw.yaml", ".", {"--format", "gradescope", "--metadata", "m.json"})
            .json()["score"];
    };
    EXPECT_EQ(score("2026-10-06T06:15:59Z", nullptr), 24);
    EXPECT_EQ(score("2026-10-06T06:16:00Z", nullptr), 21.6);
    EXPECT_EQ(score("2026-10-10T06:00:00Z", nullptr), 0);
    EXPECT_EQ(score("2026-10-10T06:00:00Z", "2026-10-10T00:00:00-07:00"), 24);

    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {"{\n  oops", "m.json:2:3: error: this is not valid JSON"},
             {"[]", "`created_at` is missing"},
             {R"({"created_at": "2026-10-06T06:15:00"})", "not a time with a zone"},
             {R"({"created_at": "2026-10-06T06:15:00Z", "users": []})", "due_date` is missing"}}) {
        space.write("m.json", text);
        const Outcome run = space.check("hw.yaml", ".", {"--metadata", "m.json"});
        EXPECT_EQ(run.exit_code, 2);
        EXPECT_THAT(run.err, HasSubstr(cause));
    }
}

TEST(CheckFormats, GithubPointsIntoTheRepositoryAndObeysNoStudent) {
    const Workspace space;
    add_homework(space);
    space.write("src/a,b.cpp", "\n#error ##[error]mine\n");
    const Outcome run = space.run({"check", "sum", space.path("src"), "--format", "github"});
    const Args lines = split_lines(run.out);
    ASSERT_GT(lines.size(), 4U) << run;
    ASSERT_THAT(lines[0], testing::MatchesRegex("::stop-commands::[0-9a-f]{32}"));
    EXPECT_EQ(lines.end()[-3], lines[0].substr(15) + "::");
    EXPECT_THAT(lines.end()[-2], StartsWith("::error file=src/a%2Cb.cpp,line=2,title=sum%3A"));

    space.write("odd/##[error]x.cpp", "");
    for (const char* path : {"odd", "odd/##[error]absent.cpp"}) {
        const Outcome odd = space.check("hw.yaml", path, {"--format", "github"});
        EXPECT_THAT(odd.out, Not(HasSubstr(lines[0])));
        EXPECT_THAT(odd.err, Not(HasSubstr("##[")));
        EXPECT_THAT(odd.out + odd.err, HasSubstr("##\\x5berror]"));
    }
}

TEST(CheckFormats, AHandoutsOwnFilesAreNotTheStudentsWork) {
    const Workspace space;
    space.add_sum();
    for (const char* file :
         {"exercises/sum/starter.cpp", "testcases/sum/other.cpp", ".grader/source/main.cpp"})
        space.write(file, narrow_sum);
    EXPECT_EQ(summary_of(space.result("sum", ".")), "missing not_submitted");
    space.write("mine.cpp", right_sum);
    EXPECT_EQ(space.result("sum", ".")["files"], Json::array({"mine.cpp"}));
}

TEST(CheckFormats, ConfinedOnlyGivesNoScoreWhereNothingConfines) {
    const Workspace space({.ordinary_user = true, .hide_landlock = true});
    add_homework(space);
    const Outcome run = space.check(
        "hw.yaml", ".", {"--confined-only", "--format", "gradescope", "--also", "json=r.json"});
    EXPECT_EQ(run.exit_code, 3);
    EXPECT_FALSE(run.json().contains("score"));
    EXPECT_EQ(summary_of(Json::parse(space.read("r.json"))["exercises"][1]), "not_graded sandbox");
}

TEST(CheckFormats, BadOutputsAreRefusedBeforeAnythingIsLost) {
    const Workspace space;
    add_homework(space);
    const std::string assignment = space.read("hw.yaml");
    for (const char* also :
         {"junit", "junit=", "xml=r.xml", "json=first.cpp", "json=.", "json=hw.yaml", "json=./r"})
        EXPECT_EQ(space.check("hw.yaml", ".", {"-o", "r", "--also", also}).exit_code, 2) << also;
    EXPECT_EQ(space.check("hw.yaml", ".", {"--case", "small"}).exit_code, 2);
    EXPECT_EQ(space.read("first.cpp"), narrow_sum);
    EXPECT_EQ(space.read("hw.yaml"), assignment);
    EXPECT_FALSE(fs::exists(space.path("r")));
}

}  // namespace
}  // namespace grader::e2e
