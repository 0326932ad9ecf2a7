#include "languages/cpp/diagnose/source/warned_slips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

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

std::optional<Edit> in_condition(const TokenList& tokens, std::size_t keyword, Repair repair) {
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
    SlipKind{"parentheses",
             [](const TokenList& tokens, std::size_t i) {
                 return in_condition(tokens, i, to_comparison);
             },
             Message("finding.assigning_condition"), Message("hint.compare")},
    SlipKind{"parentheses bool-compare tautological-constant-compare "
             "tautological-constant-out-of-range-compare",
             [](const TokenList& tokens, std::size_t i) {
                 return in_condition(tokens, i, to_two_comparisons);
             },
             Message("finding.chained_comparison"), Message("hint.two_comparisons")},
    SlipKind{"unused-value unused-comparison", to_assignment, Message("finding.idle_comparison"),
             Message("hint.assign")},
    SlipKind{"empty-body misleading-indentation", without_empty_body, Message("finding.empty_body"),
             Message("hint.remove_semicolon")},
    SlipKind{"misleading-indentation", nullptr, Message("finding.misleading_indent"),
             Message("hint.braces")},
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

class WarningReader {
public:
    WarningReader(const std::vector<SourceFile>& sources,
                  const std::function<Location(const Location&)>& original)
        : sources_(sources), original_(original) {}

    std::vector<WarnedSlip> read(std::string_view log) && {
        constexpr int most_warnings = 40;
        int warnings = 0;
        std::optional<Location> wrong_format;
        for (const std::string& line : split_lines(log)) {
            if (line.starts_with("fix-it:") && wrong_format) add_format(*wrong_format, line);
            for (const CompilerMessage& warning : warnings_in(line, sources_)) {
                if (++warnings > most_warnings) return std::move(slips_);
                const std::string flag = flag_of(warning.text);
                wrong_format = flag == "format" ? std::optional(warning.where) : std::nullopt;
                add_slip(warning.where, flag);
            }
        }
        return std::move(slips_);
    }

private:
    const SourceFile& source_of(const Location& where) const {
        return *std::ranges::find(sources_, where.file, &SourceFile::name);
    }

    void add_slip(const Location& where, const std::string& flag) {
        for (const SlipKind& kind : slip_kinds) {
            if (std::ranges::count(split_words(kind.flags), flag) == 0) continue;
            if (kind.repair == nullptr) return add({where.file, where.line}, kind, std::nullopt);
            const TokenList tokens(source_of(where));
            for (std::size_t i = tokens.first_from_line(where.line);
                 i < tokens.first_from_line(where.line + 1); ++i) {
                if (const std::optional<Edit> edit = kind.repair(tokens, i))
                    return add(tokens.place_at(edit->offset), kind, edit);
            }
        }
    }

    // The line is `fix-it:"FILE":{4:12-4:14}:"%lld"`.
    void add_format(const Location& where, const std::string& fix) {
        const std::size_t range = fix.rfind(":{");
        const std::vector<std::string> parts =
            split(range == std::string::npos ? "" : fix.substr(range + 2), '"');
        if (parts.size() != 3) return;
        std::vector<int> numbers;
        for (const std::string& number :
             split(replace_all(replace_all(parts[0], "-", ":"), "}", ""), ':'))
            numbers.push_back(static_cast<int>(parse_integer(number).value_or(0)));
        if (numbers.size() < 4 || numbers[0] != numbers[2] || numbers[3] < numbers[1]) return;
        const Location place = original_({where.file, numbers[0], numbers[1]});
        const auto hint = Message("hint.write_format", {{"format", printable_line(parts[1])}});
        const std::size_t known = slips_.size();
        add(place, {"", nullptr, Message("finding.wrong_format"), hint},
            Edit{TokenList(source_of(where)).offset_at(place.line, place.column),
                 static_cast<std::size_t>(numbers[3] - numbers[1]), parts[1]});
        if (slips_.size() > known) slips_.back().is_often_harmless = true;
    }

    void add(const Location& where, const SlipKind& kind, const std::optional<Edit>& edit) {
        WarnedSlip slip{finding_at(FindingKind::warning, where, sources_)};
        slip.finding.message = kind.message;
        slip.finding.hint = kind.hint;
        const auto is_same = [&](const WarnedSlip& other) {
            return other.finding.where.file == where.file &&
                   other.finding.where.line == where.line &&
                   (other.finding.where.column == where.column || !edit);
        };
        if (std::ranges::any_of(slips_, is_same)) return;
        if (edit) {
            slip.repaired = sources_;
            std::ranges::find(slip.repaired, where.file, &SourceFile::name)
                ->text.replace(edit->offset, edit->length, edit->text);
        }
        slips_.push_back(std::move(slip));
    }

    const std::vector<SourceFile>& sources_;
    const std::function<Location(const Location&)>& original_;
    std::vector<WarnedSlip> slips_;
};

}  // namespace

std::vector<WarnedSlip> read_warnings(std::string_view log, const std::vector<SourceFile>& sources,
                                      const std::function<Location(const Location&)>& original) {
    return WarningReader(sources, original).read(log);
}

}  // namespace grader::cpp
