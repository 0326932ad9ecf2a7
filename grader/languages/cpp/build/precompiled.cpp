#include "languages/cpp/build/precompiled.hpp"

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

// For each set of flags. They take 30 to 100 MB each, and students choose what is asked for.
constexpr std::size_t most_of_a_site = 16;

const store::Cache& PrecompiledHeaders::cache() const {
    return toolchain_.workshop().cache();
}

Digest PrecompiledHeaders::key_of(const std::string& kind, const Flags& flags,
                                  const HeaderSet& headers) const {
    return store::cache_key(kind, {toolchain_.compiler().identity, hash_of_parts(flags),
                                   hash_of_parts({headers.begin(), headers.end()})});
}

void PrecompiledHeaders::expect(std::function<ComingCompiles()> coming) {
    const std::lock_guard lock(planning_);
    coming_ = std::move(coming);
}

// A compile waits only for the header that it needs.
void PrecompiledHeaders::start_building_for(const ComingCompiles& coming) {
    std::vector<std::pair<Flags, HeaderSet>> plan;
    for (const auto& [flags, includes] : coming) {
        planned_[flags] = plan_headers(offers(flags), includes);
        for (const HeaderSet& headers : planned_[flags]) plan.emplace_back(flags, headers);
    }
    building_ = std::async(std::launch::async, [this, plan] {
        parallel_for(plan.size(), toolchain_.workshop().jobs(),
                     [&](std::size_t i) { load(plan[i].first, plan[i].second, true); });
    });
}

// Someone who checks twice will check again. In a class, wait until it would have paid.
bool PrecompiledHeaders::has_come_often(const Flags& flags, const HeaderSet& includes) const {
    const Digest key = key_of("header uses", flags, includes);
    const std::string tally = cache().find_note(key).value_or("") + "|";
    const bool often = tally.size() >= (planned_.empty() ? 2U : 4U);
    cache().keep_note(key, often ? "" : tally);
    return often;
}

std::shared_ptr<const PrecompiledHeader> PrecompiledHeaders::find(const Flags& flags,
                                                                  const HeaderSet& includes) {
    if (includes.empty() || !toolchain_.compiler().is_gcc) return nullptr;
    const sandbox::Priority priority = sandbox::Charging::current()->priority;
    std::unique_lock lock(planning_);
    if (coming_) start_building_for(std::exchange(coming_, nullptr)());
    const auto now = std::chrono::steady_clock::now();
    std::vector<HeaderSet> known = offers(flags);
    const bool is_due = !planned_.contains(flags) && is_worth_adding(known, includes) &&
                        (priority == sandbox::Priority::sole || known.size() < most_of_a_site) &&
                        now >= next_for_one_ && has_come_often(flags, includes);
    const bool builds_now = is_due && priority != sandbox::Priority::prompt;
    if (is_due && !builds_now) build_in_background(flags, includes);
    if (builds_now && planned_.empty() && priority == sandbox::Priority::sole)
        next_for_one_ = now + std::chrono::seconds(20);
    const auto planned = planned_.contains(flags) ? planned_[flags] : std::vector<HeaderSet>();
    lock.unlock();
    if (builds_now) return load(flags, includes, true);
    known.insert(known.end(), planned.begin(), planned.end());
    // The cache may have dropped the best.
    while (const HeaderSet* best = best_offer(known, includes)) {
        if (auto header = load(flags, *best, std::ranges::count(planned, *best) > 0)) return header;
        std::erase(known, HeaderSet(*best));
    }
    return nullptr;
}

// One at a time. A set that is passed over comes again.
void PrecompiledHeaders::build_in_background(const Flags& flags, const HeaderSet& headers) {
    if (building_.valid() && building_.wait_for(Duration{}) != std::future_status::ready) return;
    building_ = std::async(std::launch::async, [=, this] {
        const sandbox::Charging charging(sandbox::Priority::background);
        load(flags, headers, true);
    });
}

// A file gets the largest that it has all of, so these serve nearly every student's.
void PrecompiledHeaders::warm_up(const Flags& flags, const std::vector<HeaderSet>& likely) {
    if (!toolchain_.compiler().is_gcc) return;
    for (const HeaderSet& usual : std::vector<HeaderSet>{{"iostream"},
                                                         {"bits/stdc++.h"},
                                                         {"string", "vector"},
                                                         {"iostream", "vector"},
                                                         {"iostream", "queue"},
                                                         {"algorithm", "iostream", "vector"}})
        load(flags, usual, true);
    for (const HeaderSet& headers : likely) {
        if (is_worth_adding(offers(flags), headers)) load(flags, headers, true);
    }
}

void PrecompiledHeaders::discard(const PrecompiledHeader& header) {
    cache().keep_note(key_of("header", header.flags, header.headers), "");
    set_offered(header.flags, header.headers, false);
    Slot& slot = slot_of(header.flags, header.headers);
    const std::lock_guard lock(slot.mutex);
    slot.header = nullptr;
}

PrecompiledHeaders::Slot& PrecompiledHeaders::slot_of(const Flags& flags,
                                                      const HeaderSet& headers) {
    return *slots_.get(key_of("header", flags, headers), [] { return std::make_unique<Slot>(); });
}

// The cache has the list, since other graders add to it too.
std::vector<HeaderSet> PrecompiledHeaders::offers(const Flags& flags) const {
    std::vector<HeaderSet> known;
    for (const std::string& line :
         split_lines(cache().find_note(key_of("header list", flags, {})).value_or(""))) {
        const std::vector<std::string> names = split_words(line);
        known.emplace_back(names.begin(), names.end());
    }
    return known;
}

void PrecompiledHeaders::set_offered(const Flags& flags, const HeaderSet& headers,
                                     bool is_offered) {
    const std::lock_guard lock(offering_);
    std::vector<HeaderSet> known = offers(flags);
    if ((std::erase(known, headers) > 0) == is_offered) return;
    if (is_offered) known.push_back(headers);
    std::string list;
    for (const HeaderSet& offer : known) list += join({offer.begin(), offer.end()}, " ") + "\n";
    cache().keep_note(key_of("header list", flags, {}), list);
}

std::shared_ptr<const PrecompiledHeader> PrecompiledHeaders::load(const Flags& flags,
                                                                  const HeaderSet& headers,
                                                                  bool may_build) {
    const auto now = std::chrono::steady_clock::now();
    Slot& slot = slot_of(flags, headers);
    const std::lock_guard lock(slot.mutex);
    const auto is_whole = [](const sandbox::Folder& folder) {
        return list_folder(folder.path()).size() == 2;
    };
    try {
        if (!slot.header || !is_whole(*slot.header->folder)) {
            slot.header = nullptr;
            may_build &= now >= slot.next_try;
            if (may_build) slot.next_try = now + std::chrono::minutes(10);
            if (auto folder = stage(flags, headers, may_build))
                slot.header = std::make_shared<PrecompiledHeader>(
                    PrecompiledHeader{flags, headers, std::move(folder)});
        }
        if (may_build || !slot.header) set_offered(flags, headers, slot.header != nullptr);
    } catch (const Fault&) {  // Such as a disk with room for programs but not for this.
    }
    return slot.header;
}

std::optional<store::Blob> PrecompiledHeaders::plugin() const {
    const store::Blob object = toolchain_.compile_own(
        "instantiate.cpp", std::string(asset("cpp/instantiate.cpp")), {{"-std=gnu++17", "-fPIC"}});
    return toolchain_.link({{"instantiate.o", object}}, {.own_options = {"-shared"}}).product;
}

std::optional<fs::path> PrecompiledHeaders::build(const Digest& key, const Flags& flags,
                                                  const std::string& text,
                                                  const std::optional<store::Blob>& plugin) const {
    sandbox::Sandbox& sandbox = toolchain_.sandbox_with_compiler();
    const auto folder = sandbox.make_workspace();
    Flags inputs = {"-c", "-xc++-header", precompiled_name};
    folder->put(precompiled_name, plugin ? text + "#pragma grader instantiate\n" : text);
    if (plugin) {
        folder->put_file("instantiate.so", plugin->path());
        inputs.emplace_back("-fplugin=./instantiate.so");
    }
    sandbox::Command command = toolchain_.compiler_command(*folder, inputs, flags);
    command.limits.output = mib(512);
    if (!sandbox.run(command, Descriptor::in_memory()).succeeded()) return std::nullopt;
    return cache().keep_large_file(key, folder->path() / "product");
}

std::unique_ptr<sandbox::Folder> PrecompiledHeaders::stage(const Flags& flags,
                                                           const HeaderSet& headers,
                                                           bool may_build) const {
    const Digest key = key_of("header", flags, headers);
    std::optional<fs::path> file = cache().find_large_file(key);
    if (!file && !may_build) return nullptr;
    sandbox::Sandbox& sandbox = toolchain_.sandbox_with_compiler();
    std::string text = include_lines(headers);
    if (std::ranges::count(flags, sign_of_checked_build) > 0)
        text += asset("cpp/common_templates.hpp");
    if (!file) file = build(key, flags, text, plugin());
    if (!file && plugin()) file = build(key, flags, text, std::nullopt);
    if (!file) return nullptr;
    auto folder = sandbox.make_read_only_folder();
    folder->put(precompiled_name, text);  // g++ reads this if it finds the other unfit.
    folder->put_file(std::string(precompiled_name) + ".gch", *file);
    return folder;
}

}  // namespace grader::cpp
