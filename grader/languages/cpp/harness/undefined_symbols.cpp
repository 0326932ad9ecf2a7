#include "languages/cpp/harness/undefined_symbols.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"

namespace grader::cpp {
namespace {

constexpr std::string_view stand_in_message = "grader: called what is not defined: ";

bool is_plain_symbol(std::string_view symbol) {
    return !symbol.empty() && std::ranges::all_of(symbol, [](char c) {
        return c == '_' || is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
    });
}

}  // namespace

// The message goes to the test runner's records too, since a death test hides its child's stderr.
std::string stand_ins_for(const std::set<std::string>& symbols) {
    std::string source = fmt::format(R"(#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
extern "C" void grader_record_undefined(const char*) __attribute__((weak));
static void stop(const char* symbol) {{
    if (grader_record_undefined) grader_record_undefined(symbol);
    dprintf(2, "\n{}%s\n", symbol);
    _exit(113);
}}
extern "C" {{ char grader_no_access[1 << 20] __attribute__((aligned(65536))); }}
__attribute__((constructor(101))) static void protect() {{
    mprotect(grader_no_access, sizeof grader_no_access, PROT_NONE);
}}
)",
                                     stand_in_message);
    for (const std::string& symbol : symbols) {
        if (!is_plain_symbol(symbol)) continue;
        source +=
            contains(demangled(symbol), "(")
                ? fmt::format("extern \"C\" void {0}() {{ stop(\"{0}\"); }}\n", symbol)
                : fmt::format("__asm__(\".globl {0}\\n.set {0}, grader_no_access\");\n", symbol);
    }
    return source;
}

std::optional<std::string> stand_in_called(std::string_view log) {
    const std::size_t at = log.rfind(stand_in_message);
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view rest = log.substr(at + stand_in_message.size());
    return demangled(std::string(rest.substr(0, rest.find('\n'))));
}

std::string demangled(const std::string& symbol) {
    constexpr std::size_t longest = 500;  // Demangling takes far longer than the name is long.
    int status = 0;
    const std::unique_ptr<char, decltype(&std::free)> name(
        symbol.starts_with("_Z") && symbol.size() < longest
            ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, &status)
            : nullptr,
        std::free);
    std::string text = name ? name.get() : symbol;
    text = replace_all(
        text, "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >",
        "std::string");
    return shorten(printable_line(replace_all(text, "[abi:cxx11]", "")), 200);
}

}  // namespace grader::cpp
