// Writes the values of function cases as literals, and checks data files of them.
#include <fmt/format.h>

#include <array>
#include <limits>
#include <utility>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "model/literal.hpp"
#include "spec/function.hpp"
#include "spec/yaml/source.hpp"

namespace grader::spec {
namespace {

using IntRange = std::numeric_limits<std::int32_t>;
using LongRange = std::numeric_limits<std::int64_t>;

std::string scalar_literal(const yaml::Value& node, Scalar scalar) {
    switch (scalar) {
        case Scalar::integer:
            return std::to_string(node.integer(IntRange::min(), IntRange::max()));
        case Scalar::long_integer:
            return std::to_string(node.integer(LongRange::min(), LongRange::max()));
        case Scalar::real:
            return fmt::format("{}", node.number());
        case Scalar::boolean:
            return node.boolean() ? "true" : "false";
        case Scalar::character:
            if (node.data().size() != 1) {
                node.fail_type("one ASCII character", "Use a string for anything longer.");
            }
            break;
        case Scalar::text:
            break;
    }
    return text_literal(node.data());
}

std::string literal_of(const yaml::Value& node, ValueType type) {
    if (type.depth == 0) return scalar_literal(node, type.scalar);
    std::vector<std::string> items;
    for (const yaml::Value& item : node.items()) {
        items.push_back(literal_of(item, {type.scalar, type.depth - 1}));
    }
    return "[" + join(items, ", ") + "]";
}

bool is_literal_of(Scalar scalar, std::string_view token) {
    switch (scalar) {
        case Scalar::integer:
            return std::in_range<std::int32_t>(parse_integer(token).value_or(LongRange::max()));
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

// Holds a data file to a signature. One that the driver cannot read would fail every student.
class LiteralChecker {
public:
    LiteralChecker(std::string_view text, std::string file)
        : text_(text), file_(std::move(file)), next_(next_literal_token(text, 0)) {}

    void check(const std::vector<ValueType>& types) {
        for (const ValueType type : types) {
            value(type);
            if (text_.find('\n', taken_) > next_.offset) fail("the end of the line");
        }
        if (!next_.text.empty()) fail("the end of the file");
    }

private:
    [[noreturn]] void fail(const std::string& wanted) const {
        const std::string_view rest = text_.substr(next_.offset);
        throw InputError(
            yaml::SourceText(text_, file_).locate(next_.offset),
            fmt::format("the signature calls for {} here, but {}", wanted,
                        rest.empty() ? "nothing follows"
                                     : "found " + yaml::cite(rest.substr(0, rest.find('\n')))),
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
        lines += literal_of(arguments[i].labelled("the argument " + yaml::cite(name)), type) + '\n';
    }
    return lines;
}

std::string read_result(const yaml::Value& node, const Signature& signature) {
    return literal_of(node, signature.result) + '\n';
}

void check_literal_file(const std::filesystem::path& path, const std::vector<ValueType>& types,
                        const std::string& encoding) {
    LiteralChecker(clean_test_data(read_file(path), encoding), path.string()).check(types);
}

}  // namespace grader::spec
