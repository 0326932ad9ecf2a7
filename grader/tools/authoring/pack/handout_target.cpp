#include "tools/authoring/pack/handout_target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "store/own_files.hpp"
#include "tools/authoring/pack/portable_grader.hpp"

namespace grader::authoring {
namespace {

// Release 2 kept no record. But its handout has a copy of each starter file under exercises/, and
// its cases must not be kept, since they may now be hidden ones.
void adopt_unrecorded(store::OwnFiles& own, const store::FileTree& tree) {
    std::set<Digest> starters;
    std::error_code none;
    for (const auto& entry : fs::recursive_directory_iterator(own.folder() / "exercises", none)) {
        if (entry.is_regular_file() &&
            contains(entry.path().lexically_relative(own.folder()).native(), "/starter"))
            starters.insert(hash_of(open_file(entry.path())));
    }
    for (const auto& entry : tree) {
        const fs::path file = own.folder() / entry.first;
        if (fs::is_regular_file(file) &&
            (is_within(entry.first, "exercises") || is_within(entry.first, "testcases") ||
             starters.contains(hash_of(open_file(file)))))
            own.adopt(entry.first);
    }
}

// Without a record, a file there that is no longer packed may be a hidden case, or somebody's work.
std::vector<std::string> leftovers_in(const fs::path& folder, const store::FileTree& tree) {
    std::vector<std::string> names;
    for (const char* part : {"exercises", "testcases"}) {
        std::error_code none;
        for (const auto& entry : fs::recursive_directory_iterator(folder / part, none)) {
            const std::string name = entry.path().lexically_relative(folder);
            if (!entry.is_directory() && !tree.contains(name)) names.push_back(name);
        }
    }
    return names;
}

}  // namespace

void write_handout(const store::FileTree& tree, const fs::path& folder) {
    store::OwnFiles own(folder, fs::path(portable_grader_folder) / "packed.json");
    std::map<std::string, Digest> coming;  // Empty for what is no longer packed.
    for (const auto& entry : own.recorded()) coming[entry.first] = {};
    for (const auto& [name, file] : tree) {
        if (!is_within(name, portable_grader_folder)) coming[name] = file.content.digest();
    }
    const bool has_record = !own.recorded().empty();
    if (!has_record) adopt_unrecorded(own, tree);
    std::vector<std::string> work;
    if (!has_record) work = leftovers_in(folder, tree);
    std::vector<fs::path> removed = {portable_grader_folder};
    const fs::path root = fs::weakly_canonical(fs::absolute(folder));
    for (const auto& [name, digest] : coming) {
        // Under replaced/, a solution or an edited test would go out with the handout.
        const bool must_stay = has_record || is_source_name(name) || is_header_name(name);
        if ((must_stay && own.is_users(name, digest)) ||
            !is_within(fs::weakly_canonical(root / name), root))
            work.push_back(name);
        if (digest.empty()) removed.emplace_back(name);
    }
    if (!work.empty()) {
        throw InputError({folder},
                         fmt::format("somebody has worked here, and would lose {}", listed(work)),
                         "Choose another --out. If that work is not needed, remove it first.");
    }
    for (const auto& [name, digest] : coming) own.make_way(name, digest);
    store::write_folder(tree, folder, removed);
    own.save();
}

}  // namespace grader::authoring
