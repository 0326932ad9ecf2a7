// Finding the local variables and members that a source declares without a value.
#pragma once

#include "languages/cpp/syntax/token_list.hpp"

namespace grader::cpp {

/// `name` and `semicolon` are indexes of tokens.
struct UnsetVariable {
    std::size_t name;
    std::size_t semicolon;  // That ends its declaration.
    std::string element;    // Its name, with a `[0]` for each of its dimensions.
};

/// A data member without a default value. These are indexes of tokens too.
struct UnsetMember {
    std::size_t name;
    std::size_t class_name;
};

struct Declarations {
    std::vector<UnsetVariable> unset_variables;  // Of any type, since types are not known here.
    std::vector<UnsetMember> unset_members;
    /// The file's first declaration, and each at the top level that follows a directive.
    std::vector<std::size_t> starts_after_directives;
};

/// What it does not understand, it leaves out.
Declarations declarations_in(const TokenList& tokens);

}  // namespace grader::cpp
