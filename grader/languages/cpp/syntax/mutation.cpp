#include "languages/cpp/syntax/mutation.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/units.hpp"
#include "languages/cpp/syntax/token_list.hpp"

namespace grader::cpp {
namespace {

// Tokens `first` to `last` become `text`.
struct TokenEdit {
    std::size_t first;
    std::size_t last;
    std::string text;
};

class Mutator {
public:
    explicit Mutator(std::string_view source) : source_(source), tokens_(source) {
        find_template_lists();
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            swap_operator(i);
            nudge_constant(i);
        }
        narrow_integers();
        drop_statements();
        queue_to_stack();
    }

    std::vector<Mutant> mutants;

private:
    void add(const std::string& kind, const std::vector<TokenEdit>& edits) {
        std::string edited;
        const char* copied_to = source_.data();
        for (const TokenEdit& edit : edits) {
            const std::string_view old(tokens_[edit.first].data(),
                                       tokens_[edit.last].data() + tokens_[edit.last].size());
            edited.append(copied_to, old.data()).append(edit.text);
            edited.append(static_cast<std::size_t>(std::ranges::count(old, '\n')), '\n');
            copied_to = old.data() + old.size();
        }
        edited.append(copied_to, source_.data() + source_.size());
        if (edited != source_ && std::ranges::count(mutants, edited, &Mutant::source) == 0)
            mutants.push_back({kind, edited});
    }

    // A template that is not known here only costs mutants that do not compile.
    void find_template_lists() {
        int depth = 0;
        for (std::size_t i = 1; i < tokens_.size(); ++i) {
            if (tokens_[i] == "<" &&
                tokens_.is_one_of(i - 1,
                                  "vector array queue deque stack priority_queue pair "
                                  "tuple map set unordered_map unordered_set optional "
                                  "greater static_cast template numeric_limits"))
                ++depth;
            if (depth == 0) continue;
            in_template_.insert(i);
            if (tokens_[i] == ">" || tokens_[i] == ">>")
                depth = std::max(0, depth - static_cast<int>(tokens_[i].size()));
        }
    }

    void swap_operator(std::size_t i) {
        static const std::map<std::string_view, std::pair<const char*, const char*>> swaps = {
            {"<", {"comparison", "<="}},     {"<=", {"comparison", "<"}},
            {">", {"comparison", ">="}},     {">=", {"comparison", ">"}},
            {"==", {"comparison", "!="}},    {"!=", {"comparison", "=="}},
            {"&&", {"logic", "||"}},         {"||", {"logic", "&&"}},
            {"+", {"arithmetic", "-"}},      {"-", {"arithmetic", "+"}},
            {"true", {"constant", "false"}}, {"false", {"constant", "true"}}};
        const auto swap = swaps.find(tokens_[i]);
        if (swap == swaps.end() || in_template_.contains(i) || tokens_[i - 2] == "sync_with_stdio")
            return;
        add(swap->second.first, {{i, i, swap->second.second}});
    }

    void nudge_constant(std::size_t i) {
        const auto value = tokens_.is(i, TokenKind::number)
                               ? parse_integer(replace_all(tokens_[i], "'", ""))
                               : std::nullopt;
        if (!value || *value == INT64_MAX) return;
        add("constant", {{i, i, std::to_string(*value + 1)}});
        if (*value > 0) add("constant", {{i, i, std::to_string(*value - 1)}});
    }

    // Each wide type alone, then all together, since one narrowing often needs another to compile.
    void narrow_integers() {
        std::vector<TokenEdit> wide;
        std::vector<TokenEdit> stored;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            // Edits must not overlap, however many times `long` is repeated.
            if (tokens_[i - 1] != "long" && tokens_[i] == "long" && tokens_[i + 1] == "long")
                wide.push_back({i, i + 1, "int"});
            if (tokens_[i] == "int64_t") wide.push_back({i, i, "int32_t"});
            if (tokens_[i] == "int" && tokens_[i - 1] != "long" &&
                (in_template_.contains(i) || tokens_[i + 2] == "["))
                stored.push_back({i, i, "short"});
        }
        for (const TokenEdit& edit : wide) add("narrower type", {edit});
        add("narrower type", wide);
        add("narrower type", stored);
    }

    void drop_statements() {
        int parentheses = 0;
        for (std::size_t i = 1; i < tokens_.size(); ++i) {
            parentheses +=
                static_cast<int>(tokens_[i] == "(") - static_cast<int>(tokens_[i] == ")");
            if (parentheses > 0 || !tokens_.is_one_of(i - 1, "; { } ) else") || !starts_action(i))
                continue;
            std::size_t end = i;
            while (end < tokens_.size() && !tokens_.is_one_of(end, "; }"))
                end = tokens_[end] == "{" ? tokens_.closing(end) + 1 : end + 1;
            if (tokens_[end] == ";") add("dropped statement", {{i, end, ";"}});
        }
    }

    // A call, an assignment or a jump; a dropped declaration would not compile.
    bool starts_action(std::size_t i) const {
        if (tokens_.is_one_of(i, "continue break ++ --")) return true;
        if (tokens_[i] == "return") return tokens_[i - 1] == ")";
        while (tokens_[i + 1] == "::") i += 2;
        if (!tokens_.is(i, TokenKind::word) ||
            tokens_.is_one_of(i, "if for while switch auto const else sync_with_stdio") ||
            tokens_[i + 2] == "tie")
            return false;
        return tokens_.is_one_of(i + 1, "( [ . -> = += -= *= /= |= ++ -- << >>");
    }

    void queue_to_stack() {
        std::vector<TokenEdit> edits;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (tokens_[i] == "queue" && tokens_[i + 1] == "<") edits.push_back({i, i, "deque"});
            if (!tokens_.is_one_of(i - 1, ". ->") || tokens_[i + 1] != "(") continue;
            if (tokens_[i] == "front") edits.push_back({i, i, "back"});
            if (tokens_.is_one_of(i, "pop pop_front")) edits.push_back({i, i, "pop_back"});
            if (tokens_.is_one_of(i, "push emplace"))
                edits.push_back({i, i, std::string(tokens_[i]) + "_back"});
        }
        add("queue to stack", edits);
    }

    std::string_view source_;
    TokenList tokens_;
    std::set<std::size_t> in_template_;
};

}  // namespace

std::vector<Mutant> mutants_of(std::string_view source) {
    return Mutator(source).mutants;
}

}  // namespace grader::cpp
