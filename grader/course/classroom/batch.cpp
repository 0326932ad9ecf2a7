#include "course/classroom/batch.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/verbose.hpp"
#include "course/classroom/earlier_uploads.hpp"
#include "course/classroom/earlier_work.hpp"
#include "course/totals/lateness.hpp"
#include "course/totals/mistakes.hpp"
#include "course/totals/regrade.hpp"
#include "course/totals/totals.hpp"
#include "engine/pipeline/attention.hpp"
#include "render/html/pages.hpp"
#include "render/text/terminal.hpp"
#include "store/work_json.hpp"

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
                requests.push_back(judge::request_for(batch.pipelines[part].pipeline.exercise(),
                                                      std::move(submission.files)));
        }
    }
    return requests;
}

// An ordinary compile error is the student's affair; a file that never got that far may not be.
void add_attention(StudentGrade& student_grade, const Result& result,
                   const Submission& submission) {
    for (const std::string& line : result.attention)
        student_grade.attention.push_back(result.exercise + ": " + line);
    const bool is_unusual = result.status == Status::not_graded ||
                            (submission.problem && result.status == Status::graded);
    const auto says_so = [&](const std::string& line) { return contains(line, result.message); };
    if (!is_unusual || std::ranges::any_of(student_grade.attention, says_so)) return;
    student_grade.attention.push_back(result.exercise + ": " + result.message);
}

std::vector<SourceFile> graded_files(const Submission& submission, const Result& result) {
    std::vector<SourceFile> files;
    for (const auto* list : {&submission.files, &submission.spare_files}) {
        std::ranges::copy_if(*list, std::back_inserter(files), [&](const SourceFile& file) {
            return std::ranges::count(result.files, file.name) > 0;
        });
    }
    return files;
}

/// What the attempt would earn with full manual marks, which is when its lateness costs the most.
/// Null if the machine failed to grade it.
std::optional<Points> worth_of(const Batch& batch, const Student& student,
                               const CountedAttempt& attempt) {
    const LogSubject subject("only to compare the team's attempts");
    const intake::MatchedFiles matched =
        matched_files_of(student, batch.download, batch.assignment, &attempt);
    Points earned = max_score(batch.assignment.manual);
    for (std::size_t i = 0; i < batch.pipelines.size(); ++i) {
        const Submission& submission = matched.submissions[i];
        const Result result = batch.pipelines[i].pipeline.grade(submission);
        if (result.status == Status::not_graded && !submission.problem) return std::nullopt;
        earned +=
            exercise_grade_of(result, batch.pipelines[i].assigned.points).earned.value_or(Points{});
    }
    if (!batch.assignment.late) return earned;
    const int days = totals::lateness_of(student.key, attempt.timing, batch.assignment).days;
    return earned - totals::late_penalty(earned, days, *batch.assignment.late);
}

/// The later one wins a tie. One that the machine failed on is chosen, so that the failure shows.
const CountedAttempt& best_attempt(const Batch& batch, const Student& student) {
    const CountedAttempt* best = &student.attempt;
    if (student.fallbacks.empty()) return *best;
    std::optional<Points> most = worth_of(batch, student, *best);
    for (const CountedAttempt& earlier : student.fallbacks) {
        if (!most) break;
        const std::optional<Points> worth = worth_of(batch, student, earlier);
        if (worth && worth <= most) continue;
        best = &earlier;
        most = worth;
    }
    return *best;
}

/// A download's own time tells an upload from the others. A worksheet's may be out of step with the
/// download, so there only the files can.
std::optional<TimedUpload> timed_upload(const Batch& batch, const Student& student,
                                        const CountedAttempt& attempt,
                                        const intake::MatchedFiles& matched) {
    const Timing& timing = attempt.timing;
    if (!student.index || (!timing.stamped && !timing.recorded) ||
        batch.assignment.submitted.contains(student.key))
        return std::nullopt;
    const std::string time =
        timing.stamped ? format_time(*timing.stamped, {}) : format_time(*timing.recorded);
    const Timing& own = batch.download.hand_ins()[*student.index].attempts[attempt.number].timing;
    return TimedUpload{hash_of_attempt(matched),
                       own.stamped || own.recorded
                           ? time
                           : batch.download.hash_of_sizes(*student.index, attempt.number),
                       time};
}

StudentGrade grade_student(const Batch& batch, const Student& student,
                           const std::vector<StudentGrade>& before_previous) {
    const LogSubject subject(student.key);
    const CountedAttempt& attempt = best_attempt(batch, student);
    TimedWork counted{matched_files_of(student, batch.download, batch.assignment, &attempt),
                      attempt.timing};
    intake::MatchedFiles& matched = counted.matched;
    counted.upload = timed_upload(batch, student, attempt, matched);
    // What is missing from plain folders was left out by the instructor.
    if (student.index && batch.download.layout() != "plain")
        draw_on_earlier_work(counted, batch.out, student.key, batch.assignment);
    StudentGrade student_grade{.student = student.key,
                               .name = student.name,
                               .team = student.team,
                               .attention = matched.attention,
                               .notes = matched.notes};
    GRADER_ASSERT(matched.submissions.size() == batch.pipelines.size());
    std::vector<Result> results;
    for (std::size_t i = 0; i < batch.pipelines.size(); ++i) {
        Submission& submission = matched.submissions[i];
        submission.name = student_grade.name;
        const Result& result = results.emplace_back(batch.pipelines[i].pipeline.grade(
            submission, {.store = &batch.out, .reuses_stored = !batch.fresh}));
        student_grade.parts.push_back(
            exercise_grade_of(result, batch.pipelines[i].assigned.points));
        student_grade.parts.back().mistakes = totals::mistakes_in(result);
        add_attention(student_grade, result, submission);
    }
    if (const auto unused = pipeline::unused_sources(matched.submissions, results))
        (unused->needs_attention ? student_grade.attention : student_grade.notes)
            .push_back(unused->sentence);
    if (const StudentGrade* before = batch.out.previous(student_grade);
        before != nullptr && batch.never_lower) {
        totals::keep_higher_fractions(student_grade, *before,
                                      earlier_grade(before_previous, student_grade));
    }
    totals::total_up(student_grade, batch.assignment, counted.timing);
    StudentWork work{.upload = counted.upload};
    if (batch.marks != nullptr) {
        if (work.upload)
            count_earlier_uploads(batch.out, student_grade, *work.upload, batch.assignment,
                                  attempt.timing.due);
        batch.marks->give(student_grade, batch.out.previous(student_grade));
    }
    GRADER_ASSERT(student_grade.parts.size() == results.size());
    render::Feedback feedback{batch.assignment.title, student_grade, {}, batch.assignment.late};
    if (student.index) work.addresses = batch.download.hand_ins()[*student.index].addresses;
    for (std::size_t i = 0; i < results.size(); ++i) {
        const Exercise& exercise = batch.pipelines[i].pipeline.exercise();
        work.exercises.push_back(
            {exercise.id, exercise.title, graded_files(matched.submissions[i], results[i])});
        feedback.work.push_back({exercise.title, student_grade.parts[i],
                                 View::for_student(std::move(results[i])),
                                 work.exercises[i].files});
    }
    batch.out.put_work(student.key, store::work_json(work));
    batch.out.put_feedback(student.key, render::render_feedback(feedback));
    return student_grade;
}

}  // namespace

store::GradingSetup setup_of(const Assignment& assignment, const lms::Download& download) {
    return {assignment.manual,   assignment.late,   assignment.marks_file,
            assignment.encoding, download.layout(), assignment.zone().place()};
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
    const std::vector<StudentGrade> before_previous =
        batch.never_lower ? batch.out.grades_before_previous() : std::vector<StudentGrade>();
    render::Progress progress(students.size());
    parallel_for(students.size(), batch.jobs, [&](std::size_t i) {
        const StudentGrade& student_grade = summary.student_grades[i] =
            grade_student(batch, students[i], before_previous);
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
