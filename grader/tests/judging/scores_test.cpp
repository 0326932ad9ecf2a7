// Checkers that give a case a share of its points.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

// The program prints its own percentage, and a negative one is rejected.
void add_scored(const Workspace& space, std::string_view groups) {
    space.add_exercise("share", fmt::format("format: 1\ngroups:\n{}", groups), "compare: checker");
    space.write("testcases/share/checker.cpp", R"(#include "grader.hpp"
int main(int argc, char** argv) {
    return grader::check(argc, argv, [](grader::Tokens&, grader::Tokens&, grader::Tokens& output) {
        grader::give_score(output.integer(0, 100, "the share") / 100.0, "so it goes");
    });
})");
    space.write(
        "class/echo.cpp",
        "#include <cstdio>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c); }\n");
}

std::string group_of(const std::string& name, const std::string& keys, const Args& inputs) {
    Args cases;
    for (const std::string& input : inputs)
        cases.push_back(
            fmt::format("{{name: c{}, input: '{}', expected: ''}}", cases.size(), input));
    return fmt::format("  - {{name: {}, points: 10, {} cases: [{}]}}\n", name, keys,
                       join(cases, ", "));
}

TEST(Scores, EachScoringTreatsSharesAndRejectionsItsOwnWay) {
    const Workspace space;
    std::string groups;
    for (const std::string scoring : {"each", "all", "min", "mean"}) {
        groups += group_of(scoring, "scoring: " + scoring + ",", {"50", "100", "30"});
        groups += group_of(scoring + "-rejected", "scoring: " + scoring + ",", {"50", "-1", "100"});
        groups += group_of("after-" + scoring, "needs: [" + scoring + "],", {"100"});
    }
    add_scored(space, groups + group_of("trailing", "", {"50 more"}));
    Args scores;
    const Json result = space.result("share", "class/echo.cpp");
    for (const Json& group : result.at("groups"))
        scores.push_back(fmt::format("{}", group["score"].get<double>()));
    EXPECT_EQ(join(scores, " "), "6 5 0 0 0 0 3 0 10 6 0 10 0");
    EXPECT_EQ(summary_of(result), "WA 40");
}

TEST(Scores, AVerdictFromAGroupWithoutPointsIsNotReusedInOneWithPoints) {
    const std::map<std::string, std::string> checkers = {
        {"protocol: kattis", "fputs(\"5\", fopen(\"score.txt\", \"w\"));"},
        {"needs_score: true", ""}};
    for (const auto& [options, body] : checkers) {
        const Workspace space;
        add_scored(space, "");
        space.write("testcases/share/checker.cpp",
                    "#include <cstdio>\nint main() { " + body + " return 42; }\n");
        const std::string sample = replace_all(group_of("a", "", {"1"}), "points: 10", "points: 0");
        space.add_exercise("share", "format: 1\ngroups:\n" + sample + group_of("b", "", {"1"}),
                           "compare: {mode: checker, " + options + "}");
        EXPECT_EQ(summary_of(space.result("share", "class/echo.cpp")), "not_graded checker")
            << options;
    }
}

TEST(Scores, ReportsAndTotalsShowAShareAndKeepItWhenStored) {
    const Workspace space;
    add_scored(space, group_of("open", "", {"25"}) + group_of("shut", "hidden: true,", {"70"}));
    EXPECT_THAT(
        space.check("share", "class/echo.cpp").out,
        AllOf(HasSubstr("9.5 / 20"), ContainsRegex("shut +partly right +7 / 10"),
              HasSubstr("gives this case 25%, and says: so it goes"), Not(HasSubstr("70%"))));
    for (int time = 0; time < 2; ++time) {
        ASSERT_EQ(space.grade("share").exit_code, 0);
        EXPECT_THAT(space.sheet({"score"}), ElementsAre("9.5"));
        EXPECT_THAT(space.read("out/feedback/echo.html"),
                    AllOf(HasSubstr("partly right"), HasSubstr("25%")));
    }
}

TEST(Scores, AHiddenCaseShowsOnlyWholePercentOfItsShare) {
    const Workspace space;
    add_scored(space, group_of("shut", "hidden: true,", {"10"}));
    space.write("testcases/share/checker.cpp",
                replace_all(space.read("testcases/share/checker.cpp"), "100.0", "13.0"));
    const Json result =
        Json::parse(space.check("share", "class/echo.cpp", {"--format", "json"}).out);
    EXPECT_EQ(result["groups"][0]["cases"][0]["partial_credit"], 0.76);
    EXPECT_EQ(result["score"], 7.69);
}

TEST(Scores, WholePointsForClassroom50AddUpToTheRoundedTotal) {
    const Workspace space;
    const auto whole_points = [&](const Args& shares, const std::string& worth) {
        std::string groups;
        for (std::size_t i = 0; i < shares.size(); ++i)
            groups += group_of(fmt::format("g{}", i), "", {shares[i]});
        add_scored(space, replace_all(groups, "points: 10", "points: " + worth));
        const Json result =
            Json::parse(space.check("share", "class/echo.cpp", {"--format", "classroom50"}).out);
        std::vector<int> scores;
        for (const Json& test : result["tests"]) scores.push_back(test["score"]);
        return scores;
    };
    EXPECT_THAT(whole_points({"99", "99", "99", "99"}, "1"), ElementsAre(1, 1, 1, 0));
    EXPECT_THAT(whole_points({"50", "0", "100", "60"}, "1"), ElementsAre(0, 0, 1, 1));
    EXPECT_THAT(whole_points({"75", "99", "0"}, "10"), ElementsAre(8, 9, 0));
    // Groups that are worth less than a whole point count too.
    EXPECT_THAT(whole_points({"100", "0", "100", "0"}, "0.5"), ElementsAre(0, 0, 1, 0));
    EXPECT_THAT(whole_points({"0", "100", "0", "100"}, "0.5"), ElementsAre(1, 0, 0, 0));
    EXPECT_THAT(whole_points({"100", "0"}, "0.6"), ElementsAre(0, 0));
    EXPECT_THAT(whole_points({"100", "100"}, "0.6"), ElementsAre(1, 0));
}

TEST(Scores, ACaseIsCalledPartlyRightBesideARejectedOne) {
    const Workspace space;
    add_scored(space, group_of("open", "", {"25", "000"}));
    EXPECT_THAT(space.check("share", "class/echo.cpp").out,
                AllOf(ContainsRegex("open +wrong answer"), ContainsRegex("open/.*: partly right")));
}

}  // namespace
}  // namespace grader::e2e
