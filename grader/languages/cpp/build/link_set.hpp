// Which object files a program needs beside its first, going by their symbols.
#pragma once

#include <functional>
#include <map>

#include "languages/cpp/build/elf_file.hpp"
#include "languages/cpp/build/staging.hpp"

namespace grader::cpp {

/// As a linker picks from an archive, but where two helpers could serve, it says so.
class LinkSet {
public:
    /// Narrows several helpers that define the same thing to those likeliest to be meant.
    using Preference = std::function<FileSet(const FileSet&)>;

    /// The symbols must outlive it.
    LinkSet(std::size_t entry, const Symbols& symbols,
            std::map<std::size_t, const Symbols*> helpers, Preference prefer);

    /// The entry first, then in the order of need, so that a stray's inline functions lose.
    const std::vector<std::size_t>& units() const { return units_; }
    /// Helpers between which nothing decides; empty if there are none.
    const FileSet& rivals() const { return rivals_; }

    /// Whether the helper uses something that the program defines.
    bool is_used_by(std::size_t helper) const;
    /// Adds a helper that nothing asks for, unless it defines something a second time.
    void offer(std::size_t helper);
    /// Adds a helper that has what is needed, though it defines something a second time. False if
    /// there is none.
    bool add_clashing();

private:
    void add(std::size_t unit, const Symbols& symbols);
    void complete();
    bool fits(const Symbols& helper) const;

    std::map<std::size_t, const Symbols*> unused_;
    Preference prefer_;
    std::vector<std::size_t> units_;
    Symbols linked_;
    FileSet rivals_;
};

}  // namespace grader::cpp
