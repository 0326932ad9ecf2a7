#include "tools/authoring/kattis/scoring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/scoring.hpp"

namespace grader::authoring::kattis {
namespace {

using Groups = std::vector<Group>;

constexpr Points full_marks{100'00};

[[noreturn]] void refuse_scoring(const DataFolder& folder, const std::string& what) {
    refuse(folder.settings.where, fmt::format("data/{} {}", folder.name, what),
           "Here the groups' scores add up, and a group gives all or nothing, "
           "its lowest case's score, or equal shares for its cases.");
}

Points points_in(const Groups& groups) {
    return max_score(Suite{.groups = groups});
}

void need(Group& group, const std::string& name) {
    if (std::ranges::count(group.needs, name) == 0) group.needs.push_back(name);
}

std::vector<Case> cases_below(const DataFolder& folder) {
    std::vector<Case> cases = folder.cases;
    for (const DataFolder& inner : folder.folders)
        std::ranges::move(cases_below(inner), std::back_inserter(cases));
    return cases;
}

// With `out_of`, the validator scores each case out of that.
Group group_of(const DataFolder& folder, Scoring scoring, Points points,
               std::optional<double> out_of = {}) {
    std::vector<Case> cases = cases_below(folder);
    for (Case& item : cases) item.out_of = points > Points{} ? out_of : std::nullopt;
    return {.name = folder.name,
            .points = points,
            .scoring = scoring,
            .hidden = !folder.name.starts_with("sample"),
            .cases = std::move(cases)};
}

bool is_scored(const Group& group) {
    return group.cases.at(0).out_of.has_value();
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

Groups least_of(const DataFolder& folder, const Groups& groups) {
    // A group for each folder, and each of those all or nothing.
    if (groups.size() > folder.folders.size() ||
        std::ranges::any_of(groups, [](const Group& group) {
            return is_scored(group) || (group.scoring == Scoring::each && group.cases.size() > 1);
        }))
        refuse_scoring(folder, "takes the least of partial scores");
    return all_or_nothing(groups, std::ranges::min(groups, {}, &Group::points).points);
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

Group legacy_leaf(const DataFolder& folder, bool validator_scores) {
    const JudgingSettings& settings = folder.settings;
    if (validator_scores && !settings.highest_score)
        refuse_scoring(folder, "has no `range`, so its score is unbounded");
    const Aggregation aggregation = settings.aggregation.value_or(Aggregation::sum);
    const auto sharers =
        static_cast<double>(aggregation == Aggregation::sum ? folder.cases.size() : 1);
    const double most = validator_scores ? *settings.highest_score : settings.case_score * sharers;
    const Points points{std::llround(most * 100)};
    if (points == Points{} && folder.name == "sample") return unscored_samples(folder);
    const auto group = [&](Scoring with_scores, Scoring without) {
        return validator_scores ? group_of(folder, with_scores, points, most / sharers)
                                : group_of(folder, without, points);
    };
    if (aggregation == Aggregation::least || folder.cases.size() == 1 ||
        (points == Points{} && !validator_scores))
        return group(Scoring::min, Scoring::all);
    if (aggregation == Aggregation::most) refuse_scoring(folder, "scores its best case");
    if (!settings.stops_at_rejection) return group(Scoring::each, Scoring::each);
    if (settings.acceptance == Acceptance::if_all) return group(Scoring::mean, Scoring::all);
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
    if (folder.folders.empty()) return {legacy_leaf(folder, validator_scores)};
    if (!folder.cases.empty()) refuse_scoring(folder, "holds both cases and groups");
    const bool ignores_sample = folder.name.empty() && folder.settings.ignores_sample;
    Groups groups;
    std::vector<std::string> gates;
    for (const DataFolder& inner : folder.folders) {
        Groups part = ignores_sample && inner.name == "sample"
                          ? Groups{unscored_samples(inner)}
                          : legacy_groups(inner, validator_scores);
        for (Group& group : part) {
            for (const std::string& gate : gates) need(group, gate);
            groups.push_back(group);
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
    if (aggregation != Aggregation::sum && folder.folders.size() > 1 && !ignores_sample) {
        if (aggregation == Aggregation::least) return least_of(folder, groups);
        refuse_scoring(folder, "takes the average or the best of its groups");
    }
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
        group = group_of(folder, shares ? Scoring::each : Scoring::min, points,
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
    for (const DataFolder& inner : secret.folders) {
        if (has_settings_below(inner)) refuse_scoring(inner, "has groups within a group");
        if (!inner.settings.max_score && aggregation != Aggregation::pass_fail)
            refuse_scoring(inner, "has no `max_score`, so its score is unbounded");
        Group& group = groups.emplace_back(
            current_group(inner, Aggregation::pass_fail,
                          inner.settings.max_score.value_or(Points{}), validator_scores));
        for (const std::string& name : secret.settings.required) need(group, name);
    }
    if (aggregation == Aggregation::pass_fail) return all_or_nothing(groups, most);
    if (aggregation == Aggregation::least) groups = least_of(secret, groups);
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
bool allows_for_scores(const DataFolder& data, Package& package, const Validator& validator) {
    if (package.problem().validator_scores) return true;
    if (package.problem().is_legacy) return false;
    const DataFolder& secret = data.folders.back();
    const bool takes_least =
        secret.settings.aggregation == Aggregation::least && has_settings_below(secret);
    if (!has_legacy_keys(data) && !takes_least) return true;
    package.note(
        fmt::format("The package does not say whether {} gives scores. From its source, it is "
                    "taken to give {}. "
                    "If that is wrong, mend `points`, `scoring` and `out_of` in cases.yaml.",
                    validator.origin, validator.seems_to_score ? "them" : "none"));
    return validator.seems_to_score;
}

}  // namespace

Groups groups_for(const DataFolder& data, Package& package,
                  const std::optional<Validator>& validator) {
    if (!package.problem().scoring) {
        require_strict_verdicts(data);
        package.note(
            "The task is pass-fail: the last group has all 100 points and needs the others. For "
            "partial credit, change `points`, `scoring` and `needs` in cases.yaml.");
        return pass_fail_groups(data);
    }
    const bool legacy = package.problem().is_legacy || has_legacy_keys(data);
    const bool validator_scores = validator && allows_for_scores(data, package, *validator);
    Groups groups =
        legacy ? legacy_groups(data, validator_scores) : current_groups(data, validator_scores);
    if (points_in(groups) == Points{}) refuse_scoring(data.folders.back(), "gives no points");
    if (legacy && validator_scores) {
        package.note(
            "Where a group adds up its cases' scores, each case is taken to be worth an equal "
            "share of its `range`. If they are not, give each its own group.");
    }
    if (legacy && data.settings.acceptance == Acceptance::if_all &&
        fails_with_any_case(data.folders.back()) == true) {
        package.note(
            "The package rejects a program that fails any case, and a judge may then ignore its "
            "score. Here that program keeps the points that it earned.");
    }
    return groups;
}

}  // namespace grader::authoring::kattis
