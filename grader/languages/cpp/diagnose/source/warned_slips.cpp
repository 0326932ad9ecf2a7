#include "languages/cpp/diagnose/source/warned_slips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/syntax/token_list.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

struct Edit {
    std::size_t offset;
    std::size_t length;
    std::string text;
};

// Each looks at the token `i`, which is on the warning's line.
using Repair = std::optional<Edit> (*)(const TokenList& tokens, std::size_t i);

template <Repair repair>
std::optional<Edit> in_condition(const TokenList& tokens, std::size_t keyword) {
    if (!tokens.is_one_of(keyword, "if while") || tokens[keyword + 1] != "(") return std::nullopt;
    for (std::size_t i = keyword + 2; i < tokens.closing(keyword + 1); ++i) {
        if (std::optional<Edit> edit = repair(tokens, i)) return edit;
    }
    return std::nullopt;
}

std::optional<Edit> to_comparison(const TokenList& tokens, std::size_t i) {
    return tokens[i] == "=" ? std::optional(Edit{tokens.offset_of(i), 1, "=="}) : std::nullopt;
}

std::optional<Edit> to_two_comparisons(const TokenList& tokens, std::size_t i) {
    constexpr std::string_view signs = "< <= > >= ==";
    if (!tokens.is_one_of(i - 1, signs) || !tokens.is_one_of(i + 1, signs)) return std::nullopt;
    return Edit{tokens.offset_of(i), 0, fmt::format("{} && ", tokens[i])};
}

std::optional<Edit> to_assignment(const TokenList& tokens, std::size_t i) {
    if (tokens[i] != "==") return std::nullopt;
    for (std::size_t end = i; end < tokens.size() && !tokens.is_one_of(end, ") {"); ++end) {
        if (tokens[end] == "(") end = tokens.closing(end);
        if (tokens[end] == ";") return Edit{tokens.offset_of(i), 2, "="};
    }
    return std::nullopt;
}

std::optional<Edit> without_empty_body(const TokenList& tokens, std::size_t i) {
    if (!tokens.is_one_of(i, "if for while") || tokens[i + 1] != "(") return std::nullopt;
    const std::size_t body = tokens.closing(i + 1) + 1;
    return tokens[body] == ";" ? std::optional(Edit{tokens.offset_of(body), 1, " "}) : std::nullopt;
}

struct SlipKind {
    std::string_view flags;  // Without -W, as g++ or clang has them.
    Repair repair;           // If it is not null, it must find its place.
    Message message;
    Message hint;
};

// The first that fits is taken.
const std::array slip_kinds = {
    SlipKind{"parentheses", in_condition<to_comparison>, Message("finding.assigning_condition"),
             Message("hint.compare")},
    SlipKind{"parentheses bool-compare tautological-constant-compare "
             "tautological-constant-out-of-range-compare",
             in_condition<to_two_comparisons>, Message("finding.chained_comparison"),
             Message("hint.two_comparisons")},
    SlipKind{"unused-value unused-comparison", to_assignment, Message("finding.idle_comparison"),
             Message("hint.assign")},
    SlipKind{"empty-body misleading-indentation", without_empty_body, Message("finding.empty_body"),
             Message("hint.remove_semicolon")},
    SlipKind{"overflow constant-conversion integer-overflow", nullptr,
             Message("finding.large_constant")},
    SlipKind{"sizeof-pointer-memaccess sizeof-array-argument memset-elt-size", nullptr,
             Message("finding.wrong_size"), Message("hint.size_in_bytes")},
    SlipKind{"return-local-addr return-stack-address", nullptr, Message("finding.local_address")},
    SlipKind{"sequence-point unsequenced", nullptr, Message("finding.unsequenced"),
             Message("hint.two_statements")},
    SlipKind{"multichar", nullptr, Message("finding.multichar"), Message("hint.double_quotes")},
};

std::string flag_of(std::string_view warning) {
    const std::size_t start = warning.rfind("[-W");
    if (start == std::string_view::npos) return {};
    const std::string_view flag = warning.substr(start + 3);
    return std::string(flag.substr(0, flag.find_first_of("]=,")));
}

WarnedSlip slip_at(const Location& where, const SlipKind& kind, const std::optional<Edit>& edit,
                   const std::vector<SourceFile>& sources) {
    WarnedSlip slip{finding_at(FindingKind::warning, where, sources, kind.message, kind.hint)};
    if (!edit) return slip;
    slip.repaired = sources;
    std::ranges::find(slip.repaired, where.file, &SourceFile::name)
        ->text.replace(edit->offset, edit->length, edit->text);
    return slip;
}

std::optional<WarnedSlip> slip_of(const CompilerMessage& warning,
                                  const std::vector<SourceFile>& sources) {
    const std::string& file = warning.where.file;
    const int line = warning.where.line;
    for (const SlipKind& kind : slip_kinds) {
        if (!is_among(flag_of(warning.text), kind.flags)) continue;
        if (kind.repair == nullptr) return slip_at({file, line}, kind, std::nullopt, sources);
        const TokenList tokens(*std::ranges::find(sources, file, &SourceFile::name));
        for (std::size_t i = tokens.first_from_line(line); i < tokens.first_from_line(line + 1);
             ++i) {
            if (const std::optional<Edit> edit = kind.repair(tokens, i))
                return slip_at(tokens.place_at(edit->offset), kind, edit, sources);
        }
    }
    return std::nullopt;
}

// The compiler's own repair of a format, which is a line like `fix-it:"FILE":{4:12-4:14}:"%lld"`.
std::optional<WarnedSlip> format_slip(const std::string& fix, Location start,
                                      const RewrittenSources& rewritten) {
    const std::vector<std::string> parts =
        split(fix.substr(std::min(fix.rfind(":{"), fix.size())), '"');
    Location end;
    if (parts.size() != 3 ||
        std::sscanf(parts[0].c_str(), ":{%9d:%9d-%9d:%9d}", &start.line, &start.column, &end.line,
                    &end.column) != 4 ||
        start.line != end.line || end.column < start.column)
        return std::nullopt;
    const Location place = rewritten.original(start);
    const TokenList tokens(*std::ranges::find(rewritten.sources(), place.file, &SourceFile::name));
    WarnedSlip slip =
        slip_at(place,
                {"", nullptr, Message("finding.wrong_format"),
                 Message("hint.write_format", {{"format", printable_line(parts[1])}})},
                Edit{tokens.offset_at(place.line, place.column),
                     static_cast<std::size_t>(end.column - start.column), parts[1]},
                rewritten.sources());
    slip.is_often_harmless = true;
    return slip;
}

}  // namespace

std::vector<WarnedSlip> slips_in(std::string_view log, const RewrittenSources& rewritten) {
    constexpr int most_warnings = 40;  // Each may read and copy the sources.
    int warnings = 0;
    std::vector<WarnedSlip> slips;
    const auto add = [&](const std::optional<WarnedSlip>& slip) {
        const auto is_same = [&](const WarnedSlip& other) {
            return is_same_line(other.finding.where, slip->finding.where) &&
                   (other.finding.where.column == slip->finding.where.column ||
                    slip->repaired.empty());
        };
        if (slip && std::ranges::none_of(slips, is_same)) slips.push_back(*slip);
    };
    CompilerMessage last;
    for (const std::string& line : split_lines(log)) {
        if (line.starts_with("fix-it:") && flag_of(last.text) == "format")
            add(format_slip(line, last.where, rewritten));
        for (const CompilerMessage& warning : warnings_in(line, rewritten.sources())) {
            if (++warnings > most_warnings) return slips;
            add(slip_of(last = warning, rewritten.sources()));
        }
    }
    return slips;
}

}  // namespace grader::cpp
