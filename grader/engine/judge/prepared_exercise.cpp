#include "engine/judge/prepared_exercise.hpp"

#include <fmt/format.h>

#include "base/build_identity.hpp"
#include "base/embedded.hpp"

namespace grader::judge {
namespace {

Exercise with_time_scale(Exercise exercise, double scale) {
    exercise.limits.time = scaled(exercise.limits.time, scale);
    return exercise;
}

}  // namespace

PreparedExercise::PreparedExercise(cpp::Toolchain& toolchain, Exercise exercise,
                                   JudgeOptions options)
    : exercise_(with_time_scale(std::move(exercise), options.time_scale)),
      options_(options),
      tools_(toolchain, exercise_, options.time_scale),
      suite_(std::async(std::launch::async,
                        [this] { return std::make_unique<PreparedSuite>(tools_); })) {}

Record PreparedExercise::record_for(const Submission& submission,
                                    const std::vector<std::string>& linked) const {
    return {.grader_version = std::string(version()),
            .grader_build = build_identity(),
            .course = exercise_.exercise_folder.parent_path().parent_path(),
            .source_hash = hash_of_code(submission, linked),
            .suite_hash = suite().hash(),
            .compiler = toolchain().compiler().version,
            .flags = cpp::flags_for(exercise_.compile),
            .limits = exercise_.limits,
            .time_scale = options_.time_scale,
            .containment = toolchain().sandbox().containment()};
}

Digest PreparedExercise::conditions_of(const store::Blob& program) const {
    const Limits& limits = exercise_.limits;
    return hash_of_parts(
        {program.digest(), suite().comparison_hash(), toolchain().compiler().identity,
         name_of(toolchain().sandbox().containment()),
         fmt::format("{} {} {} {} {}", limits.time.count(), limits.memory.count,
                     limits.output.count, limits.stack.count, exercise_.allows_luck)});
}

}  // namespace grader::judge
