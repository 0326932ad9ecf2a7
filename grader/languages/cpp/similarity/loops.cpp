#include "languages/cpp/similarity/loops.hpp"

#include <algorithm>

#include "languages/cpp/similarity/expressions.hpp"

namespace grader::cpp::reading {
namespace {

// The parser reads the end of `do ... while (x);` as a loop of its own, with no body.
void unify_guarded_do(Statement& guard) {
    Statements& body = guard.body;
    if (!guard.starts_with("if") || body.size() != 2 || !body[0].starts_with("do") ||
        !body[1].starts_with("while") || !has_same_text(guard.condition(), body[1].condition()))
        return;
    guard.head[0].text = "while";
    body = Statements(std::move(body[0].body));
}

void unify_leading_break(Statement& loop) {
    if (loop.head.size() > 1 || loop.body.empty()) return;
    const Statement& first = loop.body[0];
    if (!first.starts_with("if") || first.body.size() != 1 || !first.body[0].starts_with("break"))
        return;
    append(loop.head, opposite_condition(first.condition()));
    loop.body.erase(loop.body.begin());
}

void remove_step_before_continue(Statements& block, const Words& step) {
    for (std::size_t i = 0; i < block.size(); ++i) {
        if (block[i].starts_with("if else")) remove_step_before_continue(block[i].body, step);
        if (i + 2 == block.size() && block.back().starts_with("continue") &&
            has_same_text(block[i].head, step))
            block.erase(block.end() - 2);
    }
}

}  // namespace

void unify_loops(Statements& block) {
    for (Statement& statement : block) {
        unify_loops(statement.body);
        unify_guarded_do(statement);
        if (!statement.starts_with("while")) continue;
        unify_leading_break(statement);
        if (!statement.body.empty())
            remove_step_before_continue(statement.body, Words(statement.body.back().head));
    }
}

}  // namespace grader::cpp::reading
