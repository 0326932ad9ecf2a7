#include "engine/judge/ruling.hpp"

#include <gtest/gtest.h>

namespace grader::judge {
namespace {

constexpr double no_verdict = -1;

double credit_of(CheckerProtocol protocol, int code, const std::string& log,
                 const std::map<std::string, std::string>& files = {},
                 const CheckerTerms& terms = {.has_points = true}) {
    sandbox::Run run{{.code = code}, {}, log};
    for (const auto& [name, text] : files) run.files[name] = Descriptor::in_memory(text);
    try {
        return read_ruling(run, {}, {.protocol = protocol}, terms, "checker.cpp").credit;
    } catch (const Fault&) {
        return no_verdict;
    }
}

TEST(Ruling, TestlibsPartialResultsAreReadWhateverTheirExitCode) {
    const std::vector<std::tuple<int, std::string, double>> endings = {
        {0, "ok fine\n", 1},
        {0, "partially correct (0) nothing\n", 0},
        {0, "ok so far... partially correct (0) nothing\n", 0},
        {1, "partially correct (1) little\n", 0.01},
        {3, "partially correct (3) \n", 0.03},
        {7, "partially correct (7) points for effort\n", 0.07},
        {40, "partially correct (40) \n", 0.4},
        {90, "partially correct (40) from another base\n", 0.4},
        {100, "partially correct (100) \n", 1},
        {150, "partially correct (150) \n", no_verdict},
        {1, "wrong answer found 'partially correct (1)'\n", 0},
        {2, "wrong output format found\npoints 1\n", 0},
        {3, "FAIL partially correct (3)\n", no_verdict},
        {40, "", no_verdict},
        {60, "read: partially correct (100) partially correct (60) \npartially correct (10) \n",
         0.1},
        {4, "read: partially correct (4) \nwrong output format extra\n", 0},
        {0, "partially correct (206) \n", no_verdict},
        {1, "partially correct (207) \n", no_verdict},
        {1, "wrong answer found 'partially correct (207) '\n", 0},
        {1, "partially correct (1) wrong answer in part 2\n", no_verdict},
        {1, "debug\npartially correct (1) wrong answer in part 2\n", no_verdict},
        {14, "partially correct (14) wrong answer in part 2\n", 0.14},
        {51, "partially correct (1) wrong answer in part 2\n", 0.01},
        {7, "points 0.5 half\n", 0.5},
        {7, "points 0 partially correct (7)\n", 0},
        {7, "points 1\n", 1},
        {7, "points 2\n", no_verdict},
        {7, "points 0.1 found\npoints 1\n", no_verdict},
        {7, "points points_info=x\n", no_verdict}};
    for (const auto& [code, log, credit] : endings)
        EXPECT_DOUBLE_EQ(credit_of(CheckerProtocol::testlib, code, log), credit) << log;
    EXPECT_DOUBLE_EQ(credit_of(CheckerProtocol::testlib, 7, "points 2\n", {}, {.out_of = 8}), 0.25);
    for (int score = 0; score <= 600; ++score) {
        const std::string log = "partially correct (" + std::to_string(score) + ") \n";
        EXPECT_DOUBLE_EQ(
            credit_of(CheckerProtocol::testlib, (score + 50) % 256, log, {}, {.out_of = 600}),
            score / 600.0);
    }
}

TEST(Ruling, OnlyAPerfectScoreOrItsRoundingEarnsAll) {
    const auto credit = [](const std::string& text, double out_of) {
        return credit_of(CheckerProtocol::kattis, 42, "", {{"score.txt", text}},
                         {.out_of = out_of, .has_points = true});
    };
    EXPECT_EQ(credit("33.3333", 100.0 / 3), 1);
    EXPECT_EQ(credit("66.6667", 200.0 / 3), 1);
    EXPECT_EQ(credit("33.333332", 100.0 / 3), 1);
    EXPECT_EQ(credit("16.6666666667", 16.6667), 1);
    EXPECT_EQ(credit("10.3333333333", 10.333), 1);
    EXPECT_EQ(credit("0.003333", 1.0 / 300), 1);
    EXPECT_EQ(credit("0.699999988", 0.7), 1);
    EXPECT_EQ(credit("1.23456e+06\n", 1234564), 1);
    EXPECT_LT(credit("1234560", 1234564), 1);
    EXPECT_DOUBLE_EQ(credit("0.0000005", 0.000001), 0.5);
    EXPECT_LT(credit("33.33", 100.0 / 3), 1);
    EXPECT_LT(credit("99999999", 1e8), 1);
    EXPECT_EQ(credit("0.99999999999999989", 1), 1);
    EXPECT_DOUBLE_EQ(credit("0.999995", 1), 0.999995);
    EXPECT_DOUBLE_EQ(credit("199999", 200000), 0.999995);
}

TEST(Ruling, KattisScoresNeedOutOfAndMustBeInRange) {
    const auto credit_with = [](const std::string& file, const std::string& text) {
        return credit_of(CheckerProtocol::kattis, 42, "", {{file, text}},
                         {.out_of = 20, .has_points = true});
    };
    EXPECT_DOUBLE_EQ(credit_with("score.txt", "5\n"), 0.25);
    EXPECT_DOUBLE_EQ(credit_with("score.txt", "2.000000000e+01"), 1);
    EXPECT_DOUBLE_EQ(credit_with("score_multiplier.txt", " .5\r\n"), 0.5);
    for (const char* text : {"21", "-1", "nan", "inf", "", "1 2", "half"})
        EXPECT_EQ(credit_with("score.txt", text), no_verdict) << text;
    EXPECT_EQ(credit_of(CheckerProtocol::kattis, 42, "",
                        {{"score.txt", "1"}, {"score_multiplier.txt", "1"}}),
              no_verdict);
    EXPECT_EQ(credit_of(CheckerProtocol::kattis, 43, "", {{"score.txt", "20"}}), 0);
    EXPECT_EQ(credit_of(CheckerProtocol::kattis, 42, "", {{"score.txt", "7"}}, {}), 1);
    EXPECT_EQ(credit_of(CheckerProtocol::kattis, 42, "", {{"score.txt", "1"}}), no_verdict);
}

}  // namespace
}  // namespace grader::judge
