// Turning the addresses in a checker's stacks into the student's lines.
#pragma once

#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

struct CodeAddress {
    std::string function;  // As the linker knows it.
    std::string place;     // "file:line" with the staged name; empty for a library's code.
};

/// One for each of the addresses, which are in hexadecimal.
std::vector<CodeAddress> look_up_addresses(const Toolchain& toolchain, const store::Blob& program,
                                           const std::vector<std::string>& addresses);

/// Each "#2 0x4011f3" of the log becomes "#2 FILE:LINE", with the name that the file was staged
/// under.
std::string with_source_lines(const Toolchain& toolchain, const store::Blob& program,
                              std::string_view log);

/// At the first line of the sources in `stacks`, which are those that allocated.
Finding leak_finding(std::string_view stacks, std::size_t blocks, Bytes lost,
                     const std::vector<SourceFile>& sources);

}  // namespace grader::cpp
