// Linking a program although something in it is declared but never defined, so that only the
// tests that use it fail.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace grader::cpp {

/// A source that defines those that are plain words. Calling one of its functions ends the program
/// with a message, and touching one of its variables crashes it.
std::string stand_ins_for(const std::set<std::string>& symbols);

/// The function that such a message in a program's log names.
std::optional<std::string> stand_in_called(std::string_view log);

/// As it is written in C++.
std::string demangled(const std::string& symbol);

}  // namespace grader::cpp
