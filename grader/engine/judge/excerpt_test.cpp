#include "engine/judge/excerpt.hpp"

#include <gmock/gmock.h>

#include "engine/judge/groups/near_miss.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::judge {

TEST(Excerpt, KeepsAFewLinesAroundItsMarkAndCountsThoseBefore) {
    std::string text;
    for (int line = 1; line <= 100; ++line) text += std::to_string(line) + "\n";
    const Excerpt excerpt = excerpt_around(Descriptor::in_memory(text), text.find("50"));
    EXPECT_THAT(excerpt.text, testing::StartsWith("47\n48\n49\n50\n"));
    EXPECT_EQ(excerpt.first_line, 47U);
    EXPECT_EQ(excerpt.mark, 9U);
    EXPECT_TRUE(excerpt.cut_before && excerpt.cut_after);
}

TEST(Excerpt, NeverSplitsACharacter) {
    const Excerpt excerpt = excerpt_around(Descriptor::in_memory("짝수\n"), 4);
    EXPECT_EQ(excerpt.text, "짝수\n");
    EXPECT_EQ(excerpt.mark, 3U);
}

TEST(NearMiss, APromptIsToldFromAWrongNumber) {
    const auto said = [](const char* expected, const char* actual) {
        return english(
            describe_mismatch({}, Descriptor::in_memory(expected), Descriptor::in_memory(actual)));
    };
    EXPECT_THAT(said("3\n", "Sum: 3\n"), testing::HasSubstr("other text comes before it"));
    EXPECT_THAT(said("YES\n", "Yes\n"), testing::HasSubstr("letter case"));
    EXPECT_EQ(said("3\n", "13\n"), "The output differs from the answer.");
    EXPECT_EQ(said("2 3\n", "1 2 3\n"), "The output differs from the answer.");
}

}  // namespace grader::judge
