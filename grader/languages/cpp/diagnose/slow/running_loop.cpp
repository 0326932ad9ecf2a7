#include "languages/cpp/diagnose/slow/running_loop.hpp"

#include <algorithm>

#include "languages/cpp/syntax/token_list.hpp"

namespace grader::cpp {
namespace {

// A loop that ended between the stops, and one that is only entered now and then, have fewer.
constexpr Count fewest_rounds = 20;

// As `for (x : all)`, `for (...; i < 100; ...)` and `for (...; i <= MAX; ...)`.
bool is_bounded(const TokenList& tokens, std::size_t head) {
    if (tokens[head] != "for") return false;
    std::size_t end = tokens.closing(head + 1);
    while (end > head && tokens[end] != ";") --end;
    const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
    const bool is_constant =
        tokens.is(end - 1, TokenKind::number) ||
        (tokens[end - 1].size() > 1 && std::ranges::none_of(tokens[end - 1], is_lower));
    return end == head || (is_constant && tokens.is_one_of(end - 2, "< <="));
}

// The first of the loop's lines that has a count, since a head such as `while (true)` has no code.
Location counted_line(const TokenList& tokens, std::size_t head, const CountedRun& counted) {
    const std::size_t body = tokens[head] == "do" ? head + 1 : tokens.closing(head + 1) + 1;
    const std::size_t end = tokens[body] == "{" ? tokens.closing(body) : body;
    Location line = tokens.place_of(head);
    while (end < tokens.size() && line.line < tokens.at(end).line && counted.runs_of(line) == 0)
        ++line.line;
    return line;
}

}  // namespace

std::optional<RunningLoop> running_loop(const std::vector<SourceFile>& sources,
                                        const CountedRun& earlier, const CountedRun& later) {
    std::optional<RunningLoop> outermost;
    Count fewest = UINT64_MAX;
    for (const SourceFile& source : sources) {
        const TokenList tokens(source);
        for (std::size_t head = 0; head < tokens.size(); ++head) {
            if (!tokens.is_one_of(head, "for while do")) continue;
            const Location line = counted_line(tokens, head, later);
            const Count runs = later.runs_of(line);
            const Count rounds = runs - std::min(runs, earlier.runs_of(line));
            // Two loops that take turns may be stopped one round apart, and the first is the outer.
            if (rounds < fewest_rounds || rounds + 1 >= fewest) continue;
            outermost = {{{source.name, tokens.at(head).line}, runs}, is_bounded(tokens, head)};
            fewest = rounds;
        }
    }
    return outermost;
}

}  // namespace grader::cpp
