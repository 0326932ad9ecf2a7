// What the build puts into the binary, so that it works alone.
#pragma once

#include <map>
#include <string_view>

namespace grader {

/// Each file <folder>/assets/<file>, named "<folder>/<file>".
const std::map<std::string_view, std::string_view>& all_assets();
inline std::string_view asset(std::string_view name) {
    return all_assets().at(name);
}

std::string_view version();

}  // namespace grader
