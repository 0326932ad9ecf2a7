// Tests of cutting code into coloured pieces.
#include "apps/review/highlight.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/text.hpp"

namespace grader::review {
namespace {

TEST(Highlight, ACommentOrAStringMaySpanLines) {
    std::vector<std::string> shown;
    for (const auto& line : highlight("int a = 1;/* if\nelse */R\"(\n)\"\n", syntax_of("a.cpp"))) {
        shown.emplace_back();
        for (const CodePiece& piece : line)
            shown.back() += "[" + piece.kind + ":" + piece.text + "]";
    }
    EXPECT_THAT(shown, testing::ElementsAre("[keyword:int][: a = ][number:1][:;][comment:/* if]",
                                            "[comment:else */][string:R\"(]", "[string:)\"]"));
}

RC_GTEST_PROP(Highlight, LosesNoText, ()) {
    const std::string source =
        join(*rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
                 "/*", "*/", "//", "\"", "'", "\\", "\n", " ", "#", "if", "1", "R\"(", "김")),
             "");
    std::vector<std::string> lines;
    for (const auto& line : highlight(source, syntax_of("a.cpp"))) {
        lines.emplace_back();
        for (const CodePiece& piece : line) lines.back() += piece.text;
    }
    RC_ASSERT(lines == split_lines(source));
}

}  // namespace
}  // namespace grader::review
