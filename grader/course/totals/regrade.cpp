#include "course/totals/regrade.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::totals {
namespace {

bool could_keep_more(const StudentGrade& before, const StudentGrade& now) {
    if (now.override || !now.score || now.score >= before.score) return false;
    // An earlier attempt took the place of one that the late policy refuses.
    if (const auto time = time_handed_in(now);
        time && time < time_handed_in(before) && now.days_late < before.days_late)
        return false;
    return std::ranges::any_of(now.parts, [&](const ExerciseGrade& part) {
        const ExerciseGrade* then = part_like(part, before);
        return then != nullptr && fraction_of(*then).is_above(fraction_of(part));
    });
}

std::string groups_that_moved(const ExerciseGrade& before, const ExerciseGrade& now) {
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

std::string why_part_moved(const ExerciseGrade& before, const ExerciseGrade& now) {
    if (now.status == Status::missing) return "it is no longer handed in";
    if (now.status == Status::not_graded) return "it could not be graded";
    if (before.status != Status::graded)
        return before.status == Status::missing ? "it is now handed in" : "it could now be graded";
    std::vector<std::string> causes;
    if (before.source_hash != now.source_hash) causes.emplace_back("the submission changed");
    if (before.suite_hash != now.suite_hash) {
        causes.emplace_back(before.grader_version == now.grader_version
                                ? "the tests changed"
                                : "the grader or the tests changed");
    }
    if (before.setup_hash != now.setup_hash)
        causes.emplace_back("the compiler or the limits changed");
    if (before.weight != now.weight) causes.emplace_back("its points changed");
    if (causes.empty()) causes.emplace_back("the same program ran differently");
    return join(causes, " and ") + groups_that_moved(before, now);
}

void add_marks_that_moved(std::vector<std::string>& causes, const Marks& before, const Marks& now) {
    const auto compare = [&](const std::string& what, std::optional<Points> old,
                             std::optional<Points> given) {
        if (old == given) return;
        causes.push_back(fmt::format("{} went from {} to {}", what, old ? to_string(*old) : "blank",
                                     given ? to_string(*given) : "blank"));
    };
    const auto id_of = [](const ManualMark& mark) { return mark.part.id; };
    for (const ManualMark& mark : now.manual) {
        const auto earlier = std::ranges::find(before.manual, mark.part.id, id_of);
        if (earlier == before.manual.end()) {
            causes.push_back(mark.part.id + " was added");
        } else {
            compare("the mark for " + mark.part.id, earlier->score, mark.score);
        }
    }
    for (const ManualMark& mark : before.manual) {
        if (std::ranges::count(now.manual, mark.part.id, id_of) == 0)
            causes.push_back(mark.part.id + " was removed");
    }
    compare("the adjustment", before.adjust, now.adjust);
}

}  // namespace

void flag_doubtful_floor(StudentGrade& now, const StudentGrade& before,
                         const std::vector<StudentGrade>& whole_class, bool has_late_policy) {
    if (now.override || !now.kept_score) return;
    for (const ExerciseGrade& part : now.parts) {
        const ExerciseGrade* then = part_like(part, before);
        if (!part.kept || then == nullptr || then->source_hash.empty() ||
            then->source_hash == part.source_hash)
            continue;
        const auto owner = std::ranges::find_if(whole_class, [&](const StudentGrade& other) {
            const ExerciseGrade* theirs = part_like(part, other);
            return theirs != nullptr && theirs->source_hash == then->source_hash;
        });
        std::string doubt;
        if (owner != whole_class.end()) {
            doubt = "that are now the work of " + key_and_name(*owner);
        } else if (now.days_late > before.days_late && has_late_policy) {
            doubt = "that came earlier, and it pays for the lateness of the new ones";
        } else {
            continue;
        }
        now.attention.push_back(fmt::format(
            "{}: --never-lower kept the score of files {}. If that is wrong, give a score under "
            "`overrides` in the assignment file.",
            part.exercise, doubt));
    }
}

std::optional<Change> change_between(const StudentGrade* before, const StudentGrade& now) {
    if (before == nullptr)
        return now.score
                   ? std::optional(Change{now.student, {}, now.score, "new among the submissions"})
                   : std::nullopt;
    if (before->score == now.score) return std::nullopt;
    std::vector<std::string> causes;
    for (const ExerciseGrade& part : now.parts) {
        const ExerciseGrade* earlier = part_like(part, *before);
        if (earlier == nullptr) {
            causes.push_back(part.exercise + " was added");
        } else if (earlier->earned != part.earned || earlier->status != part.status ||
                   (part.kept && earlier->weight != part.weight)) {
            causes.push_back(part.exercise + ": " + why_part_moved(*earlier, part));
        }
    }
    for (const ExerciseGrade& part : before->parts) {
        if (part_like(part, now) == nullptr) causes.push_back(part.exercise + " was removed");
    }
    add_marks_that_moved(causes, before->marks, now.marks);
    if (now.override) {
        causes = {now.override->reason.empty() ? "overridden"
                                               : "overridden: " + now.override->reason};
    } else if (before->override) {
        causes.emplace_back("the override was removed");
    } else if (before->penalty != now.penalty &&
               (before->days_late != now.days_late || causes.empty())) {
        causes.push_back(fmt::format("the late penalty went from {} to {}",
                                     to_string(before->penalty), to_string(now.penalty)));
    }
    if (before->kept_score && !now.kept_score && now.score < before->kept_score)
        causes.emplace_back("the earlier score is no longer kept");
    if (now.kept_score && now.score) causes.emplace_back("the earlier score is kept");
    return Change{now.student, before->score, now.score, join(causes, "; "),
                  could_keep_more(*before, now)};
}

}  // namespace grader::totals
