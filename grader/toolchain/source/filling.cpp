#include "toolchain/source/filling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "toolchain/source/declarations.hpp"

namespace grader::toolchain {
namespace {

// As `n` in `int n; cin >> n;` and `i` in `int i; for (i = 0; ...)`. Most variables are, and
// filling them would cost their programs more runs for nothing.
bool is_set_at_first_use(const TokenList& tokens, const UnsetVariable& variable) {
    constexpr std::size_t farthest = 2000;
    int depth = 0;
    for (std::size_t i = variable.semicolon; i < variable.semicolon + farthest; ++i) {
        depth += tokens[i] == "{" ? 1 : tokens[i] == "}" ? -1 : 0;
        if (tokens[i] != tokens[variable.name] || tokens.is_one_of(i - 1, ". ->")) continue;
        const bool is_read_in =
            tokens[i - 1] == ">>" || (tokens[i - 1] == "&" && tokens[i - 2] == ",");
        if (variable.dimensions == 1 && tokens[i + 1] == ")" && tokens[i - 2].ends_with("%s\""))
            return true;
        if (is_read_in) return tokens.is_one_of(i + 1, ">> , ) ;");
        return tokens[i + 1] == "=" &&
               (tokens[i - 2] == "for" || (depth == 0 && tokens.is_one_of(i - 1, "; }")));
    }
    return false;
}

// The last token of the constructor whose parameters end at `i`.
std::size_t end_of_constructor(const TokenList& tokens, std::size_t i) {
    for (; i < tokens.size() && !tokens.is_one_of(i, "; ="); ++i) {
        if (!tokens.is_one_of(i, "( {")) continue;
        i = tokens.closing(i);
        if (tokens[i] == "}" && !tokens.is_one_of(i + 1, ", {")) break;
    }
    return i;
}

// An object of a class without a constructor is filled whole, as any other variable is.
bool may_stay_unset(const TokenList& tokens, const UnsetMember& member) {
    for (std::size_t i = member.class_body + 1; i < tokens.closing(member.class_body); ++i) {
        if (!tokens.is_one_of(i, "( {")) continue;
        const bool is_constructor = tokens[i] == "(" &&
                                    tokens[i - 1] == tokens[member.class_name] &&
                                    !tokens.is_one_of(i - 2, "~ new =");
        i = tokens.closing(i);
        if (!is_constructor) continue;
        const std::size_t end = end_of_constructor(tokens, i);
        while (i < end && tokens[i] != tokens[member.name]) ++i;
        if (i == end && tokens[end] != "=") return true;
        i = end;
    }
    return false;
}

}  // namespace

std::string with_unset_filled(const std::string& text) {
    const SourceFile source{"", text};
    const TokenList tokens(source);
    const Declarations declarations = declarations_in(tokens);
    std::map<std::size_t, std::string> added;  // By offset.
    for (const UnsetVariable& variable : declarations.unset_variables) {
        if (is_set_at_first_use(tokens, variable)) continue;
        const std::string_view name = tokens[variable.name];
        std::string element(name);
        std::size_t end = variable.name + 1;
        for (; tokens[end] == "["; end = tokens.closing(end) + 1) element += "[0]";
        added[tokens.offset_of(end)] += fmt::format(" {}ED", fill_sign);
        added[tokens.offset_of(variable.semicolon) + 1] +=
            fmt::format(" {}({}, {})", fill_sign, name, element);
    }
    for (const UnsetMember& member : declarations.unset_members) {
        if (may_stay_unset(tokens, member))
            added[tokens.offset_of(member.name + 1)] +=
                fmt::format(" {}_MEMBER({})", fill_sign, tokens[member.name]);
    }
    return with_insertions(text, added);
}

bool hides_static_in_macro(std::string_view text) {
    const auto makes_static = [](const std::string& word) {
        return word == "static" || word == "extern" || word == "thread_local";
    };
    return contains(text, "define") && std::ranges::any_of(tokenize(text), [&](const Token& token) {
               return token.kind == TokenKind::directive &&
                      std::ranges::any_of(words_of(token), makes_static);
           });
}

}  // namespace grader::toolchain
