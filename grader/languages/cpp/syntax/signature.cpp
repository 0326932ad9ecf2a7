#include "languages/cpp/syntax/signature.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

constexpr int deepest_vector = 8;

class SignatureParser {
public:
    explicit SignatureParser(const spec::yaml::Value& node)
        : node_(node), rest_(trim(node.text())) {}

    Signature parse() {
        Signature signature;
        signature.written = trim(rest_.substr(0, rest_.find(';')));
        signature.result = qualified_type();
        if (peek() == "main") fail("the function cannot be `main`", "Name it `solution`, say.");
        if (!at_identifier()) fail_expecting("the function's name");
        signature.name = take();
        while (accept("::")) {
            if (!at_identifier()) fail_expecting("the method's name");
            signature.class_name += (signature.class_name.empty() ? "" : "::") + signature.name;
            signature.name = take();
        }
        expect("(");
        if (!accept("void") && peek() != ")") {
            do {
                signature.parameters.push_back(parameter(signature.parameters));
            } while (accept(","));
        }
        expect(")");
        if (!signature.class_name.empty()) accept("const");
        accept(";");
        if (!rest_.empty()) fail_expecting("its end");
        return signature;
    }

private:
    // Names are ASCII.
    std::string_view word() const {
        const auto is_in_word = [](char c) {
            return c == '_' || is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
        };
        return {rest_.begin(), std::ranges::find_if_not(rest_, is_in_word)};
    }

    bool at_identifier() const {
        return !word().empty() && !is_digit(rest_[0]) &&
               !is_among(word(),
                         "int long short double float bool char const signed unsigned void");
    }

    // A word, `::`, or one other character, so that `>>` closes two vectors.
    std::string_view peek() const {
        return word().empty() ? rest_.substr(0, rest_.starts_with("::") ? 2 : 1) : word();
    }

    std::string_view take() {
        const std::string_view token = peek();
        rest_ = trim(rest_.substr(token.size()));
        return token;
    }

    bool accept(std::string_view token) {
        if (peek() != token) return false;
        take();
        return true;
    }

    void expect(std::string_view token) {
        if (!accept(token)) fail_expecting(spec::yaml::cite(token));
    }

    [[noreturn]] void fail(std::string cause, std::string remedy) const {
        Location where = node_.where();
        if (node_.is_plain()) where.column += static_cast<int>(node_.text().size() - rest_.size());
        throw InputError(where, std::move(cause), std::move(remedy));
    }

    [[noreturn]] void fail_expecting(const std::string& wanted) const {
        fail(fmt::format("the signature needs {} here, but {}", wanted,
                         rest_.empty() ? "ends" : "has " + spec::yaml::cite(rest_)),
             "Write a declaration like `int solution(string word, const vector<int>& numbers)`.");
    }

    Parameter parameter(const std::vector<Parameter>& earlier) {
        const ValueType type = qualified_type();
        if (!at_identifier()) return {type, fmt::format("arg{}", earlier.size() + 1)};
        if (std::ranges::find(earlier, peek(), &Parameter::name) != earlier.end()) {
            fail("two parameters are named " + spec::yaml::cite(peek()), "Rename one of them.");
        }
        return {type, std::string(take())};
    }

    ValueType qualified_type() {
        accept("const");
        const ValueType type = value_type(0);
        accept("const");
        accept("&");
        return type;
    }

    ValueType value_type(int depth) {
        if (accept("std")) expect("::");
        if (peek() != "vector") return {scalar(), depth};
        if (depth == deepest_vector) {
            fail(fmt::format("vectors are nested more than {} deep", deepest_vector),
                 "Use a flatter type.");
        }
        take();
        expect("<");
        const ValueType type = value_type(depth + 1);
        expect(">");
        return type;
    }

    Scalar scalar() {
        if (accept("int")) return Scalar::integer;
        if (accept("double")) return Scalar::real;
        if (accept("bool")) return Scalar::boolean;
        if (accept("char")) return Scalar::character;
        if (accept("string")) return Scalar::text;
        const std::string_view start = rest_;
        if (accept("long") && accept("long")) {
            accept("int");
            return Scalar::long_integer;
        }
        rest_ = start;
        if (word().empty()) fail_expecting("a type");
        fail(fmt::format("the type {} is not supported", spec::yaml::cite(peek())),
             "Use int, long long, double, bool, char, string, or a vector of these.");
    }

    const spec::yaml::Value& node_;
    std::string_view rest_;
};

}  // namespace

Signature parse_signature(const spec::yaml::Value& node) {
    return SignatureParser(node).parse();
}

std::string type_name(ValueType type) {
    if (type.depth > 0) return "std::vector<" + type_name({type.scalar, type.depth - 1}) + ">";
    constexpr std::array names{"int", "long long", "double", "bool", "char", "std::string"};
    return names.at(static_cast<std::size_t>(type.scalar));
}

}  // namespace grader::cpp
