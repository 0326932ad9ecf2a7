// Tables of histories, and the grade that each gives.
#include "course/totals/history.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "spec/assignment.hpp"

namespace grader::totals {
namespace {

/// One attempt in words: its code, its score of 100, and then any of
///     day=N      handed in N days after the due time; without this it has no time
///     upload=X   which upload it is, if not one of its own
///     teammate, earlier, withdrawn
///     LATE, in-time   what an LMS says that gives no time
/// The score may be `fault` or `unreadable`, for an attempt that could not be graded.
Attempt attempt_from(const std::string& text, Instant due) {
    const std::vector<std::string> words = split_words(text);
    Attempt attempt{.code = words.at(0), .upload = text, .files = words[0]};
    ExerciseGrade& part = attempt.parts.emplace_back(
        ExerciseGrade{.exercise = "a", .max_score = {10000}, .weight = {10000}});
    part.score = part.earned = parse_points(words.at(1));
    if (!part.score) {
        part.status = Status::not_graded;
        part.reason = words[1] == "fault" ? Reason::system : Reason::unreadable;
    }
    for (const std::string& word : words) {
        if (word.starts_with("day="))
            attempt.timing.stamped = due + std::chrono::days{*parse_integer(word.substr(4))};
        if (word.starts_with("upload=")) attempt.upload = word.substr(7);
        if (word == "LATE") attempt.timing.marked_late = true;
        if (word == "LATE" || word == "in-time") attempt.timing.is_marked_if_late = true;
        if (word == "teammate") attempt.is_own = false;
        attempt.standing = parse_name<Standing>(word).value_or(attempt.standing);
    }
    return attempt;
}

struct HistoryRow {
    std::string attempts;  // Oldest first, with commas between them.
    /// The score or the status, the attempt that counts, and `!` if it needs attention.
    std::string outcome;
    std::string rules;  // More lines of the assignment.
    Marks marks;
};

/// The late policy takes 10% a day, and all after three days.
void expect_outcomes(const std::vector<HistoryRow>& rows, const std::string& common_rules = {}) {
    for (const HistoryRow& row : rows) {
        const Assignment terms = spec::read_assignment(
            spec::yaml::parse("format: 1\nexercises: a\ndue: 2026-10-05T12:00:00Z\n"
                              "late: {per_day: 10%, max_days: 3}\n" +
                                  common_rules + row.rules,
                              "hw.yaml"),
            "hw");
        History history{.student = "kim", .marks = row.marks};
        for (const std::string& attempt : split(row.attempts, ','))
            history.attempts.push_back(attempt_from(attempt, *terms.due));
        // No other is graded, so no other may be looked at.
        const std::vector<std::size_t> graded = contenders(history, terms);
        for (std::size_t i = 0; i < history.attempts.size(); ++i) {
            if (std::ranges::count(graded, i) == 0) history.attempts[i].parts.clear();
        }
        const auto [grade, attempt] = total_of(history, terms);
        EXPECT_EQ(
            fmt::format("{} #{}{}", grade.score ? to_string(*grade.score) : name_of(grade.status),
                        attempt + 1, grade.attention.empty() ? "" : " !"),
            row.outcome)
            << row.attempts << "\n"
            << row.rules;
    }
}

TEST(History, TheLatestAttemptThatCanEarnPointsCounts) {
    expect_outcomes({
        {"A 80", "80 #1"},
        {"A 80 day=0", "80 #1"},
        {"A 80 day=2", "64 #1"},
        {"A 80 day=4", "0 #1"},
        {"A 100 day=-1, B 40 day=0", "40 #2"},
        {"A 100 day=0, B 100 day=3", "70 #2"},
        {"A 40 day=0, B 100 day=4", "40 #1"},
        {"A 40 day=4, B 100 day=5", "0 #2"},
        {"A 100 day=0, B unreadable day=0", "not_graded #2"},
        {"A 40 day=0, B 100 day=4", "90 #2", "extensions: {kim: 2026-10-08T12:00:00Z}"},
        {"A 40 day=0, B 100 day=4", "80 #2", "submitted: {kim: 2026-10-07T12:00:00Z}"},
        {"A 40 day=0, B 100", "40 #1", "submitted: {kim: 2026-10-09T12:00:00Z}"},
        {"A 40 day=0, B 100 day=4", "55 #2", "overrides: {kim: {score: 55}}"},
    });
}

TEST(History, TheBestAttemptIsTheBestAfterPenalties) {
    expect_outcomes(
        {
            {"A 100 day=-1, B 40 day=0", "100 #1"},
            {"A 85 day=0, B 100 day=2", "85 #1"},
            {"A 85 day=0, B 100 day=1", "90 #2"},
            {"A 90 day=0, B 100 day=1", "90 #2"},
            {"A 10 day=-2, B 70 day=-1, C 30 day=0, D 100 day=4", "70 #2"},
            {"A 100 earlier, B 40", "100 #1"},
            {"A 100 withdrawn, B 40", "40 #2"},
            // The instructor replaced the file of one upload.
            {"A 100 day=0 upload=x earlier, B 40 day=0 upload=x", "40 #2"},
            {"A fault day=-1, B 40 day=0", "not_graded #1"},
            {"A unreadable day=-1, B 40 day=0", "40 #2"},
            {"A 40 day=-1, B unreadable day=0", "not_graded #2"},
            // `submitted` dates the latest, and no other came after it.
            {"A 100 day=0, B 40 day=0", "100 #1", "submitted: {kim: 2026-10-06T12:00:00Z}"},
            {"A 75 in-time earlier, B 25 LATE", "75 #1", "submitted: {kim: 2026-10-06T12:00:00Z}"},
            {"A 100 LATE earlier, B 25 LATE", "80 #1", "submitted: {kim: 2026-10-07T12:00:00Z}"},
            {"A 100 day=2, B 40 day=3", "90 #1", "submitted: {kim: 2026-10-06T12:00:00Z}"},
            // Lateness costs a share of the manual marks too.
            {"A 85 day=0, B 100 day=1", "pending #1 !", "manual: [{id: style, points: 100}]"},
            {"A 95 day=0, B 100 day=1", "pending #1", "manual: [{id: style, points: 100}]"},
        },
        "attempts: {counts: best}\n");
}

TEST(History, TheMarksBelowWhichALaterAttemptEarnsMoreAreNamed) {
    const Assignment terms{.due = Instant{},
                           .late = LatePolicy{.percent_per_day = {1000}},
                           .counts = Counts::best,
                           .manual = {{"style", {10000}}}};
    const History history{
        .attempts = {attempt_from("A 85 day=0", {}), attempt_from("B 100 day=1", {})}};
    // 85 + 50 is 90% of 100 + 50.
    EXPECT_THAT(
        total_of(history, terms).grade.attention,
        testing::ElementsAre(testing::ContainsRegex("less than 50, .*1970-01-02.* 5 more")));
}

TEST(History, TheSameCodeKeepsItsFirstTime) {
    expect_outcomes({
        {"A 80 day=0, A 80 day=2", "80 #2"},
        {"A 80 day=1, B 10 day=2, A 80 day=3", "72 #3"},
        {"A 80 day=0 earlier, A 80 day=2", "80 #2"},
        {"A 80 day=0 withdrawn, A 80 day=2", "80 #2"},
        {"A 80 day=0 withdrawn, A 80 day=9", "80 #2"},
        {"A 80 earlier, A 80 day=2", "64 #2"},
        // A new time for the same upload is a correction, as it may be for one that is not known.
        {"A 80 day=0 upload=x earlier, A 80 day=2 upload=x", "64 #2 !"},
        {"A 80 day=0 upload= earlier, A 80 day=2", "64 #2 !"},
        {"A 80 day=2 upload=x earlier, A 80 day=0 upload=x", "80 #2"},
        {"A 80 day=0 upload=x earlier, A 80 day=4 upload=x", "0 #2 !"},
        {"A 80 day=1 upload=x earlier, A 80 upload=x earlier, A 80 day=3", "72 #3"},
    });
}

TEST(History, WorkThatOnlyAnEarlierDownloadHadStillCounts) {
    expect_outcomes({
        {"A 100 day=0 earlier, B 40 day=1", "36 #2"},
        {"A 40 day=0 earlier, B 100 day=4", "40 #1 !"},
        {"A 40 day=0 earlier, B 60 day=1 earlier, C 100 day=4", "54 #2 !"},
        {"A 40 day=0 withdrawn, B 100 day=4", "0 #2"},
        {"A 40 earlier, B 100 day=4", "0 #2"},
    });
}

TEST(History, NobodyLosesByATeammatesUpload) {
    expect_outcomes({
        {"A 100 day=0, B 40 day=0 teammate", "100 #1"},
        {"A 40 day=0, B 100 day=1 teammate", "90 #2"},
        {"A 100 day=-1, B 60 day=0, C 40 day=0 teammate", "60 #2"},
        {"A 100 day=0 teammate, B 40 day=0", "40 #2"},
        {"A 60 day=0, B unreadable day=0 teammate", "60 #1"},
        {"A 60 day=0, B fault day=0 teammate", "not_graded #2"},
        {"A 100 day=0 earlier, B 40 day=0 teammate", "100 #1 !"},
    });
}

TEST(History, MarksPayThePenaltyAndAnAdjustmentDoesNot) {
    const auto style = [](std::int64_t points, std::optional<Points> adjust = {}) {
        return Marks{.manual = {{{"style", {2000}}, Points{points * 100}}}, .adjust = adjust};
    };
    expect_outcomes(
        {
            {"A 80 day=0", "pending #1"},
            {"A 80 day=0", "95 #1", "", style(15)},
            {"A 80 day=1", "90 #1", "", style(20)},
            {"A 80 day=1", "85 #1", "", style(20, Points{-500})},
            {"A 80 day=4", "2 #1", "", style(20, Points{200})},
            {"A 10 day=0", "0 #1", "", style(0, Points{-5000})},
            {"A 80 day=1", "70 #1", "overrides: {kim: {score: 70}}", style(20, Points{500})},
            {"A fault day=0", "not_graded #1", "", style(20)},
            {"A 80 day=0", "pending #1", "", {.manual = {{{"design", {2000}}, Points{100}}}}},
        },
        "manual: [{id: style, points: 20}]\n");
}

}  // namespace
}  // namespace grader::totals
