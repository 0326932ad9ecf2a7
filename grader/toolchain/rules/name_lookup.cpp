#include "toolchain/rules/name_lookup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "toolchain/rules/mentions.hpp"

namespace grader::toolchain {
namespace {

constexpr std::string_view candidate_file = "grader-candidate";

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

    std::set<std::size_t> run(BuildSteps& steps, const StepSettings& settings) const {
        std::set<std::size_t> uses;
        std::set<std::size_t> doubtful;
        bool names_a_class_of_theirs = false;
        for (std::size_t at = 1; at < tokens_.size(); ++at) {
            names_a_class_of_theirs |=
                text(at) == word_ && (text(at - 1) == "class" || text(at - 1) == "struct" ||
                                      text(at - 1) == "using" || text(at + 1) == "(");
        }
        const Mentions mentions = mentions_of(word_, tokens_, [&](std::size_t at) {
            return !is_member(at) && !is_in_librarys_scope(at);
        });
        std::set<std::size_t> calls;
        std::set<std::size_t> maybe_inherited;
        for (const Mention& mention : mentions.all) {
            if (mentions.calls_the_library(mention)) calls.insert(mention.at);
            if (mention.is_in_class && mentions.has_foreign_base && text(mention.at - 1) != "::")
                maybe_inherited.insert(mention.at);
        }
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (!tokens_[at].is_students()) continue;
            if (text(at).starts_with("__builtin_") && text(at).substr(10) == word_) uses.insert(at);
            if (text(at) != word_) continue;
            if (is_keyword(word_)) {
                // `= delete` and `operator new` use neither.
                if (text(at - 1) != "operator" && !(word_ == "delete" && text(at - 1) == "="))
                    uses.insert(at);
            } else if (is_in_librarys_scope(at) || is_declared_extern(at) ||
                       // A template's call is not looked up until the template is used.
                       calls.contains(at) ||
                       // The tests may bring the header that the file leaves out.
                       (!in_library_ && !names_a_class_of_theirs && text(at + 1) == "<" &&
                        !is_member(at) && looks_like_a_type(at))) {
                uses.insert(at);
            } else if (!is_member(at)) {
                doubtful.insert(at);
            }
        }
        if (doubtful.empty() || !unit_.is_real) return uses;
        std::set<std::size_t> failing = failing_tokens(doubtful, Probe::renamed, steps, settings);
        if (failing.empty()) return uses;
        for (const std::size_t at : failing_tokens(doubtful, Probe::as_written, steps, settings))
            failing.erase(at);
        // The renaming takes a library's members too, which a derived class names as its own.
        std::erase_if(maybe_inherited, [&](std::size_t at) { return !failing.contains(at); });
        if (!maybe_inherited.empty()) {
            const std::set<std::size_t> no_members =
                failing_tokens(maybe_inherited, Probe::as_member, steps, settings);
            std::erase_if(failing, [&](std::size_t at) {
                return maybe_inherited.contains(at) && !no_members.contains(at);
            });
        }
        uses.merge(failing);
        return uses;
    }

private:
    enum class Probe { as_written, renamed, as_member };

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

    // `extern "C" int system(const char*);` reaches the library without its header.
    bool is_declared_extern(std::size_t at) const {
        if (text(at + 1) != "(") return false;
        std::size_t end = at;
        while (end < tokens_.size() && text(end) != ";" && text(end) != "{") ++end;
        std::size_t start = at;
        while (start > 0 && at - start < 8 && text(start) != "extern" && text(start) != ";")
            --start;
        return text(end) == ";" && text(start) == "extern" && text(start + 1) == "\"C\"";
    }

    // `vector<T>`, and not `vector < limit`.
    bool looks_like_a_type(std::size_t at) const {
        for (at += 2; at < tokens_.size(); ++at) {
            if (text(at) == ">" || text(at) == ">>") return true;
            if (tokens_[at].kind == TokenKind::symbol &&
                !contains(" < :: , * ", fmt::format(" {} ", text(at))))
                break;
        }
        return false;
    }

    // Each doubtful token stands on a line that is numbered after it, so that an error names it.
    std::string source_with(const std::set<std::size_t>& doubtful, Probe probe) const {
        std::string source;
        const auto start_line = [&](std::size_t line, std::string_view file) {
            source += fmt::format("\n#line {} \"{}\"\n", line, file);
        };
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            const PlacedToken& token = tokens_[at];
            if (token.kind == TokenKind::directive) continue;
            if (doubtful.contains(at)) start_line(at + 1, candidate_file);
            // A rule on a name that no library has is about a provided one.
            const bool is_theirs =
                in_library_ || is_standard_ ? token.file == nullptr : !token.is_students();
            const char* previous_end = at > 0 ? text(at - 1).data() + text(at - 1).size() : nullptr;
            if (previous_end != token.text.data())
                source += text(at - 1) == ";" && token.file == nullptr ? '\n' : ' ';
            if (probe == Probe::as_member && doubtful.contains(at)) source += "this->";
            source += token.text;
            if (probe == Probe::renamed && is_theirs && token.text == word_)
                source += "_of_the_library";
            if (doubtful.contains(at - 1)) start_line(1, "rest");
        }
        return source;
    }

    std::set<std::size_t> failing_tokens(const std::set<std::size_t>& doubtful, Probe probe,
                                         BuildSteps& steps, StepSettings settings) const {
        settings.flags = followed_by(
            settings.flags,
            {"-O0", "-fno-builtin", "-Wno-fatal-errors",
             steps.is_gcc() ? "-fmax-errors=0" : "-ferror-limit=0",
             steps.is_gcc() ? "-fno-diagnostics-show-caret" : "-fno-caret-diagnostics"});
        // The pragma lets a library's own code compile outside its header.
        const Unit unit{{{"lookup.cpp", "#include \"unit.h\"\n"},
                         {"unit.h", "#pragma GCC system_header\n#undef linux\n#undef unix\n" +
                                        source_with(doubtful, probe)}}};
        std::set<std::size_t> failing;
        const StepResult result = steps.compile(unit, settings);
        if (result.passed_limit)
            throw Fault(FaultKind::compiler, "a rule could not be checked: " + result.log);
        for (const std::string& line : split_lines(result.log)) {
            const std::vector<std::string> parts = split(line, ':');
            if (parts.size() < 4 || parts[0] != candidate_file || !contains(parts[3], "error"))
                continue;
            const auto at = static_cast<std::size_t>(parse_integer(parts[1]).value_or(0) - 1);
            if (doubtful.contains(at)) failing.insert(at);
        }
        return failing;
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

std::set<std::size_t> tokens_that_name(const std::string& name, const Preprocessed& unit,
                                       BuildSteps& steps, const StepSettings& settings) {
    return NameLookup(name, unit).run(steps, settings);
}

}  // namespace grader::toolchain
