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

class LatenessCounter {
public:
    LatenessCounter(const std::string& student, const Timing& timing, const Assignment& assignment)
        : timing_(timing),
          assignment_(assignment),
          zone_(assignment.zone()),
          extension_(given_for(assignment.extensions, student)),
          vouched_(given_for(assignment.submitted, student)),
          due_(assignment.due) {
        if (extension_) {
            due_ = extension_->instant;
        } else if (due_ && timing.due) {
            due_ = std::max(*due_, end_of_minute(zone_.readings_of(*timing.due).latest));
        }
    }

    Lateness count() const {
        Lateness lateness = count_days();
        if (due_) lateness.due = shown(*due_);
        return lateness;
    }

private:
    Lateness count_days() const {
        if (!vouched_ && !timing_.stamped) {
            if (!timing_.recorded) return {.attention = untrusted_time()};
            if (!due_ && !assignment_.timezone) return {format_time(*timing_.recorded)};
        }
        const ClockReadings readings = readings_of_time();
        Lateness lateness{shown(readings.earliest), due_ ? days_at(readings.earliest) : 0};
        if (!due_ || !assignment_.late || days_at(readings.latest) == lateness.days)
            return lateness;
        lateness.attention.push_back(fmt::format(
            "The work counts as {}, but it is {} by the other reading of its time, since the "
            "clocks changed. {}",
            days_in_words(lateness.days), days_in_words(days_at(readings.latest)),
            assignment_.timezone
                ? "Give the time under `submitted`, with its distance from UTC."
                : "Name the zone in the assignment file, like `timezone: America/New_York`."));
        return lateness;
    }

    /// The moments that the time of handing in may mean. The student pays for the earliest.
    ClockReadings readings_of_time() const {
        ClockReadings readings = vouched_ ? ClockReadings{vouched_->instant, vouched_->instant}
                                 : timing_.stamped
                                     ? ClockReadings{*timing_.stamped, *timing_.stamped}
                                     : zone_.readings_of(*timing_.recorded);
        const bool lacks_zone = vouched_ ? !vouched_->utc_offset : !timing_.stamped;
        if (assignment_.timezone || !lacks_zone || !extension_ || !extension_->utc_offset)
            return readings;
        // An extension's offset within an hour of `due`'s suggests that the clocks changed between.
        const auto shift = *extension_->utc_offset - assignment_.utc_offset;
        if (std::chrono::abs(shift) <= std::chrono::hours{1})
            (shift.count() > 0 ? readings.earliest : readings.latest) -= shift;
        return readings;
    }

    /// A change of the clocks shortens no day: it lasts 24 hours, and until the same time of day.
    int days_at(Instant time) const {
        const int elapsed = days_begun(time - *due_, assignment_.late);
        const int by_the_clock = days_begun(zone_.clock_at(time) - zone_.clock_at(*due_), {});
        return std::min(elapsed, std::max(by_the_clock, 1));
    }

    std::string shown(Instant time) const { return format_time(time, zone_.offset_at(time)); }

    std::vector<std::string> untrusted_time() const {
        const std::string remedy = fmt::format(
            "so no penalty was applied. For one, give the time under `submitted` in {}.",
            assignment_.late  ? "the assignment file"
            : assignment_.due ? "the assignment file, and add `late` to it"
                              : "an assignment file that has `due` and `late`");
        if (timing_.marked_late)
            return {fmt::format("The download says LATE but not by how much, {}", remedy)};
        if (!timing_.committed || !due_ || days_at(*timing_.committed) == 0) return {};
        return {fmt::format(
            "The last commit is dated {}, which is late. Its author can set that date, {}",
            shown(*timing_.committed), remedy)};
    }

    const Timing& timing_;
    const Assignment& assignment_;
    TimeZone zone_;
    std::optional<GivenTime> extension_;
    std::optional<GivenTime> vouched_;
    std::optional<Instant> due_;  // The student's own.
};

}  // namespace

Lateness lateness_of(const std::string& student, const Timing& timing,
                     const Assignment& assignment) {
    return LatenessCounter(student, timing, assignment).count();
}

Points late_penalty(Points earned, int days, const LatePolicy& policy) {
    if (policy.max_days && days > *policy.max_days) return earned;
    const std::int64_t whole = whole_percent.hundredths;
    const std::int64_t lost = std::min(whole, policy.percent_per_day.hundredths * days);
    // What is kept is rounded, so that a tie goes the student's way, as it does in a group.
    return earned - share_of(earned, whole - lost, whole);
}

bool can_earn_points(const std::string& student, const Timing& timing,
                     const Assignment& assignment) {
    if (!assignment.late) return true;
    const int days = lateness_of(student, timing, assignment).days;
    return late_penalty(whole_percent, days, *assignment.late) < whole_percent;
}

}  // namespace grader::totals
