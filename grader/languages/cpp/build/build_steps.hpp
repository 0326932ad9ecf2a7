// Compiling one source and linking objects, confined and cached. A step fails only where its
// sources are at fault, and otherwise throws (see step_outcome.hpp).
#pragma once

#include <optional>

#include "base/parallel.hpp"
#include "languages/cpp/build/flags.hpp"
#include "languages/cpp/build/staging.hpp"
#include "sandbox/sandbox.hpp"
#include "store/blob.hpp"

namespace grader::cpp {

class Toolchain;

struct StepSettings {
    Flags flags;
    Limits limits = sandbox::toolchain_limits;
    Flags own_options;  // What this step needs besides, and an empty program would fail with.
};

struct StepResult {
    std::optional<store::Blob> product;
    std::string log;
    bool passed_limit = false;  // It failed on a limit of ours.
};

/// Safe to use from many threads.
class BuildSteps {
public:
    explicit BuildSteps(Toolchain& toolchain) : toolchain_(toolchain) {}

    StepResult compile(const Unit& unit, const StepSettings& settings);
    /// For a unit that the whole class shares: it is compiled once, however many ask.
    const StepResult& compile_once(const Unit& unit, const StepSettings& settings);
    /// The same for a source of the grader's own.
    const store::Blob& compile_own(const std::string& name, std::string text,
                                   const StepSettings& settings);
    StepResult link(const std::vector<LinkInput>& inputs, const StepSettings& settings);

    const Toolchain& toolchain() const { return toolchain_; }
    std::size_t jobs() const;
    bool is_gcc() const;
    const Flags& fill_flags() const;
    /// An object that we have edited, as a file that can be linked.
    store::Blob keep(std::string_view object) const;
    bool is_compiled(const Unit& unit, const Flags& flags) const;

private:
    struct Step;
    struct CompilerRun;
    class Runner;

    StepResult cached(const Step& step);
    CompilerRun run_compiler(const Step& step, const Flags& extra, sandbox::Concurrency concurrency,
                             const sandbox::Folder* headers = nullptr) const;
    bool is_rejection(const sandbox::Run& run);
    void require_working_compiler(const Flags& flags) const;

    Toolchain& toolchain_;
    Memo<int> rejection_status_;
    Memo<StepResult> shared_objects_;
};

/// The limits on building a program that may use this much memory. An array with an initial value
/// is stored in the program's file whole.
Limits build_limits_for(Bytes memory);

}  // namespace grader::cpp
