#include "languages/cpp/rules/name_lookup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "languages/cpp/build/elf_file.hpp"

namespace grader::cpp {
namespace {

constexpr std::string_view candidate_file = "grader-candidate";

// The numbers of a probe's lines whose instructions name a symbol that starts so.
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

class NameLookup {
public:
    NameLookup(const std::string& name, const Preprocessed& unit)
        : unit_(unit), tokens_(unit.tokens), word_(name.substr(name.rfind(':') + 1)) {
        const std::vector<std::string> parts = split(name, ':');
        scopes_ = {parts.begin(), parts.end() - 1};
        scopes_.erase("");
        is_standard_ = scopes_.contains("std");
        if (scopes_.empty() || scopes_.contains("std")) scopes_.insert({"std", "ranges", "pmr"});
        for (std::size_t at = 1; at < tokens_.size(); ++at) {
            if (text(at - 1) == "namespace") namespaces_.insert(text(at));
        }
        in_library_ = std::ranges::any_of(tokens_, [&](const PlacedToken& token) {
            return token.file == nullptr && token.text == word_;
        });
    }

    NameUses run(BuildSteps& steps, const StepSettings& settings) const {
        NameUses uses;
        std::set<std::size_t> doubtful;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (!tokens_[at].is_students()) continue;
            if (text(at).starts_with("__builtin_") && text(at).substr(10) == word_)
                uses.sure.insert(at);
            if (text(at) != word_) continue;
            if (is_keyword(word_)) {
                // `= delete` and `operator new` use neither.
                if (text(at - 1) != "operator" && !(word_ == "delete" && text(at - 1) == "="))
                    uses.sure.insert(at);
            } else if (is_in_librarys_scope(at)) {
                uses.sure.insert(at);
            } else if (!is_member(at)) {
                doubtful.insert(at);
            }
        }
        uses.depends_on_users = !doubtful.empty();
        if (doubtful.empty() || !unit_.is_real) return uses;

        // Renaming does not show a call that an overload of their own could take too.
        uses.sure.merge(calls_of_library(doubtful, uses.sure, steps, settings));
        const auto compile = [&](const std::set<std::size_t>& asked, Probe probe) {
            return steps.compile(unit_with(asked, probe), for_probe(steps, settings));
        };
        const StepResult renamed = compile(doubtful, Probe::renamed);
        if (renamed.product) {
            const Symbols symbols = symbols_of(renamed.product->open());
            uses.defines_function = has_function(symbols.strong) || has_function(symbols.weak);
            // `int system(const char*);` of their own still leads to the C library.
            if (has_function(symbols.needed) && !instructor_spells_it()) {
                const StepResult real = compile(doubtful, Probe::as_written);
                if (real.product && symbols_of(real.product->open()).needed.contains(word_))
                    uses.left_to_linker = calls_among(doubtful);
            }
            uses.depends_on_users = may_be_looked_up_later(doubtful);
            return uses;
        }
        std::set<std::size_t> failing = failing_lines(renamed);
        std::erase_if(failing, [&](std::size_t at) { return !doubtful.contains(at); });
        if (failing.empty()) return uses;
        for (const std::size_t at : failing_lines(compile(doubtful, Probe::as_written)))
            failing.erase(at);
        // The renaming takes a library's members too, which a derived class names as its own.
        std::set<std::size_t> members = calls_among(failing);
        std::erase_if(members, [&](std::size_t at) { return text(at - 1) == "::"; });
        if (!members.empty()) {
            for (const std::size_t at : failing_lines(compile(members, Probe::as_member)))
                members.erase(at);
        }
        std::ranges::set_difference(failing, members, std::inserter(uses.sure, uses.sure.end()));
        return uses;
    }

private:
    enum class Probe { as_written, renamed, as_member, for_calls };

    // Empty outside the unit, on either side.
    std::string_view text(std::size_t at) const {
        return at < tokens_.size() ? tokens_[at].text : "";
    }

    bool is_member(std::size_t at) const {
        if (text(at - 1) == "template") --at;
        if (text(at - 1) != "::")
            return text(at - 1) == "." || text(at - 1) == "->" || text(at - 1) == "~";
        // `string::find` and `numeric_limits<int>::max`, but not `x > ::max(a, b)`.
        if (text(at - 2).starts_with('>')) return text(at - 2).end() == text(at - 1).begin();
        return at >= 2 && tokens_[at - 2].kind == TokenKind::word && !is_keyword(text(at - 2)) &&
               !namespaces_.contains(text(at - 2)) && !scopes_.contains(std::string(text(at - 2)));
    }

    // `ranges::` alone could be the student's own namespace.
    bool is_in_librarys_scope(std::size_t at) const {
        for (; text(at - 1) == "::" && scopes_.contains(std::string(text(at - 2))); at -= 2) {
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

    // Those of `doubtful` at which the compiled code calls a function of that name in std.
    std::set<std::size_t> calls_of_library(std::set<std::size_t> doubtful,
                                           std::set<std::size_t> sure, BuildSteps& steps,
                                           const StepSettings& settings) const {
        std::erase_if(doubtful,
                      [&](std::size_t at) { return text(at + 1) != "(" && text(at + 1) != "<"; });
        if (doubtful.empty() || !in_library_ || !scopes_.contains("std") || has_own_in_std())
            return {};
        sure.merge(doubtful);  // One call may be an argument of another.
        StepSettings listing = for_probe(steps, settings);
        listing.own_options = {"-S", "-g1"};
        const StepResult listed = steps.compile(unit_with(sure, Probe::for_calls), listing);
        if (!listed.product) return {};
        return lines_that_use(fmt::format("_ZSt{}{}", word_.size(), word_), listed.product->read());
    }

    // As a `swap` for their own class may be.
    bool has_own_in_std() const {
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (!tokens_[at].is_students() || text(at) != "std" || text(at + 1) != "{") continue;
            for (int depth = 1; depth > 0 && ++at + 1 < tokens_.size();) {
                if (text(at + 1) == word_) return true;
                depth += text(at + 1) == "{" ? 1 : text(at + 1) == "}" ? -1 : 0;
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
            const std::string_view before = text(at - 1);
            const bool follows_type =
                before == "void" || before == "int" || before == "bool" || before == "class";
            return !follows_type &&
                   (text(at + 1) == "<" || (text(at + 1) == "(" && text(at + 2) != ")"));
        });
        return has("\"C\"") || (has_call && (has("template") || has("auto")));
    }

    // Each token that is asked about stands, with its arguments, on a line that is numbered after
    // it.
    Unit unit_with(const std::set<std::size_t>& asked, Probe probe) const {
        // The pragma lets a library's own code compile outside its header.
        std::string source = "#pragma GCC system_header\n#undef linux\n#undef unix\n";
        std::vector<std::pair<std::size_t, int>>
            open;  // Tokens whose line goes on, with their depth.
        int depth = 0;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            const PlacedToken& token = tokens_[at];
            if (token.kind == TokenKind::directive) continue;
            if (asked.contains(at)) source += numbered_line(at);
            // The renaming breaks a library's member of that name, which is no error of the call's.
            if (token.text == word_ && !open.empty() && is_member(at))
                source += "\n#line 1 \"rest\"\n";
            const char* previous_end = at > 0 ? text(at - 1).data() + text(at - 1).size() : nullptr;
            if (previous_end != token.text.data())
                source += text(at - 1) == ";" && token.file == nullptr ? '\n' : ' ';
            if (probe == Probe::as_member && asked.contains(at)) source += "this->";
            source += token.text;
            if (probe == Probe::renamed && token.text == word_ && is_renamed(at))
                source += "_of_the_library";
            // An argument that their own overload cannot take is an error of the call's.
            depth += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
            if (asked.contains(at)) open.emplace_back(at, depth);
            if (open.empty() || open.back().first == at || depth > open.back().second) continue;
            // The call is placed at its bracket, which follows any template arguments.
            if (probe == Probe::for_calls && text(open.back().first + 1) == "<" &&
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

    const Preprocessed& unit_;
    const std::vector<PlacedToken>& tokens_;
    std::string word_;
    std::set<std::string> scopes_;
    std::set<std::string_view> namespaces_;
    bool is_standard_ = false;
    bool in_library_ = false;
};

}  // namespace

NameUses look_up(const std::string& name, const Preprocessed& unit, BuildSteps& steps,
                 const StepSettings& settings) {
    return NameLookup(name, unit).run(steps, settings);
}

std::string numbered_line(std::size_t number) {
    return fmt::format("\n#line {} \"{}\"\n", number + 1, candidate_file);
}

StepSettings for_probe(const BuildSteps& steps, StepSettings settings) {
    settings.flags =
        followed_by(settings.flags,
                    {"-O0", "-fno-builtin", "-fno-lto", "-Wno-fatal-errors",
                     steps.is_gcc() ? "-fmax-errors=0" : "-ferror-limit=0",
                     steps.is_gcc() ? "-fno-diagnostics-show-caret" : "-fno-caret-diagnostics"});
    return settings;
}

std::set<std::size_t> failing_lines(const StepResult& probe) {
    if (probe.passed_limit)
        throw Fault(FaultKind::compiler, "a rule could not be checked: " + probe.log);
    std::set<std::size_t> failing;
    for (const std::string& line : split_lines(probe.log)) {
        const std::vector<std::string> parts = split(line, ':');
        if (parts.size() > 3 && parts[0] == candidate_file && contains(parts[3], "error"))
            failing.insert(static_cast<std::size_t>(parse_integer(parts[1]).value_or(1) - 1));
    }
    return failing;
}

}  // namespace grader::cpp
