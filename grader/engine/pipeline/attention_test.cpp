#include "engine/pipeline/attention.hpp"

#include <gmock/gmock.h>

#include "render/messages/catalogue.hpp"

namespace grader::pipeline {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ResultOf;

TEST(Attention, AGuessedEncodingIsListedOnlyWherePointsWereLost) {
    const Build build{
        .sources = {{"a.cpp", "", true, encoding_doubt_about("a.cpp", {.is_guess = true})}}};
    EXPECT_THAT(attention_for({}, build, {.verdict = Verdict::ac}), IsEmpty());
    EXPECT_THAT(
        attention_for({}, build, {.verdict = Verdict::wa}),
        ElementsAre(ResultOf(english, HasSubstr("it lost points, and a.cpp is not UTF-8"))));
    EXPECT_THAT(attention_for({}, {.sources = {{"a.cpp"}}}, {.verdict = Verdict::wa}), IsEmpty());
}

TEST(Attention, AGuessAtTheFileIsListedEvenWithFullMarks) {
    const Submission submission{.match = Match::by_elimination, .asked_name = "sum.cpp"};
    EXPECT_THAT(
        attention_for(submission, {.sources = {{"x.cpp", "", true}}}, {.verdict = Verdict::ac}),
        ElementsAre(ResultOf(english, HasSubstr("there is no sum.cpp, so x.cpp was graded"))));
}

TEST(Attention, ATimeoutIsListedOnlyIfItWasClose) {
    Result result{.verdict = Verdict::tle, .groups = {{.cases = {{.verdict = Verdict::tle}}}}};
    EXPECT_THAT(attention_for({}, {}, result), IsEmpty());
    result.groups[0].cases[0].near_limit = true;
    EXPECT_THAT(attention_for({}, {}, result),
                ElementsAre(ResultOf(english, HasSubstr("close to the limit"))));
}

TEST(Attention, ASourceIsUnusedOnlyIfNoExerciseTookItOrACopyOfIt) {
    const SourceFile helper{"helper.cpp", "h"};
    std::vector<Submission> submissions = {{.files = {{"a.cpp", "a"}, {"copy.cpp", "a"}, helper}},
                                           {.files = {{"b.cpp", "b"}, helper}}};
    std::vector<Result> results = {{.files = {"a.cpp"}, .verdict = Verdict::ac},
                                   {.files = {"b.cpp", "helper.cpp"}, .verdict = Verdict::ac}};
    EXPECT_FALSE(unused_sources(submissions, results));
    results[1].files.pop_back();
    EXPECT_EQ(english(unused_sources(submissions, results)->message),
              "No exercise took helper.cpp.");
    EXPECT_FALSE(unused_sources(submissions, results)->needs_attention);
    results[0].verdict = Verdict::wa;
    EXPECT_TRUE(unused_sources(submissions, results)->needs_attention);
}

}  // namespace grader::pipeline
