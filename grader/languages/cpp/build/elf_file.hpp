// Reading what the compiler and the linker made.
#pragma once

#include <set>
#include <string>

#include "base/descriptor.hpp"

namespace grader::cpp {

/// The names that an object file shares with others, as the linker knows them.
struct Symbols {
    std::set<std::string> strong;  // Defined here, and nowhere else in a program.
    std::set<std::string> weak;    // Defined here, as inline functions and templates are.
    std::set<std::string> needed;
    std::set<std::string> variables;  // Those that it defines and that are no code.

    void add(const Symbols& other);

    bool defines(const std::string& name) const {
        return strong.contains(name) || weak.contains(name);
    }
};

/// A source can shape its object file at will, so any bytes give some answer, in bounded time.
Symbols symbols_of(const Descriptor& file);

/// The object's bytes with `suffix` after each of these names, whether it defines or needs it.
std::string with_symbols_renamed(const Descriptor& object, const std::set<std::string>& names,
                                 std::string_view suffix);

/// Of the global and static ones, as the linker knows it, with its size.
std::pair<std::string, Bytes> largest_variable(const Descriptor& program);

/// The address space that a program takes before it starts.
Bytes loaded_size(const Descriptor& program);

}  // namespace grader::cpp
