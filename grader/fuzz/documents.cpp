// Fuzz targets for statements, and for the Kattis packages that they come in.
#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "fuzz/target.hpp"
#include "render/text/markdown.hpp"
#include "tools/authoring/kattis/data.hpp"
#include "tools/authoring/kattis/programs.hpp"
#include "tools/authoring/kattis/statement.hpp"
#include "tools/authoring/kattis/tex.hpp"
#include "tools/authoring/verify/statement_examples.hpp"

namespace grader::fuzz {
namespace {

namespace kattis = authoring::kattis;

void fuzz_markdown(std::string_view bytes) {
    const std::string markdown = clean_text(bytes);
    const std::size_t width = 20 + bytes.size() % 60;
    REQUIRE(is_printable(render::render_markdown(markdown, {.width = width})));
    const std::string bold = render::render_markdown(markdown, {.colour = true, .width = width});
    REQUIRE(is_printable(replace_all(replace_all(bold, "\x1b[1m", ""), "\x1b[0m", "")));
}

const Target markdown_target(
    "markdown", fuzz_markdown,
    {"# 제목\n\nA **b** *c* `d e` $f$ [g](h) ![i](j) &le; &#x41; k<sup>2</sup><br><!-- l -->\n",
     "| a | b |\n|---|--:|\n| **c** | 가나다 |\n\n---\n",
     "1. a\n   - b\n\n     > c\n2. d\n\n```\n\te\n```\n"});

void fuzz_examples(std::string_view bytes) {
    const std::string text = clean_text(bytes);
    const Signature function{.name = "f", .parameters = {{.name = "a"}, {.name = "b"}}};
    for (const auto& signature : {std::optional<Signature>(), std::optional(function)}) {
        for (const auto& [input, answer] : authoring::find_examples(text, signature)) {
            REQUIRE(is_utf8(input.text) && is_utf8(answer.text));
            for (const int line : {input.line, answer.line})
                REQUIRE(line >= 1 && line <= 1 + std::ranges::count(text, '\n'));
        }
    }
}

const Target examples_target("examples", fuzz_examples,
                             {"## Examples\nInput:\n```\n1 2\n```\n**Output**\n```\n3\n```\n",
                              "## Examples\n|`a`|b|Result|\n|---|---|---|\n|1|`[2]`<br>&lt;|3|\n",
                              "# Sum\n```input\nf(1, 2)\n```\n```output\n3\n```\n"});

void fuzz_tex(std::string_view bytes) {
    const auto converted = kattis::convert_tex(clean_text(bytes), {{"n", "10"}});
    REQUIRE(is_utf8(converted.markdown) && is_utf8(converted.title));
    REQUIRE(!contains(converted.title, "\n"));
}

const Target tex_target(
    "tex", fuzz_tex,
    {"\\problemname{é}% a\n\\section*{B} \\emph{c {d}} $e\\$$ \\[f\\] \\constant{n} ``g''\\\\\n",
     "\\begin{itemize}\\item \\texttt{\\#} \\includegraphics[a]{p.png}\\end{itemize}\\odd\n"
     "\\begin{verbatim}\n x\\\n\\end{verbatim}"});

// All of `import` that reads the package and runs no program.
void fuzz_package(std::string_view listing) {
    kattis::Package package(scratch_archive(listing));
    const ScratchFolder course;
    kattis::import_included_code(package, course.path());
    const auto validator = kattis::import_validator(package, course.path() / "t");
    kattis::import_data(package, validator, course.path() / "t");
    const std::string title = kattis::import_statements(package, "a", course.path());
    REQUIRE(!title.empty() && is_utf8(title));
    for (const auto& solution : kattis::read_solutions(package, true))
        REQUIRE(is_utf8(solution.source.text));
}

const Target package_target(
    "package", fuzz_package,
    {"=== problem.yaml\nname: Sum\ntype: scoring\nvalidator_flags: float_tolerance 1e-6\n"
     "limits: {memory: 128, time_multiplier: 2}\n"
     "=== problem_statement/problem.tex\n\\problemname{Sum} Add.\n"
     "=== data/sample/1.in\n1\n=== data/sample/1.ans\n1\n"
     "=== data/secret/a/testdata.yaml\naccept_score: 10\ngrader_flags: min\non_reject: break\n"
     "=== data/secret/a/1.in\n2\n=== data/secret/a/1.ans\n2\n"
     "=== submissions/accepted/a.cpp\nint main() {}\n",
     "=== p/problem.yaml\nproblem_format_version: 2025-09\nname: {en: Sum}\ntype: scoring\n"
     "constants: {n: 10}\nlimits: {time_limit: 1.5}\n=== p/statement/problem.en.md\n{{n}} ![](a)\n"
     "=== p/data/secret/a/test_group.yaml\nmax_score: 100\nscore_aggregation: sum\n"
     "=== p/data/secret/a/1.in\n2\n=== p/data/secret/a/1.ans\n2\n"
     "=== p/output_validator/v.cpp\nint main() {}\n",
     "=== problem.yaml\nname: Guess\ntype: scoring\nvalidation: custom interactive score\n"
     "=== problem_statement/problem.tex\n\\problemname{Guess} Ask.\n"
     "=== data/sample/1.interaction\n<3\n>2\n"
     "=== data/secret/a/testdata.yaml\nrange: 0 50\ngrader_flags: min\noutput_validator_flags: x\n"
     "=== data/secret/a/1.in\n2\n=== data/secret/a/1.ans\n\n"
     "=== output_validators/v/v.cpp\nint main() {}\n"});

}  // namespace
}  // namespace grader::fuzz
