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

// Each example as "file:line input=line answer". A `~` in a text stands for a fence.
std::vector<std::string> examples_in(const std::vector<std::string>& texts,
                                     const std::optional<Signature>& function = {}) {
    std::vector<Statement> statements;
    statements.reserve(texts.size());
    for (const std::string& text : texts)
        statements.push_back({std::to_string(statements.size()), replace_all(text, "~", "```")});
    std::vector<std::string> found;
    for (const auto& [input, answer] : find_examples(statements, function)) {
        found.push_back(fmt::format("{}:{} {}={} {}", input.where.file, input.where.line,
                                    input.text, answer.where.line, answer.text));
    }
    return found;
}

TEST(StatementExamples, AreLabelledBlocksAmongTheExamples) {
    for (const char* text :
         {"## Examples\nInput:\n~\n1 2\n~\nOutput:\n~\n3\n~\n",
          "## Sample 1\n### Input\n~\n1 2\n~\n### Output\n~\n3\n~\n",
          "# Sum\n## Sample Input 1\n~text\n1 2\n~\n## Sample Output 1\n~\n3\n~\n",
          "## 예제\n**입력**\n~\n1 2\n~\n**출력**\n~\n3\n~\n",
          "# Somme\nEntrée\n~input\n1 2\n~\nSortie\n~output\n3\n~\n"}) {
        EXPECT_THAT(examples_in({text}), ElementsAre("0:4 1 2\n=8 3\n")) << text;
    }
    EXPECT_THAT(examples_in({"~input\n\ta \n\n b\n~\n~output\n~\n"}),
                ElementsAre("0:2 \ta \n\n b\n=2 "));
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
        EXPECT_THAT(examples_in({text}), IsEmpty()) << text;
    }
}

TEST(StatementExamples, AreRowsOfATable) {
    EXPECT_THAT(
        examples_in({"## Examples\n|Input|Output|Why|\n|---|---|---|\n|`2`<br>`a b`|3|So|\n"}),
        ElementsAre("0:4 2\na b\n=4 3\n"));
    const Signature function{.name = "f", .parameters = {{.name = "a"}, {.name = "b"}}};
    EXPECT_THAT(
        examples_in({"## Examples\n|`a`|b|Result|\n|---|---|---|\n|1|`[2]`|3|\n|1,000|[]|3|\n",
                     "## Exemples\n|`a`|b|Résultat|\n|---|---|---|\n|1|`[2]`|4|\n"},
                    function),
        ElementsAre("0:4 1\n[2]\n=4 3\n", "1:4 1\n[2]\n=4 4\n"));
}

TEST(StatementExamples, FollowTheOriginalInAnyLanguage) {
    EXPECT_THAT(examples_in({"## Examples\nInput:\n~\n1 2\n~\nOutput:\n~\n3\n~\n",
                             "## Beispiele\nEingabe:\n~\n1 x\n~\nAusgabe:\n~\n3\n~\n",
                             "~\nA B\n~\n入力\n~\n1 2\n~\n出力\n~\n4\n~\n"}),
                ElementsAre("0:4 1 2\n=8 3\n", "1:4 1 x\n=8 3\n", "2:6 1 2\n=10 4\n"));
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
            EXPECT_GE(
                find_examples({{file, clean_text(read_file(file))}}, exercise.function).size(), 2)
                << file;
        }
    }
}

}  // namespace
}  // namespace grader::authoring
