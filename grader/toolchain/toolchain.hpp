// Compiling confined, with the results cached.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "model/submission.hpp"
#include "sandbox/sandbox.hpp"
#include "store/cache.hpp"
#include "toolchain/compiler.hpp"
#include "toolchain/layout.hpp"
#include "toolchain/precompiled.hpp"

namespace grader::toolchain {

struct BuildRequest {
    std::vector<SourceFile> sources;
    std::vector<std::string> flags;
    std::optional<Signature> function;  // Adds the driver.
};

struct Build {
    std::optional<store::Blob> program;  // Absent: the sources are at fault.
    std::string log;                     // Printable, with the student's file names.
    std::vector<std::string> rivals;     // Not compiled: each of these files is a whole program.
};

/// The defaults, then the exercise's own.
std::vector<std::string> flags_for(const CompileSettings& settings);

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
    sandbox::Sandbox& furnished_sandbox() const { return **furnished_; }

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
    struct Outcome {
        std::optional<store::Blob> product;
        std::string log;
        bool repeatable = true;
    };

    Digest key_of(const Layout& layout, const std::vector<std::string>& flags) const;
    Outcome compile(const Layout& layout, const std::vector<std::string>& flags,
                    const std::optional<store::Blob>& driver, const Digest& key,
                    const sandbox::Folder* headers = nullptr) const;
    Outcome compile_quickly(const Layout& layout, const std::vector<std::string>& flags,
                            const std::optional<store::Blob>& driver, const Digest& key);
    Outcome cached(const Layout& layout, const std::vector<std::string>& flags,
                   const std::optional<store::Blob>& driver);
    const store::Blob& driver_for(const BuildRequest& request);
    void require_working_compiler(const std::vector<std::string>& flags) const;
    std::unique_ptr<store::Cache> open_cache(const std::optional<fs::path>& folder);

    std::size_t jobs_;
    std::optional<ScratchFolder> passing_cache_;
    Lazy<std::unique_ptr<sandbox::Sandbox>> sandbox_;
    Lazy<std::unique_ptr<store::Cache>> cache_;
    Lazy<Compiler> compiler_;
    Lazy<sandbox::Sandbox*> furnished_;
    Memo<store::Blob> drivers_;
    Memo<bool> working_flags_;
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

}  // namespace grader::toolchain
