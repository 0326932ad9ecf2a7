// What part one word plays at each place in the student's and the provided code, as far as the
// tokens around it tell. The compiler cannot be asked about a template that nothing uses.
#pragma once

#include <functional>

#include "toolchain/rules/preprocessed.hpp"

namespace grader::toolchain {

struct Mention {
    enum class Role { call, member_function, free_function, other };

    std::size_t at;  // Among the unit's tokens.
    Role role = Role::other;
    bool is_in_class = false;  // Or in a member function that is defined outside it.
    /// The arguments that a call may have, or that a function takes.
    std::size_t fewest_arguments = 0;
    std::size_t most_arguments = 0;
};

struct Mentions {
    std::vector<Mention> all;
    bool has_foreign_base = false;  // Some class derives from one that these files do not define.

    /// Whether this is a call that nothing in these files can answer.
    bool calls_the_library(const Mention& mention) const;
};

/// `counts` says which of the tokens that spell the word are to be looked at.
Mentions mentions_of(std::string_view word, const std::vector<PlacedToken>& tokens,
                     const std::function<bool(std::size_t)>& counts);

}  // namespace grader::toolchain
