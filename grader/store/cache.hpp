// Work that need not be done twice.
//
// notes/<key> holds a short text behind its checksum; files/<hash> holds a file under its own
// hash, and large/ those that a note vouches for. All are written by rename and checked when read,
// so graders can share a cache and a damaged entry is just a missing one.
#pragma once

#include <atomic>
#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "store/blob.hpp"

namespace grader::store {

/// $XDG_CACHE_HOME/grader, or ~/.cache/grader; empty if neither is set.
fs::path default_cache_folder();

/// The key for a kind of work and all that it depends on. The grader's build identity is added.
Digest cache_key(const std::string& kind, std::vector<std::string> parts);

/// Removes every entry. Returns false, having removed none, while a grader is using the cache.
bool empty_cache(const fs::path& folder);

class Cache {
public:
    explicit Cache(const fs::path& folder);
    Cache(const Cache&) = delete;
    Cache& operator=(const Cache&) = delete;
    ~Cache() { trim(); }

    /// Trims the cache to its cap, unless another grader is using it, and sets it up again if it
    /// was deleted. One thread at a time may call it, while others use the cache.
    void tidy();

    const fs::path& folder() const { return folder_; }

    std::optional<std::string> find_note(const Digest& key) const;
    void keep_note(const Digest& key, std::string_view text) const;

    std::optional<Blob> find_file(const Digest& key) const;
    Blob keep_file(const Digest& key, const Descriptor& content) const;

    /// For files that would take longer to hash at each use than they save. Their stamp is checked.
    /// They share a small cap of their own: a new one takes the place of those that were used
    /// longest ago, but never of one that this grader has used.
    std::optional<fs::path> find_large_file(const Digest& key) const;
    fs::path keep_large_file(const Digest& key, const fs::path& source) const;

private:
    void set_up();
    /// It may give up the lock.
    void trim() noexcept;

    fs::path folder_;
    Bytes cap_;
    Descriptor lock_;  // Shared while in use, so that no entry is trimmed from under a grader.
    std::time_t opened_ = std::time(nullptr);
    mutable std::atomic<std::uint64_t> written_ = 0;
    mutable std::atomic<bool> has_new_large_file_ = false;
};

}  // namespace grader::store
