#include "languages/cpp/syntax/preamble.hpp"

#include <gmock/gmock.h>

namespace grader::cpp {

TEST(Preamble, OnlyAHeaderMayStartWithAGuard) {
    const std::string text =
        "#ifndef A_H\n#define A_H\n#include \"b.h\"\n#define C\n#include <d>\n#endif\n";
    const Preamble header = preamble_of(text, true);
    EXPECT_TRUE(header.is_guarded);
    ASSERT_THAT(header.includes, testing::SizeIs(1));
    EXPECT_EQ(header.includes[0].first.name, "b.h");
    EXPECT_THAT(preamble_of(text, false).includes, testing::IsEmpty());
    EXPECT_FALSE(preamble_of("#pragma once\n#include <d>\n", true).is_guarded);
}

}  // namespace grader::cpp
