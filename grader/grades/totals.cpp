#include "grades/totals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "grades/lateness.hpp"
#include "spec/yaml/yaml.hpp"

namespace grader::grades {
namespace {

Status status_of_parts(const std::vector<Part>& parts) {
    const auto any = [&](Status status) {
        return std::ranges::count(parts, status, &Part::status) > 0;
    };
    if (any(Status::not_graded)) return Status::not_graded;
    return any(Status::graded) ? Status::graded : Status::missing;
}

Points counted_points(const Part& part) {
    return part.kept ? part.kept->of(part.weight) : part.earned.value_or(Points{});
}

// An attempt that is too late to earn anything sets no floor for the one that counts in its place.
void keep_scores_of_other_files(Standing& standing, const Assignment& assignment,
                                const Timing& timing) {
    for (Part& part : standing.parts) {
        for (const ScoreOfOtherFiles& other : std::exchange(part.scores_of_other_files, {})) {
            const Timing then{.stamped = other.submitted, .due = timing.due};
            if (can_earn_points(standing.student, then, assignment) &&
                (!part.kept || other.fraction.is_above(*part.kept)))
                part.kept = other.fraction;
        }
    }
}

/// What release 1 kept, on today's scale and less any lateness that it did not know of.
Points grade_from_kept_total(const Standing& standing, const std::optional<LatePolicy>& policy) {
    const KeptTotal& kept = *standing.kept_total;
    Points covered;
    Points others;
    for (const Part& part : standing.parts) {
        if (std::ranges::count(kept.exercises, part.exercise) > 0) {
            covered += part.weight;
        } else {
            others += counted_points(part);
        }
    }
    Points grade = kept.grade.of(covered);
    if (!policy) return grade + others;
    if (standing.days_late > kept.days_paid) {
        const bool is_too_late = policy->max_days && standing.days_late > *policy->max_days;
        const int unpaid = standing.days_late - (is_too_late ? 0 : kept.days_paid);
        grade = grade - late_penalty(grade, unpaid, *policy);
    }
    return grade + others - late_penalty(others, standing.days_late, *policy);
}

void add_missing_students(std::vector<std::string>& lines, const std::vector<Standing>& standings) {
    std::vector<std::string> missing;
    for (const Standing& standing : standings) {
        if (standing.status == Status::missing) missing.push_back(key_and_name(standing));
    }
    if (missing.empty()) return;
    lines.push_back(fmt::format(
        "No program was handed in by {}: {}. They get no score. Give one under `overrides` in the "
        "assignment file or, if a teammate handed in for them, list the team under `teams`.",
        counted(missing.size(), "student"), join(missing, "; ")));
}

// Each member's copy is run on its own, and a program need not do the same twice.
void add_uneven_teams(std::vector<std::string>& lines, const std::vector<Standing>& standings) {
    std::map<std::vector<std::string>, std::set<std::optional<Points>>> scores;
    for (const Standing& standing : standings) {
        for (const Part& part : standing.parts) {
            if (!standing.team.empty() && part.score)
                scores[{standing.team, part.exercise, part.source_hash}].insert(part.score);
        }
    }
    for (const auto& [work, found] : scores) {
        if (found.size() == 1) continue;
        lines.push_back(fmt::format(
            "The team {}'s program for {} ran differently for its members, so their scores differ. "
            "Grade again with --fresh, or give the team a score under `overrides`.",
            work[0], work[1]));
    }
}

}  // namespace

void total_up(Standing& standing, const Assignment& assignment, const Timing& timing) {
    keep_scores_of_other_files(standing, assignment, timing);
    Points earned;
    Points with_kept;
    standing.max_score = {};
    standing.is_marked_if_late = timing.is_marked_if_late;
    for (const Part& part : standing.parts) {
        earned += part.earned.value_or(Points{});
        with_kept += counted_points(part);
        standing.max_score += part.weight;
    }
    standing.status = status_of_parts(standing.parts);
    if (standing.status == Status::graded) standing.raw_score = earned;
    standing.override = given_for(assignment.overrides, standing.student);
    if (standing.status != Status::missing) {
        const Lateness lateness = lateness_of(standing.student, timing, assignment);
        standing.submitted = lateness.submitted;
        standing.days_late = lateness.days;
        if (!standing.override) {
            standing.attention.insert(standing.attention.end(), lateness.attention.begin(),
                                      lateness.attention.end());
        }
    }

    if (standing.override) {
        standing.status = Status::graded;
        standing.score = standing.override->score;
        return;
    }
    if (with_kept > earned) standing.kept_score = with_kept;
    if (standing.raw_score && assignment.late)
        standing.penalty = late_penalty(with_kept, standing.days_late, *assignment.late);
    Points grade = with_kept - standing.penalty;
    if (standing.kept_total) {
        const Points floor = grade_from_kept_total(standing, assignment.late);
        if (floor > grade) standing.kept_score = grade = floor;
    }
    if (standing.raw_score) {
        standing.score = grade;
    } else {
        standing.kept_score.reset();  // The parts hold the floor until there is a grade again.
    }
}

std::vector<std::string> class_attention(const std::vector<Standing>& standings,
                                         bool has_late_policy) {
    std::vector<std::string> lines;
    const auto untimed = std::ranges::count_if(standings, [](const Standing& standing) {
        return standing.status != Status::missing && !standing.override &&
               standing.submitted.empty() && !standing.is_marked_if_late;
    });
    if (has_late_policy && untimed > 0) {
        lines.push_back(fmt::format(
            "The late policy was not applied to {} with no trusted time of submission. If any was "
            "late, give the time under `submitted` in the assignment file.",
            counted(static_cast<std::size_t>(untimed), "student")));
    }
    add_missing_students(lines, standings);
    add_uneven_teams(lines, standings);
    return lines;
}

void require_known_students(const Assignment& assignment, const std::set<std::string>& students,
                            Points max_score) {
    const std::vector<std::string> known(students.begin(), students.end());
    std::string remedy = "Name a student by their LMS id, or by their folder or file";
    if (!known.empty()) remedy += ", like " + spec::yaml::cite(known.front());
    remedy += ". One who handed in nothing is known only from --gradebook.";

    std::vector<Diagnostic> mistakes;
    const auto check_names = [&](std::string_view key, const auto& values) {
        for (const auto& [student, given] : values) {
            if (students.contains(student)) continue;
            // One id is always close to another, and that is another person.
            const bool is_id = std::ranges::all_of(student, is_digit);
            mistakes.push_back({given.where,
                                fmt::format("`{}` names {}, who is not among the students", key,
                                            spec::yaml::cite(student)),
                                is_id ? remedy : spec::yaml::suggestion(student, known, remedy)});
        }
    };
    check_names("extensions", assignment.extensions);
    check_names("submitted", assignment.submitted);
    check_names("overrides", assignment.overrides);
    for (const auto& [student, given] : assignment.overrides) {
        if (given.value.score <= max_score) continue;
        mistakes.push_back({given.where,
                            fmt::format("the override of {} is {}, above the assignment's {}",
                                        spec::yaml::cite(student), to_string(given.value.score),
                                        to_string(max_score)),
                            "Write the final total, on the assignment's scale."});
    }
    if (!mistakes.empty()) throw InputError(std::move(mistakes));
}

}  // namespace grader::grades
