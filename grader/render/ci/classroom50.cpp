// Classroom 50's result.json: a test for each group, in whole points.
#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "base/text.hpp"
#include "base/time.hpp"
#include "render/ci/group_reports.hpp"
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
    std::string name;
    GroupReport exact;
    std::int64_t worth = 0;
    std::int64_t score = 0;

    std::int64_t excess() const { return score * 100 - exact.score.hundredths; }
    // Lowest for the group that is owed most. One that earned nothing, or that failed and would
    // reach its worth, rises only if no other can.
    auto turn_to_rise() const {
        return std::tuple(score == worth, exact.score == Points{}, score + 1 == worth, excess());
    }
    auto turn_to_fall() const {
        return std::tuple(score == 0, exact.verdict == Verdict::ac, -excess());
    }
};

// The total is rounded first, and the groups' scores are moved until they add up to it.
std::vector<WholeGroup> in_whole_points(const Scorecard& card) {
    std::vector<WholeGroup> groups;
    Points most;
    Points earned;
    std::int64_t given = 0;
    for (const ScoredExercise& exercise : card.exercises) {
        for (const GroupReport& group : group_reports(exercise.view, exercise.grade.weight)) {
            const std::int64_t worth = rounded(most + group.max_score) - rounded(most);
            const std::int64_t score =
                group.verdict == Verdict::ac
                    ? worth
                    : std::min(group.score.hundredths / 100, std::max<std::int64_t>(worth - 1, 0));
            groups.push_back({test_name(exercise.view, group), group, worth, score});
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

// Without tests it is 0 of 0, which is how Classroom 50 itself records an error.
std::string render_classroom50(const Scorecard& card, const TextStyle& /*style*/) {
    store::Json tests = store::Json::array();
    std::int64_t score = 0;
    std::int64_t worth = 0;
    for (const WholeGroup& group : in_whole_points(card)) {
        if (card.total.status == Status::not_graded) break;
        tests.push_back({{"test-name", group.name},
                         {"passed", group.exact.verdict == Verdict::ac},
                         {"score", group.score},
                         {"max-score", group.worth},
                         {"output", group.exact.outcome + "\n" + group.exact.explanation}});
        score += group.score;
        worth += group.worth;
    }
    const auto now = time_now();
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
                        {"score", score},
                        {"max-score", worth},
                        {"tests", tests}});
}

}  // namespace

ReportFormat classroom50_format() {
    return {"classroom50", render_classroom50};
}

}  // namespace grader::render
