#include "base/text.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/encoding.hpp"

namespace grader {
namespace {

using testing::ElementsAre;

TEST(Text, QuotesForAShellOnlyWhenNeeded) {
    EXPECT_EQ(shell_quote("과제/a-to-b.cpp"), "과제/a-to-b.cpp");
    EXPECT_EQ(shell_quote(""), "''");
    EXPECT_EQ(shell_quote("kim (1) $HOME.cpp"), "'kim (1) $HOME.cpp'");
    EXPECT_EQ(shell_quote("kim's"), R"('kim'\''s')");
    EXPECT_EQ(shell_quote("a\n'\x1b"), R"($'a\012\047\033')");
}

TEST(Text, SplitsAndJoins) {
    EXPECT_THAT(split("a,,b,", ','), ElementsAre("a", "", "b", ""));
    EXPECT_THAT(split_words(" a\t\r\nb "), ElementsAre("a", "b"));
    EXPECT_THAT(split_lines("a\n\nb\n"), ElementsAre("a", "", "b"));
    EXPECT_THAT(split_lines(""), ElementsAre());
    EXPECT_EQ(join({"", "a", ""}, ","), ",a,");
    EXPECT_EQ(replace_all("aaa", "aa", "a"), "aa");
    EXPECT_EQ(replace_all("a", "", "b"), "a");
    EXPECT_EQ(trim(" \n"), "");
}

TEST(Text, SuggestsOnlyWhatIsClose) {
    const std::vector<std::string> keys{"time", "memory", "input", "input_file"};
    EXPECT_EQ(nearest("tiem", keys), "time");
    EXPECT_EQ(nearest("MEMORY", keys), "memory");
    EXPECT_EQ(nearest("time_limit", keys), "time");
    EXPECT_EQ(nearest("inputfile", keys), "input_file");
    EXPECT_EQ(nearest("colour", keys), std::nullopt);
    EXPECT_EQ(nearest("", keys), std::nullopt);
}

TEST(Text, ShowsWhatCouldSteerATerminal) {
    EXPECT_EQ(printable("\x1b[2J한\t\n\r\xff"), "\\x1b[2J한\t\n\\r\\xff");
    EXPECT_EQ(printable_line("\t\n\u200b\u0085"), "\\t\\n\\u200b\\u0085");
    EXPECT_TRUE(rc::check([](const std::string& bytes) {
        const std::string shown = printable_line(bytes);
        RC_ASSERT(is_utf8(shown));
        for (const char c : shown) RC_ASSERT(static_cast<unsigned char>(c) >= ' ' && c != 0x7f);
    }));
}

TEST(Text, MeasuresInTerminalColumns) {
    EXPECT_EQ(display_width("a한글"), 5U);
    EXPECT_EQ(shorten("한글날", 6), "한글날");
    EXPECT_EQ(shorten("한글날", 4), "한…");
    EXPECT_EQ(pad_right("한", 3) + pad_left("long", 2) + pad_left("a", 2), "한 long a");
    EXPECT_THAT(wrap("가나 다 extraordinary x", 7), ElementsAre("가나 다", "extraordinary", "x"));
}

}  // namespace
}  // namespace grader
