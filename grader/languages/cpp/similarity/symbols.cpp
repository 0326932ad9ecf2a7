#include "languages/cpp/similarity/symbols.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include "base/text.hpp"
#include "languages/cpp/similarity/dead_code.hpp"

namespace grader::cpp::reading {
namespace {

using Kind = Statement::Kind;
using similarity::Hash;
using similarity::Symbol;

constexpr std::string_view whole_numbers =
    "int long short unsigned signed size_t int64_t uint64_t int32_t uint32_t";
constexpr std::string_view decoration = "const constexpr static inline volatile register extern";

// They count as the library's where they are called or take template arguments.
constexpr std::string_view library_calls =
    "abs accumulate append array assign at back begin bitset c_str cbegin cend clear count deque "
    "emplace emplace_back emplace_front empty end erase exit fill fill_n find front get getchar "
    "getline greater insert length less list lower_bound make_pair make_tuple map max max_element "
    "memcpy memset min min_element move multimap multiset pair pop pop_back pop_front pow printf "
    "priority_queue push push_back push_front putchar puts queue rbegin rend reserve resize "
    "reverse scanf set size sort sqrt stack stoi stoll strcmp strlen substr swap sync_with_stdio "
    "tie to_string top tuple unique unordered_map unordered_set upper_bound vector";
constexpr std::string_view library_values =
    "cin cout cerr endl string first second ios ios_base INT_MAX INT_MIN NULL";

std::string_view usual_spelling(const Word& word) {
    static const std::map<std::string_view, std::string_view> spellings = {
        {"endl", "'\\n'"},
        {"\"\\n\"", "'\\n'"},
        {"\" \"", "' '"},
        {"true", "1"},
        {"false", "0"},
        {"NULL", "0"},
        {"nullptr", "0"},
        {"and", "&&"},
        {"or", "||"},
        {"not", "!"},
        {"ios_base", "ios"},
        {"class", "struct"},
        {"emplace_back", "push_back"},
        {"emplace", "push"},
        {"length", "size"},
        {"float", "double"}};
    const auto found = spellings.find(word.text);
    return word.is_among(whole_numbers) ? "int"
           : found == spellings.end()   ? word.text
                                        : found->second;
}

Hash hash_without_spaces(std::string_view line) {
    return similarity::hash_text(join(split_words(line), ""));
}

using Roles = std::map<std::string_view, Hash>;

class SymbolWriter {
public:
    SymbolWriter(const std::vector<SourceFile>& files, const std::set<Hash>& given_lines) {
        for (const SourceFile& file : files) {
            std::vector<bool>& lines = is_given_.emplace_back(1, false);
            for (const std::string& line : split_lines(without_comments(file.text)))
                lines.push_back(given_lines.contains(hash_without_spaces(line)));
        }
    }

    void write_units(const Statements& units) {
        for (const Statement& unit : units) note_role(unit, roles_);
        for (const Statement& unit : units) {
            const std::size_t start = symbols.size();
            local_roles_.clear();
            if (unit.kind == Kind::type) {
                write_words(unit.head);
            } else {
                write(unit);
            }
            if (start < symbols.size()) symbols[start].starts_unit = true;
            if (unit.kind == Kind::type) write_units(unit.body);
        }
    }

    std::vector<Symbol> symbols;

private:
    // A table, a queue or a plain value, whatever its exact type.
    static void note_role(const Statement& statement, Roles& roles) {
        if (statement.kind != Kind::declaration) return;
        const Words declarator = split_outside_brackets(statement.head, "=")[0];
        const auto dimensions = std::ranges::count(declarator, "[", &Word::text) +
                                std::ranges::count(declarator, "vector", &Word::text);
        roles[declared_name(statement)] = static_cast<Hash>(dimensions);
    }

    Hash role_of(std::string_view name) const {
        for (const Roles* roles : {&local_roles_, &roles_}) {
            if (const auto found = roles->find(name); found != roles->end()) return found->second;
        }
        return 0;
    }

    void add(const Word& word, std::string_view code, Hash name = 0) {
        const std::vector<bool>& lines = is_given_[static_cast<std::size_t>(word.file)];
        const auto line = static_cast<std::size_t>(word.line);
        symbols.push_back({similarity::hash_text(code), name, name != 0 ? role_of(word.text) : 0,
                           word.file, word.line, line < lines.size() && lines[line]});
    }

    void write_words(const Words& words) {
        for (std::size_t i = 0; i < words.size(); ++i) {
            const Word& word = words[i];
            const bool is_called = i + 1 < words.size() && words[i + 1].is_among("( <");
            const std::string_view spelling = usual_spelling(word);
            const bool is_library =
                word.is_among(library_values) || (is_called && word.is_among(library_calls));
            if (word.is_among(decoration) ||
                (i > 0 && word.is_among(whole_numbers) && words[i - 1].is_among(whole_numbers)))
                continue;
            // Macros put brackets around their arguments, and `> >` is `>>`.
            if (word.is("(") && i + 2 < words.size() && words[i + 2].is(")") &&
                (i == 0 || words[i - 1].kind == TokenKind::symbol)) {
                write_words({words[i + 1]});
                i += 2;
            } else if (word.is(">>")) {
                add(word, ">");
                add(word, ">");
            } else if (word.is_name() && !is_library) {
                add(word, "name", similarity::hash_text(word.text));
            } else {
                add(word, spelling);
            }
        }
    }

    void write(const Statement& statement) {
        note_role(statement, local_roles_);
        write_words(statement.head);
        const bool has_body = statement.kind != Kind::simple && statement.kind != Kind::declaration;
        add(statement.head.back(), has_body ? "{" : ";");
        for (const Statement& inner : statement.body) write(inner);
        if (!has_body) return;
        Symbol end = symbols.back();
        end.code = similarity::hash_text("}");
        symbols.push_back(end);
    }

    std::vector<std::vector<bool>> is_given_;  // By file and line.
    Roles roles_;
    Roles local_roles_;
};

}  // namespace

similarity::SymbolReader symbol_reader(const std::vector<SourceFile>& given) {
    // A shorter line, such as a brace, is anybody's.
    constexpr std::size_t fewest_tokens = 3;
    const auto kept =
        std::make_shared<const std::vector<SourceFile>>(given);  // `names` point into it.
    Names names;
    std::set<Hash> lines;
    for (const SourceFile& file : *kept) {
        for (const Token& token : tokenize(file.text)) names.insert(token.text);
        for (const std::string& line : split_lines(without_comments(file.text))) {
            if (tokenize(line).size() >= fewest_tokens) lines.insert(hash_without_spaces(line));
        }
    }
    return
        [kept, names, lines](const std::vector<SourceFile>& files, similarity::DeadCode dead_code) {
            Statements program;
            for (const Words& words : expanded_words(files, names))
                std::ranges::move(parse_statements(words), std::back_inserter(program));
            if (dead_code == similarity::DeadCode::removed) remove_dead_code(program, names);
            SymbolWriter writer(files, lines);
            writer.write_units(program);
            return std::move(writer.symbols);
        };
}

}  // namespace grader::cpp::reading
