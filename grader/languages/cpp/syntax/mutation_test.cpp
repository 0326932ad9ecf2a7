// Tests of making mutants of a solution.
#include "languages/cpp/syntax/mutation.hpp"

#include <gmock/gmock.h>

namespace grader::cpp {
namespace {

std::vector<std::string> mutated(std::string_view source, std::string_view kind) {
    std::vector<std::string> sources;
    for (const Mutant& mutant : mutants_of(source)) {
        if (mutant.kind == kind) sources.push_back(mutant.source);
    }
    return sources;
}

}  // namespace

TEST(Mutation, ComparisonsAreEditedButNotTemplatesCommentsOrStrings) {
    EXPECT_THAT(mutated("vector<vector<int>> v; b = x < y; s = \"a<b\"; // c < d", "comparison"),
                testing::ElementsAre("vector<vector<int>> v; b = x <= y; s = \"a<b\"; // c < d"));
}

TEST(Mutation, ConstantsMoveByOneEitherWay) {
    EXPECT_THAT(mutated("f(1'000, 0)", "constant"),
                testing::ElementsAre("f(1001, 0)", "f(999, 0)", "f(1'000, 1)"));
}

TEST(Mutation, OnlyActionsAreDroppedAndLineNumbersHold) {
    EXPECT_THAT(mutated("{ int x = y; for (;; ++x) q.push({x,\ny}); }", "dropped statement"),
                testing::ElementsAre("{ int x = y; for (;; ++x) ;\n }"));
}

TEST(Mutation, AQueueBecomesAStackAndTypesNarrow) {
    const std::string_view source = "queue<long long> q;\nq.push(q.front());";
    EXPECT_THAT(mutated(source, "queue to stack"),
                testing::ElementsAre("deque<long long> q;\nq.push_back(q.back());"));
    EXPECT_EQ(diff_of(source, {"", mutated(source, "narrower type").at(0)}),
              "@@ -1,1 +1,1 @@\n-queue<long long> q;\n+queue<int> q;\n");
}

TEST(Mutation, ARunOfLongsIsNarrowedOnce) {
    EXPECT_THAT(mutated("long long long x;", "narrower type"), testing::ElementsAre("int long x;"));
}

}  // namespace grader::cpp
