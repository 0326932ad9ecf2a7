// What counts of steps show: waste, its growth, and the loop that goes on.
#include <gmock/gmock.h>

#include "languages/cpp/diagnose/slow/running_loop.hpp"
#include "languages/cpp/diagnose/slow/small_counts.hpp"

namespace grader::cpp::count_tables {
namespace {

// On inputs that take the reference 10, 20, 40 and so on.
SmallCounts counts_of(const std::vector<Count>& runs) {
    SmallCounts counts;
    for (const Count count : runs)
        counts.ended.push_back({count, Count{10} << counts.ended.size()});
    return counts;
}

TEST(SmallCounts, ShowWasteOnlyIfItGrowsAndNameOnlyASteadyRate) {
    struct Row {
        std::vector<Count> runs;
        Count shown;  // 0: no input is.
        std::string growth = {};
    };
    for (const Row& row : std::vector<Row>{
             {{10, 20, 40, 80}, 0},
             {{260, 520, 1040, 2080}, 0},
             {{5000010, 5000020, 5000040}, 0},  // It clears a table, whatever its input is.
             {{1, 4, 16, 64}, 0},               // It grows, but is still below the reference.
             {{100, 400, 1600}, 1600, "detail.grows_as_square"},
             {{10, 200, 8000, 900000}, 8000, "detail.grows_faster"},  // The simplest that strikes.
             {{30, 70, 600}, 600, "detail.grows"},  // It may be an exponential's start.
             {{20, 9000, 80, 160}, 9000},           // Too few sizes lie below it.
             {{}, 0}}) {
        SCOPED_TRACE(testing::PrintToString(row.runs));
        const SmallCounts counts = counts_of(row.runs);
        const SmallCount* telling = counts.telling();
        EXPECT_EQ(telling != nullptr ? telling->runs : 0, row.shown);
        EXPECT_EQ(telling != nullptr ? counts.growth_up_to(*telling).id : "", row.growth);
    }
}

TEST(SmallCounts, AStoppedRunSeemsEndlessUnlessOthersGrowTowardsIt) {
    for (const auto& [runs, is_endless] :
         std::vector<std::pair<std::vector<Count>, bool>>{{{}, true},
                                                          {{10, 20, 40}, true},
                                                          {{260, 520, 1040}, true},
                                                          {{10, 200, 80000}, false}}) {
        SmallCounts counts = counts_of(runs);
        EXPECT_FALSE(counts.seems_endless());
        counts.stopped = SmallCount{};
        EXPECT_EQ(counts.seems_endless(), is_endless) << testing::PrintToString(runs);
    }
}

TEST(RunningLoop, IsTheOutermostThatWentRound) {
    struct Row {
        std::string source;
        std::vector<std::pair<Count, Count>> runs;  // Of each line, at two stops.
        int head;                                   // 0: there is none.
        bool is_bounded = false;
    };
    for (const Row& row : std::vector<Row>{
             {"while (!q.empty())\nfor (int d = 0; d < 4; ++d) f();", {{100, 200}, {500, 1000}}, 1},
             {"while (tests--)\nwhile (!q.empty()) f();", {{1, 1}, {500, 1000}}, 2},
             {"for (int i = 0; i < n; ++i) read();\nwhile (x) f();", {{900, 900}, {500, 1000}}, 2},
             {"while (true) {\n\nfor (int x : all) f();\n}", {{0, 0}, {0, 0}, {500, 1000}}, 1},
             {"do {\nf();\n} while (x);", {{0, 0}, {500, 1000}, {500, 999}}, 1},
             {"for (;;) {\n}\nint f() { return f(); }", {{0, 0}, {0, 0}, {500, 1000}}, 0},
             {"for (int i = 0; i < q.size(); ++i) f();", {{500, 1000}}, 1},
             {"for (int i = 0; i < 2000000000; ++i) f();", {{500, 1000}}, 1, true},
             {"for (int i = 0; i <= MAX; ++i) f();", {{500, 1000}}, 1, true},
             {"for (int x : all) f();", {{500, 1000}}, 1, true}}) {
        CountedRun earlier;
        CountedRun later;
        for (const auto& [before, after] : row.runs) {
            const Location where{"a.cpp", static_cast<int>(later.lines.size()) + 1};
            earlier.lines.push_back({where, before});
            later.lines.push_back({where, after});
        }
        const RunningLoop loop =
            running_loop({{"a.cpp", row.source}}, earlier, later).value_or(RunningLoop());
        EXPECT_EQ(loop.head.where.line, row.head) << row.source;
        EXPECT_EQ(loop.is_bounded, row.is_bounded) << row.source;
    }
}

TEST(ProbeReports, SayWhyTheRunStoppedAndWhatCostMost) {
    for (const auto& [log, stop, dearest] : std::vector<std::tuple<std::string, Stop, Cost>>{
             {"\ngrader-probe budget 60000000 900 3 9 0 1\n4096 7\n", Stop::budget, Cost::steps},
             {"\ngrader-probe budget 9000 2000000000 0 0 0 1\n", Stop::budget, Cost::copying},
             {"\ngrader-probe spins 1 0 0 0 0 1\ngrader-probe ended 9000000 0 90000 0 0 0\n",
              Stop::ended, Cost::output},
             {"\ngrader-probe ended 1 2\n", Stop::crashed, Cost::steps},
             {"Segmentation fault\n", Stop::crashed, Cost::steps}}) {
        EXPECT_EQ(read_probe_report(log).stop, stop) << log;
        EXPECT_EQ(read_probe_report(log).costs.dearest(), dearest) << log;
    }
}

}  // namespace
}  // namespace grader::cpp::count_tables
