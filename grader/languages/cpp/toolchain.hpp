// The compiler, confined and cached: set up once and shared by every build.
#pragma once

#include "languages/cpp/build/flags.hpp"
#include "languages/cpp/build/precompiled.hpp"
#include "languages/cpp/build/staging.hpp"
#include "languages/cpp/compiler.hpp"

namespace grader::cpp {

/// A step compiles one unit, or links.
struct StepSettings {
    Flags flags;
    Limits limits = sandbox::toolchain_limits;
    Flags own_options;  // What this step needs besides, and an empty program would fail with.
    /// Nothing rests on its failure, which is then neither looked into nor kept.
    bool is_tentative = false;
    bool has_failed = false;  // In a tentative step, with nearly the same source.
};

/// A step fails only where its sources are at fault, and otherwise throws (see step_outcome.hpp).
struct StepResult {
    std::optional<store::Blob> product;
    std::string log;
    bool passed_limit = false;  // It failed on a limit of ours.
    Digest product_key;         // In the cache.
};

/// Safe to use from many threads. The compiler is looked for at its first use.
class Toolchain {
public:
    explicit Toolchain(const Workshop& workshop);

    const Workshop& workshop() const { return workshop_; }
    const Compiler& compiler() const { return *compiler_; }
    /// The sandbox, with all that the compiler and programs need in reach.
    sandbox::Sandbox& sandbox_with_compiler() const { return **sandbox_with_compiler_; }
    PrecompiledHeaders& precompiled_headers() { return headers_; }

    /// A whole program; see build/program_builder.cpp.
    Build build(const BuildRequest& request);
    /// What the linker has made, if anything, as the engine runs it.
    std::optional<Runnable> runnable(const std::optional<store::Blob>& binary) const;

    StepResult compile(const Unit& unit, const StepSettings& settings);
    /// For a unit that the whole class shares: whoever asks while it is being compiled waits for
    /// that.
    StepResult compile_once(const Unit& unit, const StepSettings& settings);
    /// The same for a source of the grader's own, which may include headers of assets/.
    store::Blob compile_own(const std::string& name, const std::string& text,
                            const StepSettings& settings);
    StepResult link(const std::vector<LinkInput>& inputs, const StepSettings& settings);

    /// For work that edits a unit, or takes several steps: `recipe` is all else that decides it.
    Digest key_of(const Unit& unit, const StepSettings& settings, const Flags& recipe = {}) const;
    std::optional<StepResult> known(const Digest& key) const;
    /// What the cache has under the key, or else what `make` gives, which is then kept.
    StepResult remembered(const Digest& key, const std::function<StepResult()>& make) const;

    /// The compiler at work in `folder`, writing the file "product".
    sandbox::Command compiler_command(const sandbox::Folder& folder, const Flags& inputs,
                                      const Flags& flags) const;

private:
    class Step;

    const Workshop& workshop_;
    Lazy<Compiler> compiler_;
    Lazy<sandbox::Sandbox*> sandbox_with_compiler_;
    Lazy<std::vector<fs::path>> readable_to_programs_;
    Memo<int> rejection_status_;
    std::mutex mutex_;
    std::map<Digest, std::weak_ptr<Once<StepResult>>> under_way_;
    PrecompiledHeaders headers_{*this};
};

inline Toolchain& toolchain_of(const Workshop& workshop) {
    return workshop.tool<Toolchain>();
}

/// The limits on building a program that may use this much memory. An array with an initial value
/// is stored in the program's file whole.
Limits build_limits_for(Bytes memory);

}  // namespace grader::cpp
