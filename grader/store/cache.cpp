#include "store/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "base/build_identity.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "store/cache_size.hpp"

namespace grader::store {

fs::path default_cache_folder() {
    const char* xdg = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    if (xdg != nullptr && *xdg == '/') return fs::path(xdg) / "grader";
    return home != nullptr && *home == '/' ? fs::path(home) / ".cache/grader" : fs::path();
}

Digest cache_key(const std::string& kind, std::vector<std::string> parts) {
    parts.insert(parts.end(), {kind, build_identity()});
    return hash_of_parts(parts);
}

bool empty_cache(const fs::path& folder) {
    const Descriptor lock(open((folder / "lock").c_str(), O_RDWR | O_CLOEXEC));
    if (folder.empty() || !fs::is_directory(folder / "notes") || !lock) return true;  // No cache.
    if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
    for (const char* part : cache_parts) {
        for (const fs::path& entry : list_folder(folder / part)) fs::remove_all(entry);
    }
    return true;
}

Cache::Cache(const fs::path& folder) : folder_(fs::absolute(folder)), cap_(cache_cap()) {
    set_up();
}

void Cache::set_up() {
    for (const char* name : cache_parts) {
        const fs::path part = folder_ / name;
        make_folders(part);
        chmod(part.c_str(), S_IRWXU);  // It holds answers and students' programs.
        if (access(part.c_str(), W_OK) != 0) throw_errno("write to the cache " + part.string());
    }
    flock(lock_.get(), LOCK_SH);  // In place of trim()'s, which the new one would wait for.
    Descriptor lock(open((folder_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    flock(lock.get(), LOCK_SH);
    lock_ = std::move(lock);
}

void Cache::tidy() {
    trim();
    set_up();
}

void Cache::trim() noexcept {
    constexpr Bytes large_files_cap = mib(180);
    try {
        const bool is_full = account_for(folder_, Bytes{written_.exchange(0)}, cap_);
        if ((!is_full && !has_new_large_file_) || flock(lock_.get(), LOCK_EX | LOCK_NB) != 0)
            return;
        if (has_new_large_file_.exchange(false))
            trim_large_files(folder_, large_files_cap, opened_);
        if (is_full) trim_cache(folder_, cap_);
    } catch (const std::exception&) {  // The grades stand; the next grader will trim.
    }
}

std::optional<std::string> Cache::find_note(const Digest& key) const {
    const std::string entry = read_system_file(folder_ / "notes" / key);
    if (entry.size() < key.size()) return std::nullopt;
    std::string text = entry.substr(key.size());
    if (!entry.starts_with(hash_of_parts({key, text}))) return std::nullopt;
    return text;
}

void Cache::keep_note(const Digest& key, std::string_view text) const {
    written_ += on_disk({key.size() + text.size()}).count;
    write_atomically(folder_ / "notes" / key, hash_of_parts({key, std::string(text)}).append(text));
}

std::optional<Blob> Cache::find_file(const Digest& key) const {
    const std::optional<Digest> digest = find_note(key);
    if (!digest || access((folder_ / "files" / *digest).c_str(), R_OK) != 0) return std::nullopt;
    Blob blob = Blob::of_file(folder_ / "files" / *digest);
    if (blob.digest() != *digest) return std::nullopt;
    return blob;
}

Blob Cache::keep_file(const Digest& key, const Descriptor& content) const {
    const Digest digest = hash_of(content);
    write_atomically(folder_ / "files" / digest, content);
    written_ += on_disk(content.size()).count;
    keep_note(key, digest);
    return Blob::of_file(folder_ / "files" / digest);
}

std::optional<fs::path> Cache::find_large_file(const Digest& key) const {
    const std::vector<std::string> note = split_lines(find_note(key).value_or(""));
    if (note.size() != 2) return std::nullopt;
    fs::path file = folder_ / "large" / note[0];
    if (file_stamp(file) != note[1]) return std::nullopt;
    // Most file systems record a reading only once a day.
    constexpr std::array<timespec, 2> read_now = {{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
    utimensat(AT_FDCWD, file.c_str(), read_now.data(), 0);
    return file;
}

fs::path Cache::keep_large_file(const Digest& key, const fs::path& source) const {
    const std::string name =
        key + "-" + random_name();  // Another grader may be using an earlier one.
    fs::path file = folder_ / "large" / name;
    // It may belong to the sandbox's uid, which must not be able to write it.
    const bool linked =
        chown(source.c_str(), geteuid(), getegid()) == 0 && link(source.c_str(), file.c_str()) == 0;
    if (!linked) write_atomically(file, open_file(source));
    written_ += on_disk(open_file(file).size()).count;
    has_new_large_file_ = true;
    keep_note(key, name + "\n" + file_stamp(file));
    return file;
}

}  // namespace grader::store
