#include "classroom/batch.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classroom/regrade.hpp"
#include "classroom/totals.hpp"
#include "report/pages.hpp"
#include "report/terminal.hpp"

namespace grader::classroom {
namespace {

// As Canvas writes "Doe, Jane" or "Jane Doe" in a file name, doejane, but in any order.
std::string squeezed(std::string_view name) {
    std::string letters = to_lower(name);
    std::erase_if(letters, [](char c) { return contains(" ,.'-", {&c, 1}); });
    std::ranges::sort(letters);
    return letters;
}

intake::Delivery delivery_of(const Batch& batch, const Student& student) {
    if (student.index) return batch.download.read(*student.index, batch.assignment.exercises);
    const Submission nothing{student.hand_in.student,
                             student.hand_in.name,
                             {},
                             Obstacle{Reason::not_submitted, "Nothing was handed in."}};
    return {std::vector(batch.examiners.size(), nothing)};
}

// The first few hundred tell enough of what the class includes.
std::vector<toolchain::BuildRequest> coming_builds(const Batch& batch,
                                                   const std::vector<Student>& students) {
    constexpr std::size_t most_students = 300;
    constexpr std::size_t most_text =
        kib(32).count;  // Larger ones are rare, and would fill the memory.
    std::vector<toolchain::BuildRequest> requests;
    for (std::size_t i = 0; i < std::min(students.size(), most_students); ++i) {
        intake::Delivery delivery = delivery_of(batch, students[i]);
        for (std::size_t part = 0; part < batch.examiners.size(); ++part) {
            Submission& submission = delivery.submissions[part];
            std::size_t size = 0;
            for (const SourceFile& file : submission.files) size += file.text.size();
            if (!submission.obstacle && size <= most_text)
                requests.push_back(judge::request_for(batch.examiners[part].exercise(),
                                                      std::move(submission.files)));
        }
    }
    return requests;
}

Result result_for(const Batch& batch, const explain::Examiner& examiner,
                  const Submission& submission) {
    std::optional<Result> stored =
        batch.fresh ? std::nullopt
                    : batch.out.stored_result(submission.student, examiner.exercise().id);
    if (stored && examiner.still_holds(*stored, submission)) return std::move(*stored);
    Result result = examiner.examine(submission);
    batch.out.put_result(result);
    return result;
}

// An ordinary compile error is the student's affair; a file that never got that far may not be.
void add_attention(Standing& standing, const Result& result, const Submission& submission) {
    const bool is_unusual = result.status == Status::not_graded ||
                            (submission.obstacle && result.status == Status::graded);
    const auto says_so = [&](const std::string& line) { return contains(line, result.message); };
    if (!is_unusual || std::ranges::any_of(standing.attention, says_so)) return;
    standing.attention.push_back(result.exercise + ": " + result.message);
}

Standing grade_student(const Batch& batch, const Student& student) {
    intake::Delivery delivery = delivery_of(batch, student);
    Standing standing{.student = student.hand_in.student,
                      .name = student.hand_in.name,
                      .attention = delivery.attention,
                      .notes = delivery.notes};
    std::vector<report::ShownWork> work;
    for (std::size_t i = 0; i < batch.examiners.size(); ++i) {
        Submission& submission = delivery.submissions[i];
        submission.name = standing.name;
        Result result = result_for(batch, batch.examiners[i], submission);
        standing.parts.push_back(part_of(result, batch.assignment.exercises[i].points));
        add_attention(standing, result, submission);
        work.push_back({batch.examiners[i].exercise().title, View::for_student(std::move(result)),
                        std::move(submission.files)});
    }
    total_up(standing, batch.assignment, student.hand_in.timing);
    if (const Standing* before = batch.out.previous(standing);
        before != nullptr && batch.never_lower) {
        keep_higher_score(standing, *before, batch.out.previous_change(standing.student));
    }
    batch.out.put_feedback(standing.student,
                           report::render_feedback(batch.assignment.title, standing, work));
    return standing;
}

}  // namespace

std::vector<Student> enrol(const intake::Download& download,
                           const std::vector<RosterEntry>& roster) {
    std::map<std::string, Student> by_key;
    for (std::size_t i = 0; i < download.hand_ins().size(); ++i)
        by_key[download.hand_ins()[i].student] = {download.hand_ins()[i], i};
    for (const RosterEntry& entry : roster) {
        intake::HandIn& hand_in = by_key[entry.student].hand_in;
        hand_in.student = entry.student;
        // A name that differs outright may be a Moodle team's, whose number is no participant's.
        const bool same_person = hand_in.name.empty() || hand_in.name == entry.student ||
                                 squeezed(hand_in.name) == squeezed(entry.name);
        if (same_person) hand_in.name = entry.name.empty() ? entry.student : entry.name;
        if (!hand_in.timing.recorded) hand_in.timing.recorded = entry.submitted;
    }
    std::vector<Student> students;
    students.reserve(by_key.size());
    for (auto& entry : by_key) students.push_back(std::move(entry.second));
    return students;
}

ClassSummary grade_class(const Batch& batch, const std::vector<Student>& students) {
    ClassSummary summary{batch.assignment.title, std::vector<Standing>(students.size()),
                         batch.download.attention()};
    const toolchain::ExpectedBuilds expected(batch.examiners[0].toolchain(),
                                             [&] { return coming_builds(batch, students); });
    report::Progress progress(students.size());
    parallel_for(students.size(), batch.jobs, [&](std::size_t i) {
        const Standing& standing = summary.standings[i] = grade_student(batch, students[i]);
        progress.advance(standing.student + ": " +
                         (standing.score ? to_string(*standing.score) : name_of(standing.status)));
    });
    if (const auto warning = untimed_warning(summary.standings, batch.assignment))
        summary.attention.push_back(*warning);
    return summary;
}

}  // namespace grader::classroom
