#include "tools/authoring/kattis/tex.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace grader::authoring::kattis {
namespace {

constexpr int deepest_braces = 50;

// What stands in Markdown for a mark, a command without an argument or an environment's edge.
const std::vector<std::pair<std::string_view, std::string_view>> tex_marks = {
    {"\\begin{itemize}", "\n"},
    {"\\end{itemize}", "\n"},
    {"\\begin{center}", "\n"},
    {"\\end{center}", "\n"},
    {"\\begin{Input}", "\n## Input\n\n"},
    {"\\end{Input}", "\n"},
    {"\\begin{Output}", "\n## Output\n\n"},
    {"\\end{Output}", "\n"},
    {"\\item ", "- "},
    {"\\noindent", ""},
    {"\\nextsample", ""},
    {"\\remainingsamples", ""},
    {"\\ldots", "…"},
    {"\\dots", "…"},
    {"\\\\", "\n"},
    {"\\,", " "},
    {"\\ ", " "},
    {"\\%", "%"},
    {"\\&", "&"},
    {"``", "“"},
    {"''", "”"},
    {"`", "‘"},
    {"---", "—"},
    {"--", "–"},
    {"~", " "},
    {"*", "\\*"},
    {"<", "\\<"},
};

const std::map<std::string, std::pair<std::string, std::string>> tex_wrappers = {
    {"section", {"\n## ", "\n\n"}}, {"subsection", {"\n### ", "\n\n"}}, {"emph", {"*", "*"}},
    {"textit", {"*", "*"}},         {"textbf", {"**", "**"}},
};

class TexConverter {
public:
    TexConverter(std::string_view tex, ConvertedTex& result) : rest_(tex), result_(result) {}

    // Up to the brace that closes the present group.
    std::string convert(int depth) {
        std::string out;
        while (!rest_.empty() && !(depth > 0 && take("}"))) out += next(depth);
        return out;
    }

private:
    bool take(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    std::string take_count(std::size_t count) {
        std::string taken(rest_.substr(0, count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    // A backslash hides the character after it, unless the text is verbatim.
    std::string take_until(std::string_view end, bool verbatim = false) {
        std::string taken;
        while (!rest_.empty() && !take(end))
            taken += take_count(!verbatim && rest_.front() == '\\' ? 2 : 1);
        return taken;
    }

    std::string next(int depth) {
        if (take("%")) {
            take_until("\n", true);
            return {};
        }
        if (take("\n")) {  // Indented lines would be code in Markdown.
            take_count(rest_.find_first_not_of(" \t"));
            return "\n";
        }
        if (take("$$")) return "$$" + take_until("$$") + "$$";
        if (take("\\[")) return "$$" + take_until("\\]") + "$$";
        if (take("$")) return "$" + take_until("$") + "$";
        if (take("\\(")) return "$" + take_until("\\)") + "$";
        for (const std::string block : {"verbatim", "lstlisting"}) {
            if (take("\\begin{" + block + "}"))
                return "\n```" + take_until("\\end{" + block + "}", true) + "```\n";
        }
        for (const auto& [tex, markdown] : tex_marks) {
            if (take(tex)) return std::string(markdown);
        }
        if (depth < deepest_braces && take("{")) return "{" + convert(depth + 1) + "}";
        return take("\\") ? command(depth) : take_count(1);
    }

    std::string command(int depth) {
        const auto is_letter = [](char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; };
        const std::string name = take_count(
            static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_letter) - rest_.begin()));
        if (name.empty()) return "\\" + take_count(1);
        if (name == "texttt" && take("{")) {
            std::string code = take_until("}");
            for (const std::string mark : {"#", "_", "%", "&", "$", "{", "}"})
                code = replace_all(code, "\\" + mark, mark);
            return "`" + code + "`";
        }
        if (name == "includegraphics") {
            take_until("{");
            return "![](" + take_until("}") + ")";
        }
        if (depth < deepest_braces && name == "problemname" && take("{")) {
            result_.title = join(split_words(convert(depth + 1)), " ");
            return {};
        }
        const auto wrapper = tex_wrappers.find(name);
        if (depth < deepest_braces && wrapper != tex_wrappers.end() && (take("{") || take("*{")))
            return wrapper->second.first + convert(depth + 1) + wrapper->second.second;
        result_.unknown.insert("\\" + name);
        return "\\" + name;
    }

    std::string_view rest_;
    ConvertedTex& result_;
};

}  // namespace

ConvertedTex convert_tex(std::string_view tex,
                         const std::map<std::string, std::string>& constants) {
    std::string text(tex);
    for (const auto& [name, value] : constants)
        text = replace_all(text, "\\constant{" + name + "}", value);
    ConvertedTex result;
    result.markdown = TexConverter(text, result).convert(0);
    while (contains(result.markdown, "\n\n\n"))
        result.markdown = replace_all(result.markdown, "\n\n\n", "\n\n");
    return result;
}

}  // namespace grader::authoring::kattis
