#include "tools/authoring/kattis/scoring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/scoring.hpp"
#include "spec/group_reader.hpp"

namespace grader::authoring::importing {
namespace {

using Groups = std::vector<Group>;
using spec::kattis::Acceptance;
using spec::kattis::Aggregation;

constexpr Points full_marks{100'00};

[[noreturn]] void refuse_scoring(const DataFolder& folder, const std::string& what) {
    spec::kattis::refuse(folder.settings.where, fmt::format("data/{} {}", folder.name, what),
                         "Here the groups' scores add up, and a group gives all or nothing, "
                         "its lowest case's score, or equal shares for its cases.");
}

Points points_in(const Groups& groups) {
    return max_score(Suite{.groups = groups});
}

void append(Groups& groups, const Groups& more) {
    groups.insert(groups.end(), more.begin(), more.end());
}

void need(Group& group, const std::string& name) {
    if (std::ranges::count(group.needs, name) == 0) group.needs.push_back(name);
}

std::vector<Case> cases_below(const DataFolder& folder) {
    std::vector<Case> cases = folder.cases;
    for (const DataFolder& inner : folder.folders) {
        const std::vector<Case> more = cases_below(inner);
        cases.insert(cases.end(), more.begin(), more.end());
    }
    return cases;
}

Group group_of(const DataFolder& folder, Scoring scoring, Points points) {
    return {.name = folder.name,
            .points = points,
            .scoring = scoring,
            .hidden = !folder.name.starts_with("sample"),
            .cases = cases_below(folder)};
}

// The validator scores each case out of `out_of`.
Group scored_group(const DataFolder& folder, Scoring scoring, Points points, double out_of) {
    Group group = group_of(folder, scoring, points);
    for (Case& item : group.cases) {
        if (points > Points{}) item.out_of = out_of;
    }
    return group;
}

bool is_scored(const Group& group) {
    return group.settings.has_value();
}

// Samples that score nothing all run, so that a student sees each failure.
Group unscored_samples(const DataFolder& folder) {
    return group_of(folder, Scoring::each, {});
}

// The groups stay apart, but the last holds all the points and needs the others.
Groups all_or_nothing(Groups groups, Points points) {
    for (Group& group : groups) {
        group.points = {};
        if (group.hidden || &group == &groups.back()) group.scoring = Scoring::all;
        if (&group != &groups.back()) need(groups.back(), group.name);
    }
    groups.back().points = points;
    return groups;
}

Groups least_of(const DataFolder& folder, const std::vector<Groups>& parts) {
    Groups groups;
    Points least = points_in(parts.front());
    for (const Groups& part : parts) {
        if (part.size() > 1 || is_scored(part[0]) ||
            (part[0].scoring == Scoring::each && part[0].cases.size() > 1))
            refuse_scoring(folder, "takes the least of partial scores");
        least = std::min(least, points_in(part));
        append(groups, part);
    }
    return all_or_nothing(groups, least);
}

Groups pass_fail_groups(const DataFolder& data) {
    Groups groups;
    for (const DataFolder& top : data.folders) {
        if (top.name == "sample") {
            groups.push_back(unscored_samples(top));
            continue;
        }
        if (!top.cases.empty())
            groups.push_back(group_of({.name = top.name, .cases = top.cases}, Scoring::all, {}));
        for (const DataFolder& inner : top.folders)
            groups.push_back(group_of(inner, Scoring::all, {}));
    }
    return all_or_nothing(groups, full_marks);
}

void require_strict_verdicts(const DataFolder& folder) {
    if (folder.settings.acceptance != Acceptance::if_all || folder.settings.ignores_sample)
        refuse_scoring(folder, "is accepted although some of its cases fail");
    for (const DataFolder& inner : folder.folders) require_strict_verdicts(inner);
}

Group legacy_leaf_with_scores(const DataFolder& folder) {
    const spec::kattis::JudgingSettings& settings = folder.settings;
    if (!settings.highest_score)
        refuse_scoring(folder, "has no `range`, so its score is unbounded");
    const double most = *settings.highest_score;
    const Points points{std::llround(most * 100)};
    if (points == Points{} && folder.name == "sample") return unscored_samples(folder);
    const Aggregation aggregation = settings.aggregation.value_or(Aggregation::sum);
    if (aggregation == Aggregation::least || folder.cases.size() == 1)
        return scored_group(folder, Scoring::min, points, most);
    if (aggregation == Aggregation::most) refuse_scoring(folder, "scores its best case");
    if (settings.stops_at_rejection && settings.acceptance != Acceptance::if_all)
        refuse_scoring(folder, "scores the cases before the first failure");
    return scored_group(
        folder, settings.stops_at_rejection ? Scoring::mean : Scoring::each, points,
        aggregation == Aggregation::sum ? most / static_cast<double>(folder.cases.size()) : most);
}

Group legacy_leaf(const DataFolder& folder) {
    const spec::kattis::JudgingSettings& settings = folder.settings;
    const Aggregation aggregation = settings.aggregation.value_or(Aggregation::sum);
    const std::size_t counted = aggregation == Aggregation::sum ? folder.cases.size() : 1;
    const Points points{std::llround(settings.case_score * static_cast<double>(counted) * 100)};
    if (points == Points{} && folder.name == "sample") return unscored_samples(folder);
    if (aggregation == Aggregation::least || folder.cases.size() == 1 || points == Points{})
        return group_of(folder, Scoring::all, points);
    if (aggregation == Aggregation::most) refuse_scoring(folder, "scores its best case");
    if (!settings.stops_at_rejection) return group_of(folder, Scoring::each, points);
    if (settings.acceptance == Acceptance::if_all) return group_of(folder, Scoring::all, points);
    refuse_scoring(folder, "scores the cases before the first failure");
}

// Whether one failed case anywhere rejects the folder; absent if it depends on the case.
std::optional<bool> fails_with_any_case(const DataFolder& folder) {
    if (folder.settings.acceptance == Acceptance::always) return false;
    if (folder.settings.acceptance == Acceptance::if_any) return std::nullopt;
    std::optional<bool> answer = true;
    for (const DataFolder& inner : folder.folders) {
        if (&inner != &folder.folders.front() && answer != fails_with_any_case(inner))
            return std::nullopt;
        answer = fails_with_any_case(inner);
    }
    return answer;
}

Groups legacy_groups(const DataFolder& folder, bool validator_scores) {
    if (folder.folders.empty())
        return {validator_scores ? legacy_leaf_with_scores(folder) : legacy_leaf(folder)};
    if (!folder.cases.empty()) refuse_scoring(folder, "holds both cases and groups");
    const bool ignores_sample = folder.name.empty() && folder.settings.ignores_sample;
    std::vector<Groups> parts;
    std::vector<std::string> gates;
    for (const DataFolder& inner : folder.folders) {
        Groups& part = parts.emplace_back(ignores_sample && inner.name == "sample"
                                              ? Groups{unscored_samples(inner)}
                                              : legacy_groups(inner, validator_scores));
        for (Group& group : part) {
            for (const std::string& gate : gates) need(group, gate);
        }
        if (!folder.settings.stops_at_rejection || &inner == &folder.folders.back()) continue;
        const std::optional<bool> is_gate = fails_with_any_case(inner);
        if (!is_gate) refuse_scoring(inner, "lets later groups run after only some failures");
        for (const Group& group : part) {
            if (*is_gate && is_scored(group) && group.scoring == Scoring::each)
                refuse_scoring(inner, "goes on after a failure, but then stops later groups");
            if (*is_gate) gates.push_back(group.name);
        }
    }
    const Aggregation aggregation = folder.settings.aggregation.value_or(Aggregation::sum);
    if (aggregation != Aggregation::sum && parts.size() > 1 && !ignores_sample) {
        if (aggregation == Aggregation::least) return least_of(folder, parts);
        refuse_scoring(folder, "takes the average or the best of its groups");
    }
    Groups groups;
    for (const Groups& part : parts) append(groups, part);
    if (const std::optional<double> most = folder.settings.highest_score;
        validator_scores && most && points_in(groups) > Points{std::llround(*most * 100)})
        refuse_scoring(
            folder,
            "has a smaller `range` than its groups together, so their highest scores are unknown");
    return groups;
}

Group current_group(const DataFolder& folder, Aggregation by_default, Points points,
                    bool validator_scores) {
    const Aggregation aggregation = folder.settings.aggregation.value_or(by_default);
    const bool shares = aggregation == Aggregation::sum;
    Group group = group_of(folder, shares ? Scoring::each : Scoring::all, points);
    if (validator_scores && aggregation != Aggregation::pass_fail) {
        const auto sharers = static_cast<double>(shares ? group.cases.size() : 1);
        group = scored_group(folder, shares ? Scoring::each : Scoring::min, points,
                             static_cast<double>(points.hundredths) / 100 / sharers);
    }
    group.needs = folder.settings.required;
    group.where = folder.settings.where;
    return group;
}

bool has_settings_below(const DataFolder& folder) {
    return std::ranges::any_of(folder.folders, [](const DataFolder& inner) {
        return inner.has_settings_file || has_settings_below(inner);
    });
}

Groups current_secret_groups(const DataFolder& secret, bool validator_scores) {
    const Points most = secret.settings.max_score.value_or(full_marks);
    if (!has_settings_below(secret))
        return {current_group(secret, Aggregation::sum, most, validator_scores)};
    if (!secret.cases.empty()) refuse_scoring(secret, "holds both cases and groups");
    const Aggregation aggregation = secret.settings.aggregation.value_or(Aggregation::sum);
    Groups groups;
    std::vector<Groups> parts;
    for (const DataFolder& inner : secret.folders) {
        if (has_settings_below(inner)) refuse_scoring(inner, "has groups within a group");
        if (!inner.settings.max_score && aggregation != Aggregation::pass_fail)
            refuse_scoring(inner, "has no `max_score`, so its score is unbounded");
        Group& group = groups.emplace_back(
            current_group(inner, Aggregation::pass_fail,
                          inner.settings.max_score.value_or(Points{}), validator_scores));
        for (const std::string& name : secret.settings.required) need(group, name);
        parts.push_back({group});
    }
    if (aggregation == Aggregation::pass_fail) return all_or_nothing(groups, most);
    if (aggregation == Aggregation::least) groups = least_of(secret, parts);
    if (points_in(groups) > most) {
        throw InputError(secret.settings.where,
                         fmt::format("the groups give {} points, but `max_score` is {}",
                                     to_string(points_in(groups)), to_string(most)),
                         "Set `max_score` in data/secret/test_group.yaml to their sum.");
    }
    return groups;
}

bool has_legacy_keys(const DataFolder& folder) {
    return folder.settings.has_legacy_keys || std::ranges::any_of(folder.folders, has_legacy_keys);
}

Groups current_groups(const DataFolder& data, bool validator_scores) {
    Groups groups;
    if (data.folders.size() > 1) groups.push_back(unscored_samples(data.folders.front()));
    for (Group group : current_secret_groups(data.folders.back(), validator_scores)) {
        if (data.folders.size() == 1) std::erase(group.needs, "sample");  // It has no cases.
        for (const std::string& name : group.needs) {
            if (std::ranges::count(groups, name, &Group::name) > 0) continue;
            throw InputError(
                group.where,
                fmt::format("`require_pass` names {}, which is no earlier group", name),
                "Name `sample`, or a group such as `secret/small`.");
        }
        groups.push_back(group);
    }
    return groups;
}

// Only a legacy package says so. With the current keys, allowing for scores changes no grade,
// except that the least of the groups' scores can then not be taken.
bool allows_for_scores(const DataFolder& data, const spec::kattis::Problem& problem,
                       const Validator& validator, std::vector<std::string>& notes) {
    if (problem.validator_scores || problem.version == spec::kattis::Version::legacy)
        return problem.validator_scores;
    const DataFolder& secret = data.folders.back();
    const bool takes_least =
        secret.settings.aggregation == Aggregation::least && has_settings_below(secret);
    if (!has_legacy_keys(data) && !takes_least) return true;
    notes.push_back(
        fmt::format("The package does not say whether {} gives scores. From its source, it is "
                    "taken to give {}. "
                    "If that is wrong, mend `points`, `scoring` and `out_of` in cases.yaml.",
                    validator.origin, validator.seems_to_score ? "them" : "none"));
    return validator.seems_to_score;
}

}  // namespace

Groups groups_for(const DataFolder& data, const spec::kattis::Problem& problem,
                  const std::optional<Validator>& validator, std::vector<std::string>& notes) {
    if (!problem.scoring) {
        require_strict_verdicts(data);
        notes.emplace_back(
            "The task is pass-fail: the last group has all 100 points and needs the others. For "
            "partial credit, change `points`, `scoring` and `needs` in cases.yaml.");
        return pass_fail_groups(data);
    }
    const bool legacy = problem.version == spec::kattis::Version::legacy || has_legacy_keys(data);
    const bool validator_scores = validator && allows_for_scores(data, problem, *validator, notes);
    Groups groups =
        legacy ? legacy_groups(data, validator_scores) : current_groups(data, validator_scores);
    if (points_in(groups) == Points{}) refuse_scoring(data.folders.back(), "gives no points");
    if (legacy && validator_scores) {
        notes.emplace_back(
            "Where a group adds up its cases' scores, each case is taken to be worth an equal "
            "share of its `range`. If they are not, give each its own group.");
    }
    if (legacy && data.settings.acceptance == Acceptance::if_all &&
        fails_with_any_case(data.folders.back()) == true) {
        notes.emplace_back(
            "The package rejects a program that fails any case, and a judge may then ignore its "
            "score. Here that program keeps the points that it earned.");
    }
    return groups;
}

}  // namespace grader::authoring::importing
