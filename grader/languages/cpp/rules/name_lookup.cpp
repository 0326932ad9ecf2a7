#include "languages/cpp/rules/name_lookup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "languages/cpp/build/elf_file.hpp"

namespace grader::cpp {
namespace {

constexpr std::string_view candidate_file = "grader-candidate";

class NameLookup {
public:
    NameLookup(const std::string& name, const Preprocessed& unit)
        : tokens_(unit.tokens),
          word_(name.substr(name.rfind(':') + 1)),
          scopes_(replace_all(name.substr(0, name.size() - word_.size()), "::", " ")),
          is_standard_(is_among("std", scopes_)) {
        if (scopes_.empty() || is_standard_) scopes_ += "std ranges pmr";
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (text(at - 1) == "namespace") namespaces_.insert(text(at));
            in_library_ |= tokens_[at].file == nullptr && text(at) == word_;
        }
    }

    Mentions mentions() const {
        const std::string builtin = "__builtin_" + word_;
        Mentions found;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (!tokens_[at].is_students()) continue;
            if (text(at) == builtin) found.sure.insert(at);
            if (text(at) != word_) continue;
            if (is_keyword(word_)) {
                // `= delete` and `operator new` use neither.
                if (text(at - 1) != "operator" && !(word_ == "delete" && text(at - 1) == "="))
                    found.sure.insert(at);
            } else if (is_in_librarys_scope(at)) {
                found.sure.insert(at);
            } else if (!may_be_member(at)) {
                found.doubtful.insert(at);
            } else if (text(at - 2).starts_with('>') &&
                       text(at - 2).end() != text(at - 1).begin()) {
                found.perhaps_members.insert(at);
            }
        }
        return found;
    }

    NameUses ask(const Mentions& found, Toolchain& toolchain, const StepSettings& settings) const {
        const auto compile = [&](const std::set<std::size_t>& asked, Edit edit) {
            StepSettings step = for_questions(toolchain, settings);
            if (edit == Edit::for_calls) step.own_options = {"-S", "-g1"};
            return toolchain.compile(unit_with(asked, edit), step);
        };
        const std::set<std::size_t>& doubtful = found.doubtful;
        NameUses uses{.sure = found.sure, .depends_on_users = may_be_looked_up_later(doubtful)};

        // Renaming does not show a call that an overload of their own could take too.
        std::set<std::size_t> calls = found.perhaps_members;
        std::ranges::copy_if(doubtful, std::inserter(calls, calls.end()),
                             [&](std::size_t at) { return is_among(text(at + 1), "( <"); });
        if (!calls.empty() && in_library_ && is_among("std", scopes_) && !has_own_in_std()) {
            calls.insert(found.sure.begin(),
                         found.sure.end());  // One may be an argument of another.
            if (const auto listing = compile(calls, Edit::for_calls).product)
                uses.sure.merge(
                    lines_that_use(fmt::format("_ZSt{}{}", word_.size(), word_), listing->read()));
        }
        if (doubtful.empty()) return uses;

        const StepResult renamed = compile(doubtful, Edit::renamed);
        if (renamed.product) {
            const Symbols symbols = symbols_of(renamed.product->open());
            uses.defines_function = has_function(symbols.strong) || has_function(symbols.weak);
            // `int system(const char*);` of their own still leads to the C library.
            if (has_function(symbols.needed) && !instructor_spells_it()) {
                const StepResult real = compile(doubtful, Edit::as_written);
                if (real.product && symbols_of(real.product->open()).needed.contains(word_))
                    uses.left_to_linker = calls_among(doubtful);
            }
            return uses;
        }
        uses.depends_on_users = true;
        std::set<std::size_t> failing = failing_lines(renamed);
        std::erase_if(failing, [&](std::size_t at) { return !doubtful.contains(at); });
        if (failing.empty()) return uses;
        for (const std::size_t at : failing_lines(compile(doubtful, Edit::as_written)))
            failing.erase(at);
        // The renaming takes a library's members too, which a derived class names as its own.
        std::set<std::size_t> members = calls_among(failing);
        std::erase_if(members, [&](std::size_t at) { return text(at - 1) == "::"; });
        if (!members.empty()) {
            for (const std::size_t at : failing_lines(compile(members, Edit::as_member)))
                members.erase(at);
        }
        std::ranges::set_difference(failing, members, std::inserter(uses.sure, uses.sure.end()));
        return uses;
    }

private:
    enum class Edit { as_written, renamed, as_member, for_calls };

    // Empty outside the unit, on either side.
    std::string_view text(std::size_t at) const {
        return at < tokens_.size() ? tokens_[at].text : "";
    }

    // As in `id.find`, `string::find`, `numeric_limits<int>::max` and `decltype(v)::swap`.
    bool may_be_member(std::size_t at) const {
        if (text(at - 1) == "template") --at;
        if (text(at - 1) != "::") return is_among(text(at - 1), ". -> ~");
        for (std::size_t key = at - 2; text(at - 2) == ")" && key > 0 && text(key) != ";"; --key) {
            if (text(key) == "decltype" && past_bracket(tokens_, key + 1) == at - 1) return true;
        }
        const std::string_view owner = text(at - 2);
        if (is_among(owner, "> >>")) return may_close_template(at - 2);
        return at >= 2 && tokens_[at - 2].kind == TokenKind::word && !is_keyword(owner) &&
               !namespaces_.contains(owner) && !is_among(owner, scopes_);
    }

    // Without a `<` before it, it is an operator. So it is in `i < n && x > ::max(a, b)`.
    bool may_close_template(std::size_t at) const {
        const bool is_apart = text(at).end() != text(at + 1).begin();
        for (int depth = 0; at-- > 0 && depth >= 0 && text(at) != ";";) {
            if (depth == 0 && text(at) == "<") return true;
            if (depth == 0 && is_apart && is_among(text(at), "&& || and or")) break;
            depth += is_among(text(at), ") ] }") ? 1 : is_among(text(at), "( [ {") ? -1 : 0;
        }
        return false;
    }

    // `ranges::` alone could be the student's own namespace.
    bool is_in_librarys_scope(std::size_t at) const {
        for (; text(at - 1) == "::" && is_among(text(at - 2), scopes_); at -= 2) {
            if (text(at - 2) != "ranges" && text(at - 2) != "pmr") return true;
        }
        return false;
    }

    // Outside any namespace, with the linkage of C or of C++.
    bool has_function(const std::set<std::string>& symbols) const {
        const std::string mangled = fmt::format("_Z{}{}", word_.size(), word_);
        return std::ranges::any_of(symbols, [&](const std::string& symbol) {
            return symbol == word_ || symbol.starts_with(mangled);
        });
    }

    // As a `swap` for their own class may be.
    bool has_own_in_std() const {
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (!tokens_[at].is_students() || text(at) != "std" || text(at + 1) != "{") continue;
            for (const std::size_t end = past_bracket(tokens_, at + 1); at + 1 < end; ++at) {
                if (text(at) == word_) return true;
            }
        }
        return false;
    }

    bool instructor_spells_it() const {
        return std::ranges::any_of(tokens_, [&](const PlacedToken& token) {
            return token.text == word_ && token.file != nullptr && !token.is_students();
        });
    }

    std::set<std::size_t> calls_among(std::set<std::size_t> places) const {
        std::erase_if(places, [&](std::size_t at) { return text(at + 1) != "("; });
        return places;
    }

    // Only a call with arguments can wait until a template is used, and only one to a C function
    // until an inline function is. This spares compiling the tests again, and convicts nobody.
    bool may_be_looked_up_later(const std::set<std::size_t>& doubtful) const {
        const auto has = [&](std::string_view word) {
            return std::ranges::any_of(tokens_, [&](const PlacedToken& token) {
                return token.file != nullptr && token.text == word;
            });
        };
        const bool has_call = std::ranges::any_of(doubtful, [&](std::size_t at) {
            return is_among(text(at + 1), "( <") && text(at + 2) != ")";
        });
        return (!doubtful.empty() && has("\"C\"")) ||
               (has_call && (has("template") || has("auto")));
    }

    // Each token that is asked about stands, with its arguments, on a line that is numbered after
    // it.
    Unit unit_with(const std::set<std::size_t>& asked, Edit edit) const {
        // The pragma lets a library's own code compile outside its header.
        std::string source = "#pragma GCC system_header\n#undef linux\n#undef unix\n";
        // The tokens whose line goes on, with their depth.
        std::vector<std::pair<std::size_t, int>> open;
        int depth = 0;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            const PlacedToken& token = tokens_[at];
            if (token.kind == TokenKind::directive) continue;
            if (asked.contains(at)) source += numbered_line(at);
            // The renaming breaks a library's member of that name, which is no error of the call's.
            if (token.text == word_ && !open.empty() && may_be_member(at))
                source += "\n#line 1 \"rest\"\n";
            const char* previous_end = at > 0 ? text(at - 1).data() + text(at - 1).size() : nullptr;
            if (previous_end != token.text.data())
                source += text(at - 1) == ";" && token.file == nullptr ? '\n' : ' ';
            if (edit == Edit::as_member && asked.contains(at)) source += "this->";
            source += token.text;
            if (edit == Edit::renamed && token.text == word_ && is_renamed(at))
                source += "_of_the_library";
            // An argument that their own overload cannot take is an error of the call's.
            depth += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
            if (asked.contains(at)) open.emplace_back(at, depth);
            if (open.empty() || open.back().first == at || depth > open.back().second) continue;
            // The call is placed at its bracket, which follows any template arguments.
            if (edit == Edit::for_calls && text(open.back().first + 1) == "<" &&
                token.text != ")" && token.text != ";")
                continue;
            open.pop_back();
            source += open.empty() ? "\n#line 1 \"rest\"\n" : numbered_line(open.back().first);
        }
        return {{{"lookup.cpp", "#include \"unit.h\"\n"}, {"unit.h", source}}};
    }

    // A rule on a name that no library has is about a provided one. The instructor's code may use
    // the library's, and has to go on compiling.
    bool is_renamed(std::size_t at) const {
        if (tokens_[at].file == nullptr || is_in_librarys_scope(at)) return true;
        return !in_library_ && !is_standard_ && !tokens_[at].is_students();
    }

    const std::vector<PlacedToken>& tokens_;
    std::string word_;
    std::string scopes_;  // The namespaces in which the library may have it, parted by spaces.
    bool is_standard_;
    std::set<std::string_view> namespaces_;
    bool in_library_ = false;
};

}  // namespace

Mentions mentions_of(const std::string& name, const Preprocessed& unit) {
    return NameLookup(name, unit).mentions();
}

NameUses look_up(const std::string& name, const Preprocessed& unit, Toolchain& toolchain,
                 const StepSettings& settings) {
    const NameLookup lookup(name, unit);
    const Mentions found = lookup.mentions();
    if (unit.is_real) return lookup.ask(found, toolchain, settings);
    return {.sure = found.sure, .depends_on_users = !found.doubtful.empty()};
}

std::string numbered_line(std::size_t number) {
    return fmt::format("\n#line {} \"{}\"\n", number + 1, candidate_file);
}

StepSettings for_questions(const Toolchain& toolchain, StepSettings settings) {
    settings.flags = followed_by(
        settings.flags,
        {"-O0", "-fno-builtin", "-fno-lto", "-Wno-fatal-errors",
         toolchain.compiler().is_gcc ? "-fmax-errors=0" : "-ferror-limit=0",
         toolchain.compiler().is_gcc ? "-fno-diagnostics-show-caret" : "-fno-caret-diagnostics"});
    return settings;
}

std::set<std::size_t> failing_lines(const StepResult& answer) {
    if (answer.passed_limit)
        throw Fault(FaultKind::compiler, "a rule could not be checked: " + answer.log);
    std::set<std::size_t> failing;
    for (const std::string& line : split_lines(answer.log)) {
        const std::vector<std::string> parts = split(line, ':');
        if (parts.size() > 3 && parts[0] == candidate_file && contains(parts[3], "error"))
            failing.insert(static_cast<std::size_t>(parse_integer(parts[1]).value_or(1) - 1));
    }
    return failing;
}

std::set<std::size_t> lines_that_use(const std::string& symbol, std::string_view assembly) {
    std::set<std::size_t> numbers;
    std::string file;
    std::int64_t place = 0;  // The line, where it is one of the numbered.
    for (const std::string& line : split_lines(assembly)) {
        if (line.starts_with("\t.file") && contains(line, candidate_file)) {
            file = split_words(line).at(1);
        } else if (line.starts_with("\t.loc ") || line.starts_with("\t.loc\t")) {
            const std::vector<std::string> words = split_words(line);
            place = words.size() > 2 && words[1] == file ? parse_integer(words[2]).value_or(0) : 0;
        } else if (place > 0 && line.starts_with('\t') && !line.starts_with("\t.") &&
                   contains(line, symbol)) {
            numbers.insert(static_cast<std::size_t>(place - 1));
        }
    }
    return numbers;
}

}  // namespace grader::cpp
