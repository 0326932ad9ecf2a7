#include "model/scoring.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace grader {
namespace {

using VerdictTable = std::vector<std::vector<Verdict>>;

Group group_of(const std::string& name, std::int64_t hundredths, Scoring scoring,
               std::size_t cases) {
    return {.name = name,
            .points = {hundredths},
            .scoring = scoring,
            .cases = std::vector<Case>(cases)};
}

std::vector<GroupResult> score_table(const Suite& suite, const VerdictTable& table) {
    return score_groups(
        suite, [&](CaseIndex at) { return CaseResult{.verdict = table[at.group][at.item]}; });
}

std::pair<Suite, VerdictTable> draw_suite() {
    Suite suite;
    VerdictTable table;
    for (int left = *rc::gen::inRange(1, 6); left > 0; --left) {
        Group group = group_of(std::to_string(left), *rc::gen::inRange(0, 10000),
                               *rc::gen::element(Scoring::each, Scoring::all),
                               *rc::gen::inRange<std::size_t>(1, 8));
        for (const Group& earlier : suite.groups) {
            if (*rc::gen::arbitrary<bool>()) group.needs.push_back(earlier.name);
        }
        table.push_back(*rc::gen::container<std::vector<Verdict>>(
            group.cases.size(), rc::gen::weightedElement<Verdict>(
                                    {{8, Verdict::ac}, {1, Verdict::wa}, {1, Verdict::tle}})));
        suite.groups.push_back(group);
    }
    return {suite, table};
}

}  // namespace

TEST(Scoring, AGroupIsRoundedOnceHalfUp) {
    const Suite suite{.groups = {group_of("thirds", 1000, Scoring::each, 3),
                                 group_of("halves", 1, Scoring::each, 2)}};
    const auto groups =
        score_table(suite, {{Verdict::ac, Verdict::wa, Verdict::ac}, {Verdict::ac, Verdict::re}});
    EXPECT_EQ(groups[0].score, Points{667});
    EXPECT_EQ(groups[1].score, Points{1});
    EXPECT_EQ(verdict_of(groups), Verdict::wa);
}

TEST(Scoring, AllStopsAtTheFirstFailureAndNeedsSkipsAGroup) {
    Suite suite{.groups = {group_of("first", 1000, Scoring::all, 3),
                           group_of("second", 1000, Scoring::each, 1)}};
    suite.groups[1].needs = {"first"};
    const auto groups =
        score_table(suite, {{Verdict::ac, Verdict::tle, Verdict::ac}, {Verdict::ac}});
    EXPECT_EQ(groups[0].cases[2].verdict, Verdict::skip);
    EXPECT_EQ(verdict_of(groups[1]), Verdict::skip);
    EXPECT_EQ(groups[1].unmet, std::vector<std::string>{"first"});
    EXPECT_EQ(total_score(groups), Points{});
}

TEST(Scoring, FixingACaseNeverLowersTheScoreAndFixingAllGivesFullMarks) {
    EXPECT_TRUE(rc::check([] {
        auto [suite, table] = draw_suite();
        Points before = total_score(score_table(suite, table));
        for (auto& row : table) {
            for (Verdict& verdict : row) {
                const bool was_wrong = verdict != Verdict::ac;
                RC_ASSERT(!was_wrong || verdict_of(score_table(suite, table)) != Verdict::ac);
                verdict = Verdict::ac;
                const Points after = total_score(score_table(suite, table));
                RC_ASSERT(after.hundredths >= before.hundredths);
                before = after;
            }
        }
        RC_ASSERT(before.hundredths == max_score(suite).hundredths);
    }));
}

}  // namespace grader
