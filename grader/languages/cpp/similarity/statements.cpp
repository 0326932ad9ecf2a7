#include "languages/cpp/similarity/statements.hpp"

#include <algorithm>

#include "languages/cpp/similarity/expressions.hpp"
#include "languages/cpp/similarity/loops.hpp"

namespace grader::cpp::reading {
namespace {

using Kind = Statement::Kind;

void add_simple(Statements& out, const Words& words) {
    const std::size_t type = type_length(words);
    // A comma may also stand between a template's arguments, as in `= pair<int, int>(1, 2)`.
    bool is_continued = false;
    for (const Words& part : split_outside_brackets(slice(words, type), ",")) {
        if (part.empty()) continue;
        if (is_continued) {
            out.back().head.push_back(part[0].saying(","));
            append(out.back().head, part);
        } else if (type > 0) {
            append(out.emplace_back(Statement{Kind::declaration, slice(words, 0, type)}).head,
                   part);
        } else {
            out.push_back({Kind::simple, plain_update(part)});
        }
        is_continued = part.size() > 2 && part[part.size() - 2].is("<") && !part.back().is_name() &&
                       part.back().kind == TokenKind::word;
    }
}

class Parser {
public:
    explicit Parser(const Words& words) : words_(words) {}

    Statements parse_all() {
        Statements out;
        while (at_ < words_.size()) {
            if (next_is("}")) ++at_;
            parse_one(out, 0);
        }
        return out;
    }

private:
    bool next_is(std::string_view choices) const {
        return at_ < words_.size() && words_[at_].is_among(choices);
    }

    void parse_block(Statements& out, int depth) {
        ++at_;
        while (at_ < words_.size() && !next_is("}")) parse_one(out, depth + 1);
        ++at_;
    }

    // Past the deepest, the rest of a nest stands beside it, so that no input overflows the stack.
    void parse_one(Statements& out, int depth) {
        constexpr int deepest = 100;
        if (at_ >= words_.size() || next_is("}")) return;
        if (depth > deepest) return out.push_back({Kind::simple, {words_[at_++]}});
        if (next_is("{")) return parse_block(out, depth);
        if (next_is("if while for switch else do try catch")) return parse_control(out, depth);
        const Words head = take_head();
        if (!next_is("{") || head.empty() || head.back().is(":")) {
            if (next_is(";")) ++at_;
            if (!head.empty() && !head[0].is_among("public private protected"))
                add_simple(out, head);
        } else if (head[0].is("namespace")) {
            parse_block(out, depth);
        } else {
            Statement whole{is_type_head(head) ? Kind::type : Kind::function, head};
            parse_block(whole.body, depth);
            out.push_back(std::move(whole));
        }
    }

    static bool is_type_head(const Words& head) {
        return std::ranges::count(head, "(", &Word::text) == 0 &&
               std::ranges::any_of(
                   head, [](const Word& word) { return word.is_among("struct class union enum"); });
    }

    // Up to a semicolon, the brace of a body or the end of a label. Other braces hold values.
    Words take_head() {
        const bool is_label = next_is("case default public private protected");
        const std::size_t start = at_;
        bool has_parameters = false;
        bool may_be_type = false;
        while (at_ < words_.size() && !next_is("; }")) {
            const bool follows_signature =
                has_parameters &&
                (!words_[at_ - 1].is_name() || words_[at_ - 1].is_among("override final")) &&
                !words_[at_ - 1].is_among("= , return");
            if (next_is("{") && (may_be_type || follows_signature)) break;
            // A statement that lacks its semicolon does not swallow the next.
            if (at_ > start && next_is("if while for else return")) break;
            may_be_type =
                !next_is("= (") && (may_be_type || next_is("struct class union enum namespace"));
            has_parameters |= next_is("(");
            const bool ends_label = is_label && next_is(":");
            at_ = past_bracket(words_, at_);
            if (ends_label) break;
        }
        return slice(words_, start, at_);
    }

    void parse_control(Statements& out, int depth) {
        const Word keyword = words_[at_++];
        Words inside;
        if (next_is("(") && !keyword.is_among("else do try")) {
            const std::size_t end = past_bracket(words_, at_);
            inside = slice(words_, at_ + 1, end - 1);
            at_ = end;
        }
        const std::vector<Words> parts = split_outside_brackets(inside, ";");
        const bool counts = keyword.is("for") && parts.size() == 3;
        if (counts) add_simple(out, parts[0]);
        Statement control{Kind::control,
                          {counts ? keyword.saying("while", TokenKind::word) : keyword}};
        const Words condition = plain_condition(counts ? parts[1] : inside);
        const bool is_always = condition.size() == 1 && condition[0].is_among("1 true");
        if (!is_always) append(control.head, keyword.is("for") && !counts ? inside : condition);
        parse_one(control.body, depth + 1);
        if (counts) add_simple(control.body, parts[2]);
        // Its `while` belongs with it, also where it is the whole body of an `if`.
        if (keyword.is("do") && next_is("while")) {
            out.push_back(std::move(control));
            return parse_one(out, depth + 1);
        }
        if (is_always && keyword.is("if")) {
            std::ranges::move(control.body, std::back_inserter(out));
        } else {
            out.push_back(std::move(control));
        }
    }

    const Words& words_;
    std::size_t at_ = 0;
};

}  // namespace

Statements parse_statements(const Words& words) {
    Statements program = Parser(words).parse_all();
    unify_loops(program);
    return program;
}

std::string_view declared_name(const Statement& statement) {
    const Words& head = statement.head;
    if (statement.kind == Kind::type) {
        const auto end = std::ranges::find(head, ":", &Word::text);
        return end != head.begin() && std::prev(end)->is_name() ? std::prev(end)->text : "";
    }
    if (statement.kind == Kind::function) {
        const auto end = std::ranges::find_if(
            head, [](const Word& word) { return word.is_among("( :: = operator"); });
        const bool is_operator = end != head.end() && end->is("operator");
        return !is_operator && end != head.begin() && std::prev(end)->is_name()
                   ? std::prev(end)->text
                   : "";
    }
    if (statement.kind != Kind::declaration) return {};
    const Words rest = slice(head, type_length(head));
    const auto name = std::ranges::find_if_not(
        rest, [](const Word& word) { return word.is_among("* & && const"); });
    return name != rest.end() && name->is_name() ? name->text : "";
}

}  // namespace grader::cpp::reading
