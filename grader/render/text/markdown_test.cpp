// Tests of showing Markdown in a terminal.
#include "render/text/markdown.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/text.hpp"

namespace grader::render {
namespace {

std::string laid_out(std::string_view markdown) {
    return render_markdown(markdown, {.width = 24});
}

TEST(Markdown, KoreanTakesTwoColumnsASyllable) {
    EXPECT_EQ(laid_out("# 미로\n가장 짧은 경로에 놓인\n칸의 수\n\n가나다라마바사아자차카타파하"),
              "미로\n====\n\n가장 짧은 경로에 놓인\n칸의 수\n\n가나다라마바사아자차카타\n파하\n");
}

TEST(Markdown, ListsHangAndNest) {
    EXPECT_EQ(laid_out("Do:\n\n1. one two three four five\n   - inner\n2. six\n\n> said"),
              "Do:\n\n1. one two three four\n   five\n   - inner\n2. six\n\n> said\n");
}

TEST(Markdown, CodeKeepsItsSpacesAndLongLines) {
    EXPECT_EQ(laid_out("`a  b`\n```\n1  2 3 4 5 6 7 8 9 10 11 12\n\n *x*\n```"),
              "`a  b`\n\n    1  2 3 4 5 6 7 8 9 10 11 12\n\n     *x*\n");
}

TEST(Markdown, TablesAlignAndWrap) {
    EXPECT_EQ(laid_out("|이름|n|\n|---|--:|\n|one two three four five|100|\n|칸|\n"),
              "이름                   n\n"
              "-------------------  ---\n"
              "one two three four   100\n"
              "five\n"
              "칸\n");
}

TEST(Markdown, FormulasAndTypesKeepTheirMeaning) {
    for (const std::string text : {"2*3*4 2**3**4", "vector<int> 1~5 2~6", "$\\{a_i\\}$"})
        EXPECT_EQ(laid_out(text), text + "\n");
    EXPECT_EQ(laid_out("n &le; 10<sup>9</sup> &#xAC00;"), "n ≤ 10^(9) 가\n");
    EXPECT_EQ(laid_out("[a](b.md) ![c](d)"), "a (b.md) [image: c] (d)\n");
}

TEST(Markdown, CommentsAreLeftOut) {
    EXPECT_EQ(laid_out("a <!-- b\nc --> d\n\n<!--\ne\n\nf\n-->\ng"), "a d\n\ng\n");
}

TEST(Markdown, NothingSteersTheTerminal) {
    const std::string text = render_markdown(
        "# \x1b[2J\n&#27; \x01 `\x1b` [a](<\x1b>) <b c='\x1b'>\n\n    "
        "\x1b\n\n|\x1b|b|\n|---|---|\n",
        {});
    EXPECT_EQ(text, printable(text));
    EXPECT_THAT(text, testing::HasSubstr("\\x1b[2J"));
}

TEST(Markdown, BoldTakesNoColumnsAndEndsWithEachLine) {
    EXPECT_EQ(render_markdown("**one two three four fives six**", {.colour = true, .width = 24}),
              "\x1b[1mone two three four fives\x1b[0m\n\x1b[1msix\x1b[0m\n");
}

}  // namespace
}  // namespace grader::render
