// `grader pack`: what a handout holds and never holds, and that it grades alone.
// scripts/prove-ci runs the generated CI steps and the autograder on a bare system.
#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

// Each thing that a student must not get holds "planted", or one of `secret_numbers`.
constexpr std::string_view planted_cases = R"(format: 1
seed: planted-seed
groups:  # planted comment
  - name: samples
    points: 40
    hint: Add them.
    cases:
      - {name: written, input: "1 2", expected: "3"}
      - {name: computed, input: "120000 3456"}
      - {name: generated, generate: planted_kind}
  - name: planted-group
    points: 60
    hidden: true
    hint: planted hint
    cases:
      - {name: planted-case, input: "2000000011 2000000022", expected: "4000000033"}
      - {name: planted-computed, input: "2000000044 2000000055"}
      - {name: planted-files, input_file: planted.in, expected_file: planted.out}
)";
const Args secret_numbers{"2000000011", "4000000033", "2000000044",
                          "4000000099", "2000000066", "4000000143"};

constexpr std::string_view planted_generator = R"(#include "grader.hpp"
void planted(grader::Random&, grader::Output& out) { out << "700000 654\n"; }
int main(int argc, char** argv) { return grader::generate(argc, argv, {{"planted_kind", planted}}); }
)";

constexpr std::string_view planted_assignment = R"(format: 1
title: Homework  # planted comment
exercises:
  - {id: sum, file: add.cpp, points: 100}
due: 2026-10-05T23:59:00+09:00
late: {per_day: 10%}
extensions: {planted-kim: 2026-10-08T23:59:00+09:00}
overrides: {planted-lee: {score: 80, reason: planted reason}}
)";

void add_planted_course(const Workspace& space) {
    space.add_exercise("sum", planted_cases, "# planted comment");
    space.write("exercises/sum/statement.md", "Add two numbers.\n");
    space.write("exercises/sum/starter.cpp", "int main() {}\n");
    space.write("exercises/sum/notes.md", "planted notes\n");
    space.write("testcases/sum/planted.in", "2000000066 2000000077\n");
    space.write("testcases/sum/planted.out", "4000000143\n");
    space.write("testcases/sum/generator.cpp", planted_generator);
    for (const char* file : {"testcases/sum/witness.cpp", "reference/sum/solution.cpp",
                             "reference/sum/accepted/other.cpp", "reference/sum/wrong/bad.cpp"}) {
        space.write(file, std::string(right_sum) + "// planted source\n");
    }
    space.add_exercise("planted-exam", sum_cases);
    space.write("hw.yaml", planted_assignment);
}

Outcome run_pack(const Workspace& space, const std::string& what, const std::string& audience,
                 const std::string& out, Args options = {}) {
    options.insert(options.begin(), {"pack", what, "--for", audience, "--out", out});
    return space.run(options);
}

/// Leaves the folder `handout` with no course and no cache to lean on.
void pack_and_part(const Workspace& space, const std::string& what) {
    const Outcome packed = run_pack(space, what, "student", "handout");
    ASSERT_EQ(packed.exit_code, 0) << packed;
    for (const char* part : {"exercises", "testcases", "reference"}) remove_tree(space.path(part));
    remove_tree(space.cache());
}

Json handout_result(const Workspace& space, const std::string& file, std::string_view source) {
    space.write("handout/" + file, source);
    const Args command{"/bin/sh", ".grader/grader", "check",    "assignment.yaml",
                       ".",       "--no-explain",   "--format", "json"};
    Launch launch;
    launch.folder = "handout";
    return space.start_program(command, launch).wait().json().at("exercises").at(0);
}

Args secrets_in(const fs::path& folder) {
    Args secrets = secret_numbers;
    secrets.push_back("planted");
    Args found;
    for (const std::string& file : files_under(folder)) {
        const std::string text = file + "\n" + read_file(folder / file);
        for (const std::string& secret : secrets) {
            if (text.find(secret) != std::string::npos) found.push_back(file + ": " + secret);
        }
    }
    return found;
}

void unzip_into(const fs::path& zip, const fs::path& folder) {
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(),
                                                                        archive_read_free);
    archive_read_support_format_zip(reader.get());
    ASSERT_EQ(archive_read_open_filename(reader.get(), zip.c_str(), 1 << 16), ARCHIVE_OK);
    archive_entry* entry = nullptr;
    while (archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK) {
        archive_entry_set_pathname(entry, (folder / archive_entry_pathname(entry)).c_str());
        ASSERT_EQ(archive_read_extract(reader.get(), entry, ARCHIVE_EXTRACT_PERM), ARCHIVE_OK);
    }
}

TEST(Pack, AHandoutHoldsNoSecret) {
    Workspace space;
    add_planted_course(space);
    ASSERT_THAT(secrets_in(space.path()), Contains("hw.yaml: planted"));
    for (const auto& [audience, own_file] :
         std::map<std::string, std::string>{{"student", "README.md"},
                                            {"github", ".github/workflows/"},
                                            {"gitlab", ".gitlab-ci.yml"}}) {
        const Outcome packed = run_pack(space, "hw.yaml", audience, audience);
        ASSERT_EQ(packed.exit_code, 0) << packed;
        EXPECT_THAT(files_under(space.path(audience)), Contains(HasSubstr(own_file)));
        EXPECT_THAT(secrets_in(space.path(audience)), IsEmpty());
    }
}

TEST(Pack, AHandoutGradesItsPublicCasesAlone) {
    Workspace space;
    add_planted_course(space);
    pack_and_part(space, "hw.yaml");
    EXPECT_EQ(space.read("handout/add.cpp"), "int main() {}\n");

    const Json starter = handout_result(space, "add.cpp", "int main() {}\n");
    EXPECT_EQ(summary_of(starter), "WA 0");
    std::map<std::string, std::string> answers;
    for (const auto& [name, one] : cases_of(starter)) {
        answers[name] = split_words(text_of(one.at("evidence").at("expected"), "text")).at(0);
    }
    EXPECT_THAT(answers, ElementsAre(Pair("computed", "123456"), Pair("generated", "700654"),
                                     Pair("written", "3")));

    const Json narrow = handout_result(space, "add.cpp", narrow_sum);
    EXPECT_EQ(summary_of(narrow), "AC 40");
    EXPECT_EQ(narrow["max_score"], 40);
    EXPECT_EQ(narrow["scope"], "public");
}

TEST(Pack, AHandoutSuggestsACommandThatRunsThere) {
    Workspace space;
    space.add_sum();
    pack_and_part(space, "sum");
    const auto output_of = [&](const std::string& command) {
        return space.start_program({"/bin/sh", "-c", command}, {.folder = "handout"}).wait().out;
    };
    space.write("handout/sum.cpp", "int main() {}\n");
    const Args lines =
        split_lines(output_of("sh .grader/grader check assignment.yaml . --no-explain"));
    const auto suggested = std::ranges::find_if(
        lines, [](const std::string& line) { return contains(line, " --case "); });
    ASSERT_NE(suggested, lines.end());
    EXPECT_THAT(output_of(*suggested + " --no-explain"), HasSubstr("wrong answer"));
}

TEST(Pack, AFunctionKeepsItsArguments) {
    Workspace space;
    space.add_exercise("twice", R"(format: 1
groups:
  - name: all
    points: 100
    cases:
      - {name: "no: #1", args: ["a \"b\"\n", [010, no]], expected: "a \"b\"\n010no"}
)",
                       "function: string solution(string first, vector<string> rest)");
    pack_and_part(space, "twice");
    const Json result = handout_result(space, "twice.cpp", R"(#include <string>
#include <vector>
std::string solution(std::string first, std::vector<std::string> rest) {
    return first + rest.at(0) + rest.at(1);
})");
    EXPECT_EQ(summary_of(result), "AC 100");
    EXPECT_THAT(cases_of(result), ElementsAre(Pair("no: #1", testing::_)));
}

TEST(Pack, ACheckerGoesAlongWithItsHeader) {
    Workspace space;
    space.add_exercise("odd", suite_of({{"any", "1", "1"}}),
                       "compare: {mode: checker, protocol: testlib}");
    space.write("testcases/odd/odd.h", "inline bool odd(int n) { return n % 2 != 0; }\n");
    space.write("testcases/odd/checker.cpp", R"(#include <cstdio>
#include "odd.h"
int main(int, char** argv) {
    int n;
    return fscanf(fopen(argv[2], "r"), "%d", &n) == 1 && odd(n) ? 0 : 1;
})");
    pack_and_part(space, "odd");
    const auto printing = [&](int n) {
        const std::string source =
            fmt::format("#include <cstdio>\nint main() {{ puts(\"{}\"); }}", n);
        return summary_of(handout_result(space, "odd.cpp", source));
    };
    EXPECT_EQ(printing(7), "AC 100");
    EXPECT_EQ(printing(8), "WA 0");
}

TEST(Pack, AnAutograderThatCannotRunLeavesAResultWithNoScore) {
    Workspace space;
    space.add_sum();
    const Outcome packed = run_pack(space, "sum", "gradescope", "auto.zip");
    ASSERT_EQ(packed.exit_code, 0) << packed;
    const fs::path home = space.path("home");
    unzip_into(space.path("auto.zip"), home / "source");
    EXPECT_EQ(access((home / "source/run_autograder").c_str(), X_OK), 0);
    space.write("run", replace_all(space.read("home/source/run_autograder"), "/autograder/",
                                   home.string() + "/"));
    space.write("home/submission/sum.cpp", narrow_sum);
    const auto results = [&] {
        space.start_program({"/bin/bash", "run"}).wait();
        return Json::parse(space.read("home/results/results.json"));
    };
    if (is_root() || has_landlock()) {
        EXPECT_EQ(results()["score"], 40);
    }

    fs::remove(home / "source/.grader/bin/grader");
    const Json fallback = results();
    EXPECT_FALSE(fallback.contains("score")) << fallback;
    EXPECT_THAT(text_of(fallback, "output"), HasSubstr("Not graded"));
}

TEST(Pack, ANonEmptyTargetNeedsForce) {
    Workspace space;
    space.add_sum();
    space.write("handout/README.md", "mine");
    space.write("auto.zip", "mine");
    for (const auto& [audience, out] :
         {std::pair("student", "handout"), {"gradescope", "auto.zip"}}) {
        const Outcome refused = run_pack(space, "sum", audience, out);
        EXPECT_EQ(refused.exit_code, 2) << refused;
        EXPECT_THAT(refused.err, AllOf(HasSubstr(out), HasSubstr("--force")));
    }
    EXPECT_THAT(files_under(space.path("handout")), ElementsAre("README.md"));
    EXPECT_EQ(space.read("handout/README.md"), "mine");
    EXPECT_EQ(space.read("auto.zip"), "mine");

    EXPECT_EQ(run_pack(space, "sum", "student", "handout", {"--force"}).exit_code, 0);
    EXPECT_THAT(space.read("handout/README.md"), HasSubstr("assignment.yaml"));
}

TEST(Pack, ForceNeverWritesOverTheCourse) {
    Workspace space;
    space.add_sum();
    for (const char* out : {".", "testcases", "testcases/sum", "exercises/new"}) {
        const Args before = files_under(space.path());
        EXPECT_EQ(run_pack(space, "sum", "student", out, {"--force"}).exit_code, 2) << out;
        ASSERT_EQ(files_under(space.path()), before);
        EXPECT_EQ(space.read("testcases/sum/cases.yaml"), sum_cases);
    }
}

TEST(Pack, AnExerciseThatCannotBePreparedWritesNothing) {
    Workspace space;
    space.add_exercise("sum",
                       "format: 1\ngroups: [{name: a, points: 1, cases: [{name: b, input: c}]}]");
    space.write("reference/sum/solution.cpp", "int main() { return undeclared; }\n");
    space.write("old/README.md", "mine");
    const std::vector<fs::path> before = list_folder(space.path());
    for (const auto& [audience, out] :
         {std::pair("github", "new"), {"student", "old"}, {"gradescope", "new.zip"}}) {
        const Outcome refused = run_pack(space, "sum", audience, out, {"--force"});
        EXPECT_EQ(refused.exit_code, 2) << refused;
        EXPECT_THAT(refused.err, AllOf(HasSubstr("solution.cpp"), HasSubstr("undeclared")));
    }
    EXPECT_EQ(list_folder(space.path()), before);
    EXPECT_THAT(files_under(space.path("old")), ElementsAre("README.md"));
}

}  // namespace
}  // namespace grader::e2e
