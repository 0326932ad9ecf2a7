#include "sandbox/jail.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "base/errors.hpp"
#include "base/files.hpp"

namespace grader::sandbox {
namespace {

// One entry whose parent is in the jail already.
void mirror_entry(const fs::path& root, const fs::path& path, fs::file_type type) {
    const fs::path inside = root / path.relative_path();
    std::error_code error;
    if (fs::exists(fs::symlink_status(inside, error))) return;
    if (type == fs::file_type::directory) {
        if (mkdir(inside.c_str(), 0) != 0) throw_errno("make " + inside.string());
        chmod(inside.c_str(), 0755);
    } else if (type == fs::file_type::symlink) {
        if (symlink(fs::read_symlink(path).c_str(), inside.c_str()) != 0) {
            throw_errno("make " + inside.string());
        }
    } else if (type == fs::file_type::regular) {
        link_or_copy(path, inside);
    }
}

// Mirrors each step of a path that resolves, and returns where it really leads.
fs::path mirror_route(const fs::path& root, const fs::path& path) {
    fs::path real = "/";
    for (const fs::path& step : path.relative_path()) {
        if (step == "." || step.empty()) continue;
        real = step == ".." ? real.parent_path() : real / step;
        const fs::file_type type = fs::symlink_status(real).type();
        mirror_entry(root, real, type);
        if (type == fs::file_type::symlink) {
            real = mirror_route(root, real.parent_path() / fs::read_symlink(real));
        }
    }
    return real;
}

}  // namespace

void mirror_into(const fs::path& root, const fs::path& path) {
    std::error_code error;
    if (!fs::exists(path, error)) return;
    const fs::path real = mirror_route(root, path);
    if (!fs::is_directory(real)) return;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(real)) {
        if (!entry.is_symlink()) {
            mirror_entry(root, entry.path(),
                         entry.is_directory() ? fs::file_type::directory : entry.status().type());
        } else if (entry.exists(error)) {
            mirror_route(root, entry.path());
        }
    }
}

}  // namespace grader::sandbox
