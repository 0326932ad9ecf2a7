#include "languages/cpp/syntax/filling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "languages/cpp/syntax/declarations.hpp"

namespace grader::cpp {
namespace {

// Whether, from `start` to the end of the scope that lies `depth` blocks out, the name is used only
// in the innermost block, which no jump enters.
bool stays_in_block(const TokenList& tokens, std::size_t start, int depth, std::size_t end) {
    const int inner = depth;
    bool has_left = false;
    for (std::size_t i = start + 1; i < std::min(end, tokens.size()); ++i) {
        depth += tokens[i] == "{" ? 1 : tokens[i] == "}" ? -1 : 0;
        has_left |= depth < inner;
        if (depth < 0) return true;
        if (tokens.is_one_of(i, "case default goto") || (has_left && tokens[i] == tokens[start]))
            return false;
    }
    return false;
}

// As `n` in `int n; cin >> n;` and `i` in `int i; for (i = 0; ...)`. Most variables are, and
// filling them would cost their programs more runs for nothing.
bool is_set_at_first_use(const TokenList& tokens, const UnsetVariable& variable) {
    constexpr std::size_t farthest = 2000;  // So that a long source is not read for each variable.
    int depth = 0;
    for (std::size_t i = variable.semicolon; i < variable.semicolon + farthest; ++i) {
        depth += tokens[i] == "{" ? 1 : tokens[i] == "}" ? -1 : 0;
        if (tokens[i] != tokens[variable.name] || tokens.is_one_of(i - 1, ". ->")) continue;
        const bool is_read_in =
            tokens[i - 1] == ">>" || (tokens[i - 1] == "&" && tokens[i - 2] == ",");
        if (std::ranges::count(variable.element, '[') == 1 && tokens[i + 1] == ")" &&
            tokens[i - 2].ends_with("%s\""))
            return true;
        if (is_read_in) return tokens.is_one_of(i + 1, ">> , ) ;");
        if (tokens[i + 1] != "=") return false;
        if (tokens[i - 2] == "for") return true;
        for (std::size_t at = i + 1; at < i + farthest && tokens[at] != ";"; ++at) {
            if (tokens[at] == tokens[i] && !tokens.is_one_of(at - 1, ". ->")) return false;
        }
        return tokens.is_one_of(i - 1, "; { }") &&
               (depth == 0 || stays_in_block(tokens, i, depth, i + farthest));
    }
    return false;
}

// The brace that opens the body of the constructor whose name is at `name`, or 0 if that is none.
// One that delegates has none here, since it leaves nothing to fill.
std::size_t constructor_body(const TokenList& tokens, std::size_t name) {
    const bool starts_declaration =
        tokens.is_one_of(name - 1, "; { } explicit inline") ||
        tokens.is_one_of(name - 2, "public protected private") ||
        (tokens[name - 1] == "::" && (tokens[name - 2] == tokens[name] || tokens[name - 2] == ">"));
    if (!starts_declaration || tokens[name + 1] != "(") return 0;
    std::size_t i = tokens.closing(name + 1) + 1;
    if (tokens[i] == "noexcept") ++i;
    while (tokens.is_one_of(i, ": ,")) {
        while (i < tokens.size() && !tokens.is_one_of(i, "( { ;")) ++i;
        if (i == tokens.size() || tokens[i - 1] == tokens[name]) return 0;
        i = tokens.closing(i) + 1;
    }
    return tokens[i] == "{" ? i : 0;
}

// Whether the constructor's list names it, or the first use in its body gives it a value.
bool sets_at_once(const TokenList& tokens, std::size_t name, std::size_t body,
                  std::string_view member) {
    for (std::size_t i = tokens.closing(name + 1); i < tokens.closing(body); ++i) {
        if (tokens[i] == member) return i < body || tokens[i + 1] == "=";
    }
    return false;
}

}  // namespace

UnsetMembers unset_members_in(const std::vector<std::string_view>& texts) {
    UnsetMembers members;
    std::set<std::string> shared_names;
    for (const std::string_view text : texts) {
        if (!contains(text, "class") && !contains(text, "struct")) continue;
        const TokenList tokens(text);
        std::map<std::size_t, std::vector<std::string>> by_class;
        for (const UnsetMember& member : declarations_in(tokens).unset_members)
            by_class[member.class_name].emplace_back(tokens[member.name]);
        for (const auto& [name, own] : by_class) {
            if (!members.emplace(tokens[name], own).second) shared_names.emplace(tokens[name]);
        }
    }
    for (const std::string& name : shared_names) members.erase(name);
    return members;
}

std::string with_unset_filled(const std::string& text, const UnsetMembers& members) {
    const TokenList tokens(text);
    const Declarations declarations = declarations_in(tokens);
    std::map<std::size_t, std::string> added;  // By offset.
    for (const UnsetVariable& variable : declarations.unset_variables) {
        if (is_set_at_first_use(tokens, variable)) continue;
        std::size_t end = variable.name + 1;
        while (tokens[end] == "[") end = tokens.closing(end) + 1;
        added[tokens.offset_of(end)] += fmt::format(" {}ED", fill_sign);
        added[tokens.offset_of(variable.semicolon) + 1] +=
            fmt::format(" {}({}, {})", fill_sign, tokens[variable.name], variable.element);
    }
    for (std::size_t name = 0; name < tokens.size(); ++name) {
        const auto own = members.find(tokens[name]);
        const std::size_t body = own == members.end() ? 0 : constructor_body(tokens, name);
        if (body == 0) continue;
        for (const std::string& member : own->second) {
            if (!sets_at_once(tokens, name, body, member))
                added[tokens.offset_of(body) + 1] +=
                    fmt::format(" {}_MEMBER({})", fill_sign, member);
        }
    }
    return with_insertions(text, added);
}

bool hides_static_in_macro(std::string_view text) {
    const auto makes_static = [](const std::string& word) {
        return is_among(word, "static extern thread_local");
    };
    return contains(text, "define") && std::ranges::any_of(tokenize(text), [&](const Token& token) {
               return std::ranges::any_of(words_of(token), makes_static);
           });
}

}  // namespace grader::cpp
