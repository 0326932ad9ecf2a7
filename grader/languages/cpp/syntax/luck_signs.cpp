#include "languages/cpp/syntax/luck_signs.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/token_list.hpp"

namespace grader::cpp {
namespace {

// Any of `names`, or a call of any of `functions`.
bool uses(const TokenList& tokens, std::string_view names, std::string_view functions) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens.is_one_of(i, names) || (tokens[i + 1] == "(" && tokens.is_one_of(i, functions)))
            return true;
    }
    return false;
}

// A constructor may leave a member unset.
bool has_constructor(const TokenList& tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens.starts_class_head(i)) continue;
        std::size_t open = i + 2;
        while (open < tokens.size() && !tokens.is_one_of(open, "{ ;")) ++open;
        for (std::size_t at = open; tokens[open] == "{" && at < tokens.closing(open); ++at) {
            if (tokens[at] == tokens[i + 1] && tokens[at + 1] == "(") return true;
        }
        i = std::max(i, open);
    }
    return false;
}

bool may_have_large_arrays(const TokenList& tokens) {
    int braces = 0;
    int parentheses = 0;
    bool is_static = false;
    bool is_alias = false;
    bool is_value = false;  // After the `=` or the `return` of a statement.
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens.is(i, TokenKind::directive) && contains(tokens[i], "[")) return true;
        braces += tokens[i] == "{" ? 1 : tokens[i] == "}" ? -1 : 0;
        parentheses += tokens[i] == "(" ? 1 : tokens[i] == ")" ? -1 : 0;
        if (tokens.is_one_of(i, "; { }")) is_static = is_alias = false;
        if (tokens.is_one_of(i, "; { } , = return")) is_value = tokens.is_one_of(i, "= return");
        if (tokens[i] == "{") parentheses = 0;  // The body of a lambda.
        is_static |= tokens[i] == "static";
        is_alias |= tokens.is_one_of(i, "typedef using");
        if (tokens[i] != "[" || tokens[i - 1] == "]" || (is_value && !is_alias)) continue;
        // An index may look like this too, as in `x += y * a[i];`.
        const bool declares = (tokens.is(i - 2, TokenKind::word) && tokens[i - 2] != "else") ||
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

}  // namespace

LuckSigns luck_signs_in(const std::vector<SourceFile>& files) {
    LuckSigns signs;
    for (const SourceFile& file : files) {
        if (is_framework_file(file.name)) continue;
        const TokenList words(file.text, tokens_with_macros(file.text));
        const TokenList tokens(file);
        signs.may_have_large_locals |=
            uses(words, "array bitset aligned_storage aligned_storage_t", "alloca") ||
            may_have_large_arrays(tokens);
        signs.allocates |= uses(words, "new make_unique_for_overwrite",
                                "malloc realloc aligned_alloc allocate reserve");
        signs.may_leave_heap_unset |= signs.allocates || has_constructor(tokens);
        signs.meets_chance |=
            uses(words, "random_device thread jthread",
                 "time clock now gettimeofday clock_gettime getpid getrandom __rdtsc async "
                 "pthread_create");
        signs.draws_numbers |= uses(words, "mt19937 mt19937_64 default_random_engine minstd_rand",
                                    "srand srandom srand48 seed");
    }
    return signs;
}

}  // namespace grader::cpp
