#include "model/scoring.hpp"

#include <algorithm>

namespace grader {
namespace {

GroupResult skip_group(const Group& group) {
    GroupResult result{.name = group.name, .max_score = group.points, .hidden = group.hidden};
    for (const Case& item : group.cases) result.cases.push_back({.name = item.name});
    return result;
}

}  // namespace

std::vector<GroupResult> score_groups(const Suite& suite,
                                      const std::function<CaseResult(CaseIndex)>& judge) {
    std::vector<GroupResult> results;
    for (const Group& group : suite.groups) {
        GroupResult result = skip_group(group);
        for (const GroupResult& earlier : results) {
            const bool needed = std::ranges::count(group.needs, earlier.name) > 0;
            if (needed && verdict_of(earlier) != Verdict::ac) result.unmet.push_back(earlier.name);
        }
        for (std::size_t i = 0; result.unmet.empty() && i < group.cases.size(); ++i) {
            result.cases[i] = judge({results.size(), i});
            result.cases[i].name = group.cases[i].name;
            if (group.scoring == Scoring::all && result.cases[i].verdict != Verdict::ac) break;
        }
        const Verdict verdict = verdict_of(result);
        if (is_failure(verdict)) result.hint = group.hint;
        if (group.scoring == Scoring::each || verdict == Verdict::ac) {
            result.score = share_of(group.points, static_cast<std::int64_t>(passed_cases(result)),
                                    static_cast<std::int64_t>(group.cases.size()));
        }
        results.push_back(std::move(result));
    }
    return results;
}

std::vector<CaseIndex> case_indexes(const Suite& suite) {
    std::vector<CaseIndex> indexes;
    for (std::size_t group = 0; group < suite.groups.size(); ++group) {
        for (std::size_t item = 0; item < suite.groups[group].cases.size(); ++item)
            indexes.push_back({group, item});
    }
    return indexes;
}

Suite narrowed_to(const Suite& suite, CaseIndex index) {
    Group group = suite.groups[index.group];
    group.points = share_of(group.points, 1, std::ssize(group.cases));
    group.needs.clear();
    group.cases = {suite.groups[index.group].cases[index.item]};
    return {.groups = {group}};
}

bool adds_up(const Result& result, const Suite& suite) {
    const auto same_size = [](const GroupResult& stored, const Group& group) {
        return stored.cases.size() == group.cases.size();
    };
    if (!std::ranges::equal(result.groups, suite.groups, same_size)) return false;
    bool all_ran = true;
    const std::vector<GroupResult> again = score_groups(suite, [&](CaseIndex index) {
        const Verdict verdict = result.groups[index.group].cases[index.item].verdict;
        all_ran &= verdict != Verdict::skip;
        return CaseResult{.verdict = verdict};
    });
    const auto same_score = [](const GroupResult& a, const GroupResult& b) {
        return a.name == b.name && a.score == b.score && a.max_score == b.max_score &&
               a.hidden == b.hidden &&
               std::ranges::equal(a.cases, b.cases, {}, &CaseResult::verdict, &CaseResult::verdict);
    };
    return all_ran && std::ranges::equal(result.groups, again, same_score) &&
           result.status == Status::graded && result.score == total_score(again) &&
           result.max_score == max_score(suite) && result.verdict == verdict_of(again);
}

std::vector<GroupResult> skip_groups(const Suite& suite) {
    std::vector<GroupResult> results(suite.groups.size());
    std::ranges::transform(suite.groups, results.begin(), skip_group);
    return results;
}

Verdict verdict_of(const GroupResult& group) {
    const auto failed = std::ranges::find_if(group.cases, is_failure, &CaseResult::verdict);
    if (failed != group.cases.end()) return failed->verdict;
    return passed_cases(group) == group.cases.size() ? Verdict::ac : Verdict::skip;
}

Verdict verdict_of(const std::vector<GroupResult>& groups) {
    for (const GroupResult& group : groups) {
        if (is_failure(verdict_of(group))) return verdict_of(group);
    }
    return Verdict::ac;
}

std::size_t passed_cases(const GroupResult& group) {
    return static_cast<std::size_t>(
        std::ranges::count(group.cases, Verdict::ac, &CaseResult::verdict));
}

Points total_score(const std::vector<GroupResult>& groups) {
    Points total;
    for (const GroupResult& group : groups) total += group.score;
    return total;
}

Points max_score(const Suite& suite) {
    Points total;
    for (const Group& group : suite.groups) total += group.points;
    return total;
}

}  // namespace grader
