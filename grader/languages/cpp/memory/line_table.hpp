// Turning the addresses that a checker or the probe reports into the student's lines.
#pragma once

#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

/// For one program; safe to use from many threads. A sanitizer could do this itself, but not in a
/// jail, where it cannot find its own program.
class LineTable {
public:
    struct Code {
        std::string function;          // As the linker knows it.
        std::optional<Location> line;  // Absent outside the sources.
    };

    /// `sources` are those that the program was built from, in that order.
    LineTable(const Workshop& workshop, const Runnable& program, std::vector<SourceFile> sources)
        : toolchain_(toolchain_of(workshop)),
          program_(program.entry),
          sources_(std::move(sources)) {}

    /// One for each address.
    std::vector<Code> look_up(const std::vector<std::uint64_t>& addresses) const;
    /// The log with the files' own names, and with "#2 FILE:LINE" for a frame such as "#2
    /// 0x4011f3".
    std::string with_lines(std::string_view log) const;

private:
    std::vector<std::string> run_addr2line(const std::string& addresses) const;

    const Toolchain& toolchain_;
    store::Blob program_;
    Staging sources_;
    mutable std::mutex mutex_;
    mutable std::map<std::uint64_t, Code> known_;
};

}  // namespace grader::cpp
