#include "spec/function.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/text.hpp"
#include "model/literal.hpp"
#include "spec/yaml/source.hpp"

namespace grader::spec {
namespace {

bool is_literal_of(Scalar scalar, std::string_view token) {
    switch (scalar) {
        case Scalar::integer:
            return std::in_range<std::int32_t>(parse_integer(token).value_or(INT64_MAX));
        case Scalar::long_integer:
            return parse_integer(token).has_value();
        case Scalar::real:
            return parse_number(token).has_value();
        case Scalar::boolean:
            return token == "true" || token == "false";
        case Scalar::character:
            return unquote_literal(token).value_or("").size() == 1;
        case Scalar::text:
            break;
    }
    return unquote_literal(token).has_value();
}

const char* description_of(ValueType type) {
    constexpr std::array scalars{
        "a whole number of 32 bits", "a whole number of 64 bits", "a number", "true or false",
        "one character in quotes",   "a text in quotes"};
    return type.depth > 0 ? "a list" : scalars.at(static_cast<std::size_t>(type.scalar));
}

// Values that the driver cannot read would fail every student.
class LiteralChecker {
public:
    LiteralChecker(std::string_view text, std::string file)
        : text_(text), file_(std::move(file)), next_(next_literal_token(text, 0)) {}

    void check(const std::vector<ValueType>& types) {
        for (const ValueType type : types) {
            value(type);
            if (text_.find('\n', taken_) > next_.offset) fail("the end of the line");
        }
        if (!next_.text.empty()) fail("no more values");
    }

private:
    [[noreturn]] void fail(const std::string& wanted) const {
        yaml::SourceText source(text_, file_);
        const std::string_view rest = source.rest_of_line(next_.offset);
        throw InputError(
            source.locate(next_.offset),
            fmt::format("the signature calls for {} here, but {}", wanted,
                        rest.empty() ? "nothing follows" : "found " + yaml::cite(rest)),
            "Write one value a line, like 42, 1.5, true, \"text\" or [[1, 2], []].");
    }

    bool take_if(bool fits) {
        if (!fits) return false;
        taken_ = next_.end();
        next_ = next_literal_token(text_, taken_);
        return true;
    }

    void value(ValueType type) {
        if (!take_if(type.depth == 0 ? is_literal_of(type.scalar, next_.text) : next_.text == "["))
            fail(description_of(type));
        if (type.depth == 0 || take_if(next_.text == "]")) return;
        do {
            value({type.scalar, type.depth - 1});
        } while (take_if(next_.text == ","));
        if (!take_if(next_.text == "]")) fail("`,` or `]`");
    }

    std::string_view text_;
    std::string file_;
    LiteralToken next_;
    std::size_t taken_ = 0;
};

}  // namespace

std::string read_literal(const yaml::Value& node, ValueType type) {
    if (type.depth > 0) {
        std::vector<std::string> items;
        for (const yaml::Value& item : node.items())
            items.push_back(read_literal(item, {type.scalar, type.depth - 1}));
        return "[" + join(items, ", ") + "]";
    }
    if (type.scalar == Scalar::integer) return std::to_string(node.integer(INT32_MIN, INT32_MAX));
    if (type.scalar == Scalar::long_integer)
        return std::to_string(node.integer(INT64_MIN, INT64_MAX));
    if (type.scalar == Scalar::real) return fmt::to_string(node.number());
    if (type.scalar == Scalar::boolean) return node.boolean() ? "true" : "false";
    if (type.scalar == Scalar::character && node.data().size() != 1)
        node.fail_type("one ASCII character", "Use a string for anything longer.");
    return text_literal(node.data());
}

std::string read_arguments(const yaml::Value& node, const Signature& signature) {
    const std::vector<yaml::Value> arguments = node.items();
    if (arguments.size() != signature.parameters.size()) {
        node.fail(
            fmt::format("`args` has {}, but `{}` takes {}", counted(arguments.size(), "value"),
                        signature.name, signature.parameters.size()),
            fmt::format("Give one value for each parameter of `{}`. A vector has brackets "
                        "of its own, as in [[1, 2]].",
                        signature.written));
    }
    std::string lines;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const auto& [type, name] = signature.parameters[i];
        lines +=
            read_literal(arguments[i].labelled("the argument " + yaml::cite(name)), type) + '\n';
    }
    return lines;
}

std::vector<ValueType> parameter_types(const Signature& signature) {
    std::vector<ValueType> types;
    types.reserve(signature.parameters.size());
    for (const Parameter& parameter : signature.parameters) types.push_back(parameter.type);
    return types;
}

void check_literals(std::string_view text, const std::string& file,
                    const std::vector<ValueType>& types) {
    LiteralChecker(text, file).check(types);
}

}  // namespace grader::spec
