#include "course/totals/class_statistics.hpp"

#include <algorithm>

#include "model/scoring.hpp"

namespace grader::totals {
namespace {

// Where only some tests do not compile, their cases say so.
bool has_compiled(const ExerciseGrade& part) {
    return part.verdict != Verdict::ce ||
           std::ranges::count(part.groups, Verdict::ce, &GroupOutcome::verdict) > 0;
}

/// The item with this value in the field, which is added if there is none.
template <class Item>
Item& item_with(std::vector<Item>& items, std::string Item::*field, const std::string& value) {
    const auto found = std::ranges::find(items, value, field);
    if (found != items.end()) return *found;
    items.emplace_back().*field = value;
    return items.back();
}

void count_outcome(GroupRate& rate, const GroupOutcome& group) {
    if (!is_failure(group.verdict)) {
        ++(group.verdict == Verdict::ac ? rate.passed : rate.skipped);
        return;
    }
    ++rate.failed;
    const std::size_t count = ++rate.first_failures[group.first_failure];
    if (count <= rate.commonest_count) return;
    rate.commonest_count = count;
    rate.commonest_case = group.first_failure;
}

}  // namespace

Distribution distribution_of(const std::vector<StudentGrade>& grades) {
    constexpr std::int64_t steps = 10;
    Distribution all;
    std::vector<Points> scores;
    Points sum;
    for (const StudentGrade& grade : grades) {
        all.max_score = std::max(all.max_score, grade.max_score);
        if (!grade.score) continue;
        scores.push_back(*grade.score);
        sum += *grade.score;
    }
    if (scores.empty()) return all;

    std::sort(scores.begin(), scores.end());
    all.graded = scores.size();
    all.mean = share_of(sum, 1, static_cast<std::int64_t>(all.graded));
    all.median = share_of(scores[(all.graded - 1) / 2] + scores[all.graded / 2], 1, 2);
    for (std::int64_t step = 0; step <= steps; ++step) {
        all.bins.push_back({.from = share_of(all.max_score, step, steps),
                            .to = share_of(all.max_score, std::min(step + 1, steps), steps)});
    }
    std::size_t bin = 0;
    for (const Points score : scores) {
        while (bin + 1 < all.bins.size() && score >= all.bins[bin].to) ++bin;
        ++all.bins[bin].students;
    }
    return all;
}

bool GroupRate::is_suspect() const {
    constexpr std::size_t fewest_to_tell = 5;
    constexpr std::size_t failures_to_a_pass = 9;
    return failed >= fewest_to_tell && failed >= passed * failures_to_a_pass;
}

std::vector<ExerciseStatistics> statistics_by_exercise(const std::vector<StudentGrade>& grades) {
    std::vector<ExerciseStatistics> statistics;
    std::map<std::string, std::size_t> cluster_of;
    for (const StudentGrade& grade : grades) {
        for (const ExerciseGrade& part : grade.parts) {
            auto& tally = item_with(statistics, &ExerciseStatistics::exercise, part.exercise);
            if (!part.verdict) continue;
            for (const Mistake& mistake : part.mistakes) {
                const auto [known, is_new] =
                    cluster_of.emplace(mistake.key + part.exercise, tally.clusters.size());
                if (is_new) tally.clusters.push_back({mistake});
                tally.clusters[known->second].students.push_back(&grade);
            }
            ++(has_compiled(part) ? tally.compiled : tally.not_compiled);
            if (!has_compiled(part)) continue;
            for (const GroupOutcome& group : part.groups)
                count_outcome(item_with(tally.groups, &GroupRate::name, group.name), group);
        }
    }
    for (ExerciseStatistics& tally : statistics) {
        std::ranges::stable_sort(tally.clusters, std::greater(),
                                 [](const SharedMistake& one) { return one.students.size(); });
    }
    return statistics;
}

}  // namespace grader::totals
