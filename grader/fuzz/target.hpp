// What a fuzz target is made of. docs/dev/testing.md shows how to add one.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

/// Stops the fuzzer, which saves the input, unless the property holds.
#define REQUIRE(...) \
    ((__VA_ARGS__) ? void() : ::grader::fuzz::fail(#__VA_ARGS__, __FILE__, __LINE__))

namespace grader::fuzz {

/// Defining one at namespace scope adds it to the fuzzer.
struct Target {
    /// May throw InputError. Any other exception is a failure.
    using Function = void (*)(std::string_view input);

    /// No seed may be refused, so that a target cannot quietly stop reaching its parser.
    Target(const char* name, Function function, std::vector<std::string> samples);

    Function run;
    std::vector<std::string> seeds;
};

/// By name.
std::map<std::string, const Target*>& all_targets();

[[noreturn]] void fail(const char* property, const char* file, int line);

/// Valid UTF-8 with nothing in it that could steer a terminal.
bool is_printable(std::string_view text);

/// Removes the text up to the first `separator`, and that too, from `input`. Returns the text.
std::string_view take_until(std::string_view& input, std::string_view separator);

/// A path in the fuzzer's own scratch folder.
fs::path scratch_path(const fs::path& name);

/// Writes a file there, for a parser that takes a path.
fs::path scratch_file(const fs::path& name, std::string_view bytes);

/// A tar file of the files in `listing`, each of which starts with a line "=== NAME". The fuzzer
/// can change names and contents in this form without breaking a checksum.
fs::path scratch_archive(std::string_view listing);

}  // namespace grader::fuzz
