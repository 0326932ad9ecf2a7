// What Gradescope and Classroom 50 are given.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

TEST(Gradescope, HiddenResultsShowNothingThatDependsOnAHiddenCase) {
    const Workspace space;
    space.add_sum();
    space.write("hw.yaml", "format: 1\nexercises: [sum]\nhidden_results: after_published\n");
    const auto shown_for = [&](const std::string& source, int score) {
        space.write("kim/sum.cpp", source);
        Json results = space.run({"check", "hw.yaml", "kim", "--format", "gradescope"}).json();
        EXPECT_EQ(results["score"], score);
        EXPECT_EQ(results["tests"][0]["visibility"], "visible");
        EXPECT_EQ(results["tests"][1]["visibility"], "after_published");
        results.erase("score");
        results["tests"].erase(1);
        return results;
    };
    EXPECT_EQ(shown_for(std::string(right_sum), 100),
              shown_for(replace_all(replace_all(right_sum, "long long", "int"), "ll", ""), 40));
    space.write("hw.yaml", "format: 1\nexercises: [sum]\nhidden_results: later\n");
    EXPECT_THAT(space.check("hw.yaml", "kim").err, ContainsRegex("hw.yaml:3.*after_due_date"));
}

TEST(Classroom50, TheBundleGradesACheckoutInWholePoints) {
    const Workspace space;
    if (space.start_program({"python3", "--version"}).wait().exit_code != 0)
        GTEST_SKIP() << "there is no python3";
    space.add_sum();
    space.write("hw.yaml", "format: 1\nexercises: [{id: sum, file: sum.cpp, points: 12.6}]\n");
    const Outcome packed =
        space.run({"pack", "hw.yaml", "--for", "classroom50", "--out", "bundle"});
    if (is_sanitized) GTEST_SKIP() << "a sanitized grader is too large for a bundle";
    ASSERT_EQ(packed.exit_code, 0) << packed;
    EXPECT_THAT(space.read("bundle/testcases/sum/cases.yaml"), Not(HasSubstr("past-int")));
    fs::copy(space.path("bundle"), space.path("checkout"), fs::copy_options::recursive);
    space.write("checkout/testcases/sum/cases.yaml", suite_of({{"easy", "1 2", "3"}}));
    const auto run_on = [&](std::string_view source, const std::string& compiler = "g++") {
        space.write("checkout/sum.cpp", source);
        space.write("checkout/result.json", "{\"score\": 99}");
        Launch launch{.env = {{"CLASSROOM", "cs1"},
                              {"ASSIGNMENT", "hw"},
                              {"USERNAME", "kim"},
                              {"SUBMISSION_TAG", "submit/1"},
                              {"COMMIT_URL", "commit"},
                              {"RELEASE_URL", "release"},
                              {"GRADER_CXX", compiler}}};
        launch.folder = "checkout";
        const int exit_code =
            space.start_program({"python3", "../bundle/autograder.py"}, launch).wait().exit_code;
        return std::pair(exit_code, Json::parse(space.read("checkout/result.json")));
    };
    auto [exit_code, result] = run_on(right_sum);
    EXPECT_EQ(exit_code, 0);
    EXPECT_THAT(text_of(result, "datetime"), testing::MatchesRegex("[-0-9]{10}T[:0-9]{8}Z"));
    result.erase("datetime");
    result["tests"][0].erase("output");
    EXPECT_EQ(
        result,
        Json::parse(R"({"schema": "classroom50/result/v1", "classroom": "cs1", "assignment": "hw",
        "assignment_type": "individual", "owner": "kim", "submission": "submit/1", "commit": "commit",
        "release": "release", "review": "commit", "score": 5, "max-score": 5,
        "tests": [{"test-name": "sum: samples", "passed": true, "score": 5, "max-score": 5}]})"));
    const auto wrong = run_on(replace_all(right_sum, "a + b", "3LL"));
    EXPECT_EQ(std::pair(wrong.first, wrong.second["score"]), std::pair(0, Json(3)));
    const auto broken = run_on(right_sum, "no-such-compiler");
    EXPECT_EQ(std::pair(broken.first, broken.second["max-score"]), std::pair(3, Json(0)));
}

}  // namespace
}  // namespace grader::e2e
