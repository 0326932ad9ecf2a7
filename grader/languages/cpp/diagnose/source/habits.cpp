#include "languages/cpp/diagnose/source/habits.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/syntax/token_list.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

// Calls that run on every machine, since no #if stands around them.
void find_unguarded_calls(const SourceFile& source, std::vector<Finding>& findings) {
    const TokenList tokens(source);
    int conditions = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        conditions += condition_step(tokens.at(i));
        if (conditions > 0 || tokens[i + 1] != "(") continue;
        const auto add = [&](FindingKind kind, const Message& message, const Message& hint) {
            if (std::ranges::count(findings, kind, &Finding::kind) == 0)
                findings.push_back(
                    finding_at(kind, {source.name, tokens.at(i).line}, {source}, message, hint));
        };
        if (tokens[i] == "freopen" && tokens[tokens.closing(i + 1) - 1] != "stderr")
            add(FindingKind::file_redirect, Message("finding.freopen"), Message("hint.freopen"));
        if (tokens[i] == "system" && to_lower(tokens[i + 2]) == "\"pause\"")
            add(FindingKind::system_call, Message("finding.pause"), Message("hint.pause"));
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
        findings.push_back(finding_at(FindingKind::missing_return, warning.where, sources,
                                      Message("finding.no_return"),
                                      Message("hint.return_or_void")));
        break;
    }
    return findings;
}

}  // namespace grader::cpp
