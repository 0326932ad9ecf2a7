#include "store/own_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "store/json.hpp"

namespace grader::store {

struct WrittenFile {
    std::string name;
    Digest digest;
};

struct StoredOwnFiles {
    std::vector<WrittenFile> files;
};

void fields(auto& io, Same<WrittenFile> auto& file) {
    io("name", file.name);
    io("digest", file.digest);
}

void fields(auto& io, Same<StoredOwnFiles> auto& stored) {
    format_field(io);
    io("files", stored.files);
}

OwnFiles::OwnFiles(fs::path folder, const fs::path& record)
    : folder_(std::move(folder)), record_(folder_ / record) {
    if (!fs::exists(record_)) return;
    try {
        const auto stored = read_graded_file<StoredOwnFiles>(record_);
        for (const WrittenFile& file : stored.files) written_[file.name] = file.digest;
    } catch (const InputError& error) {
        throw InputError({record_}, error.diagnostics()[0].cause, "Delete it.");
    }
}

void OwnFiles::save() {
    std::ranges::sort(moved_);
    if (!moved_.empty()) {
        fmt::print(stderr, "kept in {}, since you may have written or changed it: {}\n",
                   printable_line((folder_ / "replaced").native()),
                   listed(std::exchange(moved_, {})));
    }
    StoredOwnFiles stored;
    for (const auto& [name, digest] : written_) stored.files.push_back({name, digest});
    write_if_changed(record_, dump(JsonWriter::write(stored)));
}

bool OwnFiles::is_users(const std::string& name, const Digest& coming) {
    const fs::path file = folder_ / name;
    if (!fs::is_regular_file(file)) return fs::exists(fs::symlink_status(file));
    const Digest digest = hash_of(open_file(file));
    const std::scoped_lock lock(mutex_);
    return digest != coming && (!written_.contains(name) || written_.at(name) != digest);
}

void OwnFiles::make_way(const std::string& name, const Digest& coming) {
    if (is_users(name, coming)) {
        const fs::path first = folder_ / "replaced" / name;
        fs::path aside = first;
        for (int number = 2; fs::exists(fs::symlink_status(aside)); ++number)
            aside.replace_filename(
                fmt::format("{}-{}{}", first.stem().native(), number, first.extension().native()));
        make_folders(aside.parent_path());
        fs::rename(folder_ / name, aside);
        const std::scoped_lock lock(mutex_);
        moved_.push_back(aside.lexically_relative(folder_ / "replaced"));
    }
    note(name, coming);
}

void OwnFiles::adopt(const std::string& name) {
    note(name, hash_of(open_file(folder_ / name)));
}

void OwnFiles::write(const std::string& name, std::string_view bytes) {
    if (holds_bytes(folder_ / name, bytes)) return note(name, hash_of(bytes));
    make_way(name, hash_of(bytes));
    write_atomically(folder_ / name, bytes);
}

void OwnFiles::remove(const std::string& name) {
    make_way(name, {});
    fs::remove(folder_ / name);
}

void OwnFiles::note(const std::string& name, const Digest& digest) {
    const std::scoped_lock lock(mutex_);
    written_[name] = digest;
    if (digest.empty()) written_.erase(name);
}

}  // namespace grader::store
