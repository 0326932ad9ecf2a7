#include "languages/cpp/syntax/declarations.hpp"

#include <algorithm>
#include <set>

namespace grader::cpp {
namespace {

// So that no statement, however long, is read again and again.
constexpr std::size_t longest_declaration = 400;

class DeclarationReader {
public:
    explicit DeclarationReader(const TokenList& tokens) : tokens_(tokens) {}

    Declarations run() && {
        std::size_t last_code = SIZE_MAX;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (tokens_.is(i, TokenKind::directive)) {
                note_macro(tokens_.at(i));
                continue;
            }
            const bool starts_statement =
                scopes_.back().parentheses == 0 &&
                (last_code == SIZE_MAX || tokens_.is_one_of(last_code, "; { }") ||
                 (tokens_[last_code] == ":" && scopes_.back().class_name != 0 &&
                  tokens_.is_one_of(last_code - 1, "public protected private")));
            if (starts_statement) {
                scopes_.back().statement = i;
                if (scopes_.back().is_code || scopes_.back().class_name != 0) read_declaration(i);
                if (scopes_.size() == 1 && (i == 0 || last_code != i - 1) &&
                    tokens_.is(i, TokenKind::word))
                    found_.starts_after_directives.push_back(i);
            }
            follow_brackets(i);
            last_code = i;
        }
        return std::move(found_);
    }

private:
    struct Scope {
        bool is_code = false;  // A function's body, and not a class's or a namespace's.
        std::size_t statement = 0;
        std::size_t class_name = 0;  // If it is the body of a named class.
        int parentheses = 0;
    };

    // After `#define SHOW cout <<`, `SHOW x;` declares nothing.
    void note_macro(const Token& directive) {
        const std::vector<std::string> words = words_of(directive);
        if (words.size() < 3 || words[0] != "define") return;
        const auto is_no_type = [](const std::string& word) {
            return is_among(word, "<< = ( ; . ++ -- static return delete throw goto cin");
        };
        if (std::any_of(words.begin() + 2, words.end(), is_no_type)) not_types_.insert(words[1]);
    }

    void follow_brackets(std::size_t i) {
        if (tokens_[i] == "(") ++scopes_.back().parentheses;
        if (tokens_[i] == ")") --scopes_.back().parentheses;
        if (tokens_[i] == "{") scopes_.push_back({opens_code(i), i + 1, class_opened_at(i)});
        if (tokens_[i] == "}" && scopes_.size() > 1) scopes_.pop_back();
    }

    bool opens_code(std::size_t brace) const {
        if (tokens_.is_one_of(brace - 1, ") else do try const noexcept override mutable"))
            return true;
        bool has_result_type = false;
        const std::size_t first =
            std::max(scopes_.back().statement, brace - std::min(brace, longest_declaration));
        for (std::size_t i = first; i < brace; ++i) {
            if (tokens_.is_one_of(i, "struct class union enum namespace")) return false;
            has_result_type |= tokens_[i] == "->";
        }
        return has_result_type || scopes_.back().is_code;
    }

    std::size_t class_opened_at(std::size_t brace) const {
        const std::size_t first =
            std::max(scopes_.back().statement, brace - std::min(brace, longest_declaration));
        for (std::size_t i = first; i + 1 < brace; ++i) {
            if (tokens_.starts_class_head(i) && tokens_[i - 1] != "enum") return i + 1;
        }
        return 0;
    }

    bool is_name(std::size_t i) const {
        return tokens_.is(i, TokenKind::word) && !is_keyword(tokens_[i]);
    }

    // Where the first declarator starts, or 0 if no type stands here.
    std::size_t after_type(std::size_t start) const {
        std::size_t i = start;
        int angles = 0;
        for (; i < std::min(tokens_.size(), start + longest_declaration); ++i) {
            if (tokens_.is_one_of(
                    i,
                    "return delete throw goto using typedef static extern else do case new "
                    "thread_local operator co_return co_yield co_await not and or ; { ( =") ||
                not_types_.contains(std::string(tokens_[i])))
                return 0;
            angles += tokens_[i] == "<" ? 1 : tokens_[i] == ">" ? -1 : tokens_[i] == ">>" ? -2 : 0;
            if (angles < 0) return 0;
            if (angles > 0 || tokens_.is_one_of(i, "> >> ::")) continue;
            const bool follows_type =
                i > start && !tokens_.is_one_of(i - 1, ":: struct class enum union");
            if (follows_type && (tokens_.is_one_of(i, "* &") ||
                                 (is_name(i) && tokens_.is_one_of(i + 1, ", ; [ = ( {"))))
                return i;
            if (!tokens_.is(i, TokenKind::word)) return 0;
        }
        return 0;
    }

    void read_declaration(std::size_t start) {
        std::size_t i = after_type(start);
        if (i == 0) return;
        std::vector<UnsetVariable> unset;
        for (; tokens_[i - 1] != ";"; ++i) {
            while (tokens_.is_one_of(i, "* & const")) ++i;
            if (!is_name(i)) return;
            UnsetVariable variable{i, 0, std::string(tokens_[i])};
            for (++i; tokens_[i] == "["; i = tokens_.closing(i) + 1) variable.element += "[0]";
            if (!tokens_.is_one_of(i, ", ; = ( {")) return;
            if (tokens_.is_one_of(i, ", ;")) unset.push_back(variable);
            for (; !tokens_.is_one_of(i, ", ;"); ++i) {
                if (tokens_.is_one_of(i, "( [ {")) i = tokens_.closing(i);
                if (i >= std::min(tokens_.size(), start + longest_declaration)) return;
            }
        }
        for (UnsetVariable& variable : unset) {
            variable.semicolon = i - 1;
            if (const std::size_t owner = scopes_.back().class_name; owner != 0) {
                found_.unset_members.push_back({variable.name, owner});
            } else if (!is_used_before(variable.name, i)) {
                found_.unset_variables.push_back(variable);
            }
        }
    }

    // A later initial value in the same declaration may set it, as in `int n, read = get(&n);`.
    bool is_used_before(std::size_t name, std::size_t end) const {
        for (std::size_t i = name + 1; i < end; ++i) {
            if (tokens_[i] == tokens_[name]) return true;
        }
        return false;
    }

    const TokenList& tokens_;
    std::vector<Scope> scopes_{{}};
    std::set<std::string> not_types_;
    Declarations found_;
};

}  // namespace

Declarations declarations_in(const TokenList& tokens) {
    return DeclarationReader(tokens).run();
}

}  // namespace grader::cpp
