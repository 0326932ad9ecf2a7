// Tests of finding the examples in a statement.
#include "tools/authoring/verify/statement_examples.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "engine/judge/group_kind.hpp"
#include "spec/course.hpp"

namespace grader::authoring {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Each example as "line input=line answer". A `~` in the text stands for a fence.
std::vector<std::string> examples_in(const std::string& text,
                                     const std::optional<Signature>& function = {}) {
    std::vector<std::string> found;
    for (const auto& [input, answer] : find_examples(replace_all(text, "~", "```"), function))
        found.push_back(
            fmt::format("{} {}={} {}", input.line, input.text, answer.line, answer.text));
    return found;
}

TEST(StatementExamples, AreLabelledBlocksAmongTheExamples) {
    for (const char* text :
         {"## Examples\nInput:\n~\n1 2\n~\nOutput:\n~\n3\n~\n",
          "## Sample 1\n### Input\n~\n1 2\n~\n### Output\n~\n3\n~\n",
          "# Sum\n## Sample Input 1\n~text\n1 2\n~\n## Sample Output 1\n~\n3\n~\n",
          "## 예제\n**입력**\n~\n1 2\n~\n**출력**\n~\n3\n~\n",
          "# Somme\nEntrée\n~input\n1 2\n~\nSortie\n~output\n3\n~\n"}) {
        EXPECT_THAT(examples_in(text), ElementsAre("4 1 2\n=8 3\n")) << text;
    }
    EXPECT_THAT(examples_in("~input\n\ta \n\n b\n~\n~output\n~\n"),
                ElementsAre("2 \ta \n\n b\n=2 "));
}

TEST(StatementExamples, AreNotFormatsOrSketches) {
    for (const char* text :
         {"# Sample mean\n## Input\n~\nA B\n~\n## Output\n~\nS\n~\n",
          "## Example\nSee below.\n## Input\n~\nA B\n~\n## Output\n~\nS\n~\n",
          "For example:\n### Input\n~\nA B\n~\nThen\n~\nS\n~\n",
          "## Examples\nInput format:\n~\nA B\n~\nOutput:\n~\nS\n~\n",
          "## Examples\nInput:\n~\n1 … 9\n~\nOutput:\n~\n45\n~\n",
          "## Examples\nInput:\n~\n1 2\n~\nOutput:\n~unchecked\nS\n~\n",
          "## Examples\n|Input|Output|\n|---|---|\n|no numbers|0|\n|`1` / `2`|3|\n", ""}) {
        EXPECT_THAT(examples_in(text), IsEmpty()) << text;
    }
}

TEST(StatementExamples, AreRowsOfATable) {
    EXPECT_THAT(
        examples_in("## Examples\n|Input|Output|Why|\n|---|---|---|\n|`2`<br>`a b`|3|So|\n"),
        ElementsAre("4 2\na b\n=4 3\n"));
    const Signature function{.name = "f", .parameters = {{.name = "a"}, {.name = "b"}}};
    EXPECT_THAT(
        examples_in("## Examples\n|`a`|b|Result|\n|---|---|---|\n|1|`{2}`|3|\n|1,000|[]|3|\n",
                    function),
        ElementsAre("4 1\n[2]\n=4 3\n"));
}

TEST(StatementExamples, AreFoundInTheStatementsOfTheBank) {
    const spec::Course bank{GRADER_SOURCE_DIR};
    for (const std::string& id : spec::exercise_ids(bank)) {
        const Exercise exercise = judge::load_exercise(bank, id);
        // Calls of a class, command lines and conversations are not an input with its output.
        const Group& samples = exercise.suite.groups.front();
        if (samples.kind != "cases" || !samples.cases.front().command.arguments.empty() ||
            exercise.comparison.is_interactive())
            continue;
        for (const fs::path& file : spec::statement_files(exercise)) {
            EXPECT_GE(find_examples(clean_text(read_file(file)), exercise.function).size(), 2)
                << file;
        }
    }
}

}  // namespace
}  // namespace grader::authoring
