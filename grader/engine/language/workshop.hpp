// What every build and run of one command or site shares: the sandbox, the cache and each
// language's tools.
#pragma once

#include <typeinfo>

#include "base/parallel.hpp"
#include "model/message.hpp"
#include "sandbox/sandbox.hpp"
#include "store/cache.hpp"

namespace grader {

/// Gets a remark for the user.
using Notify = std::function<void(const Message&)>;

/// Safe to use from many threads. Each part is set up at its first use, so that a lack of any is a
/// Fault of the submission in hand.
class Workshop {
public:
    /// Without a folder, the cache is the user's own, or a passing one if that is read-only.
    Workshop(std::size_t jobs, std::optional<fs::path> cache_folder, Notify notify = {});

    std::size_t jobs() const { return jobs_; }
    sandbox::Sandbox& sandbox() const { return **sandbox_; }
    const store::Cache& cache() const { return **cache_; }
    /// A site calls this several times a minute, while work goes on.
    /// It trims the cache, gives back memory, and mends what others have deleted. Throws Fault.
    void tidy() const;
    /// Tells the user of something that this machine lacks, and that grading can do without.
    void notify(const Message& remark) const;
    /// The one `Tool(workshop)`, such as a language's compiler.
    template <class Tool>
    Tool& tool() const {
        const auto make = [this] { return std::shared_ptr<void>(std::make_shared<Tool>(*this)); };
        return *static_cast<Tool*>(tools_.get(typeid(Tool).name(), make).get());
    }

private:
    std::unique_ptr<store::Cache> open_cache(const std::optional<fs::path>& folder);

    std::size_t jobs_;
    Notify notify_;
    std::optional<ScratchFolder> passing_cache_;
    Lazy<std::unique_ptr<sandbox::Sandbox>> sandbox_;
    Lazy<std::unique_ptr<store::Cache>> cache_;
    mutable std::mutex tidying_;
    mutable Memo<std::shared_ptr<void>> tools_;  // Last, since they use the rest.
};

}  // namespace grader
