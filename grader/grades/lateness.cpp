#include "grades/lateness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"

namespace grader::grades {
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
            due_ = std::max(*due_, zone_.readings_of(*timing.due).latest);
        }
    }

    Lateness count() const {
        Lateness lateness = count_days();
        if (due_) lateness.due = shown(*due_);
        return lateness;
    }

private:
    Lateness count_days() const {
        std::optional<Instant> time = vouched_ ? vouched_->instant : timing_.stamped;
        if (!time && timing_.recorded) {
            if (!due_ && !assignment_.timezone) return {format_time(*timing_.recorded)};
            time = zone_.readings_of(*timing_.recorded).earliest;
        }
        if (!time) return {.attention = untrusted_time()};
        Lateness lateness{shown(*time), due_ ? days_at(*time) : 0};
        if (due_ && assignment_.late) lateness.attention = clock_change(*time);
        return lateness;
    }

    int days_at(Instant time) const { return days_begun(time - *due_, assignment_.late); }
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

    /// Speaks only if a change of the clocks decides the number of days.
    std::vector<std::string> clock_change(Instant time) const {
        const int days = days_at(time);
        const auto doubt = [&](int other_days, std::string_view when, std::string_view remedy) {
            if (other_days == days) return std::vector<std::string>();
            return std::vector{fmt::format("The work counts as {}, but it is {} {}. {}",
                                           days_in_words(days), days_in_words(other_days), when,
                                           remedy)};
        };
        if (!assignment_.timezone) {
            const bool lacks_zone = vouched_ ? !vouched_->utc_offset : !timing_.stamped;
            if (!lacks_zone || !extension_ || !extension_->utc_offset) return {};
            const auto shift = *extension_->utc_offset - assignment_.utc_offset;
            if (std::chrono::abs(shift) > std::chrono::hours{1}) return {};  // Another place's.
            return doubt(
                days_at(time - shift),
                "if the clocks changed after `due`, as the extension's zone suggests",
                "Name the zone in the assignment file, like `timezone: America/New_York`.");
        }
        if (vouched_) return {};
        if (!timing_.stamped) {
            const Instant latest = zone_.readings_of(*timing_.recorded).latest;
            if (latest != time) {
                return doubt(
                    days_at(latest),
                    "by the other reading of its time, which fell in a change of the clocks",
                    "Give the time under `submitted`, with its distance from UTC.");
            }
        }
        const int by_the_clock =
            days_begun(zone_.clock_at(time) - zone_.clock_at(*due_), assignment_.late);
        return doubt(
            std::min(days, by_the_clock),
            "by the calendar, since the clocks went back and a day here is 24 hours",
            "Give an hour more under `extensions`, or confirm the time under `submitted`.");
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

std::size_t attempt_that_counts(const std::string& student, const std::vector<Timing>& attempts,
                                const Assignment& assignment) {
    if (!assignment.overrides.contains(student)) {
        for (std::size_t i = attempts.size(); i-- > 0;) {
            if (can_earn_points(student, attempts[i], assignment)) return i;
        }
    }
    return attempts.size() - 1;
}

}  // namespace grader::grades
