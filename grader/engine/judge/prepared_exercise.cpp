#include "engine/judge/prepared_exercise.hpp"

#include <fmt/format.h>

#include "base/build_identity.hpp"
#include "base/embedded.hpp"

namespace grader::judge {
namespace {

Exercise with_time_scale(Exercise exercise, double scale) {
    exercise.limits.time = scaled(exercise.limits.time, scale);
    for (auto& [id, limits] : exercise.limits_by_language) limits.time = scaled(limits.time, scale);
    return exercise;
}

}  // namespace

PreparedExercise::PreparedExercise(const Workshop& workshop, Exercise exercise,
                                   JudgeOptions options)
    : exercise_(with_time_scale(std::move(exercise), options.time_scale)),
      options_(std::move(options)),
      tools_(workshop, exercise_, options_.time_scale),
      suite_(std::async(std::launch::async,
                        [this] { return std::make_unique<PreparedSuite>(tools_); })) {}

BuildRequest PreparedExercise::first_request(std::vector<SourceFile> files) const {
    BuildRequest request = request_for(exercise_, std::move(files));
    return checks() != nullptr ? checks()->watched(std::move(request)) : request;
}

Record PreparedExercise::record_for(const Submission& submission,
                                    const std::vector<std::string>& linked) const {
    return {
        .grader_version = std::string(version()),
        .grader_build = build_identity(),
        .course = options_.course.value_or(exercise_.exercise_folder.parent_path().parent_path()),
        .source_hash = hash_of_code(submission, linked),
        .suite_hash = suite().hash(),
        .language = exercise_.language->id,
        .compiler = exercise_.language->installation(workshop()).version,
        .flags = exercise_.language->flags_for(exercise_),
        .limits = exercise_.limits,
        .time_scale = options_.time_scale,
        .containment = workshop().sandbox().containment()};
}

Digest PreparedExercise::conditions() const {
    const Limits& limits = exercise_.limits;
    return hash_of_parts(
        {suite().comparison_hash(), exercise_.language->installation(workshop()).identity,
         name_of(workshop().sandbox().containment()),
         fmt::format("{} {} {} {} {}", limits.time.count(), limits.memory.count,
                     limits.output.count, limits.stack.count, exercise_.allows_luck)});
}

}  // namespace grader::judge
