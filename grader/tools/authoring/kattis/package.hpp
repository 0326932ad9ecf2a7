// The files of a Kattis package, alike for a folder and an archive.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "tools/authoring/kattis/settings.hpp"

namespace grader::authoring::kattis {

/// Names start from the folder of problem.yaml, and links are already followed. It remembers what
/// was read, so that nothing can be left out unnamed.
class Package {
public:
    /// Throws InputError if there is no one package at `path`, or a link leads out of it.
    explicit Package(const fs::path& path);

    const Problem& problem() const { return problem_; }

    Location where(const std::string& name) const { return {label_ + "/" + name}; }
    bool has(const std::string& file) const { return files_.contains(file); }
    /// At any depth, in name order.
    std::vector<std::string> files_in(const std::string& folder) const;
    /// The files and folders directly in `folder`, in name order.
    std::set<std::string> children(const std::string& folder) const;
    /// The same for two names if one is a link to the other.
    const fs::path& origin(const std::string& file) const { return files_.at(file); }

    std::string bytes(const std::string& file);
    /// Clean text, with the problem's constants filled in.
    std::string text(const std::string& file);

    void mark_used(const std::string& file) { accounted_.insert(file); }
    /// Of a file or a folder.
    void leave_out(const std::string& name, const std::string& reason);
    /// What was left out with a reason, then all that was never read.
    std::vector<std::string> left_out() const;
    /// What was assumed or changed, in a sentence.
    void note(std::string text) { notes_.push_back(std::move(text)); }
    const std::vector<std::string>& notes() const { return notes_; }

private:
    void add_folder(const fs::path& folder, const std::string& prefix);

    std::optional<ScratchFolder> unpacked_;
    fs::path root_;  // Canonical.
    std::string label_;
    std::size_t visited_ = 0;
    std::map<std::string, fs::path> files_;
    std::set<std::string> accounted_;
    std::vector<std::string> left_out_;
    std::vector<std::string> notes_;
    Problem problem_;
};

/// The last part of a name.
std::string base_name(const std::string& name);

/// `wanted`, with a number added if it is taken already. It is taken from then on.
std::string unique_name(const std::string& wanted, std::set<std::string>& taken);

}  // namespace grader::authoring::kattis
