// Filling the chroot that stands in for Landlock when we are root.
#pragma once

#include <filesystem>

#include "sandbox/command.hpp"

namespace grader::sandbox {

/// Makes the absolute `path`, a file or a tree, appear at the same place under `root`, with the
/// symbolic links that lead to it. It uses hard links or copies: mounting needs a privilege that
/// containers lack.
void mirror_into(const std::filesystem::path& root, const std::filesystem::path& path);

/// Makes /dev/null and /dev/urandom, where the machine allows it.
void add_devices(const std::filesystem::path& root);

/// Plain files as /dev/stdin, /dev/stdout and /dev/stderr, whose real links lead into the /proc
/// that a jail lacks. All runs share one jail, so no other may be going while this lives.
class StreamFiles {
public:
    StreamFiles(const std::filesystem::path& root, const Descriptor& input);
    StreamFiles(const StreamFiles&) = delete;
    StreamFiles& operator=(const StreamFiles&) = delete;
    ~StreamFiles();

    /// Appends what was written to them.
    void collect(const Descriptor& output, std::string& log, Channel channel) const;

private:
    std::filesystem::path folder_;
};

}  // namespace grader::sandbox
