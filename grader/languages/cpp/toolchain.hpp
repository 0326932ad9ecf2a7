// The compiler, the sandbox and the cache, set up once and shared by every build.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "languages/cpp/build/build.hpp"
#include "languages/cpp/build/build_steps.hpp"
#include "languages/cpp/build/precompiled.hpp"
#include "languages/cpp/compiler.hpp"
#include "model/submission.hpp"
#include "sandbox/sandbox.hpp"
#include "store/cache.hpp"

namespace grader::cpp {

/// Safe to use from many threads. The sandbox, the cache and the compiler are set up at their
/// first use, so that a lack of any is a Fault of the submission in hand.
class Toolchain {
public:
    /// Without a folder, the cache is the user's own, or a passing one if that is read-only.
    Toolchain(std::size_t jobs, std::optional<fs::path> cache_folder);

    std::size_t jobs() const { return jobs_; }
    sandbox::Sandbox& sandbox() const { return **sandbox_; }
    const store::Cache& cache() const { return **cache_; }
    const Compiler& compiler() const { return *compiler_; }
    /// The sandbox, with all that the compiler and programs need in reach.
    sandbox::Sandbox& sandbox_with_compiler() const { return **sandbox_with_compiler_; }
    BuildSteps& steps() { return steps_; }
    PrecompiledHeaders& precompiled_headers() { return headers_; }

    bool compiler_can_read(const fs::path& path) const;
    /// Throws InputError if confined programs could read any of these.
    void require_out_of_reach(const std::vector<fs::path>& secrets) const;

    Build build(const BuildRequest& request);

    /// Says what is about to be built, so that shared headers can be precompiled first. `requests`
    /// is called only if something has to be compiled; pass null to take it back.
    void expect(std::function<std::vector<BuildRequest>()> requests);

    /// The compiler at work in `folder`, writing the file "product".
    sandbox::Command compiler_command(const sandbox::Folder& folder,
                                      const std::vector<std::string>& inputs,
                                      const std::vector<std::string>& flags) const;

private:
    std::unique_ptr<store::Cache> open_cache(const std::optional<fs::path>& folder);

    std::size_t jobs_;
    std::optional<ScratchFolder> passing_cache_;
    Lazy<std::unique_ptr<sandbox::Sandbox>> sandbox_;
    Lazy<std::unique_ptr<store::Cache>> cache_;
    Lazy<Compiler> compiler_;
    Lazy<sandbox::Sandbox*> sandbox_with_compiler_;
    BuildSteps steps_{*this};
    PrecompiledHeaders headers_{*this};
};

/// Toolchain::expect, for as long as it lives.
class ExpectedBuilds {
public:
    ExpectedBuilds(Toolchain& toolchain, std::function<std::vector<BuildRequest>()> requests)
        : toolchain_(toolchain) {
        toolchain.expect(std::move(requests));
    }
    ExpectedBuilds(const ExpectedBuilds&) = delete;
    ExpectedBuilds& operator=(const ExpectedBuilds&) = delete;
    ~ExpectedBuilds() { toolchain_.expect(nullptr); }

private:
    Toolchain& toolchain_;
};

}  // namespace grader::cpp
