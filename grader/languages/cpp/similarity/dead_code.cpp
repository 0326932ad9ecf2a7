#include "languages/cpp/similarity/dead_code.hpp"

#include <algorithm>
#include <map>

#include "base/units.hpp"

namespace grader::cpp::reading {
namespace {

using Kind = Statement::Kind;

// As in `if (false)` or `while (2 < 1 && x)`.
bool is_never_true(const Statement& control) {
    const Words condition = control.condition();
    if (!control.starts_with("if while") || split_outside_brackets(condition, "||").size() > 1)
        return false;
    return std::ranges::any_of(split_outside_brackets(condition, "&&"), [](const Words& part) {
        if (part.size() != 3) return part.size() == 1 && part[0].is_among("0 false");
        const std::optional<double> left = parse_number(part[0].text);
        const std::optional<double> right = parse_number(part[2].text);
        return left && right &&
               ((part[1].is("<") && *left >= *right) || (part[1].is("<=") && *left > *right) ||
                (part[1].is("==") && *left != *right) || (part[1].is("!=") && *left == *right));
    });
}

void remove_unreachable(Statements& block) {
    bool has_left = false;
    Statements kept;
    for (Statement& statement : block) {
        const Words& head = statement.head;
        if (head[0].is_among("case default") || (head.size() > 1 && head[1].is(":")))
            has_left = false;
        const bool only_mentions = head.size() > 2 && head[0].is("(") && head[1].is("void");
        if (has_left || only_mentions ||
            (statement.kind == Kind::control && is_never_true(statement)))
            continue;
        has_left = statement.kind == Kind::simple && head[0].is_among("return break continue");
        remove_unreachable(statement.body);
        kept.push_back(std::move(statement));
    }
    block = std::move(kept);
}

/// Which statements the program needs. One that only gives a name its value or its meaning is
/// needed once a needed statement mentions that name.
class NeededCode {
public:
    NeededCode(const Statements& program, const Names& entry_points) {
        collect_names(program, false);
        const auto is_defined = [&](std::string_view name) { return functions_.contains(name); };
        // Without a known way in, any function may be one.
        keeps_functions_ = !is_defined("main") && std::ranges::none_of(entry_points, is_defined);
        for (const Statement& statement : program) enter(statement, nullptr);
        mention("main");
        for (const std::string_view name : entry_points) {
            if (is_defined(name)) mention(name);
        }
        while (!waiting_.empty()) {
            const Statement* next = waiting_.back();
            waiting_.pop_back();
            take(*next);
        }
    }

    void remove_others(Statements& block) const {
        Statements kept;
        for (Statement& statement : block) {
            if (!needed_.contains(&statement)) continue;
            remove_others(statement.body);
            kept.push_back(std::move(statement));
        }
        block = std::move(kept);
    }

private:
    void collect_names(const Statements& block, bool is_in_type) {
        for (const Statement& statement : block) {
            const std::string_view name = declared_name(statement);
            if (statement.kind == Kind::function || statement.kind == Kind::type)
                functions_.insert(name);
            if (statement.kind == Kind::declaration) {
                // Writing through a reference or to a member may be seen elsewhere.
                const Words& head = statement.head;
                const bool is_own = !is_in_type && !head[type_length(head)].is_among("& * &&");
                (is_own ? variables_ : shared_).insert(name);
            }
            if (statement.kind == Kind::function) {
                for (const Word& word : statement.head) shared_.insert(word.text);
            }
            collect_names(statement.body, statement.kind == Kind::type);
        }
    }

    bool acts(const Words& words, std::size_t from) const {
        return std::ranges::any_of(slice(words, from), [&](const Word& word) {
            return functions_.contains(word.text) ||
                   word.is_among("cin scanf getchar getline ++ --");
        });
    }

    // The name that a statement is there for, if it does nothing else.
    std::string_view purpose_of(const Statement& statement, const Statement* parent) const {
        const Words& head = statement.head;
        if (parent != nullptr && parent->kind == Kind::type) return {};
        if (statement.kind == Kind::function || statement.kind == Kind::type)
            return keeps_functions_ || head[0].is("enum") ? "" : declared_name(statement);
        const bool declares = statement.kind == Kind::declaration;
        const std::string_view name = declares ? declared_name(statement) : head[0].text;
        if (!variables_.contains(name) || (!declares && shared_.contains(name))) return {};
        return acts(head, declares ? type_length(head) : 1) ? "" : name;
    }

    void enter(const Statement& statement, const Statement* parent) {
        parents_[&statement] = parent;
        const bool is_prototype = statement.kind == Kind::declaration &&
                                  functions_.contains(declared_name(statement)) &&
                                  statement.head.back().is(")") && parent == nullptr;
        if (is_prototype) return;
        if (statement.kind == Kind::control) {
            if (statement.body.empty() || acts(statement.head, 0)) waiting_.push_back(&statement);
            for (const Statement& inner : statement.body) enter(inner, &statement);
            return;
        }
        const std::string_view name = purpose_of(statement, parent);
        if (name.empty() || mentioned_.contains(name)) {
            waiting_.push_back(&statement);
        } else {
            by_purpose_[name].push_back(&statement);
        }
    }

    void mention(std::string_view name) {
        if (!mentioned_.insert(name).second) return;
        std::ranges::copy(by_purpose_[name], std::back_inserter(waiting_));
    }

    void take(const Statement& statement) {
        if (!needed_.insert(&statement).second) return;
        if (const Statement* parent = parents_.at(&statement)) waiting_.push_back(parent);
        for (const Word& word : statement.head) mention(word.text);
        if (statement.kind == Kind::control) return;
        for (const Statement& inner : statement.body) enter(inner, &statement);
    }

    Names functions_;  // And types.
    Names variables_;
    Names shared_;
    bool keeps_functions_ = false;
    Names mentioned_;
    std::map<std::string_view, std::vector<const Statement*>> by_purpose_;
    std::map<const Statement*, const Statement*> parents_;
    std::vector<const Statement*> waiting_;
    std::set<const Statement*> needed_;
};

}  // namespace

void remove_dead_code(Statements& program, const Names& entry_points) {
    for (Statement& statement : program) remove_unreachable(statement.body);
    NeededCode(program, entry_points).remove_others(program);
}

}  // namespace grader::cpp::reading
