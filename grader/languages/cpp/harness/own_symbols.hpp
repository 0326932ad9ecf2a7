// Keeping what a student's sources define apart from what the instructor's do.
//
// A student cannot know the names in a hidden test. Where both define `print` or `Counter`, the
// linker would refuse the program or, worse, take one side's code for both.
#pragma once

#include <functional>

#include "languages/cpp/build/elf_file.hpp"
#include "model/source_file.hpp"

namespace grader::cpp {

/// The two sides of one program.
struct Sides {
    Symbols student;
    Symbols instructor;
    std::vector<std::string_view> instructors_texts;  // Of the files that no student's includes.
    std::vector<std::string_view> shared_texts;       // Of the headers that both sides can see.
    std::vector<std::string_view> provided_texts;     // Of those of them that are provided.
    /// What the student's headers define by themselves, and so on both sides. It costs a compile.
    std::function<Symbols()> of_headers;
};

/// The names of the functions and variables that an object defines and that these texts declare
/// too.
std::set<std::string> names_in_both(const Symbols& object,
                                    const std::vector<std::string_view>& texts);

/// The symbols that the student's objects define and have to keep to themselves.
std::set<std::string> private_symbols(const Sides& sides);

}  // namespace grader::cpp
