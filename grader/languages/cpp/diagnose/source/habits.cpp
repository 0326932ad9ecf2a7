#include "languages/cpp/diagnose/source/habits.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

bool is_about_stderr(std::span<const Token> call) {
    const auto end = std::ranges::find(call, ";", &Token::text);
    return std::ranges::find(call.begin(), end, "stderr", &Token::text) != end;
}

// Calls that run on every machine, since no #if stands around them.
void find_unguarded_calls(const SourceFile& source, std::vector<Finding>& findings) {
    const std::vector<Token> tokens = tokenize(source.text);
    int conditions = 0;
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        conditions += condition_step(tokens[i]);
        if (conditions > 0 || tokens[i + 1].text != "(") continue;
        const auto add = [&](FindingKind kind, const Message& message, const Message& hint) {
            if (std::ranges::count(findings, kind, &Finding::kind) > 0) return;
            Finding& finding =
                findings.emplace_back(finding_at(kind, {source.name, tokens[i].line}, {source}));
            finding.message = message;
            finding.hint = hint;
        };
        if (tokens[i].text == "freopen" && !is_about_stderr(std::span(tokens).subspan(i))) {
            add(FindingKind::file_redirect, Message("finding.freopen"), Message("hint.freopen"));
        } else if (tokens[i].text == "system" && to_lower(tokens[i + 2].text) == "\"pause\"") {
            add(FindingKind::system_call, Message("finding.pause"), Message("hint.pause"));
        }
    }
}

}  // namespace

std::vector<Finding> find_habits(std::string_view log, const std::vector<SourceFile>& sources) {
    std::vector<Finding> findings;
    for (const SourceFile& source : sources) find_unguarded_calls(source, findings);
    for (const CompilerMessage& warning : warnings_in(log, sources)) {
        if (!contains(warning.text, "no return statement in function") &&
            !warning.text.starts_with("non-void function does not return a value ["))
            continue;
        Finding& finding =
            findings.emplace_back(finding_at(FindingKind::missing_return, warning.where, sources));
        finding.message = Message("finding.no_return");
        finding.hint = Message("hint.return_or_void");
        break;
    }
    return findings;
}

}  // namespace grader::cpp
