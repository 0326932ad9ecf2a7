#include "languages/cpp/frameworks/source_parts.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace grader::cpp {
namespace {

// From the end of the token before `first`, and so with the comments above it.
std::string_view text_between(const TokenList& tokens, std::size_t first, std::size_t last) {
    return {first > 0 ? tokens[first - 1].end() : tokens[0].begin() - tokens.offset_of(0),
            tokens[std::min(last, tokens.size() - 1)].end()};
}

// It steps over brackets and bodies, other than those of namespaces and types.
class PartReader {
public:
    explicit PartReader(std::string_view text) : tokens_(text) {}

    SourceParts run() && {
        for (; at_ < tokens_.size(); ++at_) {
            const TokenKind kind = tokens_.at(at_).kind;
            if (kind == TokenKind::directive) read_directive();
            if (kind == TokenKind::word) read_word();
            if (kind == TokenKind::symbol) read_sign();
        }
        return std::move(parts_);
    }

private:
    void use(std::size_t i) {
        if (tokens_.is(i, TokenKind::word)) parts_.used.insert(tokens_[i]);
        if (!tokens_.is(i, TokenKind::directive)) return;
        for (const Token& part : tokens_with_macros(tokens_[i])) parts_.used.insert(part.text);
    }

    void declare(std::size_t i, bool has_value) {
        if (has_value) parts_.given_a_value.push_back(tokens_.at(i));
        if (depth_ > (is_enum_ ? 1 : 0)) return;
        current_.names.push_back(tokens_[i]);
        const std::size_t first = tokens_[i - 1] == "~" ? i - 1 : i;
        if (tokens_[first - 1] == "::") current_.owner = tokens_[first - 2];
    }

    // A switch such as NDEBUG, or a setting of a library, holds no value worth hiding.
    void read_directive() {
        use(at_);
        const std::vector<Token> parts = tokens_with_macros(tokens_[at_]);
        if (parts.size() > 2 && parts[0].text == "define" &&
            (parts.size() > 3 || parts[2].text != "1") &&
            !is_among(parts[1].text.substr(0, parts[1].text.find('_') + 1),
                      "_ CATCH_ DOCTEST_ GTEST_ GMOCK_"))
            parts_.declarations.push_back({tokens_[at_], {parts[1].text}, {}, true});
        if (depth_ == 0) end_statement(false);
    }

    void read_word() {
        if (tokens_[at_] == "namespace") {
            while (at_ < tokens_.size() && !tokens_.is_one_of(at_, "{ ;")) use(at_++);
            return end_statement(false);
        }
        if (angles_ == 0 && tokens_.is_one_of(at_, "struct class union enum")) is_type_ = true;
        if (depth_ == 0 && tokens_[at_] == "enum") is_enum_ = true;
        if (tokens_[at_] == "operator") {
            declare(at_, false);
            while (at_ + 1 < tokens_.size() && !tokens_.is_one_of(at_ + 1, "( ;")) use(++at_);
            return;
        }
        const bool is_name = value_sign_.empty() && angles_ == 0 && !is_keyword(tokens_[at_]) &&
                             !tokens_.is_one_of(at_, "final override __attribute__") &&
                             tokens_.is_one_of(at_ + 1, "= { ( [ ; , : } final") &&
                             name_in_brackets(at_ + 1) == 0;
        // With no type before it, it calls a macro, and who knows what that declares.
        const bool is_call = is_name && at_ == statement_ && tokens_[at_ + 1] == "(";
        is_unclear_ |= is_call && depth_ == 0;
        if (!is_name || is_call) return use(at_);
        declare(at_, tokens_.is_one_of(at_ + 1, is_type_ ? "= ( [" : "= { ( ["));
    }

    // As in `int (*rule)(int)`, `int (Box::*rules[2])()` and `int (&row)[3]`. Otherwise 0.
    std::size_t name_in_brackets(std::size_t open) const {
        if (tokens_[open] != "(" || !tokens_.is_one_of(tokens_.closing(open) + 1, "( [")) return 0;
        std::size_t i = open + 1;
        while (tokens_[i + 1] == "::") i += 2;
        if (!tokens_.is_one_of(i, "* &")) return 0;
        while (tokens_.is_one_of(i, "* & const")) ++i;
        return tokens_.is(i, TokenKind::word) ? i : 0;
    }

    void read_sign() {
        const std::string_view sign = tokens_[at_];
        if (value_sign_.empty() && sign == "<") ++angles_;
        if (sign == ">" || sign == ">>")
            angles_ = std::max(angles_ - std::ssize(sign), std::ptrdiff_t{});
        const bool opens_extern_c = sign == "{" && tokens_.is(at_ - 1, TokenKind::quoted);
        const bool is_label = sign == ":" && tokens_.is_one_of(at_ - 1, "public protected private");
        if (opens_extern_c || is_label || (sign == "}" && depth_ == 0)) return end_statement(false);
        if (sign == "}" || (sign == "{" && is_type_)) {
            depth_ += sign == "{" ? 1 : -1;
            return start_statement();
        }
        if (is_among(sign, "( [ {")) step_over_brackets();
        if (sign == ";" || (sign == "{" && !tokens_.is_one_of(at_ + 1, "; , { (")))
            return end_statement(!is_unclear_ && tokens_[start_] != "using");
        if (angles_ > 0) return;
        if (sign == "(" || sign == "=") is_type_ = false;
        if (value_sign_.empty() && is_among(sign, "= : ->")) value_sign_ = sign;
        if (value_sign_ == "=" && sign == ",") value_sign_ = {};
    }

    void step_over_brackets() {
        const std::size_t open = std::exchange(at_, tokens_.closing(at_));
        const bool is_binding = tokens_[open] == "[" && tokens_.is_one_of(open - 1, "auto & &&");
        const std::size_t pointer = name_in_brackets(open);
        for (std::size_t i = open + 1; i < at_; ++i) {
            if (value_sign_.empty() && (i == pointer || (is_binding && tokens_[i] != ","))) {
                declare(i, true);
            } else {
                use(i);
            }
        }
    }

    void start_statement() {
        statement_ = at_ + 1;
        value_sign_ = {};
        angles_ = 0;
        is_type_ = false;
    }

    void end_statement(bool is_declaration) {
        start_statement();
        if (depth_ > 0) return;
        if (is_declaration && !current_.names.empty()) {
            current_.text = text_between(tokens_, start_, at_);
            parts_.declarations.push_back(current_);
        }
        current_ = {};
        start_ = statement_;
        is_enum_ = is_unclear_ = false;
    }

    const TokenList tokens_;
    SourceParts parts_;
    std::size_t at_ = 0;
    // Of the declaration that we are in.
    Declaration current_;
    std::size_t start_ = 0;
    int depth_ = 0;  // In the bodies of types.
    bool is_enum_ = false;
    bool is_unclear_ = false;
    // Of the statement, which is the declaration or one of its members.
    std::size_t statement_ = 0;
    std::ptrdiff_t angles_ = 0;
    bool is_type_ = false;
    std::string_view value_sign_;  // After `=`, `:` or `->`, words are used and not declared.
};

}  // namespace

std::vector<TestBlock> test_blocks_in(std::string_view text) {
    const TokenList tokens(text);
    std::vector<TestBlock> blocks;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view word = tokens[at];
        const std::size_t body = tokens[at + 1] == "(" ? tokens.closing(at + 1) + 1 : at;
        if (tokens.is(at, TokenKind::word) && tokens[body] == "{" && !contains(word, "SUITE") &&
            (contains(word, "TEST") || contains(word, "SCENARIO")))
            blocks.push_back({word, text_between(tokens, at, tokens.closing(body)),
                              tokens.at(at).line, tokens.at(body - 1).line});
    }
    return blocks;
}

SourceParts parts_of(std::string_view text) {
    return PartReader(text).run();
}

std::size_t uses_of(std::string_view word, std::string_view text) {
    const TokenList tokens(contains(text, word) ? text : "");
    std::size_t count = 0;
    std::vector<bool> has_local;  // For each open brace that is not a namespace's.
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at] == "{" && tokens[at - 1] != "namespace" && tokens[at - 2] != "namespace")
            has_local.push_back(!has_local.empty() && has_local.back());
        if (tokens[at] == "}" && !has_local.empty()) has_local.pop_back();
        if (tokens.is(at, TokenKind::directive) && !include_at(tokens.at(at)) &&
            contains(tokens[at], word))
            ++count;
        if (tokens[at] != word || tokens.is_one_of(at - 1, ". ->")) continue;
        const bool follows_type =
            tokens.is(at - 1, TokenKind::word)
                ? tokens.is_one_of(at + 1, "= { ( [ ;") &&
                      !tokens.is_one_of(
                          at - 1,
                          "return else case throw new delete const struct do sizeof and or not")
                : tokens.is_one_of(at - 1, "> >> &") && tokens.is_one_of(at + 1, "= {");
        if (follows_type && !has_local.empty()) has_local.back() = true;
        if (has_local.empty() || !has_local.back()) ++count;
    }
    return count;
}

}  // namespace grader::cpp
