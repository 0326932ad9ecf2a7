// Compares return values token by token: brackets and commas must be the same, and what stands
// between them must mean the same.
#include <string>

#include "base/text.hpp"
#include "engine/compare/compare.hpp"
#include "engine/compare/numbers.hpp"
#include "model/literal.hpp"

namespace grader::compare {
namespace {

bool literal_tokens_agree(std::string_view expected, std::string_view actual, Scalar scalar,
                          const Comparison& rule) {
    if (expected == actual) return true;
    switch (scalar) {
        case Scalar::integer:
        case Scalar::long_integer:
            return parse_integer(expected) && parse_integer(expected) == parse_integer(actual);
        case Scalar::real:
            return numbers_agree(expected, actual, rule);
        case Scalar::character:
        case Scalar::text: {
            const std::optional<std::string> a = unquote_literal(expected);
            const std::optional<std::string> b = unquote_literal(actual);
            return a && b && (rule.case_sensitive ? *a == *b : to_lower(*a) == to_lower(*b));
        }
        case Scalar::boolean:
            break;
    }
    return false;
}

}  // namespace

std::optional<Difference> compare_values(std::string_view expected, std::string_view actual,
                                         ValueType type, const Comparison& rule) {
    LiteralToken wanted;
    LiteralToken given;
    do {
        wanted = next_literal_token(expected, wanted.end());
        given = next_literal_token(actual, given.end());
        if (!literal_tokens_agree(wanted.text, given.text, type.scalar, rule)) {
            return Difference{wanted.offset, given.offset};
        }
    } while (!wanted.text.empty());
    return std::nullopt;
}

}  // namespace grader::compare
