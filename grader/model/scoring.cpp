#include "model/scoring.hpp"

#include <algorithm>
#include <cmath>

namespace grader {
namespace {

GroupResult skip_group(const Group& group) {
    GroupResult result{.name = group.name,
                       .max_score = group.points,
                       .hidden = group.hidden,
                       .kind = group.kind,
                       .is_all_or_nothing = group.scoring == Scoring::all,
                       .style = group.style};
    for (const Case& item : group.cases) result.cases.push_back({.name = item.name});
    return result;
}

Points total_weight(const Group& group) {
    Points total;
    for (const Case& item : group.cases) total += item.weight;
    return total;
}

// Whether it costs its group the needs of others, and all points unless the scoring is `each`.
bool fails_group(const Group& group, const CaseResult& item) {
    const bool takes_partial = group.scoring == Scoring::min || group.scoring == Scoring::mean;
    return item.verdict != Verdict::ac && !(takes_partial && item.is_partly_right);
}

bool has_passed(const Group& group, const GroupResult& result) {
    return std::ranges::none_of(result.cases,
                                [&](const CaseResult& item) { return fails_group(group, item); });
}

Points score_of(const Group& group, const GroupResult& result) {
    if (group.scoring != Scoring::each && !has_passed(group, result)) return {};
    if (group.scoring == Scoring::all || group.scoring == Scoring::min) {
        double least = 1;
        for (const CaseResult& item : result.cases) {
            if (item.verdict != Verdict::ac) least = std::min(least, item.partial_credit);
        }
        return {std::llround(static_cast<double>(group.points.hundredths) * least)};
    }
    Points passed;
    double partial = 0;
    for (std::size_t i = 0; i < group.cases.size(); ++i) {
        const Points weight = group.cases[i].weight;
        if (result.cases[i].verdict == Verdict::ac) passed += weight;
        partial += result.cases[i].partial_credit * static_cast<double>(weight.hundredths);
    }
    const std::int64_t whole = total_weight(group).hundredths;
    if (partial == 0) return share_of(group.points, passed.hundredths, whole);
    return {std::llround(static_cast<double>(group.points.hundredths) *
                         (static_cast<double>(passed.hundredths) + partial) /
                         static_cast<double>(whole))};
}

}  // namespace

std::vector<GroupResult> score_groups(const Suite& suite,
                                      const std::function<CaseResult(CaseIndex)>& judge,
                                      const std::function<void(const GroupResult&)>& on_group) {
    std::vector<GroupResult> results;
    for (const Group& group : suite.groups) {
        GroupResult result = skip_group(group);
        for (std::size_t i = 0; i < results.size(); ++i) {
            const Group& earlier = suite.groups[i];
            const bool needed = std::ranges::count(group.needs, earlier.name) > 0;
            if (needed && !has_passed(earlier, results[i])) result.unmet.push_back(earlier.name);
        }
        for (std::size_t i = 0; result.unmet.empty() && i < group.cases.size(); ++i) {
            result.cases[i] = judge({results.size(), i});
            result.cases[i].name = group.cases[i].name;
            if (group.scoring != Scoring::each && fails_group(group, result.cases[i])) break;
        }
        if (is_failure(verdict_of(result))) result.hint = verbatim(group.hint);
        result.score = score_of(group, result);
        if (on_group) on_group(result);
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

CaseIndex index_of(const Suite& suite, const std::string& group_name,
                   const std::string& case_name) {
    const auto group = std::ranges::find(suite.groups, group_name, &Group::name);
    const auto item = std::ranges::find(group->cases, case_name, &Case::name);
    return {static_cast<std::size_t>(group - suite.groups.begin()),
            static_cast<std::size_t>(item - group->cases.begin())};
}

Suite narrowed_to(const Suite& suite, CaseIndex index) {
    Group group = suite.groups[index.group];
    group.points = share_of(group.points, group.cases[index.item].weight.hundredths,
                            total_weight(group).hundredths);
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
        const CaseResult& stored = result.groups[index.group].cases[index.item];
        all_ran &= stored.verdict != Verdict::skip;
        return CaseResult{.verdict = stored.verdict,
                          .partial_credit = stored.partial_credit,
                          .is_partly_right = stored.is_partly_right};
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

bool failed_to_build(const Result& result) {
    return result.verdict == Verdict::ce && verdict_of(result.groups) != Verdict::ce;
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
