// A program as a tree of statements, in which the ways of writing one thing have become one.
#pragma once

#include "languages/cpp/similarity/words.hpp"

namespace grader::cpp::reading {

struct Statement {
    enum class Kind {
        simple,       // Without its semicolon.
        declaration,  // Of one variable or function.
        control,      // `if`, `while` and the like, with their condition.
        function,     // Or a lambda.
        type,         // A class, struct, union or enum.
    };

    Kind kind = Kind::simple;
    Words head;
    std::vector<Statement> body;

    bool starts_with(std::string_view choices) const { return head[0].is_among(choices); }
    Words condition() const { return slice(head, 1); }
};

using Statements = std::vector<Statement>;

/// A `for` becomes a `while`, `i++` and `i = i + 1` become `i += 1`, `a > b` becomes `b < a` in a
/// condition, and `int a, b` becomes two declarations. Braces and namespaces leave no trace.
/// Any words give some tree.
Statements parse_statements(const Words& words);

/// What a declaration, a function or a type is called. A method defined outside its class gives the
/// class. Empty if it has no name.
std::string_view declared_name(const Statement& statement);

}  // namespace grader::cpp::reading
