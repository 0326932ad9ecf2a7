// Keeping the cache under its cap.
#pragma once

#include <array>
#include <ctime>

#include "base/files.hpp"

namespace grader::store {

/// The folders that hold a cache's entries.
constexpr std::array cache_parts = {"notes", "files", "large"};

/// GRADER_CACHE_SIZE, or 2 GiB. A value that is no size throws InputError.
Bytes cache_cap();

/// What a file of this size takes on disk.
Bytes on_disk(Bytes size);

/// Adds `written` to the cache's running total, and tells whether that has passed `cap`. The total
/// spares each run a look at every file.
bool account_for(const fs::path& cache, Bytes written, Bytes cap);

/// Removes the entries that were read longest ago, until there is some room under `cap`. The
/// files of live blobs stay.
void trim_cache(const fs::path& cache, Bytes cap);

/// Removes the large files that were used longest ago, until they take `cap` or less. Those that
/// were used at `since` or later stay, however many they are.
void trim_large_files(const fs::path& cache, Bytes cap, std::time_t since);

}  // namespace grader::store
