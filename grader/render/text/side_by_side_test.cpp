// Tests of showing expected and actual output side by side.
#include "render/text/side_by_side.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/text.hpp"

namespace grader::render {
namespace {

// The marks stand where the texts hold "@".
std::string beside(const std::string& expected, const std::string& actual) {
    const auto excerpt = [](const std::string& text) {
        Excerpt out{replace_all(text, "@", "")};
        if (contains(text, "@")) out.mark = text.find('@');
        return out;
    };
    return "\n" + side_by_side(excerpt(expected), excerpt(actual), Verdict::wa, {});
}

TEST(SideBySide, BlanksAreShownAndKoreanLinesUp) {
    EXPECT_EQ(beside("가 나\n@다 라\n", "가\t나  \n@다\u00a0라\n"), R"(
  expected            actual
    1 | 가 나           1 | 가\t나··
    2 | 다·라           2 | 다\u00a0라
          ^                   ^
  (· is a space)
)");
}

TEST(SideBySide, AnOutputThatEndsEarlySaysSo) {
    EXPECT_EQ(beside("1\n@2\n3\n", "1\n@"), R"(
  expected            actual
    1 | 1               1 | 1
    2 | 2                   (no more lines)
        ^                   ^
    3 | 3
)");
}

TEST(SideBySide, MarksOnDifferentLinesShareARow) {
    EXPECT_EQ(beside("1 2 @3\n", "1\n2\n@4\n"), R"(
  expected            actual
                        1 | 1
                        2 | 2
    1 | 1 2 3           3 | 4
            ^               ^
)");
}

TEST(SideBySide, ALongLineIsCutAroundTheDifferenceMarkedOrNot) {
    const std::string same(100, '1');
    EXPECT_EQ(beside("@" + same + "2" + same, "@" + same + "3" + same), R"(
  expected                                actual
    …1111111111111111211111111111111111…    …1111111111111111311111111111111111…
                     ^                                       ^
)");
    EXPECT_EQ(beside(same + "2", same + "3"), beside("@" + same + "2", "@" + same + "3"));
}

TEST(SideBySide, ManyLinesAreCutAroundTheDifference) {
    const Excerpt expected{"a\nb\nc\nd\n", 98, true, true, 6};
    const Excerpt actual{"a\nb\nc\nx\n", 98, true, false, 6};
    EXPECT_EQ("\n" + side_by_side(expected, actual, Verdict::wa, {}), R"(
  expected            actual
     99 | b              99 | b
    100 | c             100 | c
    101 | d             101 | x
          ^                   ^
          …
)");
}

TEST(SideBySide, WhatCannotBeSeenIsSaid) {
    using testing::HasSubstr;
    EXPECT_THAT(beside("5@\n", "5@"), HasSubstr("ends without a newline"));
    EXPECT_THAT(beside("5@", "5@\n"), HasSubstr("has a newline"));
    EXPECT_THAT(beside("@\uac00\n", "@\u1100\u1161\n"), HasSubstr("NFD"));
    const Excerpt endless{.text = "111", .cut_after = true, .mark = 0};
    EXPECT_THAT(side_by_side(endless, endless, Verdict::wa, {}), HasSubstr("further along"));
}

TEST(SideBySide, AnyTwoTextsFitTheWidthAndKeepTheirDifference) {
    EXPECT_TRUE(rc::check([] {
        const auto text =
            rc::gen::map(rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
                             "1", "22222222222222222222", " ", "\t", "\n", "한글", "\u00a0")),
                         [](const std::vector<std::string>& parts) { return join(parts, ""); });
        const std::string same = *text;
        const std::string shown = beside(same + "Y" + *text, same + "Z" + *text);
        RC_ASSERT(contains(shown, "Y") && contains(shown, "Z"));
        for (const std::string& line : split_lines(shown)) RC_ASSERT(display_width(line) <= 80U);
    }));
}

}  // namespace
}  // namespace grader::render
