#include "classroom/totals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"
#include "spec/yaml.hpp"

namespace grader::classroom {
namespace {

template <class Value>
std::optional<Value> given_for(const std::map<std::string, ForStudent<Value>>& values,
                               const std::string& student) {
    const auto found = values.find(student);
    if (found == values.end()) return std::nullopt;
    return found->second.value;
}

Status status_of_parts(const std::vector<Part>& parts) {
    const auto any = [&](Status status) {
        return std::ranges::count(parts, status, &Part::status) > 0;
    };
    if (any(Status::not_graded)) return Status::not_graded;
    return any(Status::graded) ? Status::graded : Status::missing;
}

int days_begun(std::chrono::seconds delay, const std::optional<LatePolicy>& policy) {
    if (delay <= (policy ? policy->grace : Duration{})) return 0;
    return static_cast<int>(std::chrono::ceil<std::chrono::days>(delay).count());
}

Points late_penalty(Points earned, int days, const LatePolicy& policy) {
    if (policy.max_days && days > *policy.max_days) return earned;
    const std::int64_t whole = whole_percent.hundredths;
    const std::int64_t lost = std::min(whole, policy.percent_per_day.hundredths * days);
    // What is kept is rounded, so that a tie goes the student's way, as it does in a group.
    return earned - share_of(earned, whole - lost, whole);
}

void flag_untrusted_time(Standing& standing, const Assignment& assignment, const Timing& timing,
                         std::optional<Instant> due) {
    constexpr std::string_view remedy =
        "so no penalty was applied. For one, give the time under `submitted` in an assignment "
        "file that has `due` and `late`.";
    if (timing.marked_late) {
        standing.attention.push_back(
            fmt::format("The download says LATE but not by how much, {}", remedy));
    } else if (timing.committed && due &&
               days_begun(*timing.committed - *due, assignment.late) > 0) {
        standing.attention.push_back(fmt::format(
            "The last commit is dated {}, which is late. Its author can set that date, {}",
            format_time(*timing.committed, assignment.utc_offset), remedy));
    }
}

void settle_lateness(Standing& standing, const Assignment& assignment, const Timing& timing) {
    std::optional<Instant> due = given_for(assignment.extensions, standing.student);
    if (!due) due = assignment.due;

    std::optional<Instant> time = given_for(assignment.submitted, standing.student);
    if (!time && timing.recorded) {
        if (!due) {
            standing.submitted = format_time(*timing.recorded);  // Its zone is unknown.
            return;
        }
        time = instant_at(*timing.recorded, assignment.utc_offset);
    }
    if (time) {
        standing.submitted = format_time(*time, assignment.utc_offset);
        if (due) standing.days_late = days_begun(*time - *due, assignment.late);
    } else if (!standing.override) {
        flag_untrusted_time(standing, assignment, timing, due);
    }
}

}  // namespace

void total_up(Standing& standing, const Assignment& assignment, const Timing& timing) {
    Points earned;
    standing.max_score = {};
    for (const Part& part : standing.parts) {
        earned += part.earned.value_or(Points{});
        standing.max_score += part.weight;
    }
    standing.status = status_of_parts(standing.parts);
    if (standing.status == Status::graded) standing.raw_score = earned;
    standing.override = given_for(assignment.overrides, standing.student);
    if (standing.status != Status::missing) settle_lateness(standing, assignment, timing);

    if (standing.override) {
        standing.status = Status::graded;
        standing.score = standing.override->score;
    } else if (standing.raw_score) {
        if (assignment.late) {
            standing.penalty = late_penalty(earned, standing.days_late, *assignment.late);
        }
        standing.score = earned - standing.penalty;
    }
}

std::optional<std::string> untimed_warning(const std::vector<Standing>& standings,
                                           const Assignment& assignment) {
    const auto untimed = std::ranges::count_if(standings, [](const Standing& standing) {
        return standing.status != Status::missing && !standing.override &&
               standing.submitted.empty();
    });
    if (!assignment.late || untimed == 0) return std::nullopt;
    return fmt::format(
        "The late policy was not applied to {} with no trusted time of submission. If any was "
        "late, give the time under `submitted` in the assignment file.",
        counted(static_cast<std::size_t>(untimed), "student"));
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

}  // namespace grader::classroom
