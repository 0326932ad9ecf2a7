#include "tools/authoring/verify/expectation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "model/scoring.hpp"
#include "spec/solutions.hpp"

namespace grader::authoring {
namespace {

// After `only in`, commas part the names, unless the whole text is the name of a group.
std::vector<std::string> parse_groups(std::string_view text, bool several, const Location& where,
                                      const Suite& suite) {
    std::vector<std::string> known;
    for (const Group& group : suite.groups) known.push_back(group.name);
    std::vector<std::string> names = {std::string(trim(text))};
    if (several && std::ranges::count(known, names[0]) == 0) names = split(text, ',');
    for (std::string& name : names) {
        name = std::string(trim(name));
        if (std::ranges::count(known, name) > 0) continue;
        throw InputError(where, fmt::format("there is no group `{}`", name),
                         "The groups are " + join(known, ", ") + ".");
    }
    return names;
}

Expectation parse_expectation(std::string_view text, const Location& where, const Suite& suite) {
    constexpr std::string_view only = " only";
    constexpr std::string_view somewhere = " somewhere";
    const std::size_t in = text.find(" in ");
    std::string_view verdicts = text.substr(0, in);
    Expectation expectation{
        .only = in != std::string_view::npos && verdicts.ends_with(only),
        .somewhere = in == std::string_view::npos && verdicts.ends_with(somewhere),
        .where = where};
    if (expectation.only) verdicts.remove_suffix(only.size());
    if (expectation.somewhere) verdicts.remove_suffix(somewhere.size());
    for (const std::string& name : split(verdicts, '|')) {
        const std::optional<Verdict> verdict = parse_name<Verdict>(trim(name));
        if (!verdict || !is_failure(*verdict)) {
            throw InputError(
                where, fmt::format("`{}` is not a failing verdict", trim(name)),
                "Write WA, TLE, MLE, OLE, RE or CE, as in `// expect: TLE|MLE in large`.");
        }
        expectation.verdicts.push_back(*verdict);
    }
    if (in != std::string_view::npos)
        expectation.groups = parse_groups(text.substr(in + 4), expectation.only, where, suite);
    return expectation;
}

// What the result has in place of the declared verdicts, such as "AC" or "RE in large".
std::optional<std::string> other_verdict(const Expectation& expectation, const Result& result) {
    const auto declared = [&](Verdict verdict) {
        return std::ranges::count(expectation.verdicts, verdict) > 0;
    };
    if (expectation.groups.empty() || failed_to_build(result))
        return declared(*result.verdict) ? std::nullopt : std::optional(name_of(*result.verdict));
    for (const GroupResult& group : result.groups) {
        const Verdict verdict = verdict_of(group);
        if (std::ranges::count(expectation.groups, group.name) == 0 || declared(verdict)) continue;
        // `only` lists all that is lost, and so also the groups that need a failed one.
        if (expectation.only && verdict == Verdict::skip && expectation.groups.size() > 1) continue;
        return name_of(verdict) + (expectation.groups.size() > 1 ? " in " + group.name : "");
    }
    return std::nullopt;
}

}  // namespace

std::optional<Expectation> read_expectation(const fs::path& source, const Suite& suite) {
    constexpr std::string_view label = "expect:";
    if (fs::is_directory(source)) {
        for (const SourceFile& file : spec::read_code_in(source, {})) {
            if (auto found = read_expectation(source / file.name, suite)) return found;
        }
        return std::nullopt;
    }
    const std::string& mark = spec::language_at(source).comment;
    int number = 0;
    for (const std::string& line : split_lines(clean_text(read_file(source)))) {
        ++number;
        if (!trim(line).starts_with(mark)) continue;
        const std::string_view comment = trim(trim(line).substr(mark.size()));
        if (comment.starts_with(label))
            return parse_expectation(comment.substr(label.size()), {source, number, 1}, suite);
    }
    return std::nullopt;
}

std::optional<std::string> departure(const Expectation& expectation, const Result& result) {
    std::vector<std::string> verdicts;
    for (const Verdict verdict : expectation.verdicts) verdicts.push_back(name_of(verdict));
    std::string declared = "it declares " + join(verdicts, " or ");
    if (!expectation.groups.empty())
        declared += (expectation.only ? " only in " : " in ") + join(expectation.groups, ", ");
    if (const auto other = other_verdict(expectation, result))
        return declared + ", but gets " + *other;
    std::vector<std::string> also_lost;
    for (const GroupResult& group : result.groups) {
        if (expectation.only && verdict_of(group) != Verdict::ac &&
            std::ranges::count(expectation.groups, group.name) == 0)
            also_lost.push_back(group.name);
    }
    if (also_lost.empty()) return std::nullopt;
    return declared + ", but also loses " + join(also_lost, ", ");
}

}  // namespace grader::authoring
