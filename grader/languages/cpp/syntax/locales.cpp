#include "languages/cpp/syntax/locales.hpp"

#include "languages/cpp/syntax/token_list.hpp"

namespace grader::cpp {
namespace {

// Whether the block's last statement only reports the failure, or ends the program with it.
bool gives_up(const TokenList& tokens, std::size_t open) {
    const std::size_t end = tokens.closing(open) - 1;
    for (std::size_t i = end - 1; i > open && !tokens.is_one_of(i, "; }"); --i) {
        if (tokens.is_one_of(i, "what cerr stderr exit abort throw EXIT_FAILURE")) return true;
    }
    return tokens.is(end - 1, TokenKind::number) && tokens[end - 1] != "0" &&
           tokens.is_one_of(end - 2, "return -");
}

// As in `locale("ko_KR")` and `locale korean{"ko_KR"}`. Every machine has "" and "C".
bool names_a_locale(const TokenList& tokens, std::size_t i) {
    const std::size_t name = i + (tokens.is(i + 1, TokenKind::word) ? 3 : 2);
    return tokens[i] == "locale" && tokens.is(name, TokenKind::quoted) && tokens[name].size() > 3;
}

}  // namespace

bool makes_up_for_locales(const std::vector<SourceFile>& sources) {
    bool sets_up_own = false;
    bool is_tried = false;
    bool is_untried = false;
    for (const SourceFile& source : sources) {
        const TokenList tokens(source);
        for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
            is_untried |= names_a_locale(tokens, i);
            if (tokens[i] != "try" || tokens[i + 1] != "{") continue;
            const std::size_t end = tokens.closing(i + 1);
            if (tokens[end + 2] != "(") continue;
            const std::size_t handler = tokens.closing(end + 2) + 1;
            if (tokens[handler] != "{" || gives_up(tokens, handler)) continue;
            for (const std::size_t last = tokens.closing(handler); i < last; ++i) {
                if (i > handler && names_a_locale(tokens, i)) return false;
                sets_up_own |= i > handler && tokens[i] == "locale";
                is_tried |= tokens[i] == "locale";
            }
        }
    }
    return sets_up_own || (is_tried && !is_untried);
}

}  // namespace grader::cpp
