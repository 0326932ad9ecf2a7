#include "languages/cpp/similarity/words.hpp"

#include <algorithm>
#include <map>

namespace grader::cpp::reading {
namespace {

constexpr std::string_view plain_types =
    "int long short unsigned signed char bool float double void auto size_t int64_t uint64_t "
    "int32_t uint32_t";

struct Macro {
    Words body;
    bool is_called = false;
    std::vector<std::string_view> parameters;
};

using Macros = std::map<std::string_view, Macro>;

Words words_in(std::string_view text, int file, int line) {
    Words words;
    for (const Token& token : tokenize(text)) {
        if (token.text != "\\") words.push_back({token.text, token.kind, file, line});
    }
    return words;
}

void define_macro(const Words& directive, Macros& macros) {
    const Word& name = directive[1];
    // `#define int long long` changes nothing that is compared.
    if (!name.is_name()) return;
    Macro macro;
    std::size_t body = 2;
    if (directive.size() > 2 && directive[2].is("(") &&
        directive[2].text.begin() == name.text.end()) {
        body = past_bracket(directive, 2);
        macro.is_called = true;
        for (const Word& word : slice(directive, 3, body)) {
            if (word.kind == TokenKind::word) macro.parameters.push_back(word.text);
        }
    }
    macro.body = slice(directive, body);
    macros[name.text] = std::move(macro);
}

// Those that a #define, the compiler or the instructor's code may define.
Names definable_in(const std::vector<SourceFile>& files, const Names& given) {
    Names names = {"ONLINE_JUDGE"};
    for (const SourceFile& file : files) {
        for (const Token& token : tokenize(file.text)) {
            if (token.kind != TokenKind::directive) continue;
            const Words words = words_in(token.text.substr(1), 0, 0);
            if (words.size() > 1 && (words[0].is("define") || words[1].text.starts_with('_') ||
                                     given.contains(words[1].text)))
                names.insert(words[1].text);
        }
    }
    return names;
}

bool turns_off(const Words& directive, const Names& definable) {
    if (directive.size() != 2) return false;
    if (directive[0].is("ifndef")) return directive[1].is("ONLINE_JUDGE");
    if (directive[0].is("ifdef")) return !definable.contains(directive[1].text);
    return directive[0].is("if") && directive[1].is_among("0 false");
}

// Both sides of a condition are kept unless the first is known to be off.
Words without_directives(const SourceFile& source, int file, const Names& definable,
                         Macros& macros) {
    Words words;
    int depth_of_unused = 0;
    for (const Token& token : tokenize(source.text)) {
        if (token.kind != TokenKind::directive) {
            if (depth_of_unused == 0) words.push_back({token.text, token.kind, file, token.line});
            continue;
        }
        const Words directive = words_in(token.text.substr(1), file, token.line);
        if (directive.empty()) continue;
        if (depth_of_unused > 0) {
            depth_of_unused += condition_step(token);
            if (depth_of_unused == 1 && directive[0].is_among("else elif")) depth_of_unused = 0;
        } else if (turns_off(directive, definable)) {
            depth_of_unused = 1;
        } else if (directive.size() > 1 && directive[0].is("define")) {
            define_macro(directive, macros);
        }
    }
    return words;
}

class Expander {
public:
    /// Macros that double each other would otherwise never finish.
    Expander(const Macros& macros, std::size_t budget) : macros_(macros), budget_(budget) {}

    Words expand(const Words& words) {
        Words out;
        for (std::size_t i = 0; i < words.size();) i = expand_at(words, i, out);
        return out;
    }

private:
    static Words body_with(const Macro& macro, const std::vector<Words>& arguments,
                           const Word& use) {
        const std::vector<std::string_view>& parameters = macro.parameters;
        Words body;
        for (const Word& word : macro.body) {
            const auto index = static_cast<std::size_t>(std::ranges::find(parameters, word.text) -
                                                        parameters.begin());
            if (index < std::min(parameters.size(), arguments.size())) {
                append(body, arguments[index]);
            } else {
                body.push_back(use.saying(word.text, word.kind));
            }
        }
        return body;
    }

    std::size_t expand_at(const Words& words, std::size_t at, Words& out) {
        constexpr std::size_t deepest = 16;
        const Word& word = words[at];
        const auto found = word.kind == TokenKind::word ? macros_.find(word.text) : macros_.end();
        const bool is_called = at + 1 < words.size() && words[at + 1].is("(");
        if (found == macros_.end() || (found->second.is_called && !is_called) || budget_ == 0 ||
            active_.size() >= deepest || std::ranges::count(active_, word.text) > 0) {
            out.push_back(word);
            return at + 1;
        }
        const Macro& macro = found->second;
        const std::size_t end = macro.is_called ? past_bracket(words, at + 1) : at + 1;
        const std::size_t most = (macro.body.size() + 1) * (end - at);
        if (most > budget_) {
            budget_ = 0;
            return at;
        }
        const Words body =
            body_with(macro, split_outside_brackets(slice(words, at + 2, end - 1), ","), word);
        budget_ -= std::min(budget_, body.size() + end - at);
        active_.push_back(word.text);
        append(out, expand(body));
        active_.pop_back();
        return end;
    }

    const Macros& macros_;
    std::size_t budget_;
    std::vector<std::string_view> active_;
};

// `typedef T name`, `using name = T` or `const int name = 5`, without its semicolon.
bool define_alias(const Words& statement, Macros& aliases) {
    const std::size_t size = statement.size();
    if (size > 2 && statement[0].is("typedef") && statement.back().is_name()) {
        aliases[statement.back().text] = {slice(statement, 1, size - 1)};
    } else if (size > 3 && statement[0].is("using") && statement[2].is("=")) {
        aliases[statement[1].text] = {slice(statement, 3, size)};
    } else if (size > 4 && statement[0].is_among("const constexpr") &&
               statement[size - 2].is("=") && type_length(statement) == size - 3 &&
               statement.back().kind != TokenKind::word) {
        aliases[statement[size - 3].text] = {Words{statement.back()}};
    } else {
        return size > 0 && statement[0].is("using");
    }
    return true;
}

Words without_aliases(const Words& words, Macros& aliases) {
    constexpr std::size_t longest_alias = 60;
    Words out;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i].is("std") && i + 1 < words.size() && words[i + 1].is("::")) {
            ++i;
            continue;
        }
        const bool starts_statement = out.empty() || out.back().is_among("; { } static");
        if (starts_statement && words[i].is_among("typedef using const constexpr")) {
            Words statement = slice(words, i, i + longest_alias);
            statement.erase(std::ranges::find_if(
                                statement, [](const Word& word) { return word.is_among("; {"); }),
                            statement.end());
            const std::size_t end = i + statement.size();
            std::erase_if(statement, [](const Word& word) { return word.is_among("std ::"); });
            if (end < words.size() && words[end].is(";") && define_alias(statement, aliases)) {
                if (!out.empty() && out.back().is("static")) out.pop_back();
                i = end;
                continue;
            }
        }
        out.push_back(words[i]);
    }
    return out;
}

std::size_t past_template_arguments(const Words& words, std::size_t open) {
    int depth = 0;
    for (std::size_t i = open; i < words.size() && !words[i].is_among("; && || ="); ++i) {
        depth += words[i].is("<") ? 1 : words[i].is(">") ? -1 : words[i].is(">>") ? -2 : 0;
        if (depth <= 0) return i + 1;
    }
    return open;
}

}  // namespace

bool Word::is_name() const {
    return kind == TokenKind::word && !is_keyword(text) && !is_among(plain_types);
}

Words slice(const Words& words, std::size_t from, std::size_t to) {
    to = std::min(to, words.size());
    if (from >= to) return {};
    return {words.begin() + static_cast<std::ptrdiff_t>(from),
            words.begin() + static_cast<std::ptrdiff_t>(to)};
}

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

std::vector<Words> split_outside_brackets(const Words& words, std::string_view separator) {
    std::vector<Words> parts(1);
    for (std::size_t i = 0; i < words.size();) {
        const std::size_t end = past_bracket(words, i);
        if (words[i].is(separator)) {
            parts.emplace_back();
        } else {
            append(parts.back(), slice(words, i, end));
        }
        i = end;
    }
    return parts;
}

std::size_t type_length(const Words& words) {
    std::size_t at = 0;
    const auto skip = [&](std::string_view choices) {
        const std::size_t start = at;
        while (at < words.size() && words[at].is_among(choices)) ++at;
        return at > start;
    };
    skip("const constexpr static inline volatile extern register struct");
    if (!skip(plain_types)) {
        do {
            if (at >= words.size() || !words[at].is_name()) return 0;
            ++at;
            if (at < words.size() && words[at].is("<")) at = past_template_arguments(words, at);
        } while (skip("::"));
    }
    skip("const");
    const std::size_t length = at;
    skip("* & && const");
    const bool binds = at < words.size() && words[at].is("[") && words[length - 1].is("auto");
    return binds || (at < words.size() && words[at].is_name()) ? length : 0;
}

std::vector<Words> expanded_words(const std::vector<SourceFile>& files, const Names& given) {
    const Names definable = definable_in(files, given);
    Macros macros;
    Macros aliases;
    std::vector<Words> all;
    all.reserve(files.size());
    for (const SourceFile& file : files)
        all.push_back(without_directives(file, static_cast<int>(all.size()), definable, macros));
    std::size_t budget = 20'000;
    for (const Words& words : all) budget += 8 * words.size();
    Expander of_macros(macros, budget);
    for (Words& words : all) words = without_aliases(of_macros.expand(words), aliases);
    Expander of_aliases(aliases, budget);
    for (Words& words : all) words = of_aliases.expand(words);
    return all;
}

}  // namespace grader::cpp::reading
