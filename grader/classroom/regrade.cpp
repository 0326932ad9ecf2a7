#include "classroom/regrade.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::classroom {
namespace {

bool is_same_work(const Part& a, const Part& b) {
    return a.source_hash == b.source_hash && a.suite_hash == b.suite_hash &&
           a.setup_hash == b.setup_hash && a.weight == b.weight;
}

std::string groups_that_moved(const Part& before, const Part& now) {
    std::vector<std::string> moves;
    for (const GroupOutcome& group : now.groups) {
        const auto earlier = std::ranges::find(before.groups, group.name, &GroupOutcome::name);
        const bool passed_before =
            earlier == before.groups.end() || earlier->verdict == Verdict::ac;
        if (passed_before != (group.verdict == Verdict::ac))
            moves.push_back(group.name + (passed_before ? " now fails" : " now passes"));
    }
    return moves.empty() ? "" : " (" + join(moves, ", ") + ")";
}

std::string why_part_moved(const Part& before, const Part& now) {
    if (now.status == Status::missing) return "it is no longer handed in";
    if (now.status == Status::not_graded) return "it could not be graded";
    if (before.status != Status::graded)
        return before.status == Status::missing ? "it is now handed in" : "it could now be graded";
    std::vector<std::string> causes;
    if (before.source_hash != now.source_hash) causes.emplace_back("the submission changed");
    if (before.suite_hash != now.suite_hash) causes.emplace_back("the tests changed");
    if (before.setup_hash != now.setup_hash)
        causes.emplace_back("the compiler or the limits changed");
    if (before.weight != now.weight) causes.emplace_back("its points changed");
    if (causes.empty()) causes.emplace_back("the same program ran differently");
    return join(causes, " and ") + groups_that_moved(before, now);
}

}  // namespace

bool is_regrading_loss(const Change& change) {
    return change.after && change.after < change.before && !change.why.starts_with("overridden") &&
           !contains(change.why, "the late penalty");
}

void keep_higher_score(Standing& now, const Standing& before, const Change* last_change) {
    std::optional<Points> floor = std::max(before.score, before.kept_score);
    if (last_change != nullptr && (!last_change->after || is_regrading_loss(*last_change)) &&
        std::ranges::equal(now.parts, before.parts, is_same_work))
        floor = std::max(floor, last_change->before);
    if (now.override || !floor || now.score >= std::min(*floor, now.max_score)) return;
    now.kept_score = std::min(*floor, now.max_score);
    if (now.score) now.score = now.kept_score;
}

std::optional<Change> change_between(const Standing* before, const Standing& now) {
    if (before == nullptr)
        return now.score
                   ? std::optional(Change{now.student, {}, now.score, "new among the submissions"})
                   : std::nullopt;
    if (before->score == now.score) return std::nullopt;
    std::vector<std::string> causes;
    for (const Part& part : now.parts) {
        const auto earlier = std::ranges::find(before->parts, part.exercise, &Part::exercise);
        if (earlier == before->parts.end()) {
            causes.push_back(part.exercise + " was added");
        } else if (earlier->earned != part.earned || earlier->status != part.status) {
            causes.push_back(part.exercise + ": " + why_part_moved(*earlier, part));
        }
    }
    for (const Part& part : before->parts) {
        if (std::ranges::count(now.parts, part.exercise, &Part::exercise) == 0)
            causes.push_back(part.exercise + " was removed");
    }
    if (now.override) {
        causes = {now.override->reason.empty() ? "overridden"
                                               : "overridden: " + now.override->reason};
    } else if (before->override) {
        causes.emplace_back("the override was removed");
    } else if (before->days_late != now.days_late ||
               (causes.empty() && before->penalty != now.penalty)) {
        causes.push_back(fmt::format("the late penalty went from {} to {}",
                                     to_string(before->penalty), to_string(now.penalty)));
    }
    if (before->kept_score && !now.kept_score && now.score < before->kept_score)
        causes.emplace_back("the earlier score is no longer kept");
    if (now.kept_score && now.score) causes.emplace_back("the earlier score is kept");
    return Change{now.student, before->score, now.score, join(causes, "; ")};
}

}  // namespace grader::classroom
