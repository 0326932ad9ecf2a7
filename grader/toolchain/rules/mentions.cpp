#include "toolchain/rules/mentions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace grader::toolchain {
namespace {

using Role = Mention::Role;

class MentionFinder {
public:
    MentionFinder(std::string_view word, const std::vector<PlacedToken>& tokens)
        : word_(word), tokens_(tokens) {}

    Mentions run(const std::function<bool(std::size_t)>& counts) && {
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (tokens_[at].file == nullptr || tokens_[at].kind == TokenKind::directive) continue;
            if (text(at) == word_ && counts(at)) found_.all.push_back(mention_at(at));
            follow(at);
        }
        found_.has_foreign_base = !std::ranges::includes(classes_, bases_);
        return std::move(found_);
    }

private:
    // What has stood in the statement so far, outside parentheses.
    struct Statement {
        bool opens_namespace = false;
        bool opens_class = false;
        bool has_parentheses = false;
        bool is_qualified = false;  // The name before the first parenthesis is.
        bool is_expression = false;
        bool is_friend = false;
        bool lists_bases = false;
        int depth = 0;  // Of parentheses.
    };
    struct Scope {
        bool is_body = false;
        bool is_in_class = false;
        Statement statement;
    };

    std::string_view text(std::size_t at) const {
        return at < tokens_.size() ? tokens_[at].text : "";
    }
    bool is_one_of(std::size_t at, std::string_view choices) const {
        return contains(choices, fmt::format(" {} ", text(at)));
    }
    bool is_word(std::size_t at) const {
        return at < tokens_.size() && tokens_[at].kind == TokenKind::word;
    }

    void follow(std::size_t at) {
        Statement& statement = scopes_.back().statement;
        if (text(at) == "{") return open_scope();
        if (text(at) == "}" && scopes_.size() > 1) scopes_.pop_back();
        if (text(at) == "}") return;
        if (text(at) == ")") statement.depth = std::max(statement.depth - 1, 0);
        if (text(at) == "(" && statement.depth++ == 0 &&
            !std::exchange(statement.has_parentheses, true))
            statement.is_qualified |= text(at - 2) == "::";
        if (statement.depth > 0) return;
        if (text(at) == ";") statement = {};
        statement.opens_namespace |=
            text(at) == "namespace" || (text(at) == "extern" && text(at + 2) == "{");
        statement.is_qualified |= text(at - 1) == "::" && is_one_of(at, " operator ~ ");
        statement.is_expression |=
            is_one_of(at, " = += -= *= /= |= return << ? throw ") && text(at - 1) != "operator";
        statement.is_friend |= text(at) == "friend";
        if (is_one_of(at, " class struct union ") && !is_one_of(at - 1, " < , enum ")) {
            statement.opens_class = true;
            classes_.insert(text(at + 1));
        }
        statement.lists_bases |=
            statement.opens_class && !statement.has_parentheses && text(at) == ":";
        if (statement.lists_bases && is_word(at) && !is_keyword(text(at)) && text(at + 1) != "::" &&
            is_one_of(at - 1, " : :: public protected private virtual "))
            bases_.insert(text(at));
    }

    void open_scope() {
        Scope& outer = scopes_.back();
        const Statement& heading = outer.statement;
        const bool is_class = heading.opens_class && !heading.has_parentheses;
        const Scope inner{
            !is_class && !heading.opens_namespace,
            outer.is_in_class || is_class || (!outer.is_body && heading.is_qualified)};
        if (heading.depth == 0) outer.statement = {};
        scopes_.push_back(inner);
    }

    Mention mention_at(std::size_t at) const {
        const Scope& scope = scopes_.back();
        const Statement& statement = scope.statement;
        Mention mention{at, Role::other,
                        scope.is_in_class || (!scope.is_body && statement.is_qualified)};
        if (text(at + 1) != "(") return mention;
        const bool follows_word = is_word(at - 1) && !is_one_of(at - 1, " return else do throw ");
        const bool is_in_expression =
            statement.depth > 0 ||
            (scope.is_body ? !is_one_of(at - 1, " > >> * & && , ") ||
                                 (statement.is_expression && text(at - 1) != ",")
                           : text(at - 1) == "=");
        if (is_in_expression && !follows_word && text(at - 1) != "::") {
            mention.role = Role::call;
        } else if (!scope.is_body && statement.depth == 0 && !is_one_of(at - 1, " : , ")) {
            const bool is_member =
                (scope.is_in_class && !statement.is_friend) || text(at - 1) == "::";
            mention.role = is_member ? Role::member_function : Role::free_function;
        }
        count_arguments(mention);
        return mention;
    }

    // A comma after `<` may part arguments or those of a template, so both counts are kept.
    void count_arguments(Mention& mention) const {
        std::size_t sure = 0;
        std::size_t possible = 0;
        std::size_t defaults = 0;
        bool is_variadic = false;
        int angles = 0;
        std::size_t at = mention.at + 2;
        if (text(at) == ")") return;
        for (int depth = 0; at < tokens_.size() && depth >= 0 && !(depth == 0 && text(at) == ";");
             ++at) {
            depth += is_one_of(at, " ( [ { ") ? 1 : is_one_of(at, " ) ] } ") ? -1 : 0;
            if (depth != 0) continue;
            angles = std::max(0, angles + (text(at) == "<"    ? 1
                                           : text(at) == ">"  ? -1
                                           : text(at) == ">>" ? -2
                                                              : 0));
            if (text(at) == ",") ++(angles > 0 ? possible : sure);
            if (text(at) == "=") ++defaults;
            is_variadic |= text(at) == "." && text(at + 1) == ".";
        }
        const bool is_call = mention.role == Role::call;
        mention.fewest_arguments =
            is_variadic ? 0 : sure + 1 - (is_call ? 0 : std::min(defaults, sure + 1));
        mention.most_arguments = is_variadic ? SIZE_MAX : sure + 1 + (is_call ? possible : 0);
    }

    std::string_view word_;
    const std::vector<PlacedToken>& tokens_;
    std::vector<Scope> scopes_{{}};
    std::set<std::string_view> classes_;
    std::set<std::string_view> bases_;
    Mentions found_;
};

}  // namespace

bool Mentions::calls_the_library(const Mention& mention) const {
    const auto may_answer = [&](const Mention& other) {
        return other.role == Role::other ||
               (other.role == Role::member_function && mention.is_in_class) ||
               (other.role == Role::free_function &&
                other.fewest_arguments <= mention.most_arguments &&
                mention.fewest_arguments <= other.most_arguments);
    };
    return mention.role == Role::call && !(mention.is_in_class && has_foreign_base) &&
           std::ranges::none_of(all, may_answer);
}

Mentions mentions_of(std::string_view word, const std::vector<PlacedToken>& tokens,
                     const std::function<bool(std::size_t)>& counts) {
    return MentionFinder(word, tokens).run(counts);
}

}  // namespace grader::toolchain
