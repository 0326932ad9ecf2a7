// Looking for the smallest input on which a program fails.
#pragma once

#include <future>
#include "engine/explain/small_inputs.hpp"

namespace grader::explain {

/// Of the steps that a program takes.
using Count = std::uint64_t;

/// Tries the inputs of one size, simplest first, and shrinks the first that fails. The input is
/// valid and is no hidden case's. Nullopt if none fails.
///
/// `work_of_a_run` is what the program does on such an input, which decides how many it is given.
/// The search goes ahead until that is known, and then forgets what it found too late. Without it,
/// the program is given all.
std::optional<Counterexample> find_counterexample(
    const judge::PreparedExercise& prepared, const SmallInputs& inputs, InputSize size,
    const Runnable& program, const std::shared_future<Count>& work_of_a_run = {});

/// More than this is never counted.
constexpr Count most_work_of_a_run = 60'000'000;

}  // namespace grader::explain
