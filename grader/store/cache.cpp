#include "store/cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "base/embedded.hpp"
#include "base/errors.hpp"

namespace grader::store {

fs::path default_cache_folder() {
    const char* xdg = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    if (xdg != nullptr && *xdg == '/') return fs::path(xdg) / "grader";
    return home != nullptr && *home == '/' ? fs::path(home) / ".cache/grader" : fs::path();
}

Digest cache_key(const std::string& kind, std::vector<std::string> parts) {
    parts.insert(parts.end(), {kind, std::string(version())});
    return hash_of_parts(parts);
}

Cache::Cache(const fs::path& folder) : folder_(fs::absolute(folder)) {
    for (const fs::path& part : {folder_ / "notes", folder_ / "files"}) {
        make_folders(part);
        chmod(part.c_str(), S_IRWXU);  // It holds answers and students' programs.
        if (access(part.c_str(), W_OK) != 0) throw_errno("write to the cache " + part.string());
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
    keep_note(key, digest);
    return Blob::of_file(folder_ / "files" / digest);
}

}  // namespace grader::store
