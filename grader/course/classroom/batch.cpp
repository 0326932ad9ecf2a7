#include "course/classroom/batch.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"
#include "base/verbose.hpp"
#include "course/totals/lateness.hpp"
#include "course/totals/totals.hpp"
#include "render/text/terminal.hpp"

namespace grader::classroom {
namespace {

// The first few hundred tell enough of what the class includes.
std::vector<BuildRequest> coming_builds(const Batch& batch, const std::vector<Student>& students) {
    constexpr std::size_t most_students = 300;
    constexpr std::size_t most_text =
        kib(32).count;  // Larger ones are rare, and would fill the memory.
    std::vector<BuildRequest> requests;
    for (std::size_t i = 0; i < std::min(students.size(), most_students); ++i) {
        intake::MatchedFiles matched =
            matched_files_of(students[i], batch.download, batch.assignment);
        for (std::size_t part = 0; part < batch.pipelines.size(); ++part) {
            Submission& submission = matched.submissions[part];
            std::size_t size = 0;
            for (const SourceFile& file : submission.files) size += file.text.size();
            if (!submission.problem && size <= most_text)
                requests.push_back(batch.pipelines[part].pipeline.prepared().first_request(
                    std::move(submission.files)));
        }
    }
    return requests;
}

// A download's own time tells an upload from the others. A worksheet's may be out of step with the
// download, so there only the files can.
std::string upload_of(const lms::Download& download, std::size_t index, std::size_t number,
                      const totals::Attempt& attempt) {
    const lms::Upload& upload = download.hand_ins()[index].attempts[number];
    const Timing& own = upload.timing;
    if (download.site()) return upload.place;
    if (own.stamped) return format_time(*own.stamped, {});
    if (own.recorded) return format_time(*own.recorded);
    if (!attempt.timing.recorded) return attempt.code;
    return hash_of_parts({attempt.code, download.hash_of_sizes(index, number)});
}

// A site fills an attempt's gaps itself. So its attempts before those that could count need no
// reading, unless one might lend its time to the same code.
std::size_t first_needed(const Batch& batch, const Student& student) {
    const Assignment& terms = batch.assignment;
    const auto is_late = [&](const totals::Attempt& attempt) {
        return totals::lateness_of(student.key, attempt.timing, terms).days > 0;
    };
    if (!batch.download.site() || !student.index || terms.submitted.contains(student.key) ||
        std::ranges::any_of(student.attempts, is_late))
        return 0;
    return totals::contenders({.student = student.key, .attempts = student.attempts}, terms).back();
}

void record_student(ledger::Entries& entries, const Batch& batch, const Student& student,
                    std::size_t first) {
    const Assignment& terms = batch.assignment;
    std::vector<totals::Attempt> attempts;
    for (std::size_t i = first; i < student.attempts.size(); ++i) {
        std::optional<LogSubject> subject;
        if (i != student.latest_open) subject.emplace("only to compare the attempts");
        totals::Attempt& attempt = attempts.emplace_back(student.attempts[i]);
        record_files(entries, attempt,
                     {exercise_ids(terms), matched_files_of(student, batch.download, terms, i)});
        attempt.upload = upload_of(batch.download, *student.index, i, attempt);
    }
    record_attempts(entries, attempts, terms);
    ledger::Enrolment enrolment{.name = student.name,
                                .team = student.team,
                                .extension = given_for(terms.extensions, student.key),
                                .submitted = given_for(terms.submitted, student.key),
                                .override = given_for(terms.overrides, student.key),
                                .present_attempts = attempts.size(),
                                .is_from_site = batch.download.site().has_value()};
    if (student.index) enrolment.addresses = batch.download.hand_ins()[*student.index].addresses;
    for (const Team& team : terms.teams) {
        if (std::ranges::count(team.members, student.key) > 0) enrolment.listed_team = team.name;
    }
    // What is missing from plain folders was left out by the instructor, unless all attempts count.
    if (batch.download.layout() == "plain" && terms.counts == Counts::latest)
        enrolment.others = totals::Standing::withdrawn;
    entries.put(ledger::Kind::enrolment, {}, ledger::body_of(enrolment));
}

/// As a Judge, for a student whose history starts with their attempt `first`.
std::optional<Result> result_anew(const Batch& batch, const Student& student, std::size_t first,
                                  const pipeline::Pipeline& pipeline, const Submission& submission,
                                  const StoredResult& stored) {
    if (batch.fresh) return pipeline.grade(submission);
    std::optional<Result> shown;
    if (const auto& site = batch.download.site(); site && student.index) {
        shown = site->result(batch.download.hand_ins()[*student.index], first + stored.attempt,
                             pipeline.exercise().id, submission);
    }
    if (!shown || !pipeline.is_current(*shown, submission)) {
        if (stored.result && pipeline.still_holds(*stored.result, submission)) return std::nullopt;
        return pipeline.grade(submission);
    }
    // What --fresh won back stays, but nobody gets less than the site showed them.
    const auto worth = [](const Result& result) {
        return std::pair(result.score, result.record->explained);
    };
    if (stored.is_of_same_files && stored.result->name == submission.name &&
        pipeline.is_current(*stored.result, submission) && worth(*stored.result) >= worth(*shown)) {
        if (!pipeline::needs_explanation(*stored.result)) return std::nullopt;
        return pipeline.explain(submission, *stored.result);
    }
    log_choice(pipeline.exercise().id +
               ": the site's result is used, because nothing that it depends on has changed.");
    shown->student = submission.student;  // A teammate may have uploaded it.
    shown->name = submission.name;
    return pipeline.explain(submission, std::move(*shown));
}

}  // namespace

ledger::Setup setup_of(const Assignment& assignment, const lms::Download& download) {
    ledger::Setup setup{assignment, download.layout()};
    if (const auto& site = download.site())
        setup.dropped_students.assign(site->dropped.begin(), site->dropped.end());
    return setup;
}

std::vector<std::string> attention_before_grading(const Batch& batch) {
    std::vector<std::string> lines = batch.download.attention();
    const auto add = [&](const std::vector<Diagnostic>& warnings) {
        for (const Diagnostic& warning : warnings)
            lines.push_back(join(split_words(to_string(warning, "warning")), " "));
    };
    add(batch.assignment.warnings);
    for (const pipeline::AssignedPipeline& part : batch.pipelines)
        add(part.pipeline.exercise().warnings);
    return lines;
}

ClassSummary grade_class(const Batch& batch, const std::vector<Student>& students) {
    ClassSummary summary{batch.assignment.title, std::vector<StudentGrade>(students.size()),
                         attention_before_grading(batch)};
    const ExpectedBuilds expected(batch.pipelines[0].pipeline.workshop(),
                                  [&] { return coming_builds(batch, students); });
    render::Progress progress(students.size());
    parallel_for(students.size(), batch.jobs, [&](std::size_t i) {
        const LogSubject subject(students[i].key);
        ledger::Entries entries = batch.out.ledger().read(students[i].key);
        const std::size_t first = first_needed(batch, students[i]);
        record_student(entries, batch, students[i], first);
        const auto judge = [&](std::size_t part, const Submission& submission,
                               const StoredResult& stored) {
            return result_anew(batch, students[i], first, batch.pipelines[part].pipeline,
                               submission, stored);
        };
        const GradingRules rules{batch.assignment, judge, batch.floors,
                                 batch.out.extent() == Extent::shard};
        const StudentGrade& student_grade = summary.student_grades[i] =
            grade_student(entries, rules);
        batch.out.ledger().add(std::move(entries));
        progress.advance(student_grade.student + ": " +
                         (student_grade.score ? to_string(*student_grade.score)
                                              : name_of(student_grade.status)));
    });
    for (std::string& line :
         totals::class_attention(summary.student_grades, batch.assignment.late.has_value()))
        summary.attention.push_back(std::move(line));
    return summary;
}

}  // namespace grader::classroom
