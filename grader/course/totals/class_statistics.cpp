#include "course/totals/class_statistics.hpp"

#include <algorithm>
#include <map>

#include "model/scoring.hpp"

namespace grader::totals {
namespace {

// Where only some tests do not compile, their cases say so.
bool has_compiled(const ExerciseGrade& part) {
    return part.verdict != Verdict::ce ||
           std::ranges::count(part.groups, Verdict::ce, &GroupOutcome::verdict) > 0;
}

class ExerciseTally {
public:
    explicit ExerciseTally(const std::string& exercise) : totals_{.exercise = exercise} {}

    const std::string& exercise() const { return totals_.exercise; }

    void add(const StudentGrade& student_grade, const ExerciseGrade& part) {
        if (!part.verdict) return;
        for (const Mistake& mistake : part.mistakes) add_mistake(student_grade, mistake);
        if (!has_compiled(part)) {
            ++totals_.not_compiled;
            return;
        }
        ++totals_.compiled;
        for (const GroupOutcome& group : part.groups) add_outcome(group);
    }

    ExerciseStatistics finish() {
        std::stable_sort(totals_.clusters.begin(), totals_.clusters.end(),
                         [](const SharedMistake& a, const SharedMistake& b) {
                             return a.students.size() > b.students.size();
                         });
        return std::move(totals_);
    }

private:
    void add_outcome(const GroupOutcome& group) {
        auto rate = std::ranges::find(totals_.groups, group.name, &GroupRate::name);
        if (rate == totals_.groups.end()) rate = totals_.groups.insert(rate, {.name = group.name});
        if (!is_failure(group.verdict)) {
            ++(group.verdict == Verdict::ac ? rate->passed : rate->skipped);
            return;
        }
        ++rate->failed;
        const std::size_t count = ++first_failures_[{group.name, group.first_failure}];
        if (count <= rate->commonest_count) return;
        rate->commonest_count = count;
        rate->commonest_case = group.first_failure;
    }

    void add_mistake(const StudentGrade& student_grade, const Mistake& mistake) {
        const auto [known, is_new] = cluster_of_.emplace(mistake.key, cluster_of_.size());
        if (is_new) totals_.clusters.push_back({mistake});
        totals_.clusters[known->second].students.push_back(&student_grade);
    }

    ExerciseStatistics totals_;
    std::map<std::pair<std::string, std::string>, std::size_t> first_failures_;
    std::map<std::string, std::size_t> cluster_of_;
};

}  // namespace

Distribution distribution_of(const std::vector<StudentGrade>& student_grades) {
    constexpr std::int64_t steps = 10;
    Distribution all;
    std::vector<Points> scores;
    Points sum;
    for (const StudentGrade& student_grade : student_grades) {
        all.max_score = std::max(all.max_score, student_grade.max_score);
        if (!student_grade.score) continue;
        scores.push_back(*student_grade.score);
        sum += *student_grade.score;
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

std::vector<ExerciseStatistics> statistics_by_exercise(
    const std::vector<StudentGrade>& student_grades) {
    std::vector<ExerciseTally> tallies;
    for (const StudentGrade& student_grade : student_grades) {
        for (const ExerciseGrade& part : student_grade.parts) {
            auto tally = std::ranges::find(tallies, part.exercise, &ExerciseTally::exercise);
            if (tally == tallies.end()) tally = tallies.emplace(tally, part.exercise);
            tally->add(student_grade, part);
        }
    }
    std::vector<ExerciseStatistics> statistics;
    statistics.reserve(tallies.size());
    for (ExerciseTally& tally : tallies) statistics.push_back(tally.finish());
    return statistics;
}

}  // namespace grader::totals
