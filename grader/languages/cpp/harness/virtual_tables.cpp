#include "languages/cpp/harness/virtual_tables.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/harness/undefined_symbols.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

// Every member function that the class only declares becomes inline, and one more virtual function
// follows them, so that the table goes where that one is defined. Its slot is the last.
std::optional<std::string> with_last_function_as_key(const std::string& text,
                                                     std::string_view name) {
    const std::vector<Token> tokens = tokenize(text);
    const auto offset_of = [&](std::size_t at) {
        return static_cast<std::size_t>(tokens[at].text.data() - text.data());
    };
    std::size_t at = 1;
    const auto is_heading = [&] {
        return tokens[at].text == name &&
               (tokens[at - 1].text == "class" || tokens[at - 1].text == "struct") &&
               contains(" { : final ", fmt::format(" {} ", tokens[at + 1].text));
    };
    while (at + 1 < tokens.size() && !is_heading()) ++at;
    for (; at < tokens.size() && tokens[at].text != "{"; ++at) {
        if (tokens[at].text == ",")
            return std::nullopt;  // One more slot would move a second base's.
    }
    std::string edited;
    std::size_t copied = 0;
    std::size_t start = ++at;
    bool may_be_virtual = false;
    bool must_stay = false;
    for (int depth = 0; at < tokens.size(); ++at) {
        const std::string sign = fmt::format(" {} ", tokens[at].text);
        if (depth == 0 && sign == " } ")
            return edited + text.substr(copied, offset_of(at) - copied) +
                   "virtual void grader_key();" + text.substr(offset_of(at));
        may_be_virtual |=
            depth == 0 && (contains(" virtual override final ~ ", sign) ||
                           (sign == " ; " && contains(" ) const noexcept ",
                                                      fmt::format(" {} ", tokens[at - 1].text))));
        must_stay |=
            depth == 0 && tokens[at - 1].text != "operator" &&
            contains(" inline static friend using typedef template static_assert = ", sign);
        depth += contains(" ( { ", sign) ? 1 : contains(" ) } ", sign) ? -1 : 0;
        if (depth > 0 || !(contains(" ; } : ", sign) || tokens[at].kind == TokenKind::directive))
            continue;
        if (sign == " ; " && may_be_virtual && !must_stay) {
            edited += text.substr(copied, offset_of(start) - copied) + "inline ";
            copied = offset_of(start);
        }
        start = at + 1;
        may_be_virtual = must_stay = false;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Unit> unit_with_virtual_table(const std::string& symbol,
                                            std::vector<SourceFile> files,
                                            const std::string& prelude) {
    if (!symbol.starts_with("_ZTV")) return std::nullopt;
    const std::string whole_name = replace_all(demangled(symbol), "vtable for ", "");
    for (SourceFile& file : files) {
        const std::string name = whole_name.substr(whole_name.rfind(':') + 1);
        const auto text = is_source_name(file.name) || !defines_class(file.text, name)
                              ? std::nullopt
                              : with_last_function_as_key(file.text, name);
        if (!text) continue;
        file.text = *text;
        SourceFile source{
            std::string(tests_prefix) + "grader-table.cpp",
            fmt::format("#include \"../{}\"\nvoid {}::grader_key() {{}}\n", file.name, whole_name)};
        files.push_back(std::move(source));
        return Staging(files, prelude).unit(files.size() - 1);
    }
    return std::nullopt;
}

}  // namespace grader::cpp
