#include "toolchain/build/staging.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "toolchain/source/lexer.hpp"
#include "toolchain/source/standard_headers.hpp"

namespace grader::toolchain {
namespace {

using std::filesystem::path;

constexpr std::string_view staging_root = "grader-src/";
constexpr std::string_view unit_prefix = "grader-unit";

std::string folder_of(std::string_view name) {
    return std::string(name.substr(0, name.rfind('/') + 1));
}

std::string folded_file_name(std::string_view name) {
    return to_lower(name.substr(name.find_last_of("/\\") + 1));
}

}  // namespace

Staging::Staging(const std::vector<SourceFile>& files) : files_(files) {
    for (std::size_t file = 0; file < files.size(); ++file) resolved_.push_back(resolve(file));
}

std::optional<std::size_t> Staging::meant_by(std::string_view written, std::size_t from) const {
    // "..\Lib\a.h" fits any path that ends in "/lib/a.h".
    std::string ending = "/" + to_lower(replace_all(written, "\\", "/"));
    ending.erase(0, ending.rfind("./") + 1);
    const path beside = (path(folder_of(files_[from].name)) / written).lexically_normal();
    const std::string base = folded_file_name(written);
    FileSet alike;
    FileSet in_that_folder;
    for (std::size_t file = 0; file < files_.size(); ++file) {
        const std::string& name = files_[file].name;
        if (name == beside.native()) return file;
        if (file == from || folded_file_name(name) != base) continue;
        // "math.h" means the library's, and not a Math.h in some other folder.
        if (is_standard_header(std::string(written)) && !name.ends_with(written) &&
            folder_of(name) != folder_of(files_[from].name))
            continue;
        alike.insert(file);
        if (("/" + to_lower(name)).ends_with(ending)) in_that_folder.insert(file);
    }
    const FileSet best = closest(in_that_folder.empty() ? alike : in_that_folder, from);
    const auto is_copy = [&](std::size_t file) {
        return files_[file].text == files_[*best.begin()].text;
    };
    if (best.empty() || !std::ranges::all_of(best, is_copy)) return std::nullopt;
    return *best.begin();
}

Staging::Resolved Staging::resolve(std::size_t file) {
    const std::string& text = files_[file].text;
    Resolved resolved;
    std::size_t copied = 0;
    for (const auto& [form, written] :
         files_.size() > 1 ? includes_in(text) : std::vector<Include>()) {
        if (form == Include::Form::macro) {
            for (std::size_t other = 0; other < files_.size(); ++other) {
                if (!is_source_name(files_[other].name)) resolved.includes.insert(other);
            }
            continue;
        }
        const std::optional<std::size_t> meant = meant_by(written, file);
        if (!meant) continue;
        const std::string& name = files_[*meant].name;
        resolved.includes.insert(*meant);
        if (form == Include::Form::quoted) {
            const auto start = static_cast<std::size_t>(written.data() - text.data());
            resolved.text += text.substr(copied, start - copied);
            resolved.text +=
                path("/" + name).lexically_relative("/" + folder_of(files_[file].name)).native();
            copied = start + written.size();
        } else if (("/" + name).ends_with("/" + std::string(written))) {
            include_folders_.insert(std::string(staging_root) +
                                    name.substr(0, name.size() - written.size()));
        }
    }
    resolved.text += text.substr(copied);
    return resolved;
}

Unit Staging::unit(std::size_t source, std::string_view appended) const {
    Unit unit{{{fmt::format("{}{}{}{}.cpp", staging_root, folder_of(files_[source].name),
                            unit_prefix, source + 1),
                resolved_[source].text + std::string(appended)}},
              {include_folders_.begin(), include_folders_.end()}};
    FileSet included;
    for (const std::size_t file : with_includes(source))
        included.insert(resolved_[file].includes.begin(), resolved_[file].includes.end());
    for (const std::size_t file : included)
        unit.files.push_back({std::string(staging_root) + files_[file].name, resolved_[file].text});
    return unit;
}

FileSet Staging::with_includes(std::size_t file) const {
    FileSet found;
    for (FileSet pending{file}; !pending.empty();) {
        const std::size_t next = pending.extract(pending.begin()).value();
        if (found.insert(next).second)
            pending.insert(resolved_[next].includes.begin(), resolved_[next].includes.end());
    }
    return found;
}

FileSet Staging::closest(const FileSet& files, std::size_t from) const {
    const std::vector<std::string> ours = split(folder_of(files_[from].name), '/');
    const auto nearness = [&](std::size_t file) {
        const std::vector<std::string> theirs = split(folder_of(files_[file].name), '/');
        const auto fork = std::ranges::mismatch(ours, theirs);
        return std::pair(fork.in1 - ours.begin(), fork.in2 - theirs.end());
    };
    FileSet nearest = files;
    if (files.empty()) return nearest;
    const auto best = nearness(std::ranges::max(files, {}, nearness));
    std::erase_if(nearest, [&](std::size_t file) { return nearness(file) != best; });
    return nearest;
}

std::string Staging::with_real_names(std::string_view log) const {
    // In one pass: a real name may itself look like a staged one.
    const std::string staged = replace_all(log, staging_root, "");
    std::string text;
    std::size_t copied = 0;
    for (std::size_t at = 0;
         (at = staged.find(unit_prefix, std::max(at, copied))) != std::string::npos; ++at) {
        for (std::size_t file = 0; file < files_.size(); ++file) {
            for (const std::string& name :
                 {fmt::format("{}{}.cpp", unit_prefix, file + 1), object_name(file)}) {
                if (staged.compare(at, name.size(), name) != 0) continue;
                text += staged.substr(copied, at - copied);
                const std::string folder = folder_of(files_[file].name);
                if (text.ends_with(folder)) text.resize(text.size() - folder.size());
                text += printable_line(files_[file].name);
                copied = at + name.size();
            }
        }
    }
    return text + staged.substr(copied);
}

std::string object_name(std::size_t source) {
    return fmt::format("{}{}.o", unit_prefix, source + 1);
}

}  // namespace grader::toolchain
