#include "languages/cpp/harness/driver_end.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

// `exit(1)` becomes `exit(GraderEnd() = 1)`, which takes the whole argument.
std::string with_ends_marked(const std::string& text) {
    const std::vector<Token> tokens = tokens_with_macros(text);
    std::map<std::size_t, std::string> added;
    for (std::size_t i = 2; i + 2 < tokens.size(); ++i) {
        if (tokens[i + 1].text != "(" || tokens[i + 2].text == ")" ||
            !contains(" exit _exit _Exit quick_exit ", fmt::format(" {} ", tokens[i].text)))
            continue;
        const std::string_view previous = tokens[i - 1].text;
        const bool is_another =
            previous == "." || previous == "->" ||
            contains(" void int bool auto define ", fmt::format(" {} ", previous)) ||
            (previous == "::" && tokens[i - 2].kind == TokenKind::word &&
             tokens[i - 2].text != "std" && !is_keyword(tokens[i - 2].text));
        if (!is_another)
            added[static_cast<std::size_t>(tokens[i + 1].text.end() - text.data())] =
                "GraderEnd() = ";
    }
    return with_insertions(text, added);
}

}  // namespace

Unit with_exits_marked(Unit unit) {
    bool is_edited = false;
    for (StagedFile& file : unit.files) {
        if (file.origin == Origin::student) continue;
        const std::size_t size = file.text.size();
        file.text = with_ends_marked(file.text);
        is_edited |= file.text.size() != size;
    }
    if (!is_edited) return unit;
    unit.files.push_back(
        {"grader-end.h",
         "extern \"C\" int grader_end(int);\n"
         "struct GraderEnd { int operator=(int c) { return grader_end(c); } };\n"});
    unit.own_headers.emplace_back("grader-end.h");
    return unit;
}

}  // namespace grader::cpp
