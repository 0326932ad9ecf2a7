// Rewriting sources so that a run can choose what their unset variables start with.
//
// Each local variable without an initial value, each `new` and each malloc is a numbered site,
// which assets/checks.cpp fills with zeros or with garbage. -ftrivial-auto-var-init would need a
// build for each choice, cannot tell which variable mattered, and is not in g++ 11.
#pragma once

#include "model/submission.hpp"

namespace grader::cpp {

struct UnsetSite {
    Location where;
    std::string variable;  // Empty for memory from the heap.
};

class RewrittenSources {
public:
    /// Any text gives some result. It may not compile, since no macro is expanded.
    explicit RewrittenSources(const std::vector<SourceFile>& sources, bool has_sites = true);

    const std::vector<SourceFile>& sources() const { return sources_; }
    /// Each line is where it was.
    const std::vector<SourceFile>& files() const { return files_; }
    /// The first has the number 1.
    const std::vector<UnsetSite>& sites() const { return sites_; }
    /// Where a place in files() was in the sources.
    Location original(Location where) const;

private:
    std::vector<SourceFile> sources_;
    std::vector<SourceFile> files_;
    std::vector<UnsetSite> sites_;
    std::vector<std::pair<Location, int>>
        insertions_;  // With their lengths, in the order of the text.
};

}  // namespace grader::cpp
