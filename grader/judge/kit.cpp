#include "judge/kit.hpp"

#include <fmt/core.h>

namespace grader::judge {

Kit::Kit(toolchain::Toolchain& toolchain, const Exercise& exercise)
    : toolchain_(toolchain),
      exercise_(exercise),
      reference_(toolchain, exercise.reference_folder / "solution.cpp", request_for(exercise, {})) {
}

store::Blob Kit::answer(const store::Blob& input, const Location& where) const {
    const Digest key = store::cache_key("answer", {reference_.identity(), input.digest()});
    if (const auto known = toolchain_.cache().find_file(key)) return *known;
    // Roomy, since a busy machine must not stop the whole exercise.
    toolchain::Invocation invocation = invocation_for(exercise_);
    invocation.limits.time =
        std::max<Duration>(10 * invocation.limits.time, std::chrono::seconds(5));
    invocation.limits.memory = std::max(invocation.limits.memory, gib(1));
    const sandbox::Run run = reference_.program().run(invocation, input.open_copy());
    if (!run.succeeded()) {
        throw InputError(
            where,
            "on this case the reference solution " + describe_failure(run, invocation.limits),
            fmt::format("Mend the case or {}.", reference_.source().native()));
    }
    return toolchain_.cache().keep_file(key, run.output);
}

}  // namespace grader::judge
