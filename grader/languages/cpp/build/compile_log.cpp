#include "languages/cpp/build/compile_log.hpp"

#include <charconv>

#include "base/text.hpp"

namespace grader::cpp {
namespace {

// Source lines are quoted behind a margin, and may say anything.
bool is_quoted_source(std::string_view line) {
    return line.starts_with(' ');
}

std::optional<std::string> text_after(std::string_view line, std::string_view label) {
    const std::size_t at = line.find(label);
    if (at == std::string_view::npos) return std::nullopt;
    return std::string(line.substr(at + label.size()));
}

// Takes ":12" off the front of `text`; 0 if it is not there.
int take_number(std::string_view& text) {
    int number = 0;
    if (!text.starts_with(':')) return 0;
    const char* end = std::from_chars(text.data() + 1, text.data() + text.size(), number).ptr;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

}  // namespace

std::optional<Location> place_in_sources(std::string_view text,
                                         const std::vector<SourceFile>& sources) {
    std::optional<Location> place;
    std::size_t earliest = std::string_view::npos;
    for (const SourceFile& source : sources) {
        const std::string name = printable_line(source.name);
        for (std::size_t at = text.find(name); at < earliest; at = text.find(name, at + 1)) {
            std::string_view rest = text.substr(at + name.size());
            const int line = take_number(rest);
            if (line == 0 || (at > 0 && !is_space(text[at - 1]))) continue;
            place = Location{source.name, line, take_number(rest)};
            earliest = at;
        }
    }
    return place;
}

CompilerMessage first_error(std::string_view log, const std::vector<SourceFile>& sources) {
    Location led_here;
    for (const std::string& line : split_lines(log)) {
        if (is_quoted_source(line)) continue;
        const std::optional<Location> place = place_in_sources(line, sources);
        if (contains(line, ": warning: ") || contains(line, ": note: ")) {
            led_here = {};
            continue;
        }
        if (place) led_here = *place;
        for (const char* linker_phrase :
             {"undefined reference to", "multiple definition of", "relocation "}) {
            if (const auto text = text_after(line, linker_phrase))
                return {{}, linker_phrase + *text};
        }
        if (const auto text = text_after(line, "error: ")) return {led_here, *text};
        if (const auto text = text_after(line, "Error: "))
            return {led_here, *text};  // The assembler's.
    }
    return {{}, std::string(trim(log))};
}

std::set<std::string> undefined_symbols_in(std::string_view log) {
    std::set<std::string> symbols;
    for (const std::string& line : split_lines(log)) {
        const std::string quoted = text_after(line, "undefined reference to ").value_or("");
        if (!quoted.empty()) symbols.insert(quoted.substr(1, quoted.find('\'', 1) - 1));
    }
    return symbols;
}

std::vector<CompilerMessage> warnings_in(std::string_view log,
                                         const std::vector<SourceFile>& sources) {
    std::vector<CompilerMessage> warnings;
    for (const std::string& line : split_lines(log)) {
        const std::optional<Location> place = place_in_sources(line, sources);
        const std::optional<std::string> text = text_after(line, ": warning: ");
        if (place && text && !is_quoted_source(line)) warnings.push_back({*place, *text});
    }
    return warnings;
}

}  // namespace grader::cpp
