// `grader pack`: that a pack grades alone, and where it may be written.
// scripts/prove-ci runs the generated CI steps and the autograder on a bare system.
#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "tests/packing.hpp"

namespace grader::e2e {
namespace {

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

TEST(Pack, ForceNeverWritesOverAStudentsWork) {
    Workspace space;
    space.add_sum();
    const auto repack = [&](const std::string& starter) {
        space.write("exercises/sum/starter.cpp", starter);
        return run_pack(space, "sum", "github", "repo", {"--force"});
    };
    ASSERT_EQ(repack("// first\n").exit_code, 0);
    ASSERT_EQ(repack("// second\n").exit_code, 0);
    EXPECT_THAT(space.read("repo/.github/workflows/grade.yml"), HasSubstr("checkout@v5"));
    const auto expect_kept = [&](const std::string& name) {
        const fs::path file = space.path("repo/" + name);
        const std::string packed = fs::exists(file) ? read_file(file) : "";
        write_file(file, "my work");
        const Outcome refused = repack("// third\n");
        EXPECT_EQ(refused.exit_code, 2) << name;
        EXPECT_THAT(refused.err, HasSubstr("would lose " + name));
        EXPECT_EQ(read_file(file), "my work");
        packed.empty() ? remove_tree(file) : write_file(file, packed);
    };
    for (const char* name : {"sum.cpp", "README.md", "testcases/sum/cases.yaml"}) expect_kept(name);
    // Without its record, as release 2 left it, the old cases may be hidden ones by now.
    fs::remove(space.path("repo/.grader/packed.json"));
    space.write("repo/README.md", "notes");
    EXPECT_THAT(repack("// third\n").err,
                ContainsRegex("would lose exercises, testcases.* sum.cpp"));
    for (const char* name : {"exercises", "testcases", "sum.cpp"})
        remove_tree(space.path("repo") / name);
    ASSERT_EQ(repack("// third\n").exit_code, 0);
    EXPECT_EQ(space.read("repo/sum.cpp"), "// third\n");
    EXPECT_THAT(files_under(space.path("repo/replaced")), ElementsAre("README.md"));
    EXPECT_EQ(space.read("repo/replaced/README.md"), "notes");

    space.write("class.zip", "PK of the class");
    for (const char* out : {"class.zip", "repo/sum.cpp"})
        EXPECT_EQ(run_pack(space, "sum", "gradescope", out, {"--force"}).exit_code, 2) << out;
    fs::create_symlink("repo/sum.cpp", space.path("result.txt"));
    for (const char* out : {"result.txt", "testcases/sum/cases.yaml"})
        EXPECT_EQ(space.check("sum", "repo", {"-o", out}).exit_code, 2) << out;
    EXPECT_EQ(space.check("sum", "class.zip", {"-o", "class.zip"}).exit_code, 2);
    EXPECT_EQ(space.read("class.zip") + space.read("repo/sum.cpp"), "PK of the class// third\n");
    EXPECT_EQ(space.read("testcases/sum/cases.yaml"), sum_cases);
}

TEST(Pack, Catch2GoesAlongOrComesWithTheImage) {
    Workspace space;
    const bool is_2 = fs::exists("/usr/include/catch2/catch.hpp");
    add_twice(space,
              "  - {name: a, points: 100, tests: {sources: [a_test.cpp], framework: catch2}}\n");
    space.write("testcases/twice/a_test.cpp",
                fmt::format("#include <catch2/{}.hpp>\n#include \"twice.h\"\n",
                            is_2 ? "catch" : "catch_test_macros") +
                    "TEST_CASE(\"a\") { CHECK(twice(2) == 4); }\n");
    const Outcome packed = run_pack(space, "twice", "gitlab", "handout");
    ASSERT_EQ(packed.exit_code, 0) << packed;
    EXPECT_THAT(space.read("handout/.gitlab-ci.yml"), HasSubstr(is_2 ? ":bookworm" : ":trixie"));
    EXPECT_EQ(fs::exists(space.path("handout/.grader/packages")), !is_2);
    EXPECT_EQ(fs::exists(space.path("handout/exercises/twice/provided/catch2/catch.hpp")), is_2);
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
