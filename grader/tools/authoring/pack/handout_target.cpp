#include "tools/authoring/pack/handout_target.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "store/own_files.hpp"
#include "tools/authoring/pack/portable_grader.hpp"

namespace grader::authoring {

void write_handout(const store::FileTree& tree, const fs::path& folder) {
    store::OwnFiles own(folder, fs::path(portable_grader_folder) / "packed.json");
    std::map<std::string, Digest> coming;  // Empty for what is no longer packed.
    for (const auto& entry : own.recorded()) coming[entry.first] = {};
    for (const auto& [name, file] : tree) {
        if (!is_within(name, portable_grader_folder)) coming[name] = file.content.digest();
    }
    const bool has_record = !own.recorded().empty();
    std::vector<std::string> work;
    for (const char* part : {"exercises", "testcases"}) {  // They may hold what is now hidden.
        if (!has_record && fs::exists(folder / part)) work.emplace_back(part);
    }
    std::vector<fs::path> removed = {portable_grader_folder};
    const fs::path root = fs::weakly_canonical(fs::absolute(folder));
    for (const auto& [name, digest] : coming) {
        // Under replaced/, a solution or an edited test would go out with the handout.
        const bool must_stay = has_record || language_of(name) != nullptr;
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
