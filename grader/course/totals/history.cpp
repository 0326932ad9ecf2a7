#include "course/totals/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "course/totals/lateness.hpp"
#include "course/totals/totals.hpp"

namespace grader::totals {
namespace {

bool is_timed(const Timing& timing) {
    return timing.stamped || timing.recorded;
}

bool is_later(const Timing& one, const Timing& other) {
    return is_timed(other) &&
           std::tie(one.recorded, one.stamped) > std::tie(other.recorded, other.stamped);
}

/// The questions that the rules ask of one student's attempts.
struct Attempts {
    const History& history;
    const Assignment& terms;

    const Attempt& at(std::size_t i) const { return history.attempts[i]; }
    std::size_t last() const { return history.attempts.size() - 1; }

    int days_late(const Timing& own) const { return lateness_of(history.student, own, terms).days; }

    /// With the student's own due time as it is now. `submitted` dates the latest code. Other code
    /// came no later than that, and keeps a time of its own that is known to be earlier.
    Timing as_of_now(Timing own, bool is_latest) const {
        own.due = at(last()).timing.due;
        if (is_latest || !terms.submitted.contains(history.student)) return own;
        const int at_most = days_late(own);
        own.is_earlier = is_timed(own) || (own.is_marked_if_late && !own.marked_late);
        if (days_late(own) > at_most) own.is_earlier = false;
        return own;
    }
    Timing timing(std::size_t i) const {
        return as_of_now(at(i).timing,
                         i == last() || (!at(i).code.empty() && at(i).code == at(last()).code));
    }
    Lateness lateness(std::size_t i) const {
        return lateness_of(history.student, timing(i), terms);
    }
    Points after_penalty(Points earned, int days) const {
        return terms.late ? earned - late_penalty(earned, days, *terms.late) : earned;
    }
    bool can_earn(std::size_t i) const {
        return after_penalty(whole_percent, lateness(i).days) > Points{};
    }

    /// Whether a later download has the same upload, which then stands in its place.
    bool is_replaced(std::size_t i) const {
        const Attempt& old = at(i);
        return old.standing != Standing::present &&
               std::ranges::any_of(std::span(history.attempts).subspan(i + 1),
                                   [&](const Attempt& later) {
                                       return (old.upload.empty() ? later.code == old.code
                                                                  : later.upload == old.upload) &&
                                              (is_timed(later.timing) || !is_timed(old.timing));
                                   });
    }

    // An earlier download without times says nothing of whether its work was in time.
    bool stands(std::size_t i) const {
        return at(i).standing == Standing::present ||
               (at(i).standing == Standing::earlier && !at(i).files.empty() && !is_replaced(i) &&
                (is_timed(at(i).timing) || !is_timed(at(last()).timing)));
    }

    /// The first of the least late with the code of attempt `of`, among those whose time has or has
    /// not been corrected since. It is `of` itself if none is less late.
    std::size_t least_late(std::size_t of, bool corrected) const {
        std::size_t found = of;
        for (std::size_t i = 0; i < of; ++i) {
            if (at(i).code == at(of).code && is_replaced(i) == corrected &&
                (is_timed(at(i).timing) || at(i).standing == Standing::present) &&
                lateness(i).days < lateness(found).days)
                found = i;
        }
        return found;
    }

    /// What it earns with manual marks that add up to `marks`.
    Points worth(std::size_t i, Points marks) const {
        for (const ExerciseGrade& part : at(i).parts) marks += part.earned.value_or(Points{});
        return after_penalty(marks, lateness(least_late(i, false)).days);
    }

    /// Whether it may be worth more than it seems, so that no other can be said to be the best.
    /// Files that cannot be read are that only until the student hands in others.
    bool is_open(std::size_t i) const {
        return std::ranges::any_of(at(i).parts, [&](const ExerciseGrade& part) {
            const bool is_of_files =
                part.reason == Reason::ambiguous || part.reason == Reason::unreadable;
            return part.status == Status::not_graded &&
                   (!is_of_files || (i == last() && at(i).is_own));
        });
    }

    /// With full manual marks, so that marking never changes the files that are being marked. The
    /// later one wins a tie.
    std::size_t best() const {
        const std::vector<std::size_t> open = contenders(history, terms);
        const auto unknown = std::ranges::find_if(open, [&](std::size_t i) { return is_open(i); });
        if (unknown != open.end()) return *unknown;
        return *std::ranges::max_element(
            open, {}, [&](std::size_t i) { return worth(i, max_score(terms.manual)); });
    }

    /// Lateness costs less the lower the manual marks are, so a later attempt may then earn more.
    void flag_rivals(std::size_t chosen, StudentGrade& grade) const {
        const Points full = max_score(terms.manual);
        for (const std::size_t i : contenders(history, terms)) {
            const Points gain = worth(i, {}) - worth(chosen, {});
            if (gain <= Points{} || is_open(chosen)) continue;
            const Points loss = worth(chosen, full) - worth(i, full);
            grade.attention.push_back(fmt::format(
                "If the manual marks add up to less than {}, the attempt of {} earns more than the "
                "one that counts, and {} more with none. Give the difference under `adjust`.",
                to_string(share_of(full, gain.hundredths, (gain + loss).hundredths)),
                lateness(least_late(i, false)).submitted, to_string(gain)));
        }
    }

    void explain_choice(std::size_t chosen, StudentGrade& grade) const {
        if (at(last()).standing != Standing::present) {
            grade.attention.emplace_back(
                "The download has nothing from their team, so what an earlier download had counts. "
                "If it should not, take them out of `teams`.");
        }
        if (at(chosen).standing == Standing::earlier && at(chosen).code != at(last()).code) {
            const bool is_as_asked = terms.counts == Counts::best && can_earn(last());
            (is_as_asked ? grade.notes : grade.attention)
                .push_back(can_earn(last())
                               ? "An upload that an earlier download had earns more than the "
                                 "latest, so it counts."
                               : fmt::format("The upload of {} can earn no points, so that of {} "
                                             "counts, which an earlier download had.",
                                             lateness(last()).submitted,
                                             lateness(chosen).submitted));
        }
        const std::size_t first = least_late(chosen, false);
        if (first != chosen) {
            grade.notes.push_back(
                fmt::format("The same code was handed in at {}, so that time counts.",
                            lateness(first).submitted));
        }
        const std::size_t corrected = least_late(chosen, true);
        if (corrected != chosen && terms.late && !terms.overrides.contains(history.student) &&
            lateness(corrected).days < lateness(first).days) {
            grade.attention.push_back(fmt::format(
                "An earlier grading had the time {} for the same files, and {} counts. If they "
                "were handed in twice, give the first time under `submitted` in the assignment "
                "file.",
                lateness(corrected).submitted, lateness(first).submitted));
        }
    }
};

bool repeats_grading(const StudentGrade& now, const StudentGrade& before) {
    return std::ranges::all_of(now.parts, [&](const ExerciseGrade& part) {
        const ExerciseGrade* then = part_like(part, before);
        if (then == nullptr) return false;
        const bool has_same_tests =
            then->grader_version != part.grader_version ||
            (then->suite_hash == part.suite_hash && then->setup_hash == part.setup_hash);
        return then->status == Status::not_graded ||
               (then->source_hash == part.source_hash && has_same_tests);
    });
}

// A grading that this one only repeats has its losses undone, so the one before it counts too.
void keep_higher_fractions(StudentGrade& now, const Attempts& attempts) {
    const Points share_now = attempts.after_penalty(whole_percent, now.days_late);
    const std::vector<StudentGrade>& grades = attempts.history.grades;
    for (std::size_t run = grades.size(); run-- > 0;) {
        const StudentGrade& earlier = grades[run];
        const Timing timing = attempts.as_of_now({.stamped = time_handed_in(earlier),
                                                  .marked_late = earlier.is_marked_late,
                                                  .is_marked_if_late = earlier.is_marked_if_late},
                                                 false);
        const Points share_then = attempts.after_penalty(whole_percent, attempts.days_late(timing));
        for (ExerciseGrade& part : now.parts) {
            const ExerciseGrade* then = part_like(part, earlier);
            if (then == nullptr) continue;
            Fraction floor = fraction_of(*then);
            // Files that came later than those that count pay for the difference.
            if (then->source_hash != part.source_hash && share_then < share_now)
                floor.score = share_of(floor.score, share_then.hundredths, share_now.hundredths);
            if (floor.is_above(fraction_of(part))) part.kept = floor;
        }
        if (!repeats_grading(now, earlier)) break;
    }
}

// It asks for attention at every grading, until the override's score or reason changes.
void flag_outdated_override(StudentGrade& now, const StudentGrade& before) {
    if (!now.override || now.override != before.override) return;
    std::vector<std::string> changed;
    for (ExerciseGrade& part : now.parts) {
        const ExerciseGrade* earlier = part_like(part, before);
        if (earlier == nullptr) continue;
        const std::string given_for = earlier->overridden_hash.value_or(earlier->source_hash);
        if (given_for == part.source_hash) continue;
        part.overridden_hash = given_for;
        if (!part.source_hash.empty()) changed.push_back(part.exercise);
    }
    if (changed.empty()) return;
    now.attention.push_back(fmt::format(
        "There are new files for {} since the override of {} was given{}. Remove the override, or "
        "change its `score` or its `reason` to confirm it.",
        join(changed, ", "), to_string(now.override->score),
        now.raw_score ? "; the tests now give " + to_string(*now.raw_score) : ""));
}

/// With one mark for each of these parts, whichever there were when the marks were given.
Marks marks_for(const std::vector<ManualPart>& parts, Marks marks) {
    for (const ManualMark& given : std::exchange(marks.manual, blank_marks(parts).manual)) {
        for (ManualMark& mark : marks.manual) {
            if (mark.part.id == given.part.id) mark.score = given.score;
        }
    }
    return marks;
}

}  // namespace

std::vector<std::size_t> contenders(const History& history, const Assignment& terms) {
    const Attempts attempts{history, terms};
    // Where the instructor gave the score, they meant the latest attempt.
    const bool is_settled = terms.overrides.contains(history.student);
    std::vector<std::size_t> open;
    const Attempt* own = nullptr;
    for (std::size_t i = history.attempts.size(); !is_settled && i-- > 0;) {
        // Nobody loses by a teammate's upload, so the latest of their own is the oldest to compare.
        // A later one may be of an earlier download, if its uploader has left.
        const Attempt& attempt = attempts.at(i);
        if (own != nullptr && (attempt.is_own || !is_later(attempt.timing, own->timing))) continue;
        if (!attempts.stands(i) || !attempts.can_earn(i)) continue;
        open.push_back(i);
        if (terms.counts == Counts::latest && attempt.is_own) own = &attempt;
    }
    if (open.empty()) open.push_back(attempts.last());
    return open;
}

Timing counted_timing(const History& history, std::size_t attempt, const Assignment& terms) {
    const Attempts attempts{history, terms};
    return attempts.timing(attempts.least_late(attempt, false));
}

Total total_of(const History& history, const Assignment& terms, Floors floors) {
    const Attempts attempts{history, terms};
    const std::size_t chosen = attempts.best();
    const Attempt& attempt = history.attempts[chosen];
    StudentGrade grade{.student = history.student,
                       .name = history.name,
                       .team = history.team,
                       .override = given_for(terms.overrides, history.student),
                       .parts = attempt.parts,
                       .marks = marks_for(terms.manual, history.marks),
                       .attention = attempt.attention,
                       .notes = attempt.notes};
    attempts.explain_choice(chosen, grade);
    attempts.flag_rivals(chosen, grade);

    const Timing timing = counted_timing(history, chosen, terms);
    grade.is_marked_if_late = timing.is_marked_if_late;
    grade.is_marked_late = timing.marked_late;
    if (status_of_parts(grade.parts) != Status::missing) {
        const Lateness lateness = lateness_of(grade.student, timing, terms);
        grade.submitted = lateness.submitted;
        grade.due = lateness.due;
        grade.days_late = lateness.days;
        if (!grade.override)
            std::ranges::copy(lateness.attention, std::back_inserter(grade.attention));
    }
    if (floors == Floors::never_lower) keep_higher_fractions(grade, attempts);
    add_up(grade, terms.late);
    if (!history.grades.empty()) flag_outdated_override(grade, history.grades.back());
    return {std::move(grade), chosen};
}

}  // namespace grader::totals
