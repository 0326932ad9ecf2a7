#include "languages/cpp/diagnose/slow/running_loop.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

using LoopPart = std::vector<std::string>;

// The parts between the semicolons of the first `for` on the line.
std::vector<LoopPart> parts_of_for(const std::vector<Token>& tokens) {
    std::vector<LoopPart> parts(1);
    int depth = 0;
    for (auto token = std::ranges::find(tokens, "for", &Token::text); token != tokens.end();
         ++token) {
        if (token->text == ")" && --depth == 0) break;
        if (token->text == ";") {
            parts.emplace_back();
        } else if (depth > 0) {
            parts.back().emplace_back(token->text);
        }
        if (token->text == "(") ++depth;
    }
    return parts;
}

bool is_bounded_loop(const std::string& line) {
    if (mentions(line, "while")) return false;
    const std::vector<LoopPart> parts = parts_of_for(tokenize(line));
    if (parts.size() == 1) return std::ranges::count(parts[0], ":") > 0;
    if (parts.size() != 3 || parts[1].size() != 3) return false;
    const std::string& counter = parts[1][0];
    const std::string& bound = parts[1][2];
    const std::string step = join(parts[2], "");
    const bool is_constant =
        is_digit(bound[0]) || (bound.size() > 1 && std::ranges::none_of(bound, [](char c) {
                                   return c >= 'a' && c <= 'z';
                               }));
    return is_constant && (parts[1][1] == "<" || parts[1][1] == "<=") &&
           (step == counter + "++" || step == "++" + counter);
}

// The line of the innermost `while (true)`, `for (;;)` or `do` around this one, or 0. Such a head
// has no code, and so no count.
int endless_head_around(const Location& where, const std::vector<SourceFile>& sources) {
    const auto source = std::ranges::find(sources, where.file, &SourceFile::name);
    if (source == sources.end()) return 0;
    std::vector<int> heads;  // One for each open brace.
    std::string before;
    int previous_line = 0;
    for (const Token& token : tokenize(source->text)) {
        if (token.line >= where.line) break;
        if (token.text == "{") {
            const bool is_head = before.ends_with("while(true)") || before.ends_with("while(1)") ||
                                 before.ends_with("for(;;)") || before.ends_with(";do");
            heads.push_back(is_head ? previous_line : heads.empty() ? 0 : heads.back());
        }
        if (token.text == "}" && !heads.empty()) heads.pop_back();
        before += token.text;
        previous_line = token.line;
    }
    return heads.empty() ? 0 : heads.back();
}

}  // namespace

std::optional<RunningLoop> running_loop(const CountedProgram& program, const judge::CaseRun& plain,
                                        const CountedRun& stopped) {
    const std::optional<CountedRun> half = program.run(plain, stopped.report.costs.work() / 2 + 1);
    if (!half) return std::nullopt;
    // Memory that is taken all at once says nothing of the loops before it.
    if (stopped.report.stop == Stop::heap &&
        half->report.costs[Cost::heap] * 16 < stopped.report.costs[Cost::heap])
        return std::nullopt;
    std::optional<RunningLoop> outermost;
    Count fewest = 0;
    std::optional<LineCount> topmost;
    for (const LineCount& line : stopped.lines) {
        const Count rounds = line.runs - std::min(line.runs, half->runs_of(line.where));
        if (rounds >= 20 && endless_head_around(line.where, program.build().sources) > 0 &&
            (!topmost || line.where.line < topmost->where.line))
            topmost = line;
        const std::string text = finding_at({}, line.where, program.build().sources).source_line;
        // A loop that ended meanwhile, and one that is only entered, have few rounds.
        if (rounds < 20 || (!mentions(text, "for") && !mentions(text, "while"))) continue;
        const bool is_bounded = is_bounded_loop(text);
        // Two loops that take turns may be stopped one round apart.
        if (outermost && rounds > fewest + 2) continue;
        if (outermost && rounds + 2 >= fewest && (!is_bounded || outermost->is_bounded)) continue;
        outermost = {line, is_bounded};
        fewest = rounds;
    }
    if (topmost && (!outermost ||
                    (outermost->is_bounded && topmost->where.line < outermost->line.where.line))) {
        topmost->where.line = endless_head_around(topmost->where, program.build().sources);
        return RunningLoop{*topmost};
    }
    return outermost;
}

}  // namespace grader::cpp
