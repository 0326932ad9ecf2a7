#include "languages/cpp/syntax/signature.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

constexpr int deepest_vector = 8;

bool is_type_word(std::string_view word) {
    constexpr std::array type_words{"int",  "long",  "short",  "double",   "float", "bool",
                                    "char", "const", "signed", "unsigned", "void"};
    return std::ranges::find(type_words, word) != type_words.end();
}

// Names are ASCII, so the tokens end where any other byte begins.
std::vector<Token> ascii_tokens(std::string_view text) {
    const auto end = std::ranges::find_if(text, [](unsigned char c) { return c >= 0x80; });
    return tokenize({text.begin(), end});
}

class SignatureParser {
public:
    explicit SignatureParser(const spec::yaml::Value& node)
        : node_(node), rest_(trim(node.text())), tokens_(ascii_tokens(rest_)) {}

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
    // Null where no token begins: at a comment, within `>>`, and at the end.
    const Token* next_token() const {
        const auto token = std::ranges::lower_bound(
            tokens_, rest_.data(), {}, [](const Token& each) { return each.text.data(); });
        return token != tokens_.end() && token->text.data() == rest_.data() ? &*token : nullptr;
    }

    bool at(TokenKind kind) const { return next_token() != nullptr && next_token()->kind == kind; }
    bool at_word_or_number() const { return at(TokenKind::word) || at(TokenKind::number); }
    bool at_identifier() const { return at(TokenKind::word) && !is_type_word(peek()); }

    // A word, `::`, or one other character, so that `>>` closes two vectors.
    std::string_view peek() const {
        if (at_word_or_number()) return next_token()->text;
        return rest_.substr(0, rest_.starts_with("::") ? 2 : 1);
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
        if (!at_word_or_number()) fail_expecting("a type");
        fail(fmt::format("the type {} is not supported", spec::yaml::cite(peek())),
             "Use int, long long, double, bool, char, string, or a vector of these.");
    }

    const spec::yaml::Value& node_;
    std::string_view rest_;
    std::vector<Token> tokens_;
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
