#include "languages/cpp/build/precompiled.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {
namespace {

std::string names_of(const HeaderSet& headers) {
    return join({headers.begin(), headers.end()}, " ");
}

Digest header_key(const std::string& kind, const Toolchain& toolchain,
                  const std::vector<std::string>& flags, const HeaderSet& headers) {
    return store::cache_key(
        kind, {toolchain.compiler().identity, hash_of_parts(flags), names_of(headers)});
}

}  // namespace

void PrecompiledHeaders::expect(std::function<std::vector<PlannedCompile>()> planned) {
    const std::lock_guard lock(planning_);
    planned_compiles_ = std::move(planned);
}

// The other compiles wait at the lock meanwhile, so the jobs are free for this.
void PrecompiledHeaders::build_for_planned_compiles() {
    std::map<Flags, std::vector<HeaderSet>> files;
    for (PlannedCompile& file : std::exchange(planned_compiles_, nullptr)())
        files[file.flags].push_back(std::move(file.includes));
    std::vector<PlannedCompile> plan;
    for (const auto& [flags, includes] : files) {
        planned_.insert(flags);
        std::unique_lock lock(mutex_);
        const std::vector<HeaderSet> known = offers(flags);
        lock.unlock();
        for (HeaderSet& headers : plan_headers(known, includes))
            plan.push_back({flags, std::move(headers)});
    }
    parallel_for(plan.size(), toolchain_.workshop().jobs(),
                 [&](std::size_t i) { folder_for(plan[i].flags, plan[i].includes, true); });
}

// Someone who checks twice will check again. In a class, wait until it would have paid.
bool PrecompiledHeaders::has_come_often(const Flags& flags, const HeaderSet& includes) const {
    const Digest key = header_key("header uses", toolchain_, flags, includes);
    const std::string tally = toolchain_.workshop().cache().find_note(key).value_or("") + "|";
    const bool often = tally.size() >= (planned_.empty() ? 2U : 4U);
    toolchain_.workshop().cache().keep_note(key, often ? "" : tally);
    return often;
}

const sandbox::Folder* PrecompiledHeaders::find(const Flags& flags, const HeaderSet& includes) {
    if (includes.empty() || !toolchain_.compiler().is_gcc) return nullptr;
    std::unique_lock planning(planning_);
    if (planned_compiles_) build_for_planned_compiles();
    std::unique_lock lock(mutex_);
    std::vector<HeaderSet> known = offers(flags);
    lock.unlock();
    const bool build = !planned_.contains(flags) && is_worth_adding(known, includes) &&
                       has_come_often(flags, includes);
    planning.unlock();
    if (build) return folder_for(flags, includes, true);
    const HeaderSet* offer = best_offer(known, includes);
    return offer == nullptr ? nullptr : folder_for(flags, *offer, false);
}

void PrecompiledHeaders::discard(const sandbox::Folder* header_folder) {
    std::unique_lock lock(mutex_);
    const PlannedCompile used = in_use_.at(header_folder);
    lock.unlock();
    toolchain_.workshop().cache().keep_note(
        header_key("header", toolchain_, used.flags, used.includes), "");
    record(used.flags, used.includes, false);
}

// With `mutex_` held.
std::vector<HeaderSet>& PrecompiledHeaders::offers(const Flags& flags) {
    const auto [entry, is_new] = offers_.try_emplace(flags);
    if (!is_new) return entry->second;
    for (const std::string& line :
         split_lines(toolchain_.workshop()
                         .cache()
                         .find_note(header_key("header list", toolchain_, flags, {}))
                         .value_or(""))) {
        const std::vector<std::string> names = split_words(line);
        entry->second.emplace_back(names.begin(), names.end());
    }
    return entry->second;
}

void PrecompiledHeaders::record(const Flags& flags, const HeaderSet& headers, bool exists) {
    const std::lock_guard lock(mutex_);
    if ((std::ranges::count(offers(flags), headers) > 0) == exists) return;
    offers_.erase(flags);  // Another grader may have added to the list.
    std::vector<HeaderSet>& known = offers(flags);
    std::erase(known, headers);
    if (exists) known.push_back(headers);
    std::string list;
    for (const HeaderSet& offer : known) list += names_of(offer) + "\n";
    toolchain_.workshop().cache().keep_note(header_key("header list", toolchain_, flags, {}), list);
}

const sandbox::Folder* PrecompiledHeaders::folder_for(const Flags& flags, const HeaderSet& headers,
                                                      bool may_build) {
    return folders_
        .get(
            header_key("header", toolchain_, flags, headers),
            [&] {
                std::unique_ptr<sandbox::Folder> header_folder;
                try {
                    header_folder = stage(flags, headers, may_build);
                    record(flags, headers, header_folder != nullptr);
                } catch (const Fault&) {  // Such as a disk with room for programs but not for this.
                    return std::unique_ptr<sandbox::Folder>();
                }
                const std::lock_guard lock(mutex_);
                in_use_[header_folder.get()] = {flags, headers};
                return header_folder;
            })
        .get();
}

std::unique_ptr<sandbox::Folder> PrecompiledHeaders::stage(const Flags& flags,
                                                           const HeaderSet& headers,
                                                           bool may_build) const {
    const Digest key = header_key("header", toolchain_, flags, headers);
    std::optional<fs::path> file = toolchain_.workshop().cache().find_large_file(key);
    if (!file && !may_build) return nullptr;
    std::string text;
    for (const std::string& header : headers) text += "#include <" + header + ">\n";
    if (!file) {
        const auto folder = toolchain_.sandbox_with_compiler().make_workspace();
        folder->put(precompiled_name, text);
        sandbox::Command command =
            toolchain_.compiler_command(*folder, {"-c", "-xc++-header", precompiled_name}, flags);
        command.limits.output = mib(512);
        if (!toolchain_.workshop().sandbox().run(command, Descriptor::in_memory()).succeeded())
            return nullptr;
        file = toolchain_.workshop().cache().keep_large_file(key, folder->path() / "product");
    }
    auto header_folder = toolchain_.sandbox_with_compiler().make_read_only_folder();
    header_folder->put(precompiled_name, text);  // g++ reads this if it finds the other unfit.
    header_folder->put_file(std::string(precompiled_name) + ".gch", *file);
    return header_folder;
}

}  // namespace grader::cpp
