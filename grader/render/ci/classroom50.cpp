// Classroom 50's result.json: a test for each group, in whole points.
#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "base/text.hpp"
#include "base/time.hpp"
#include "model/scoring.hpp"
#include "render/ci/scaled_groups.hpp"
#include "render/formats.hpp"
#include "store/json.hpp"

namespace grader::render {
namespace {

std::string runner_variable(const char* name, const char* otherwise = nullptr) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return value;
    return otherwise != nullptr ? runner_variable(otherwise) : "";
}

std::int64_t rounded(Points points) {
    return (points.hundredths + 50) / 100;
}

struct WholeGroup {
    ScaledGroup exact;
    std::int64_t worth = 0;
    std::int64_t score = 0;

    std::int64_t excess() const { return score * 100 - exact.score.hundredths; }
    // Lowest for the group that is owed most. One that earned nothing, or that failed and would
    // reach its worth, rises only if no other can.
    auto turn_to_rise() const {
        return std::tuple(score == worth, exact.score == Points{}, score + 1 == worth, excess());
    }
    auto turn_to_fall() const { return std::tuple(score == 0, exact.has_passed, -excess()); }
};

// The total is rounded first, and the groups' scores are moved until they add up to it.
std::vector<WholeGroup> in_whole_points(const Scorecard& card) {
    std::vector<WholeGroup> groups;
    Points most;
    Points earned;
    std::int64_t given = 0;
    for (const ScoredExercise& exercise : card.exercises) {
        for (const ScaledGroup& group : scaled_groups(exercise)) {
            const std::int64_t worth = rounded(most + group.max_score) - rounded(most);
            const std::int64_t score =
                group.has_passed
                    ? worth
                    : std::min(group.score.hundredths / 100, std::max<std::int64_t>(worth - 1, 0));
            groups.push_back({group, worth, score});
            most += group.max_score;
            earned += group.score;
            given += score;
        }
    }
    std::int64_t total = rounded(earned);
    // Work that lost points never rounds up to full marks.
    if (earned < most && total == rounded(most) && total > 0) --total;
    for (; given < total; ++given)
        ++std::ranges::min_element(groups, {}, &WholeGroup::turn_to_rise)->score;
    for (; given > total; --given)
        --std::ranges::min_element(groups, {}, &WholeGroup::turn_to_fall)->score;
    return groups;
}

store::Json whole_point_tests(const Scorecard& card) {
    store::Json tests = store::Json::array();
    for (const WholeGroup& group : in_whole_points(card)) {
        tests.push_back({{"test-name", printable_line(group.exact.name)},
                         {"passed", group.exact.has_passed},
                         {"score", group.score},
                         {"max-score", group.worth},
                         {"output", printable(group.exact.output)}});
    }
    return tests;
}

// Without tests it is 0 of 0, which is how Classroom 50 itself records an error.
std::string render_classroom50(const Scorecard& card, const TextStyle& /*style*/) {
    const store::Json tests =
        card.total.status == Status::not_graded ? store::Json::array() : whole_point_tests(card);
    const auto sum = [&](const char* key) {
        std::int64_t total = 0;
        for (const store::Json& test : tests) total += test.at(key).get<std::int64_t>();
        return total;
    };
    const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    // The runner replaces the owner, the type and the time with its own.
    const std::string type = runner_variable("ASSIGNMENT_TYPE");
    return store::dump({{"schema", "classroom50/result/v1"},
                        {"classroom", runner_variable("CLASSROOM")},
                        {"assignment", runner_variable("ASSIGNMENT")},
                        {"assignment_type", type.empty() ? "individual" : type},
                        {"owner", runner_variable("OWNER", "USERNAME")},
                        {"submission", runner_variable("SUBMISSION_TAG")},
                        {"commit", runner_variable("COMMIT_URL")},
                        {"release", runner_variable("RELEASE_URL")},
                        {"review", runner_variable("REVIEW_URL", "COMMIT_URL")},
                        {"datetime", format_time(WallTime(now.time_since_epoch())) + "Z"},
                        {"score", sum("score")},
                        {"max-score", sum("max-score")},
                        {"tests", tests}});
}

}  // namespace

ReportFormat classroom50_format() {
    return {"classroom50", render_classroom50};
}

}  // namespace grader::render
