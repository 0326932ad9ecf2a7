#include "course/totals/lateness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"

namespace grader::totals {
namespace {

int days_begun(std::chrono::seconds delay, const std::optional<LatePolicy>& policy) {
    if (delay <= (policy ? policy->grace : Duration{})) return 0;
    return static_cast<int>(std::chrono::ceil<std::chrono::days>(delay).count());
}

std::string days_in_words(int days) {
    return days == 0 ? "on time" : counted(static_cast<std::size_t>(days), "day") + " late";
}

/// The student's own.
std::optional<Instant> due_for(const std::string& student, const Timing& timing,
                               const Assignment& terms) {
    if (const auto extension = given_for(terms.extensions, student)) return extension->instant;
    if (!terms.due || !timing.due) return terms.due;
    return std::max(*terms.due, end_of_minute(terms.zone().readings_of(*timing.due).latest));
}

/// The moments that the time of handing in may mean. Absent if there is no trusted time.
std::optional<ClockReadings> readings_of(const std::string& student, const Timing& timing,
                                         const Assignment& terms) {
    const std::optional<GivenTime> vouched =
        timing.is_earlier ? std::nullopt : given_for(terms.submitted, student);
    const std::optional<Instant> exact = vouched ? vouched->instant : timing.stamped;
    if (!exact && !timing.recorded) return std::nullopt;
    ClockReadings readings =
        exact ? ClockReadings{*exact, *exact} : terms.zone().readings_of(*timing.recorded);
    const std::optional<GivenTime> extension = given_for(terms.extensions, student);
    const bool lacks_zone = vouched ? !vouched->utc_offset : !timing.stamped;
    if (terms.timezone || !lacks_zone || !extension || !extension->utc_offset) return readings;
    // An extension's offset within an hour of `due`'s suggests that the clocks changed between.
    const auto shift = *extension->utc_offset - terms.utc_offset;
    if (std::chrono::abs(shift) <= std::chrono::hours{1})
        (shift.count() > 0 ? readings.earliest : readings.latest) -= shift;
    return readings;
}

}  // namespace

Lateness lateness_of(const std::string& student, const Timing& timing, const Assignment& terms) {
    const TimeZone zone = terms.zone();
    const std::optional<Instant> due = due_for(student, timing, terms);
    const auto shown = [&](Instant time) { return format_time(time, zone.offset_at(time)); };
    // A change of the clocks shortens no day: it lasts 24 hours, and until the same time of day.
    const auto days_at = [&](Instant time) {
        if (!due) return 0;
        const int by_the_clock = days_begun(zone.clock_at(time) - zone.clock_at(*due), {});
        return std::min(days_begun(time - *due, terms.late), std::max(by_the_clock, 1));
    };
    Lateness lateness{.due = due ? shown(*due) : ""};
    if (const std::optional<ClockReadings> readings = readings_of(student, timing, terms)) {
        const bool has_zone =
            due || terms.timezone || timing.stamped || terms.submitted.contains(student);
        lateness.submitted = has_zone ? shown(readings->earliest) : format_time(*timing.recorded);
        lateness.days = days_at(readings->earliest);
        if (!terms.late || days_at(readings->latest) == lateness.days) return lateness;
        lateness.attention.push_back(fmt::format(
            "The work counts as {}, but it is {} by the other reading of its time, since the "
            "clocks changed. {}",
            days_in_words(lateness.days), days_in_words(days_at(readings->latest)),
            terms.timezone
                ? "Give the time under `submitted`, with its distance from UTC."
                : "Name the zone in the assignment file, like `timezone: America/New_York`."));
    } else if (timing.marked_late) {
        lateness.attention.push_back(fmt::format(
            "The download says LATE but not by how much, so no penalty was applied. For one, give "
            "the time under `submitted` in {}.",
            terms.late  ? "the assignment file"
            : terms.due ? "the assignment file, and add `late` to it"
                        : "an assignment file that has `due` and `late`"));
    }
    return lateness;
}

Points late_penalty(Points earned, int days, const LatePolicy& policy) {
    if (policy.max_days && days > *policy.max_days) return earned;
    const std::int64_t whole = whole_percent.hundredths;
    const std::int64_t lost = std::min(whole, policy.percent_per_day.hundredths * days);
    // What is kept is rounded, so that a tie goes the student's way, as it does in a group.
    return earned - share_of(earned, whole - lost, whole);
}

}  // namespace grader::totals
