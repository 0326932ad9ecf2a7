// An exercise's compiler flags, and what follows from them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/language/build.hpp"

namespace grader::cpp {

inline std::string standard_flag(const std::string& standard) {
    return "-std=" + (standard.empty() ? "gnu++17" : standard);
}

/// The defaults, then the exercise's own.
Flags flags_for(const CompileSettings& settings);

/// Those of flags_for(), as the course's own build would have them.
Flags without_our_optimisation(Flags flags);

/// Unoptimised, so that no faulty access or unused allocation is removed, and with exact lines at
/// fixed addresses. The author's flags that would stand in the way are dropped.
BuildRequest with_exact_lines(BuildRequest request);
/// For such a build that does not link. A constant that a class declares and never defines links
/// only where it is optimised away.
BuildRequest optimised(BuildRequest request);

/// Without the macro that would tell the program. The last has a vector close its spare room.
inline Flags address_sanitizer_flags() {
    return {"-fsanitize=address", "-U__SANITIZE_ADDRESS__", "-D_GLIBCXX_SANITIZE_STD_ALLOCATOR=1",
            "-D_GLIBCXX_SANITIZE_VECTOR"};
}
/// For a program with a library that was built without them, and may handle the same vectors.
BuildRequest without_vector_checks(BuildRequest request);

/// No other build has this flag; see memory/quick_check.hpp.
constexpr std::string_view sign_of_checked_build = "--param=asan-use-after-return=1";

/// Whether they turn on a sanitizer that keeps its own map of the program's memory.
bool uses_shadow_memory(const Flags& flags);

/// The folders that they add to the search for headers, as -I/opt/course does.
std::vector<std::filesystem::path> include_folders_in(const Flags& flags);

}  // namespace grader::cpp
