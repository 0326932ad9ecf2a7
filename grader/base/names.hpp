// The written names of an enum's values, kept in one table for reading and writing.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// An enum opts in with a function `enum_names(Enum)` that lists the names in declaration order.
using EnumNames = std::vector<std::string>;

template <class Enum>
const std::string& name_of(Enum value) {
    static const EnumNames names = enum_names(Enum{});
    return names.at(static_cast<std::size_t>(value));
}

template <class Enum>
std::optional<Enum> parse_name(std::string_view name) {
    const EnumNames names = enum_names(Enum{});
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] == name) return static_cast<Enum>(i);
    }
    return std::nullopt;
}

}  // namespace grader
