#include "judge/prepared_exercise.hpp"

#include <fmt/core.h>

#include "base/build_identity.hpp"
#include "base/embedded.hpp"
#include "base/text.hpp"
#include "pipeline/attention.hpp"
#include "pipeline/include_folders.hpp"
#include "judge/verdict_cache.hpp"
#include "toolchain/build/driver.hpp"

namespace grader::judge {
namespace {

Exercise with_time_scale(Exercise exercise, double scale) {
    exercise.limits.time = scaled(exercise.limits.time, scale);
    return exercise;
}

Suite narrow_to(const Suite& suite, CaseIndex index) {
    Group group = suite.groups[index.group];
    group.points = share_of(group.points, 1, std::ssize(group.cases));
    group.needs.clear();
    group.cases = {suite.groups[index.group].cases[index.item]};
    return {.groups = {group}};
}

void withhold_score(Result& result, Reason reason, std::string_view message) {
    result.status = reason == Reason::not_submitted ? Status::missing : Status::not_graded;
    result.reason = reason;
    result.message = printable(message);
}

std::string compile_message(const Exercise& exercise, const toolchain::Build& build) {
    if (!exercise.function || !toolchain::blames_call(build.log))
        return "The submission does not compile.";
    return fmt::format("The submission must define `{}`.", exercise.function->written);
}

std::vector<std::string> names_of(const std::vector<SourceFile>& files) {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const SourceFile& file : files) names.push_back(file.name);
    return names;
}

// What only the build can tell about whether these files answer the exercise.
std::optional<FileProblem> problem_after(const toolchain::Build& build,
                                       const Submission& submission) {
    const std::string& asked = submission.asked_name;
    const bool is_unusable = !build.program && !submission.unusable_files.empty();
    if (submission.match != Match::direct && !build.has_entry && !is_unusable)
        return FileProblem{Reason::not_submitted, asked + " was not handed in."};
    if (submission.match == Match::contested ||
        (submission.match == Match::by_elimination && !build.ambiguity.empty())) {
        return FileProblem{
            Reason::ambiguous,
            fmt::format(
                "The submission is ambiguous: there is no {0}, and no exercise matches {1}. "
                "Rename the right file to {0}, or remove what is no answer.",
                asked, listed(names_of(submission.files)))};
    }
    if (!build.ambiguity.empty()) {
        return FileProblem{Reason::ambiguous,
                        "The submission is ambiguous: " + build.ambiguity + ". Keep one."};
    }
    if (is_unusable) return submission.unusable_files[0];
    return std::nullopt;
}

void fail_to_compile(Result& result, const Suite& suite, std::string message) {
    result.groups = skip_groups(suite);
    result.verdict = Verdict::ce;
    result.score = Points{};
    result.message = std::move(message);
}

}  // namespace

PreparedExercise::PreparedExercise(toolchain::Toolchain& toolchain, Exercise exercise, JudgeOptions settings)
    : exercise_(with_time_scale(std::move(exercise), settings.time_scale)),
      settings_(settings),
      tools_(toolchain, exercise_, settings.time_scale),
      suite_(std::async(std::launch::async, [this] { return prepare_suite(tools_); })) {}

Judgement PreparedExercise::judge(const Submission& submission, std::optional<CaseIndex> only) const {
    Judgement judgement{{.exercise = exercise_.id,
                         .student = submission.student,
                         .name = submission.name,
                         .files = names_of(submission.files),
                         .scope = exercise_.suite.scope}};
    Result& result = judgement.result;
    try {
        fill(judgement, submission, only);
    } catch (const InputError&) {
        throw;
    } catch (const Fault& fault) {
        withhold_score(result, reason_for(fault.kind()), fault.what());
    } catch (const std::exception& error) {
        withhold_score(result, Reason::system, error.what());
    }
    result.attention = pipeline::attention_for(submission, judgement.build, result);
    if (judgement.build.program && result.score && result.verdict != Verdict::ac &&
        !suite().encoding_doubt.empty())
        result.attention.push_back("it lost points, and " + suite().encoding_doubt);
    return judgement;
}

// Sets the score last, so that a fault on the way leaves none.
void PreparedExercise::fill(Judgement& judgement, const Submission& submission,
                 std::optional<CaseIndex> only) const {
    auto& [result, build] = judgement;
    const std::optional<Suite> narrowed =
        only ? std::optional(narrow_to(exercise_.suite, *only)) : std::nullopt;
    const Suite& scored = narrowed ? *narrowed : exercise_.suite;
    result.max_score = max_score(scored);
    std::optional<FileProblem> problem = submission.problem;
    toolchain::BuildRequest request = request_for(exercise_, submission.files);
    request.spare_sources = submission.spare_files;
    if (!problem) {
        build = tools_.toolchain().build(request);
        if (!build.program) pipeline::check_include_folders(exercise_, tools_.toolchain(), build);
        problem = problem_after(build, submission);
        if (!problem) result.files = names_of(build.sources);
        if (problem && problem->reason == Reason::not_submitted) result.files.clear();
    }
    if (problem && problem->reason)
        return withhold_score(result, *problem->reason, problem->message);
    result.record = record_for(submission);
    result.compile_log = build.log;
    if (!build.program) {
        return fail_to_compile(result, scored,
                               problem ? problem->message : compile_message(exercise_, build));
    }
    const auto run_cases = [&](const store::Blob& program) {
        VerdictCache verdicts(tools_, suite(), program, settings_.fresh);
        std::vector<GroupResult> groups = score_groups(scored, [&](CaseIndex index) {
            return verdicts.result_of(suite().at(only.value_or(index)));
        });
        verdicts.save();
        return groups;
    };
    std::vector<GroupResult> groups = run_cases(*build.program);
    // A source that nothing calls may be part of the program or a stray. Trying both is no guess.
    if (build.has_uncalled && verdict_of(groups) != Verdict::ac) {
        request.links_uncalled = true;
        toolchain::Build whole = tools_.toolchain().build(request);
        std::vector<GroupResult> others = whole.program ? run_cases(*whole.program) : groups;
        if (total_score(others) > total_score(groups)) {
            groups = std::move(others);
            build = std::move(whole);
            result.files = names_of(build.sources);
            result.compile_log = build.log;
        }
    }
    result.groups = std::move(groups);
    result.verdict = verdict_of(result.groups);
    result.score = total_score(result.groups);
}

Record PreparedExercise::record_for(const Submission& submission) const {
    return {.grader_version = std::string(version()),
            .grader_build = build_identity(),
            .course = exercise_.exercise_folder.parent_path().parent_path(),
            .source_hash = hash_of_sources(submission.files),
            .suite_hash = suite().hash,
            .compiler = tools_.toolchain().compiler().version,
            .flags = toolchain::flags_for(exercise_.compile),
            .limits = exercise_.limits,
            .time_scale = settings_.time_scale,
            .containment = tools_.toolchain().sandbox().containment()};
}

}  // namespace grader::judge
