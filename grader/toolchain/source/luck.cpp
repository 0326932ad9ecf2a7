#include "toolchain/source/luck.hpp"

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

bool has_one_of(std::string_view text, std::string_view names, std::string_view calls) {
    const std::vector<Token> tokens = tokens_with_macros(text);
    const auto is_in = [](std::string_view list, const Token& token) {
        return token.kind == TokenKind::word && contains(list, token.text) &&
               contains(list, fmt::format(" {} ", token.text));
    };
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (is_in(names, tokens[i]) || (tokens[i + 1].text == "(" && is_in(calls, tokens[i])))
            return true;
    }
    return false;
}

}  // namespace

std::set<std::string> classes_with_constructors(std::string_view text) {
    const SourceFile source{"", std::string(text)};
    const TokenList tokens(source);
    std::set<std::string> classes;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens.is_one_of(i, "class struct") || !tokens.is_one_of(i + 2, "{ : final")) continue;
        std::size_t open = i + 2;
        while (open < tokens.size() && !tokens.is_one_of(open, "{ ;")) ++open;
        for (std::size_t at = open; tokens[open] == "{" && at < tokens.closing(open); ++at) {
            if (tokens[at] == tokens[i + 1] && tokens[at + 1] == "(") classes.emplace(tokens[at]);
        }
        i = std::max(i, tokens[open] == "{" ? tokens.closing(open) : open);
    }
    return classes;
}

std::string with_locals_filled(const std::string& text) {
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
    return with_insertions(text, added);
}

bool hides_static_in_macro(std::string_view text) {
    return contains(text, "define") && std::ranges::any_of(tokenize(text), [](const Token& token) {
               return token.kind == TokenKind::directive &&
                      has_one_of(std::string(token.text) + "\n;", " static extern thread_local ",
                                 "");
           });
}

bool may_have_large_locals(std::string_view text) {
    if (has_one_of(text, " array bitset aligned_storage aligned_storage_t ", " alloca "))
        return true;
    const SourceFile source{"", std::string(text)};
    const TokenList tokens(source);
    int braces = 0;
    int parentheses = 0;
    bool is_static = false;
    bool is_alias = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens.is(i, TokenKind::directive) && contains(tokens[i], "[")) return true;
        braces += tokens[i] == "{" ? 1 : tokens[i] == "}" ? -1 : 0;
        parentheses += tokens[i] == "(" ? 1 : tokens[i] == ")" ? -1 : 0;
        if (tokens.is_one_of(i, "; { }")) is_static = is_alias = false;
        if (tokens[i] == "{") parentheses = 0;  // The body of a lambda.
        is_static |= tokens[i] == "static";
        is_alias |= tokens.is_one_of(i, "typedef using");
        if (tokens[i] != "[") continue;
        // An index may look like this too, as in `x = y * a[i];`.
        const bool declares =
            (tokens.is(i - 2, TokenKind::word) && !tokens.is_one_of(i - 2, "return else")) ||
            tokens.is_one_of(i - 2, "* , > }") ||
            (tokens[i - 2] == ">>" && !tokens.is_one_of(i - 3, "cin ]"));
        std::size_t end = i;
        while (tokens[end] == "[") end = tokens.closing(end) + 1;
        if (is_alias ||
            (braces > 0 && parentheses <= 0 && declares && !is_static && tokens[end] != "="))
            return true;
    }
    return false;
}

bool allocates(std::string_view text) {
    return has_one_of(text, " new make_unique_for_overwrite ",
                      " malloc realloc aligned_alloc allocate reserve ");
}

bool may_leave_heap_unset(std::string_view text) {
    return allocates(text) || !classes_with_constructors(text).empty();
}

bool draws_numbers(std::string_view text) {
    return has_one_of(text, " mt19937 mt19937_64 default_random_engine minstd_rand ",
                      " srand srandom srand48 seed ");
}

bool meets_chance(std::string_view text) {
    return has_one_of(text, " random_device thread jthread ",
                      " time clock now gettimeofday clock_gettime getpid getrandom __rdtsc async "
                      "pthread_create ");
}

}  // namespace grader::toolchain
