#include "course/classroom/earlier_work.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "course/classroom/earlier_uploads.hpp"
#include "course/totals/lateness.hpp"
#include "engine/language/language.hpp"
#include "store/work_json.hpp"

namespace grader::classroom {
namespace {

bool is_absent(const Submission& submission) {
    return submission.problem && submission.problem->reason == Reason::not_submitted;
}

// Returns the names of the files that it took.
std::vector<std::string> fill_gaps(Submission& submission, const std::vector<SourceFile>& earlier) {
    const bool takes_all = is_absent(submission);
    std::vector<std::string> taken;
    for (SourceFile file : earlier) {
        const auto is_it = [&](const std::string& asked) {
            return folded_file_name(asked) == folded_file_name(file.name);
        };
        const bool was_missing = std::erase_if(submission.missing, is_it) > 0;
        if (!was_missing && !takes_all) continue;
        if (takes_all && taken.empty()) submission = {submission.student, submission.name};
        file.is_named = true;
        taken.push_back(file.name);
        submission.files.push_back(std::move(file));
    }
    std::ranges::sort(submission.files, {}, &SourceFile::name);
    return taken;
}

}  // namespace

void draw_on_earlier_work(TimedWork& work, const OutputFolder& out, const std::string& student,
                          const Assignment& assignment) {
    std::vector<Submission>& submissions = work.matched.submissions;
    const bool is_too_late = work.upload && !assignment.overrides.contains(student) &&
                             !totals::can_earn_points(student, work.timing, assignment);
    const bool has_gaps = std::ranges::any_of(submissions, [](const Submission& submission) {
        return is_absent(submission) || !submission.missing.empty();
    });
    const fs::path file = out.root() / work_path(student);
    if ((!is_too_late && !has_gaps) || !fs::exists(file)) return;
    const StudentWork earlier = store::read_work(file);
    const auto files_of = [&](std::size_t part) {
        const auto found = std::ranges::find(earlier.exercises, assignment.exercises[part].id,
                                             &ExerciseFiles::exercise);
        return found == earlier.exercises.end() ? std::vector<SourceFile>() : found->files;
    };

    // The same code is no other attempt; count_earlier_uploads settles its time.
    const std::optional<Timing> then =
        earlier.upload ? timing_of(*earlier.upload, work.timing.due) : std::nullopt;
    if (is_too_late && then && earlier.upload->code != work.upload->code &&
        totals::can_earn_points(student, *then, assignment)) {
        work.matched.attention.push_back(
            fmt::format("The upload of {} can earn no points, so that of {} counts, which an "
                        "earlier download had.",
                        work.upload->time, earlier.upload->time));
        work.timing = *then;
        work.upload = earlier.upload;
        for (std::size_t part = 0; part < submissions.size(); ++part) {
            Submission& submission = submissions[part];
            submission = {.student = submission.student,
                          .name = submission.name,
                          .problem = FileProblem{Reason::not_submitted,
                                                 submission.asked_name + " was not handed in."}};
            fill_gaps(submission, files_of(part));
        }
        return;
    }
    for (std::size_t part = 0; part < submissions.size(); ++part) {
        // A file that another exercise has taken since was only matched wrongly before.
        std::vector<SourceFile> files = files_of(part);
        for (const Submission& other : submissions) {
            if (&other == &submissions[part] || !is_absent(submissions[part])) continue;
            std::erase_if(files, [&](const SourceFile& one) {
                return is_source_name(one.name) &&
                       std::ranges::count(other.files, one.text, &SourceFile::text) > 0 &&
                       std::ranges::count(other.files, one.name, &SourceFile::name) > 0;
            });
        }
        const std::optional<FileProblem> problem = submissions[part].problem;
        const std::vector<std::string> taken = fill_gaps(submissions[part], files);
        if (taken.empty()) continue;
        if (problem)
            std::erase(work.matched.attention,
                       assignment.exercises[part].id + ": " + problem->message);
        work.matched.attention.push_back(
            fmt::format("{}: the download lacks {}, so what an earlier download had is graded.",
                        assignment.exercises[part].id, printable_line(join(taken, ", "))));
    }
}

}  // namespace grader::classroom
