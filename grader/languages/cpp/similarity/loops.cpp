#include "languages/cpp/similarity/loops.hpp"

#include <algorithm>

#include "languages/cpp/similarity/expressions.hpp"

namespace grader::cpp::reading {
namespace {

using Statements = std::vector<Statement>;

bool starts_with(const Statement& statement, std::string_view keyword) {
    return statement.head[0].is(keyword);
}

Words condition_in(const Statement& control) {
    return slice(control.head, 1, control.head.size());
}

// The parser reads the end of `do ... while (x);` as a loop of its own, with no body.
void unify_guarded_do(Statement& guard) {
    Statements& body = guard.body;
    if (!starts_with(guard, "if") || body.size() != 2 || !starts_with(body[0], "do") ||
        !starts_with(body[1], "while") ||
        !has_same_text(condition_in(guard), condition_in(body[1])))
        return;
    guard.head[0].text = "while";
    body = Statements(std::move(body[0].body));
}

void unify_leading_break(Statement& loop) {
    if (loop.head.size() > 1 || loop.body.empty()) return;
    const Statement& first = loop.body[0];
    if (!starts_with(first, "if") || first.body.size() != 1 || !starts_with(first.body[0], "break"))
        return;
    append(loop.head, opposite_condition(condition_in(first)));
    loop.body.erase(loop.body.begin());
}

void remove_step_before_continue(Statements& block, const Words& step) {
    for (std::size_t i = 0; i < block.size(); ++i) {
        if (block[i].head[0].is_among(" if else "))
            remove_step_before_continue(block[i].body, step);
        if (i + 2 == block.size() && starts_with(block.back(), "continue") &&
            has_same_text(block[i].head, step))
            block.erase(block.end() - 2);
    }
}

}  // namespace

void unify_loops(Statements& block) {
    for (Statement& statement : block) {
        unify_loops(statement.body);
        unify_guarded_do(statement);
        if (!starts_with(statement, "while")) continue;
        unify_leading_break(statement);
        if (!statement.body.empty())
            remove_step_before_continue(statement.body, Words(statement.body.back().head));
    }
}

}  // namespace grader::cpp::reading
