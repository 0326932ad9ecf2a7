#include "engine/language/workshop.hpp"

#include <malloc.h>

namespace grader {

Workshop::Workshop(std::size_t jobs, std::optional<fs::path> cache_folder, Notify notify)
    : jobs_(jobs),
      notify_(std::move(notify)),
      sandbox_([jobs] { return std::make_unique<sandbox::Sandbox>(jobs); }),
      cache_([this, folder = std::move(cache_folder)] { return open_cache(folder); }) {}

void Workshop::notify(const Message& remark) const {
    if (notify_) notify_(remark);
}

void Workshop::tidy() const {
    const std::lock_guard lock(tidying_);
    sandbox().tidy();
    (*cache_)->tidy();
    malloc_trim(0);
}

std::unique_ptr<store::Cache> Workshop::open_cache(const std::optional<fs::path>& folder) {
    if (folder) return std::make_unique<store::Cache>(*folder);
    try {
        const fs::path own = store::default_cache_folder();
        if (!own.empty()) return std::make_unique<store::Cache>(own);
    } catch (const Fault&) {  // A read-only home is usual in containers, and costs only speed.
    }
    return std::make_unique<store::Cache>(passing_cache_.emplace().path());
}

}  // namespace grader
