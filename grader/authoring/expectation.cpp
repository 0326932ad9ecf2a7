#include "authoring/expectation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "model/scoring.hpp"

namespace grader::authoring {
namespace {

Expectation parse_expectation(std::string_view text, const Location& where, const Suite& suite) {
    Expectation expectation{.where = where};
    const std::size_t in = text.find(" in ");
    for (const std::string& name : split(text.substr(0, in), '|')) {
        const std::optional<Verdict> verdict = parse_name<Verdict>(trim(name));
        if (!verdict || !is_failure(*verdict)) {
            throw InputError(
                where, fmt::format("`{}` is not a failing verdict", trim(name)),
                "Write WA, TLE, MLE, OLE, RE or CE, as in `// expect: TLE|MLE in large`.");
        }
        expectation.verdicts.push_back(*verdict);
    }
    if (in == std::string_view::npos) return expectation;
    expectation.group = trim(text.substr(in + 4));
    std::vector<std::string> names;
    for (const Group& group : suite.groups) names.push_back(group.name);
    if (std::ranges::count(names, *expectation.group) == 0) {
        throw InputError(where, fmt::format("there is no group `{}`", *expectation.group),
                         "The groups are " + join(names, ", ") + ".");
    }
    return expectation;
}

}  // namespace

std::optional<Expectation> read_expectation(const fs::path& source, const Suite& suite) {
    constexpr std::string_view label = "expect:";
    int number = 0;
    for (const std::string& line : split_lines(clean_text(read_file(source)))) {
        ++number;
        if (!trim(line).starts_with("//")) continue;
        const std::string_view comment = trim(trim(line).substr(2));
        if (comment.starts_with(label))
            return parse_expectation(comment.substr(label.size()), {source, number, 1}, suite);
    }
    return std::nullopt;
}

std::optional<std::string> departure(const Expectation& expectation, const Result& result) {
    Verdict verdict = *result.verdict;
    for (const GroupResult& group : result.groups) {
        if (group.name == expectation.group && result.verdict != Verdict::ce)
            verdict = verdict_of(group);
    }
    if (std::ranges::count(expectation.verdicts, verdict) > 0) return std::nullopt;
    std::vector<std::string> declared;
    for (const Verdict one : expectation.verdicts) declared.push_back(name_of(one));
    return fmt::format("it declares {}{}, but gets {}", join(declared, " or "),
                       expectation.group ? " in " + *expectation.group : "", name_of(verdict));
}

}  // namespace grader::authoring
