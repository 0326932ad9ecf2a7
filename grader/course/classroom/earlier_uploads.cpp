#include "course/classroom/earlier_uploads.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/time.hpp"
#include "course/totals/lateness.hpp"
#include "course/totals/totals.hpp"
#include "store/work_json.hpp"

namespace grader::classroom {
namespace {

/// All that this folder has seen of the student, the latest last, with `now` added.
std::vector<TimedUpload> record_upload(const OutputFolder& out, const StudentGrade& student_grade,
                                       const TimedUpload& now) {
    const fs::path file =
        out.root() / "marking/times" / (file_name_for(student_grade.student) + ".json");
    std::vector<TimedUpload> seen;
    const StudentGrade* before = out.previous(student_grade);
    if (fs::exists(file)) {
        seen = store::read_uploads(file);
    } else if (before != nullptr && hash_of_work(*before) == hash_of_work(student_grade) &&
               before->days_late < student_grade.days_late && !before->submitted.empty()) {
        // A grade does not say whether its time was of another upload, or even the LMS's.
        seen.push_back({now.code, now.identity, before->submitted});
    }
    std::erase(seen, now);
    seen.push_back(now);
    write_if_changed(file, store::uploads_json(seen));
    return seen;
}

}  // namespace

std::optional<Timing> timing_of(const TimedUpload& upload, std::optional<WallTime> own_due) {
    const std::optional<WrittenTime> time = parse_time(upload.time);
    if (!time) return std::nullopt;
    Timing timing{.recorded = time->wall, .due = own_due};
    if (time->utc_offset) timing.stamped = instant_at(time->wall, *time->utc_offset);
    return timing;
}

bool count_earlier_uploads(const OutputFolder& out, StudentGrade& student_grade,
                           const TimedUpload& now, const Assignment& assignment,
                           std::optional<WallTime> own_due) {
    const std::vector<TimedUpload> seen = record_upload(out, student_grade, now);
    totals::Lateness counted{student_grade.submitted, student_grade.days_late};
    totals::Lateness corrected = counted;
    for (auto upload = seen.begin(); upload != seen.end(); ++upload) {
        const std::optional<Timing> timing = timing_of(*upload, own_due);
        if (!timing || upload->code != now.code) continue;
        const bool was_corrected = std::any_of(upload + 1, seen.end(), [&](const auto& later) {
            return later.code == upload->code && later.identity == upload->identity;
        });
        totals::Lateness& least = was_corrected ? corrected : counted;
        totals::Lateness then = totals::lateness_of(student_grade.student, *timing, assignment);
        if (then.days < least.days) least = std::move(then);
    }
    if (corrected.days < counted.days && assignment.late && !student_grade.override) {
        student_grade.attention.push_back(fmt::format(
            "An earlier grading had the time {} for the same files, and {} counts. If they were "
            "handed in twice, give the first time under `submitted` in the assignment file.",
            corrected.submitted, counted.submitted));
    }
    if (counted.days == student_grade.days_late) return false;
    student_grade.notes.push_back("An earlier upload had the same code at " + counted.submitted +
                                  ", so that time counts.");
    student_grade.submitted = counted.submitted;
    student_grade.days_late = counted.days;
    totals::add_up(student_grade, assignment.late);
    return true;
}

Assignment late_terms_of(const StudentGrade& student_grade, const store::GradingSetup& setup) {
    Assignment terms{.late = setup.late};
    if (!setup.timezone.empty()) terms.timezone = TimeZone::named(setup.timezone);
    if (const auto due = parse_time(student_grade.due); due && due->utc_offset) {
        terms.utc_offset = *due->utc_offset;
        terms.due = instant_at(due->wall, terms.utc_offset);
    }
    return terms;
}

}  // namespace grader::classroom
