#include "apps/site/steps.hpp"

#include <fmt/format.h>

#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "engine/judge/solution.hpp"
#include "model/scoring.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::site {
namespace {

Points weight_of(const cli::LoadedExercise& part, Points shown) {
    const Points whole = max_score(part.exercise.suite);
    if (!part.assigned.points || shown == whole) return part.assigned.points.value_or(shown);
    return share_of(*part.assigned.points, shown.hundredths, whole.hundredths);
}

Points points_in(const Suite& suite, Scope scope) {
    Points points;
    for (const Group& group : suite.groups) {
        if (judge::is_in_scope(group, scope)) points += group.points;
    }
    return points;
}

std::vector<Result> each_result(
    const Edition& edition, const Job& job, Scope scope, const intake::MatchedFiles& matched,
    const std::function<Result(const pipeline::Pipeline&, const Submission&)>& grade) {
    std::vector<Result> results;
    for (std::size_t part = 0; part < matched.submissions.size(); ++part) {
        const Exercise& exercise = edition.loaded.exercises.at(part).exercise;
        try {
            results.push_back(
                grade(edition.pipelines()->at(part).pipeline, matched.submissions[part]));
        } catch (const std::exception& error) {
            results.push_back(
                {.exercise = exercise.id,
                 .status = Status::not_graded,
                 .reason = Reason::suite,
                 .message = verbatim(printable(edition.with_real_paths(error.what()))),
                 .scope = scope,
                 .max_score = points_in(exercise.suite, scope)});
        }
        throw_if_interrupted();  // The signal may have reached the student's program too.
        const Result& result = results.back();
        if (!desk::is_our_fault(exercise_grade_of(result, {}))) continue;
        cli::tell(fmt::format("{}: {} of {} was not graded: {}", edition.name, exercise.id,
                              printable_line(job.student), english(result.message)));
        if (result.reason != Reason::checker) edition.forget_pipelines();
    }
    return results;
}

}  // namespace

std::vector<Result> score(const Site& site, const Edition& edition, const Job& job, Scope scope,
                          const intake::MatchedFiles& matched) {
    site.progress.reset(job.id);
    const auto began = Progress::Clock::now();
    const bool is_awaited = job.urgency == Urgency::score;
    const auto grade = [&](const pipeline::Pipeline& pipeline, const Submission& submission) {
        const auto on_group = [&](const GroupResult& group) {
            site.progress.add(job.id, scope, began, pipeline.exercise().id, group);
        };
        return pipeline.grade(submission, {.is_awaited = is_awaited,
                                           .on_group = on_group,
                                           .scope = scope,
                                           .explains = false,
                                           .priority = is_awaited ? sandbox::Priority::prompt
                                                                  : sandbox::Priority::background});
    };
    return each_result(edition, job, scope, matched, grade);
}

void explain(const Edition& edition, const intake::MatchedFiles& matched,
             std::vector<Result>& results) {
    for (std::size_t part = 0; part < results.size(); ++part) {
        if (!pipeline::needs_explanation(results[part])) continue;
        try {
            results[part] = edition.pipelines()->at(part).pipeline.explain(
                matched.submissions.at(part), results[part]);
        } catch (const std::exception& error) {
            cli::tell(
                fmt::format("{}: an explanation was left out: {}", edition.name, error.what()));
        }
        throw_if_interrupted();
    }
}

std::optional<pipeline::OwnRun> run_on(const Edition& edition, const Job& job,
                                       const intake::MatchedFiles& matched,
                                       const std::string& input, std::vector<Result>& results) {
    std::optional<pipeline::OwnRun> ran;
    const auto run = [&](const pipeline::Pipeline& pipeline, const Submission& submission) {
        if (!intake::is_absent(submission)) {
            pipeline::OwnRun own = pipeline.run_on(submission, input);
            if (own.result) return std::move(*own.result);
            ran = std::move(own);
        }
        return Result{.status = Status::missing};
    };
    results = each_result(edition, job, Scope::public_only, matched, run);
    if (ran) results.clear();
    return ran;
}

std::vector<ExerciseGrade> parts_of(const Edition& edition, const std::vector<Result>& results) {
    std::vector<ExerciseGrade> parts;
    for (std::size_t i = 0; i < results.size(); ++i) {
        parts.push_back(exercise_grade_of(
            results[i], weight_of(edition.loaded.exercises.at(i), results[i].max_score)));
    }
    return parts;
}

Points worth_of(const Edition& edition, Scope scope) {
    Points worth;
    for (const cli::LoadedExercise& part : edition.loaded.exercises)
        worth += weight_of(part, points_in(part.exercise.suite, scope));
    return worth;
}

}  // namespace grader::site
