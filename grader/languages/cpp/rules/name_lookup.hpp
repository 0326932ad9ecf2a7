// Telling a library's name from something of the student's own that is spelt alike.
#pragma once

#include "languages/cpp/rules/preprocessed.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

/// The student's tokens that are spelt like a name, as indexes into the unit's. Those of members
/// are left out.
struct Mentions {
    std::set<std::size_t> sure;      // As `std::sort` and `goto`.
    std::set<std::size_t> doubtful;  // As `sort`.
    /// As in `f(x < y, y > ::max(a, b))`, which is spelt as `numeric_limits<int> ::max()` is.
    std::set<std::size_t> perhaps_members;
};
Mentions mentions_of(const std::string& name, const Preprocessed& unit);

/// Those of the mentions that mean the library's thing.
struct NameUses {
    std::set<std::size_t> sure;
    /// Calls of a C function that the student has declared, and that this unit does not define.
    std::set<std::size_t> left_to_linker;
    bool defines_function = false;
    /// More may show where other code includes this, as a call in a template does.
    bool depends_on_users = false;
};

/// Where the spelling does not settle it, the compiler does: the library's thing is renamed, and a
/// token that no longer compiles meant that thing. So does a call that the compiled code makes to
/// it.
NameUses look_up(const std::string& name, const Preprocessed& unit, Toolchain& toolchain,
                 const StepSettings& settings);

/// One source asks the compiler many questions at once, each on a numbered line.
std::string numbered_line(std::size_t number);
StepSettings for_questions(const Toolchain& toolchain, StepSettings settings);
/// The numbers of the lines that have an error.
std::set<std::size_t> failing_lines(const StepResult& answer);
/// The numbers of the lines whose instructions name a symbol that starts so.
std::set<std::size_t> lines_that_use(const std::string& symbol, std::string_view assembly);

}  // namespace grader::cpp
