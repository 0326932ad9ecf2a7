// Tests of giving a suite its seed.
#include "tools/authoring/scaffold/seed.hpp"

#include "spec/testing.hpp"

namespace grader::authoring {
namespace {

TEST(Seed, IsSetWithoutTouchingTheRest) {
    const std::vector<std::pair<std::string, std::string>> edits = {
        {"# 한글\nformat: 1\ngroups: []\n", "# 한글\nformat: 1\nseed: \"new\"\ngroups: []\n"},
        {"  format: 1\n  groups: []", "  format: 1\n  seed: \"new\"\n  groups: []"},
        {"seed: old\n# Why\ngroups: []\n", "seed: \"new\"\n# Why\ngroups: []\n"},
        {"groups: []\n'seed': ''", "groups: []\nseed: \"new\""},
        {"seed: |\n  two\n  lines\ngroups: []\n", "seed: \"new\"\ngroups: []\n"},
        {"groups:\n- hint: |\n   seed: x\n", "seed: \"new\"\ngroups:\n- hint: |\n   seed: x\n"},
        {"{format: 1, groups: []}", "{format: 1, seed: \"new\", groups: []}"},
        {"{seed: 한글, groups: []}", "{seed: \"new\", groups: []}"},
        {"{groups: [한글], \"seed\": 1}\n", "{groups: [한글], seed: \"new\"}\n"},
    };
    for (const auto& [before, after] : edits) EXPECT_EQ(with_seed(before, "new", "f"), after);
}

TEST(Seed, ThatOtherValuesReferToIsRefused) {
    EXPECT_THAT(spec::error_from([] { with_seed("seed: &s x\ngroups: [*s]", "new", "f"); }),
                testing::HasSubstr("f:1:1: error: a new seed cannot be written"));
}

}  // namespace
}  // namespace grader::authoring
