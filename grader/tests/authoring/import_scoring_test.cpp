// `grader import`, on packages that give scores.
#include "tests/packages.hpp"

namespace grader::e2e {
namespace {

TEST(Import, GivesThePackagesScores) {
    const std::string legacy = "type: scoring\n";
    const std::string current = current_version + "type: [scoring]\n";
    const std::string subtask = "on_reject: break\ngrader_flags: min\naccept_score: ";
    // What a program earns that fails b/2 alone, and what a right one does.
    const std::vector<std::tuple<PackageFiles, std::string, std::string>> packages = {
        {{{"problem.yaml", legacy},
          {"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n"},
          {"data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted\n"},
          {"data/secret/a/testdata.yaml", subtask + "30"},
          {"data/secret/b/testdata.yaml", subtask + "70"}},
         "WA 30",
         "AC 100"},
        {{{"problem.yaml", legacy},
          {"data/testdata.yaml", "on_reject: continue\ngrader_flags: always_accept\n"},
          {"data/secret/b/testdata.yaml", "accept_score: 2.5\n"}},
         "WA 4.5",
         "AC 7"},
        {{{"problem.yaml", current}}, "WA 66.67", "AC 100"},
        {{{"problem.yaml", current},
          {"data/secret/a/test_group.yaml", "max_score: 20\n"},
          {"data/secret/b/test_group.yaml", "max_score: 80\nscore_aggregation: sum\n"}},
         "WA 60",
         "AC 100"},
        {{{"problem.yaml", current},
          {"data/secret/a/test_group.yaml", "max_score: 20\n"},
          {"data/secret/b/test_group.yaml", "max_score: 30\n"},
          {"data/secret/c/test_group.yaml", "max_score: 50\nrequire_pass: [sample, secret/b]\n"},
          {"data/secret/c/1.in", "1 1\n"},
          {"data/secret/c/1.ans", "2\n"}},
         "WA 20",
         "AC 100"},
        {{{"problem.yaml", current},
          {"data/secret/test_group.yaml", "score_aggregation: min\n"},
          {"data/secret/a/test_group.yaml", "max_score: 40\n"},
          {"data/secret/b/test_group.yaml", "max_score: 90\n"}},
         "WA 0",
         "AC 40"},
    };
    const Workspace space;
    int count = 0;
    for (const auto& [files, partly, right] : packages) {
        const std::string id = fmt::format("sum{}", ++count);
        remove_tree(space.path("pkg"));
        write_package(space, sum_package(files));
        imported(space, "pkg", id);
        EXPECT_EQ(graded_as(space, narrow_sum, id), partly) << id;
        EXPECT_EQ(graded_as(space, right_sum, id), right) << id;
    }
}

// It accepts a wrong sum too, and scores it by the case's answer file's second number.
std::string scoring_validator(const std::string& file) {
    return replace_all(R"(#include <cstdio>
#include <string>
int main(int, char** argv) {
    long long answer, given;
    double full, partial;
    fscanf(fopen(argv[2], "r"), "%lld %lf %lf", &answer, &full, &partial);
    if (scanf("%lld", &given) != 1) return 43;
    fprintf(fopen((argv[3] + std::string("FILE")).c_str(), "w"), "%g", given == answer ? full : partial);
    return 42;
})",
                       "\"FILE\"", "\"" + file + "\"");
}

PackageFiles scored_package(PackageFiles files, const std::string& a, const std::string& b) {
    files.insert({{"data/sample/1.ans", "3 0 0\n"},
                  {"data/secret/a/1.ans", "11 " + a + "\n"},
                  {"data/secret/b/1.ans", "15 " + b + "\n"},
                  {"data/secret/b/2.ans", "4000000000 " + b + "\n"},
                  {"submissions/accepted/a-narrow.cpp", std::string(narrow_sum)},
                  {"submissions/accepted/right.cpp", std::string(right_sum)}});
    return sum_package(files);
}

TEST(Import, ValidatorsThatScoreGiveThePackagesScore) {
    const auto legacy = [](const std::string& flags, const std::string& b) {
        return scored_package(
            {{"problem.yaml", "type: scoring\nvalidation: custom score\n"},
             {"output_validators/v.cpp", scoring_validator("score.txt")},
             {"data/testdata.yaml", "range: 0 100\n"},
             {"data/sample/testdata.yaml", "range: 0 0\n"},
             {"data/secret/a/testdata.yaml", "range: 0 40\n"},
             {"data/secret/b/testdata.yaml", "range: 0 60\ngrader_flags: no_errors " + flags}},
            "40 0", b);
    };
    const auto current = [](const std::string& file, const std::string& aggregation,
                            const std::string& a, const std::string& b) {
        return scored_package(
            {{"problem.yaml", current_version + "type: scoring\n"},
             {"output_validator/v.cpp", scoring_validator(file)},
             {"data/secret/a/test_group.yaml",
              "max_score: 40\nscore_aggregation: min\nrequire_pass: sample"},
             {"data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: " + aggregation}},
            a, b);
    };
    const std::vector<std::pair<PackageFiles, std::string>> packages = {
        {legacy("min", "60 15"), "WA 55"},
        {legacy("sum", "30 0"), "WA 70"},
        {legacy("avg", "60 20"), "WA 80"},
        {current("score.txt", "sum", "40 0", "30 12"), "WA 82"},
        // The source need not spell the file's name.
        {current("score_\" \"multiplier.txt", "min", "1 0", "1 0.5"), "WA 70"},
        {current("score_multiplier.txt", "min", "1 0", "1 0.1"), "WA 46"}};
    const Workspace space;
    for (std::size_t i = 0; i < packages.size(); ++i) {
        const std::string id = fmt::format("sum{}", i);
        remove_tree(space.path("pkg"));
        write_package(space, packages[i].first);
        imported(space, "pkg", id);
        EXPECT_EQ(graded_as(space, narrow_sum, id), packages[i].second);
        EXPECT_EQ(space.read("reference/" + id + "/solution.cpp"), right_sum);
        EXPECT_EQ(space.run({"verify", id}).exit_code, 0) << id;
    }
    const std::string checker = space.read("testcases/sum1/checker.cpp");
    space.write("testcases/sum1/checker.cpp", replace_all(checker, "score.txt", "other.txt"));
    EXPECT_EQ(graded_as(space, narrow_sum, "sum1"), "not_graded checker");
    // New points change what a case is worth, and not how its score is read.
    space.write("testcases/sum0/cases.yaml",
                replace_all(space.read("testcases/sum0/cases.yaml"), "points: 60", "points: 20"));
    EXPECT_EQ(graded_as(space, narrow_sum, "sum0"), "WA 45");
    remove_tree(space.path("pkg"));
    write_package(space,
                  scored_package({{"problem.yaml", "type: scoring\nvalidation: custom score\n"},
                                  {"output_validators/v.cpp", scoring_validator("score.txt")}},
                                 "1 0", "1 0"));
    expect_refused(space, "pkg/data/sample", "unbounded");
    // All or nothing would give a program with 15 of b's 60 points none, and not 15.
    write_package(space, legacy("min", "60 15"));
    space.write("pkg/data/secret/testdata.yaml", "grader_flags: min\n");
    expect_refused(space, "pkg/data/secret/testdata.yaml", "the least of partial scores");
}

TEST(Import, AScoreInAPassFailTaskIsTheValidatorsFault) {
    for (const auto& [file, cause] :
         PackageFiles{{"score.txt", "wrote score.txt"}, {"score_multiplier.txt", "only part of"}}) {
        const Workspace space;
        write_package(space, scored_package({{"problem.yaml", current_version},
                                             {"output_validator/v.cpp", scoring_validator(file)}},
                                            "1 0", "0.5 0"));
        const Outcome outcome = run_import(space);
        EXPECT_EQ(outcome.exit_code, 2) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

TEST(Import, AHeaderThatCouldScoreDoesNotChangeADraftsPoints) {
    const Workspace space;
    const std::string keys = "grader_flags: min\nrange: 0 100\naccept_score: ";
    write_package(
        space,
        sum_package({{"problem.yaml", "problem_format_version: 2023-07-draft\ntype: scoring\n"},
                     {"output_validator/v.cpp", "#include \"v.h\"\nint main() { return 42; }\n"},
                     {"output_validator/v.h", "const char* const file = \"score.txt\";\n"},
                     {"data/sample/testdata.yaml", keys + "0"},
                     {"data/secret/a/testdata.yaml", keys + "30"},
                     {"data/secret/b/testdata.yaml", keys + "70"}}));
    EXPECT_THAT(imported(space), AllOf(HasSubstr("100 points"), HasSubstr("taken to give none")));
}

TEST(Import, DraftsScoreByLegacyKeysOrByTheirOwn) {
    const Workspace space;
    const std::string draft = "problem_format_version: 2023-07-draft\ntype: scoring\n";
    write_package(
        space,
        sum_package({{"problem.yaml", draft},
                     {"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n"},
                     {"data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min\n"},
                     {"data/secret/b/testdata.yaml", "accept_score: 70\ngrader_flags: min\n"}}));
    imported(space);
    EXPECT_EQ(graded_as(space, narrow_sum), "WA 30");
    remove_tree(space.path("pkg"));
    write_package(
        space,
        sum_package({{"problem.yaml", draft},
                     {"data/secret/a/testdata.yaml", "scoring: {score: 20, aggregation: min}\n"},
                     {"data/secret/b/testdata.yaml", "scoring: {score: 80, aggregation: sum}\n"}}));
    imported(space, "pkg", "other");
    EXPECT_EQ(graded_as(space, narrow_sum, "other"), "WA 60");
}

}  // namespace
}  // namespace grader::e2e
