#include "sandbox/jail.hpp"

#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <array>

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

constexpr std::array stream_names = {"stdin", "stdout", "stderr"};

}  // namespace

void add_devices(const fs::path& root) {
    mirror_entry(root, "/dev", fs::file_type::directory);
    for (const auto& [name, number] : {std::pair{"dev/null", 3U}, {"dev/urandom", 9U}}) {
        if (mknod((root / name).c_str(), S_IFCHR, makedev(1, number)) == 0)
            chmod((root / name).c_str(), 0666);
    }
}

StreamFiles::StreamFiles(const fs::path& root, const Descriptor& input) : folder_(root / "dev") {
    write_file(folder_ / "stdout", "");
    write_file(folder_ / "stderr", "");
    write_atomically(folder_ / "stdin", input);  // Last, so that a failure leaves no input behind.
    for (const char* name : stream_names) chmod((folder_ / name).c_str(), 0666);
}

StreamFiles::~StreamFiles() {
    for (const char* name : stream_names) unlink((folder_ / name).c_str());
}

void StreamFiles::collect(const Descriptor& output, std::string& log, Channel channel) const {
    const Descriptor printed = open_file(folder_ / "stdout");
    if (channel == Channel::standard_output) {
        output.write_copy_of(printed, "the output");
    } else {
        log += printed.read_at(0, kib(32));
    }
    log += open_file(folder_ / "stderr").read_at(0, kib(32));
}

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
