#include "authoring/pack/handout_target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "authoring/pack/portable_grader.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "model/submission.hpp"

namespace grader::authoring {
namespace {

constexpr std::string_view record_heading = "format: 1\n";

fs::path record_name() {
    return fs::path(portable_grader_folder) / "packed";
}

// By their names from `folder`. Links count as files, and git's own folder is left out.
std::set<fs::path> files_below(const fs::path& folder, const fs::path& start = {}) {
    std::set<fs::path> names;
    for (const fs::path& entry : list_folder(folder / start)) {
        const fs::path name = start / entry.filename();
        if (name == ".git" || name == portable_grader_folder) continue;
        if (fs::is_directory(fs::symlink_status(entry))) {
            names.merge(files_below(folder, name));
        } else {
            names.insert(name);
        }
    }
    return names;
}

// Empty for anything but a plain file.
Digest digest_of(const fs::path& file) {
    return fs::is_regular_file(fs::symlink_status(file)) ? store::Blob::of_file(file).digest() : "";
}

std::vector<std::string> work_at_risk(const store::FileTree& tree, const fs::path& folder) {
    const auto is_in_course = [](const fs::path& name) {
        return is_within(name, "exercises") || is_within(name, "testcases");
    };
    const std::string record = read_system_file(folder / record_name());
    const bool has_record = record.starts_with(record_heading);
    const std::set<fs::path> present = files_below(folder);
    std::set<Digest> packed;
    for (const std::string& line : split_lines(record)) packed.insert(line);
    for (const auto& [name, file] : tree) packed.insert(file.content.digest());
    // Without a record, an earlier handout still has its own copy of each starter file.
    for (const fs::path& name : present) {
        if (!has_record && is_in_course(name)) packed.insert(digest_of(folder / name));
    }
    packed.erase("");
    std::vector<std::string> at_risk;
    bool has_own_code = false;
    for (const fs::path& name : present) {
        const bool is_code = is_source_name(name.native()) || is_header_name(name.native());
        const bool is_replaced = is_in_course(name) || tree.contains(name);
        if ((!is_code && !is_replaced) || packed.contains(digest_of(folder / name))) continue;
        has_own_code = has_own_code || is_code;
        if (is_replaced) at_risk.push_back(name);
    }
    // Such as the README of a new repository, which is what --force is for.
    const auto is_generated = [](const std::string& name) {
        return name == "README.md" || name == "assignment.yaml" || name == "autograder.py" ||
               name.starts_with(".git");
    };
    if (!has_record && !has_own_code) std::erase_if(at_risk, is_generated);
    return at_risk;
}

}  // namespace

void add_record_of_files(store::FileTree& tree) {
    std::string record(record_heading);
    for (const auto& [name, file] : tree) record += file.content.digest() + "\n";
    tree[record_name()] = {store::Blob(record)};
}

void write_handout(const store::FileTree& tree, const fs::path& folder) {
    if (const std::vector<std::string> work = work_at_risk(tree, folder); !work.empty()) {
        throw InputError({folder},
                         fmt::format("somebody has worked here, and would lose {}", listed(work)),
                         "Choose another --out. If that work is not needed, remove it first.");
    }
    store::write_folder(tree, folder, {"exercises", "testcases", portable_grader_folder});
}

}  // namespace grader::authoring
