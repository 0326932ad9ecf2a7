#include "languages/cpp/build/flags.hpp"

#include <gmock/gmock.h>

namespace grader::cpp {

TEST(Flags, IncludeFoldersAreFoundInEitherSpelling) {
    EXPECT_THAT(include_folders_in({"-I/a", "-I", "/b", "-I.", "-isystem", "../c", "-include",
                                    "cstdio", "-L/d", "-DX=/e"}),
                testing::ElementsAre("/a", "/b", ".", "../c"));
}

TEST(Flags, OnlySomeSanitizersKeepAMapOfMemory) {
    EXPECT_TRUE(uses_shadow_memory({"-g", "-fsanitize=undefined,address"}));
    EXPECT_FALSE(uses_shadow_memory({"-fsanitize=undefined", "-DUSE_address"}));
}

}  // namespace grader::cpp
