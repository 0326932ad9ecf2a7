#include "languages/cpp/harness/unoptimised_tests.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::cpp {
namespace {

constexpr std::string_view opening_pragma = R"pragma(_Pragma("GCC optimize(\"O0\")") )pragma";
constexpr std::string_view closing_pragma = "\n\n#pragma GCC reset_options\n";

}  // namespace

bool starts_a_test(const Token& token) {
    return contains(" TEST TEST_F TEST_P TYPED_TEST TEST_CASE SCENARIO ",
                    " " + std::string(token.text) + " ");
}

std::string with_tests_unoptimised(std::string text) {
    const std::vector<Token> tokens = tokenize(text);
    const auto first = std::ranges::find_if(tokens, starts_a_test);
    const auto includes = [](const Token& token) { return !includes_in(token.text).empty(); };
    if (first == tokens.end() || std::any_of(first, tokens.end(), includes)) return text;
    text.insert(static_cast<std::size_t>(first->text.data() - text.data()), opening_pragma);
    return text.append(closing_pragma);
}

bool shows_our_pragmas(std::string_view log) {
    return contains(log, "GCC optimize") || contains(log, "GCC reset_options");
}

std::string without_our_pragmas(std::string_view text) {
    return replace_all(replace_all(text, opening_pragma, ""), closing_pragma, "");
}

}  // namespace grader::cpp
