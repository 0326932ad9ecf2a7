// What in a source can make a run depend on luck: values that it never sets, and chance.
#pragma once

#include <set>
#include <string>

#include "model/source_file.hpp"

namespace grader::toolchain {

/// In every edit that with_locals_filled makes. assets/fill.h defines the macros.
constexpr std::string_view fill_sign = "GRADER_FILL";

/// The classes that it defines with a constructor, which may leave a member unset.
std::set<std::string> classes_with_constructors(std::string_view text);

/// Each local variable that is declared without a value is then filled with the byte that a run
/// asks for. Lines keep their numbers. Where a statement was misread, the result does not compile.
std::string with_locals_filled(const std::string& text);

/// Whether a macro of it could make a local variable static, which must not be filled at each call.
bool hides_static_in_macro(std::string_view text);

/// False only if nothing that it leaves unset on the stack can be large, so that filling costs no
/// time or memory to speak of.
bool may_have_large_locals(std::string_view text);

/// Whether it takes memory from the heap without setting it, as `new` and `reserve` can.
bool allocates(std::string_view text);

/// The same, or whether a container may hold what it has not set.
bool may_leave_heap_unset(std::string_view text);

/// Whether it reads a clock or a source of entropy, or starts threads.
bool meets_chance(std::string_view text);

/// Whether it uses a generator of random numbers.
bool draws_numbers(std::string_view text);

}  // namespace grader::toolchain
