// The compiler and what it has built, set up once and shared by every build.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/build/build_steps.hpp"
#include "languages/cpp/build/precompiled.hpp"
#include "languages/cpp/compiler.hpp"

namespace grader::cpp {

/// Safe to use from many threads. The compiler is looked for at its first use.
class Toolchain {
public:
    explicit Toolchain(const Workshop& workshop);

    const Workshop& workshop() const { return workshop_; }
    const Compiler& compiler() const { return *compiler_; }
    /// The sandbox, with all that the compiler and programs need in reach.
    sandbox::Sandbox& sandbox_with_compiler() const { return **sandbox_with_compiler_; }
    BuildSteps& steps() { return steps_; }
    PrecompiledHeaders& precompiled_headers() { return headers_; }

    bool compiler_can_read(const fs::path& path) const;

    Build build(const BuildRequest& request);
    /// What the linker has made, if anything, as the engine runs it.
    std::optional<Runnable> runnable(const std::optional<store::Blob>& binary) const;

    /// Says what is about to be built, so that shared headers can be precompiled first. `requests`
    /// is called only if something has to be compiled; pass null to take it back.
    void expect(std::function<std::vector<BuildRequest>()> requests);

    /// The compiler at work in `folder`, writing the file "product".
    sandbox::Command compiler_command(const sandbox::Folder& folder,
                                      const std::vector<std::string>& inputs,
                                      const std::vector<std::string>& flags) const;

private:
    const Workshop& workshop_;
    Lazy<Compiler> compiler_;
    Lazy<sandbox::Sandbox*> sandbox_with_compiler_;
    Lazy<std::vector<fs::path>> readable_to_programs_;
    BuildSteps steps_{*this};
    PrecompiledHeaders headers_{*this};
};

inline Toolchain& toolchain_of(const Workshop& workshop) {
    return workshop.tool<Toolchain>();
}

}  // namespace grader::cpp
