// Finding the compiler, and what it needs to see.
#pragma once

#include <string>
#include <vector>

#include "sandbox/sandbox.hpp"

namespace grader::cpp {

struct Compiler {
    fs::path path;
    std::string version;   // The first line of --version.
    std::string identity;  // For cache keys: changes when the installation does.
    std::vector<fs::path> readable_to_programs;
    std::vector<fs::path> readable_to_compiler;
    bool is_gcc = false;               // Version 11 or later, whose options we know.
    std::vector<std::string> options;  // For every run of it.
    /// Where libraries are looked for, in order. Each has an include/ and a lib/.
    std::vector<fs::path> library_prefixes;
    fs::path addr2line;
    /// They fill what a function leaves unset on the stack, as far as this compiler can.
    std::vector<std::string> fill_flags;
};

/// g++ exits with 1 alike when cc1plus rejects a source, is killed, or cannot be started. So a
/// shell runs each of its tools, and g++ exits with one of these.
constexpr int status_of_failed_tool(int status) {
    return 64 + status;
}
constexpr int status_of_killed_tool(int signal) {
    return status_of_failed_tool(128 + signal);
}

/// The program that GRADER_CXX names, or else g++. Throws Fault if it is missing or broken.
Compiler find_compiler(sandbox::Sandbox& sandbox);

/// The headers, tools and libraries that compiling and running use, as narrowly as the compiler
/// can tell us: for a jail, which has to hold its own copy of each.
std::vector<fs::path> files_used_by(const Compiler& compiler, sandbox::Sandbox& sandbox,
                                    const std::string& sanitizer = "undefined");

}  // namespace grader::cpp
