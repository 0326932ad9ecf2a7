#include "tools/cluster/shard_inputs.hpp"

#include "base/interrupt.hpp"
#include "course/intake/names.hpp"
#include "course/lms/class_root.hpp"

namespace grader::cluster {
namespace {

/// Without what tools keep there, and without our own output.
std::vector<fs::path> entries_that_count(const fs::path& folder) {
    std::vector<fs::path> entries = list_folder(folder);
    std::erase_if(entries, [](const fs::path& entry) {
        std::error_code closed;
        return intake::is_tool_file(entry.filename()) ||
               fs::exists(entry / ledger::folder_mark, closed);
    });
    return entries;
}

// A link is not followed, since a student's may lead anywhere.
Digest digest_of_tree(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    try {
        if (fs::is_regular_file(status)) return hash_of(open_file(path));
    } catch (const Fault&) {  // Whoever needs the file reports it.
        return {};
    }
    if (!fs::is_directory(status)) return hash_of(fs::read_symlink(path, error).native());
    std::vector<std::string> parts;
    for (const fs::path& entry : entries_that_count(path))
        parts.insert(parts.end(), {entry.filename(), digest_of_tree(entry)});
    return hash_of_parts(parts);
}

Digest digest_of_input(const fs::path& path, bool is_listing) {
    if (!is_listing) return digest_of_tree(path);
    std::vector<std::string> names;
    for (const fs::path& entry : entries_that_count(path)) {
        if (lms::may_be_work(intake::node_at(entry))) names.push_back(entry.filename());
    }
    return hash_of_parts(names);
}

}  // namespace

std::vector<ledger::ShardInput> inputs_of(const std::vector<fs::path>& paths,
                                          const lms::Download& download,
                                          const std::vector<classroom::Student>& students) {
    std::set<std::pair<fs::path, bool>> places;
    for (const fs::path& path : paths) {
        if (fs::exists(path)) places.emplace(fs::canonical(path), false);
    }
    for (const classroom::Student& student : students) {
        if (!student.index) continue;
        for (const fs::path& path : download.paths_of(*student.index)) {
            places.emplace(path, false);
            if (path != download.path()) places.emplace(path.parent_path(), true);
        }
    }
    std::vector<ledger::ShardInput> inputs;
    inputs.reserve(places.size());
    for (const auto& [path, is_listing] : places) {
        throw_if_interrupted();
        inputs.push_back({path, is_listing, digest_of_input(path, is_listing)});
    }
    return inputs;
}

bool PresentInputs::has_changed(const ledger::ShardInput& input) {
    std::error_code error;
    if (!fs::exists(input.path, error)) return false;
    const auto [present, is_new] = digests_.try_emplace({input.path, input.is_listing});
    if (is_new) present->second = digest_of_input(input.path, input.is_listing);
    return present->second != input.digest;
}

}  // namespace grader::cluster
