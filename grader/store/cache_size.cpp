#include "store/cache_size.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <span>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "store/blob.hpp"

namespace grader::store {
namespace {

constexpr const char* ledger_name = "size";

struct CacheEntry {
    std::int64_t last_used;
    Bytes size;
    std::string path;  // A site's cache has many, and an fs::path is several times as large.
};

/// What was used longest ago comes first.
std::vector<CacheEntry> entries_in(const fs::path& cache, std::span<const char* const> parts) {
    std::vector<CacheEntry> entries;
    for (const char* part : parts) {
        std::error_code error;
        for (const fs::path& path : fs::directory_iterator(cache / part, error)) {
            struct stat status {};
            if (lstat(path.c_str(), &status) != 0) continue;
            // A new draft may be one that is still being written.
            const bool is_left_over = is_draft(path) && status.st_mtime < time(nullptr) - 60;
            entries.push_back({is_left_over ? 0 : std::max(status.st_atime, status.st_mtime),
                               on_disk({static_cast<std::uint64_t>(status.st_size)}), path});
        }
    }
    std::ranges::stable_sort(entries, {}, &CacheEntry::last_used);
    return entries;
}

Bytes size_of(const std::vector<CacheEntry>& entries) {
    Bytes total;
    for (const CacheEntry& entry : entries) total = total + entry.size;
    return total;
}

/// Removes the first ones, and returns the size of those that are left.
Bytes cut_down(const std::vector<CacheEntry>& entries, Bytes goal,
               std::time_t spared_since = std::numeric_limits<std::time_t>::max()) {
    Bytes total = size_of(entries);
    for (const CacheEntry& entry : entries) {
        if (total <= goal || entry.last_used >= spared_since) break;
        if (Blob::remove_if_unused(entry.path)) total.count -= entry.size.count;
    }
    return total;
}

}  // namespace

Bytes cache_cap() {
    const char* text = std::getenv("GRADER_CACHE_SIZE");
    if (text == nullptr || *text == '\0') return gib(2);
    if (const std::optional<Bytes> size = parse_bytes(text)) return *size;
    throw InputError({}, fmt::format("GRADER_CACHE_SIZE cannot be \"{}\"", text),
                     "Give a size such as 500MiB or 4GiB.");
}

Bytes on_disk(Bytes size) {
    constexpr std::uint64_t block = 4096;
    return {(size.count + block - 1) / block * block};
}

bool account_for(const fs::path& cache, Bytes written, Bytes cap) {
    const fs::path ledger = cache / ledger_name;
    if (written > Bytes{}) {
        Descriptor(open(ledger.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600))
            .write_all(fmt::format("{}\n", written.count), ledger);
    }
    const std::vector<std::string> lines = split_lines(read_system_file(ledger));
    Bytes total;
    for (const std::string& line : lines) {
        const std::optional<std::int64_t> size = parse_integer(line);
        if (!size || *size < 0) return true;  // Damaged: count afresh.
        total = total + Bytes{static_cast<std::uint64_t>(*size)};
    }
    return total > cap || lines.size() > 1000;
}

void trim_cache(const fs::path& cache, Bytes cap) {
    const std::vector<CacheEntry> entries = entries_in(cache, cache_parts);
    const Bytes left = cut_down(entries, size_of(entries) > cap ? Bytes{cap.count / 5 * 4} : cap);
    write_atomically(cache / ledger_name, fmt::format("{}\n", left.count));
}

// The running total stays too high, which only brings the next count forward.
void trim_large_files(const fs::path& cache, Bytes cap, std::time_t since) {
    cut_down(entries_in(cache, std::array{"large"}), cap, since);
}

}  // namespace grader::store
