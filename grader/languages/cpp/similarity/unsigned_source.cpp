#include "languages/cpp/similarity/unsigned_source.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "base/text.hpp"
#include "languages/cpp/similarity/prose.hpp"
#include "languages/cpp/similarity/words.hpp"
#include "languages/cpp/syntax/standard_headers.hpp"

namespace grader::cpp::reading {
namespace {

std::string line_ends_in(std::string_view text) {
    return std::string(static_cast<std::size_t>(std::ranges::count(text, '\n')), '\n');
}

// What lies between two tokens. Blanks in place of a comment would still show its length.
std::string gap_without_comments(std::string_view gap) {
    if (trim(gap).empty()) return std::string(gap);
    if (!contains(gap, "\n")) return " ";
    const std::string_view last_line = gap.substr(gap.rfind('\n') + 1);
    return line_ends_in(gap) + std::string(last_line.substr(0, last_line.find_first_not_of(" \t")));
}

bool is_word_byte(char c) {
    return !is_ascii(c) || is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
}

// As whole words on one line, so that "Ann" is not in "Announce".
bool occurs_in(std::string_view given, std::string_view text) {
    if (contains(text, "\n")) return false;
    for (std::size_t at = given.find(text); at != std::string_view::npos;
         at = given.find(text, at + 1)) {
        const std::size_t end = at + text.size();
        // A string in the given code may have an escape just before these words.
        const bool starts =
            at == 0 || !is_word_byte(given[at - 1]) || (at > 1 && given[at - 2] == '\\');
        if (starts && (end == given.size() || !is_word_byte(given[end]))) return true;
    }
    return false;
}

// Without its escapes and printf's conversions. Either ends a piece.
std::vector<std::string> pieces_of_string(std::string_view text) {
    std::vector<std::string> pieces(1);
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\\' && text[at] != '%') {
            pieces.back() += text[at];
            continue;
        }
        at = text[at] == '\\'
                 ? at + 1
                 : std::min(text.find_first_not_of("0123456789.-lhz", at + 1), text.size());
        pieces.emplace_back();
    }
    return pieces;
}

std::string unsigned_string(std::string_view token, std::string_view given) {
    const std::size_t open = token.find_first_of("\"'");
    const std::string quote(1, token[open]);
    std::string_view text = token.substr(open + 1);
    if (text.ends_with(quote)) text.remove_suffix(1);
    std::ptrdiff_t own_letters = 0;
    for (const std::string& piece : pieces_of_string(text)) {
        const auto letters = std::ranges::count_if(piece, is_word_byte);
        if (letters > 0 && !occurs_in(given, trim(piece))) own_letters += letters;
    }
    return own_letters <= 1 ? std::string(token) : quote + "…" + quote + line_ends_in(token);
}

// `change` gets each token's text as `source` has it. `lexed` is what to find the tokens in.
std::string with_tokens_changed(std::string_view source, std::string_view lexed,
                                const auto& change) {
    std::string out;
    std::size_t done = 0;
    for (Token token : tokenize(lexed)) {
        const auto start = static_cast<std::size_t>(token.text.data() - lexed.data());
        token.text = source.substr(start, token.text.size());
        out += gap_without_comments(source.substr(done, start - done));
        out += change(token);
        done = start + token.text.size();
    }
    return out + gap_without_comments(source.substr(done));
}

// Editors make a guard from the file's name. Empty if there is none.
std::string guard_of(std::string_view source) {
    std::vector<std::string> previous;
    for (const Token& token : tokenize(source)) {
        if (token.kind != TokenKind::directive) break;
        std::vector<std::string> words = words_of(token);
        if (words.size() >= 2 && words[0] == "define" && !previous.empty() &&
            previous[0].starts_with("if") && std::ranges::count(previous, words[1]) > 0 &&
            (words.size() == 2 || words[2] == "1"))
            return words[1];
        previous = std::move(words);
    }
    return {};
}

// As in `#define AUTHOR Jane Doe` or `#ifdef NEVER Jane`.
bool ends_in_prose(const std::vector<std::string>& words) {
    const auto is_name = [](const std::string& word) {
        return is_word_byte(word[0]) && !is_keyword(word) && word != "defined";
    };
    const std::size_t fewest = words[0] == "define" ? 4 : 3;
    return words.size() >= fewest && std::all_of(words.end() - 2, words.end(), is_name);
}

std::string unsigned_directive(const Token& directive, std::string_view guard,
                               std::string_view given) {
    const std::vector<std::string> words = words_of(directive);
    const std::string kind = words.empty() ? "" : words[0];
    const std::string line_ends = line_ends_in(directive.text);
    const std::vector<Include> includes = includes_in(directive.text);
    if (!includes.empty() && includes[0].form == Include::Form::angled) {
        const std::string name(includes[0].name);
        const bool is_shared =
            is_standard_header(name) || occurs_in(given, name) ||
            name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
        return "#include <" + (is_shared ? name : "…") + ">" + line_ends;
    }
    if (kind == "else" || kind == "endif") return "#" + kind + line_ends;
    if (kind == "pragma")
        return (words.size() == 2 && words[1] == "once" ? "#pragma once" : "#pragma …") + line_ends;
    if (!is_among(kind, "include define undef if ifdef ifndef elif")) return "#…" + line_ends;
    if (ends_in_prose(words)) return "#" + kind + " …" + line_ends;
    // With a # in it, the rest of the line would be one token.
    return with_tokens_changed(directive.text, replace_all(directive.text, "#", "@"),
                               [&](const Token& token) {
                                   if (token.kind == TokenKind::quoted)
                                       return unsigned_string(token.text, given);
                                   return std::string(token.text == guard ? "…" : token.text);
                               });
}

/// Which branches of its conditions a source turns on by itself. Any other may hold any text.
class Branches {
public:
    const std::set<std::string>& macros() const { return macros_; }

    /// Takes each token in turn. The directives that part the branches are shown with either.
    bool shows(const Token& token) {
        if (token.kind != TokenKind::directive) return is_on(open_.size());
        const std::vector<std::string> words = words_of(token);
        const std::string kind = words.empty() ? "" : words[0];
        const int step = condition_step(token);
        if (step > 0) open_.emplace_back();
        if (open_.empty() || (step == 0 && !kind.starts_with("el"))) {
            if (kind == "define" && words.size() > 1 && is_on(open_.size()))
                macros_.insert(words[1]);
            if (kind == "undef" && words.size() > 1) macros_.erase(words[1]);
            return is_on(open_.size());
        }
        const bool is_shown = is_on(open_.size() - 1);
        const std::optional<bool> holds = kind == "else" ? true : value_of(words);
        open_.back() = {open_.back().none_yet && holds == true,
                        open_.back().none_yet && holds == false};
        if (step < 0) open_.pop_back();
        return is_shown;
    }

private:
    struct Condition {
        bool is_on = false;
        bool none_yet = true;  // Every branch so far is known to be off.
    };

    bool is_on(std::size_t depth) const {
        return std::ranges::all_of(std::span(open_).first(depth), &Condition::is_on);
    }

    /// Null for more than one macro or number.
    std::optional<bool> value_of(std::vector<std::string> words) const {
        if (words.empty()) return std::nullopt;
        const bool is_negated = words[0].ends_with("ndef") != (std::erase(words, "!") % 2 == 1);
        const bool asks_if_defined = std::erase(words, "defined") > 0 || words[0].ends_with("def");
        std::erase_if(words, [](const std::string& word) { return word == "(" || word == ")"; });
        if (words.size() != 2) return std::nullopt;
        if (asks_if_defined) return macros_.contains(words[1]) != is_negated;
        if (macros_.contains(words[1])) return std::nullopt;
        return (words[1] == "1" || words[1] == "true") != is_negated;
    }

    std::vector<Condition> open_;
    std::set<std::string> macros_;
};

std::set<int> prose_in(std::string_view source) {
    Branches branches;
    std::vector<Token> code;
    for (const Token& token : tokenize(source)) {
        if (branches.shows(token) && token.kind != TokenKind::directive) code.push_back(token);
    }
    return prose_lines(code, branches.macros());
}

}  // namespace

std::string unsigned_source(std::string_view source, std::string_view given) {
    const std::string guard = guard_of(source);
    const std::set<int> prose = prose_in(source);
    Branches branches;
    const std::string shown = with_tokens_changed(source, source, [&](const Token& token) {
        if (!branches.shows(token)) return line_ends_in(token.text);
        if (token.kind == TokenKind::directive) return unsigned_directive(token, guard, given);
        return token.kind == TokenKind::quoted ? unsigned_string(token.text, given)
                                               : std::string(token.text);
    });
    std::vector<std::string> lines = split(shown, '\n');
    for (std::string& line : lines) line.erase(line.find_last_not_of(" \t") + 1);
    for (const int line : prose) lines.at(static_cast<std::size_t>(line - 1)) = "…";
    return join(lines, "\n");
}

}  // namespace grader::cpp::reading
