#include "languages/cpp/build/link_set.hpp"

#include <algorithm>

namespace grader::cpp {
namespace {

// Any file may hold a copy of a library's template, which is no reason to link that file.
bool is_from_standard_library(std::string_view symbol) {
    return symbol.starts_with("_ZSt") || symbol.starts_with("_ZNS") || symbol.starts_with("_ZNKS");
}

bool share_any(const std::set<std::string>& few, const std::set<std::string>& many) {
    return std::ranges::any_of(few, [&](const std::string& name) { return many.contains(name); });
}

}  // namespace

LinkSet::LinkSet(std::size_t entry, const Symbols& symbols,
                 std::map<std::size_t, const Symbols*> helpers, Preference prefer)
    : unused_(std::move(helpers)), prefer_(std::move(prefer)) {
    add(entry, symbols);
    complete();
}

void LinkSet::add(std::size_t unit, const Symbols& symbols) {
    units_.push_back(unit);
    unused_.erase(unit);
    linked_.add(symbols);
    std::erase_if(linked_.needed, [&](const std::string& name) { return linked_.defines(name); });
}

bool LinkSet::fits(const Symbols& helper) const {
    return !share_any(helper.strong, linked_.strong);
}

// A tie waits, since a helper that is needed for something else may settle it.
void LinkSet::complete() {
    for (bool grew = true; std::exchange(grew, false);) {
        rivals_.clear();
        for (const std::string& name : linked_.needed) {
            FileSet providers;
            bool is_strong = false;
            for (const auto& [helper, symbols] : unused_) {
                const bool defines_it =
                    symbols->strong.contains(name) ||
                    (symbols->weak.contains(name) && !is_from_standard_library(name));
                if (!defines_it || !fits(*symbols)) continue;
                providers.insert(helper);
                is_strong |= symbols->strong.contains(name);
            }
            if (providers.empty()) continue;
            providers = prefer_(providers);
            if (providers.size() > 1 && is_strong) {
                rivals_ = providers;
                continue;
            }
            add(*providers.begin(), *unused_.at(*providers.begin()));
            grew = true;
            break;
        }
    }
}

bool LinkSet::is_used_by(std::size_t helper) const {
    return unused_.contains(helper) && share_any(unused_.at(helper)->needed, linked_.strong);
}

void LinkSet::offer(std::size_t helper) {
    if (!unused_.contains(helper) || !fits(*unused_.at(helper))) return;
    add(helper, *unused_.at(helper));
    complete();
}

bool LinkSet::add_clashing() {
    const auto helper = std::ranges::find_if(
        unused_, [&](const auto& one) { return share_any(one.second->strong, linked_.needed); });
    if (helper == unused_.end()) return false;
    add(helper->first, *helper->second);
    complete();
    return true;
}

}  // namespace grader::cpp
