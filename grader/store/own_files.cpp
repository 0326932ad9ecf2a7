#include "store/own_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "store/json.hpp"

namespace grader::store {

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

namespace {

/// grades.csv becomes grades.edited-1.csv, or the next number that is free.
fs::path rename_as_edited(const fs::path& file) {
    for (int number = 1;; ++number) {
        fs::path aside = file;
        aside.replace_extension(fmt::format("edited-{}{}", number, file.extension().native()));
        if (fs::exists(fs::symlink_status(aside))) continue;
        fs::rename(file, aside);
        return aside;
    }
}

}  // namespace

OwnFiles::OwnFiles(fs::path record) : record_(std::move(record)) {
    if (!fs::exists(record_)) return;
    try {
        written_ = read_graded_file<StoredOwnFiles>(record_).files;
    } catch (const InputError& error) {
        throw InputError({record_}, error.diagnostics()[0].cause, "Delete it.");
    }
}

OwnFiles::Owner OwnFiles::owner_of(const std::string& name) const {
    const fs::path file = record_.parent_path() / name;
    if (!fs::exists(fs::symlink_status(file))) return Owner::nobody;
    if (std::ranges::count(written_, name, &WrittenFile::name) == 0) return Owner::user;
    const Digest digest = fs::is_regular_file(file) ? hash_of(open_file(file)) : "";
    return std::ranges::count(written_, digest, &WrittenFile::digest) > 0 ? Owner::grader
                                                                          : Owner::both;
}

std::vector<fs::path> OwnFiles::write(
    const std::map<std::string, std::optional<std::string>>& files) {
    const fs::path folder = record_.parent_path();
    std::vector<fs::path> renamed;
    std::vector<WrittenFile> coming;
    for (const auto& [name, bytes] : files) {
        if (owner_of(name) == Owner::both) renamed.push_back(rename_as_edited(folder / name));
        if (bytes) coming.push_back({name, hash_of(*bytes)});
    }
    // Until all are replaced, the record has both the old and the new.
    if (!std::ranges::equal(written_, coming, {}, &WrittenFile::digest, &WrittenFile::digest)) {
        std::ranges::copy(coming, std::back_inserter(written_));
        save();
    }
    for (const auto& [name, bytes] : files) {
        if (bytes) write_if_changed(folder / name, *bytes);
        if (!bytes) fs::remove(folder / name);
    }
    written_ = std::move(coming);
    save();
    return renamed;
}

void OwnFiles::save() const {
    write_if_changed(record_, dump(JsonWriter::write(StoredOwnFiles{written_})));
}

}  // namespace grader::store
