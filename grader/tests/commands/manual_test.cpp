// The manual: the tutorials for students, for CI and for an existing assignment run as written, and
// links resolve. install_test.sh checks the links of the installed copy.
#include "tests/guide.hpp"
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

Outcome check_manual_links(const Workspace& space, const fs::path& folder) {
    return space.start_program({GRADER_SOURCE_DIR "/grader/tests/check_links.sh", folder.string()})
        .wait();
}

TEST(Manual, TheStudentsTutorialRunsAsWritten) {
    const Workspace space;
    const Outcome outcome = follow_guide(space, "start/students.md");
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("overflows int"), HasSubstr("100 / 100")));
}

TEST(Manual, TheCiTutorialRunsAsWritten) {
    const Workspace space;
    const Outcome outcome = follow_guide(space, "start/ci.md");
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("The job failed with code 1"));
    // The tutorial shows the commands that the workflow really runs.
    const std::string tutorial = read_file(GRADER_SOURCE_DIR "/docs/start/ci.md");
    const std::string workflow = space.read("my-ci/template/.github/workflows/grade.yml");
    for (const char* step : {"sh .grader/install-compiler",
                             "sh .grader/grader check assignment.yaml . --format github"}) {
        EXPECT_THAT(tutorial, HasSubstr(step));
        EXPECT_THAT(workflow, HasSubstr(step));
    }
    // What the reader is told to publish holds the starter, not the solution that was tried.
    EXPECT_EQ(space.read("my-ci/template/atob.cpp"),
              read_file(GRADER_SOURCE_DIR "/exercises/a-to-b/starter.cpp"));
}

TEST(Manual, TheTutorialOnAnExistingAssignmentRunsAsWritten) {
    const Workspace space;
    const Outcome outcome = follow_guide(space, "start/existing-assignment.md");
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    // The handout has what the tutorial promises, with the starter in place of the solution.
    EXPECT_EQ(space.read("my-stack/handout/stack.h"), space.read("docs/examples/stack/stack.h"));
    EXPECT_EQ(space.read("my-stack/handout/stack.cpp"),
              space.read("docs/examples/stack/starter/stack.cpp"));
}

TEST(Manual, AGuideFailsOnAWrongExitCodeOrOutput) {
    const auto is_followed = [](const std::string& command, const std::string& output) {
        const Workspace space;
        space.write("page.md", "```sh\n" + command + "\n```\n\n```text\n" + output + "\n```\n");
        return follow_guide(space, space.path("page.md")).exit_code == 0;
    };
    EXPECT_TRUE(is_followed("grader --version", "grader"));
    EXPECT_FALSE(is_followed("grader --version", "something else"));
    EXPECT_FALSE(is_followed("grader --version  # exits 1", "grader"));
    EXPECT_FALSE(is_followed("false\ngrader --version", "grader"));
}

TEST(Manual, EveryLinkResolves) {
    const Outcome outcome = check_manual_links(Workspace(), GRADER_SOURCE_DIR);
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

TEST(Manual, TheReadmeLinksToEveryPage) {
    const std::string readme = read_file(GRADER_SOURCE_DIR "/README.md");
    std::vector<std::string> pages;
    for (const fs::path& file : fs::recursive_directory_iterator(GRADER_SOURCE_DIR "/docs")) {
        if (file.extension() == ".md") pages.push_back(file.lexically_relative(GRADER_SOURCE_DIR));
    }
    ASSERT_THAT(pages, Contains("docs/start/students.md"));
    for (const std::string& page : pages) EXPECT_THAT(readme, HasSubstr("(" + page + ")"));
}

TEST(Manual, TheLinkCheckReportsOnlyBrokenLinks) {
    const Workspace space;
    space.write("outside.md", "");
    space.write("copy/README.md",
                "[a](docs/guide/a.md#1-a--sign) [b](docs/guide/a.md#code) ![c](c.png) "
                "[d](../outside.md)\n");
    space.write("copy/docs/guide/a.md",
                "## 1. A `#` sign\n```\n# code\n[e](nowhere)\n```\n"
                "[f](#1-a--sign) [g](../../README.md) [h](https://example.org) [i](#gone)\n");
    const Outcome outcome = check_manual_links(space, space.path("copy"));
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_EQ(outcome.out,
              "README.md: docs/guide/a.md#code: no such heading\n"
              "README.md: c.png: no such file\n"
              "README.md: ../outside.md: no such file\n"
              "docs/guide/a.md: #gone: no such heading\n");
}

}  // namespace
}  // namespace grader::e2e
