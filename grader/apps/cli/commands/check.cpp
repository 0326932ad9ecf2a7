// `grader check` grades one student's file or folder, and reports on it.
#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/check_outputs.hpp"
#include "apps/cli/check_scorecard.hpp"
#include "apps/cli/watch.hpp"
#include "base/assert.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/intake/names.hpp"
#include "course/lms/download.hpp"
#include "engine/language/language.hpp"
#include "engine/pipeline/attention.hpp"
#include "model/scoring.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/live_groups.hpp"

namespace grader::cli {
namespace {

intake::MatchedFiles read_own_work(const fs::path& given, const Assignment& assignment) {
    std::error_code error;
    const fs::path path = fs::canonical(given, error);  // The user's own link may be followed.
    const Languages languages = intake::languages_taken(assignment.exercises);
    const std::string title = english(titles_of(languages));
    if (error)
        throw InputError({given}, error.message(),
                         "Give a " + title + " source file, or a folder of them.");
    const bool takes_headers = std::ranges::any_of(
        assignment.exercises, [](const AssignedExercise& some) { return !some.submit.empty(); });
    if (!fs::is_directory(path) && (language_of(path.native(), languages) == nullptr ||
                                    (!takes_headers && is_header_name(path.native())))) {
        throw InputError({given}, "this is not a " + title + " source file",
                         "Its name must end in " + english(source_endings_of(languages)) + ".");
    }
    return lms::read_own_work(path, assignment.exercises, assignment.encoding);
}

// By `name` or `group/name`.
CaseIndex select_case(const Suite& suite, const std::string& name, bool reveal) {
    std::vector<std::string> known;
    std::vector<CaseIndex> matches;
    for (const CaseIndex index : case_indexes(suite)) {
        const Group& group = suite.groups[index.group];
        if (group.hidden && !reveal) continue;
        known.push_back(group.name + "/" + group.cases[index.item].name);
        if (name == group.cases[index.item].name || name == known.back()) matches.push_back(index);
    }
    if (matches.empty()) {
        const std::optional<std::string> meant = nearest(name, known);
        throw InputError({}, fmt::format("there is no {}case {}", reveal ? "" : "public ", name),
                         meant ? fmt::format("Did you mean {}?", *meant)
                               : "The cases are " + shorten(join(known, ", "), 400) + ".");
    }
    if (matches.size() > 1) {
        throw InputError({}, "several groups have a case " + name,
                         fmt::format("Name the group too, as in {}/{}.",
                                     suite.groups[matches[0].group].name, name));
    }
    return matches[0];
}

std::optional<lms::GradescopeTimes> times_of(const Arguments& arguments,
                                             const Assignment& assignment) {
    const std::optional<std::string> file = arguments.find("--metadata");
    if (!file) return std::nullopt;
    if (!assignment.extensions.empty() || !assignment.overrides.empty())
        tell("warning: `extensions` and `overrides` are not applied; set them in Gradescope");
    return lms::read_gradescope_metadata(*file);
}

Result refused_unconfined(const Exercise& exercise, const Submission& submission) {
    return {.exercise = exercise.id,
            .student = submission.student,
            .name = submission.name,
            .status = Status::not_graded,
            .reason = Reason::sandbox,
            .message = Message("result.unconfined"),
            .scope = exercise.suite.scope,
            .max_score = max_score(exercise.suite)};
}

// Gradescope and CI have no "Needs attention", so the student is told.
void tell_attention(const intake::MatchedFiles& matched, const std::vector<Result>& results) {
    for (const Result& result : results) {
        for (const Message& line : result.attention)
            tell_note(about_exercise(result.exercise, line));
    }
    if (const auto unused = pipeline::unused_sources(matched.submissions, results))
        tell_note(unused->message);
}

Exit exit_for(const StudentGrade& total, std::optional<Points> mark) {
    if (total.status == Status::not_graded) return Exit::not_graded;
    const bool accepted = std::ranges::all_of(
        total.parts, [](const ExerciseGrade& part) { return part.verdict == Verdict::ac; });
    return accepted || (mark && total.score >= mark) ? Exit::success : Exit::failure;
}

Exit run_check(const Arguments& arguments) {
    const std::optional<Points> mark = pass_mark(arguments);
    const std::vector<Output> outputs = outputs_of(arguments);
    const LoadedAssignment loaded = open_assignment(arguments, all_languages());
    if (arguments.has("--case") && loaded.from_file) {
        throw InputError({}, "--case takes one exercise, not an assignment",
                         "Give the exercise's id in place of the assignment file.");
    }
    const std::optional<lms::GradescopeTimes> times = times_of(arguments, loaded.assignment);
    const fs::path path = arguments.at("PATH");
    const auto read = [&] { return read_own_work(path, loaded.assignment); };
    const intake::MatchedFiles first = read();

    Workshop workshop = open_workshop(arguments, loaded.memory());
    const bool confined = is_confined(workshop, {loaded.course.root});
    const bool refused = !confined && arguments.has("--confined-only");
    if (!confined && !refused) tell(fmt::format("warning: {}", unconfined_danger));
    pipeline::PipelineOptions options = pipeline_options(arguments);
    render::LiveGroups live;
    options.notify = [&](const Message& remark) {
        live.erase();
        tell_note_once(remark);
    };
    const auto grade_and_report = [&](const intake::MatchedFiles& matched) {
        if (loaded.from_file) {
            for (const auto& remarks : {matched.notes, matched.attention}) {
                for (const Message& remark : remarks) tell(render::say(remark));
            }
        }
        // Made anew each time, so that --watch does not remember a fault.
        const auto pipelines =
            refused ? pipeline::AssignedPipelines() : open_pipelines(loaded, workshop, options);
        pipeline::GradeRequest request{.is_awaited = true};
        // Unit tests are known only once their suite has been prepared.
        if (arguments.has("--case") && !refused) {
            request.only = select_case(pipelines[0].pipeline.prepared().suite().listed(),
                                       arguments.at("--case"), arguments.has("--reveal"));
        }
        if (!is_verbose()) {
            request.on_group = [&](const GroupResult& group) { live.show(group); };
            request.on_score = [&](const Result& result) { live.show_score(result); };
        }
        GRADER_ASSERT(matched.submissions.size() == loaded.exercises.size());
        std::vector<Result> results;
        for (std::size_t i = 0; i < loaded.exercises.size(); ++i) {
            const Submission& work = matched.submissions[i];
            results.push_back(refused ? refused_unconfined(loaded.exercises[i].exercise, work)
                                      : pipelines[i].pipeline.grade(work, request));
            live.erase();
        }
        tell_attention(matched, results);
        const render::Scorecard card = scorecard_of(arguments, loaded, results, times);
        write_outputs(outputs, card);
        return exit_for(card.total, mark);
    };
    if (arguments.has("--watch")) watch(path, read, grade_and_report);
    return grade_and_report(first);
}

}  // namespace

Subcommand check_command() {
    return {"check", "Grade one file or folder",
            with_common(
                {{"ID", "", "The exercise, or an assignment file", Presence::required},
                 {"PATH", "", "A source file, or a folder of them", Presence::required},
                 {"--case", "NAME", "Run only this case"},
                 {"--watch", "", "Grade again on every save, until Ctrl-C"},
                 {"--fresh", "", "Run every case again, ignoring stored verdicts"},
                 encoding_parameter(),
                 {"--reveal", "", "Show hidden cases too"},
                 {"--pass-at", "SCORE", "Exit 0 from this total up"},
                 {"--format", join(render::format_names(), "|"),
                  "The form of the output (default: text)"},
                 {"-o,--output", "FILE", "Write the result to this file"},
                 {"--also", "FORMAT=FILE", "Write another format too; may be repeated",
                  Presence::repeated},
                 {"--metadata", "FILE",
                  "Apply the late policy from Gradescope's submission_metadata.json"},
                 {"--confined-only", "", "Grade nothing where submissions cannot be confined"}}),
            run_check};
}

}  // namespace grader::cli
