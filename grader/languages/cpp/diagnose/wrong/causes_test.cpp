#include "languages/cpp/diagnose/wrong/causes.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.hpp"

namespace grader::cpp::cause_tables {
namespace {

// Each finding's line, in brackets if it is only also seen.
std::string lines_of(const std::vector<Finding>& findings) {
    std::vector<std::string> lines;
    lines.reserve(findings.size());
    for (const Finding& one : findings)
        lines.push_back(one.also_seen ? fmt::format("({})", one.where.line)
                                      : std::to_string(one.where.line));
    return join(lines, " ");
}

Finding on_line(int line, Verdict verdict = Verdict::wa, bool from_hidden = false) {
    return {.kind = FindingKind::out_of_bounds,
            .where = {"a.cpp", line},
            .from_hidden = from_hidden,
            .verdict = verdict};
}

TEST(ChoosingACause, TakesTheFirstFaultThatIsOnEveryInputAndDoesHarm) {
    constexpr int harmless = 9;
    constexpr Verdict wa = Verdict::wa;
    constexpr Verdict re = Verdict::re;
    using Runs = std::vector<std::pair<Verdict, std::vector<int>>>;
    for (const auto& [runs, expected] :
         std::vector<std::pair<Runs, std::string>>{{{{wa, {1, 2}}}, "1"},
                                                   {{{wa, {harmless, 2}}}, "(9) 2"},
                                                   {{{wa, {1, 2}}, {wa, {2}}}, "(1) 2"},
                                                   {{{wa, {1}}, {wa, {}}}, "(1)"},
                                                   {{{wa, {1}}, {re, {2}}}, "1 2"},
                                                   {{{wa, {1}}, {re, {1, 2}}}, "1"},
                                                   {{{re, {harmless}}}, "9"},
                                                   {{{re, {harmless, 2}}}, "(9) 2"}}) {
        std::vector<FailingInput> failing(runs.size());
        std::vector<Rerun> reruns;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            failing[i].verdict = runs[i].first;
            Rerun& rerun = reruns.emplace_back(Rerun{&failing[i]});
            for (const int line : runs[i].second) rerun.faults.push_back(on_line(line));
        }
        EXPECT_EQ(lines_of(sort_out(reruns,
                                    [](const Finding& fault, const FailingInput&) {
                                        return fault.where.line == harmless;
                                    })),
                  expected);
    }
}

TEST(ChoosingACause, AsksTheInputsThatAreShownOrElseAFewThatFailAlike) {
    const FailingInput shown{.is_shown = true};
    const FailingInput wrong;
    const FailingInput slow{.verdict = Verdict::tle};
    for (const auto& [failing, count] :
         std::vector<std::pair<std::vector<FailingInput>, std::size_t>>{
             {{shown, shown, wrong}, 2},
             {{shown, wrong}, 1},
             {{wrong, wrong}, 2},
             {{wrong, wrong, wrong, wrong}, 3},
             {{wrong, slow}, 1},
             {{slow, slow}, 1}})
        EXPECT_EQ(deciding_inputs(failing).size(), count);
}

TEST(ChoosingACause, PutsFirstWhatExplainsAShownInputAndGivesOneHiddenLine) {
    const Finding hidden = on_line(3, Verdict::wa, true);
    struct Row {
        std::vector<Finding> findings;
        std::vector<Verdict> shown;
        std::string expected;
    };
    for (const Row& row : std::vector<Row>{
             {{on_line(1, Verdict::re), on_line(2)}, {Verdict::wa}, "2 (1)"},
             {{hidden, on_line(2)}, {Verdict::wa}, "2 (3)"},
             {{hidden, on_line(4, Verdict::wa, true)}, {}, "3"},
             {{on_line(6, Verdict::wa, true)},
              {},
              ""},  // A line without code could spell a number.
             {{on_line(1), on_line(2), on_line(3), on_line(4), on_line(5)}, {}, "1 2 3 4"}})
        EXPECT_EQ(lines_of(ranked(row.findings, row.shown, {{"a.cpp", "a;\nb;\nc;\nd;\ne;\n\n"}})),
                  row.expected);
}

}  // namespace
}  // namespace grader::cpp::cause_tables
