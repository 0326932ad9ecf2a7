// Editing a source so that what it leaves unset starts as a run chooses.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace grader::cpp {

/// In every edit that with_unset_filled makes. assets/fill.h defines the macros.
constexpr std::string_view fill_sign = "GRADER_FILL";

/// The data members without a default value, by the name of their class.
using UnsetMembers = std::map<std::string, std::vector<std::string>, std::less<>>;

/// A name that two classes have gets none.
UnsetMembers unset_members_in(const std::vector<std::string_view>& texts);

/// Each local variable without a value, and each member that a constructor passes over, is then
/// filled with the byte that a run asks for. Lines keep their numbers. Where a statement was
/// misread, the result does not compile.
std::string with_unset_filled(const std::string& text, const UnsetMembers& members);

/// Whether a macro of it could make a local variable static, which must not be filled at each call.
bool hides_static_in_macro(std::string_view text);

}  // namespace grader::cpp
