// Writes the values of function cases as literals, and checks data files of them. A JSON library
// would refuse what the driver reads, such as `007`, `.5` and a tab within quotes.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <limits>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "spec/function.hpp"
#include "spec/yaml/source.hpp"

namespace grader::spec {
namespace {

using IntRange = std::numeric_limits<std::int32_t>;
using LongRange = std::numeric_limits<std::int64_t>;

std::string text_literal(std::string_view text) {
    constexpr std::string_view special = "\n\t\r\"\\";
    constexpr std::string_view letters = "ntr\"\\";
    std::string literal = "\"";
    for (const char c : text) {
        if (const std::size_t at = special.find(c); at != std::string_view::npos) {
            literal += {'\\', letters[at]};
        } else if (static_cast<unsigned char>(c) < ' ') {
            literal += fmt::format("\\u{:04x}", static_cast<int>(c));
        } else {
            literal += c;
        }
    }
    return literal + '"';
}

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

// A file that the driver cannot read would otherwise fail every student.
class LiteralChecker {
public:
    LiteralChecker(std::string_view text, std::string file)
        : text_(text), rest_(text), file_(std::move(file)) {}

    void check(const std::vector<ValueType>& types) {
        for (const ValueType type : types) {
            value(type);
            rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
            if (!rest_.starts_with('\n')) fail("the end of the line");
        }
        skip_space();
        if (!rest_.empty()) fail("the end of the file");
    }

private:
    [[noreturn]] void fail(const std::string& wanted) const {
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        throw InputError(
            yaml::SourceText(text_, file_).locate(text_.size() - rest_.size()),
            fmt::format("the signature calls for {} here, but {}", wanted,
                        line.empty() ? "nothing follows" : "found " + yaml::cite(line)),
            "Write one value a line, like 42, 1.5, true, \"text\" or [[1, 2], []].");
    }

    void skip_space() {
        while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
    }

    bool accept(char c) {
        skip_space();
        if (!rest_.starts_with(c)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    void value(ValueType type) {
        if (type.depth == 0) {
            skip_space();
            const std::size_t size = scalar_size(type.scalar);
            if (size == 0) fail("a value of type " + to_string(type));
            rest_.remove_prefix(size);
            return;
        }
        if (!accept('[')) fail("a value of type " + to_string(type));
        if (accept(']')) return;
        do {
            value({type.scalar, type.depth - 1});
        } while (accept(','));
        if (!accept(']')) fail("`,` or `]`");
    }

    // These two give 0 unless such a literal comes next.
    std::size_t scalar_size(Scalar scalar) const {
        if (scalar == Scalar::text || scalar == Scalar::character) return quoted_size(scalar);
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n,]"));
        bool fits = word == "true" || word == "false";
        if (scalar == Scalar::real) {
            fits = parse_number(word).has_value();
        } else if (scalar != Scalar::boolean) {
            const std::optional<std::int64_t> number = parse_integer(word);
            fits = number && (scalar == Scalar::long_integer ||
                              (*number >= IntRange::min() && *number <= IntRange::max()));
        }
        return fits ? word.size() : 0;
    }

    std::size_t quoted_size(Scalar scalar) const {
        if (!rest_.starts_with('"')) return 0;
        std::size_t at = 1;
        for (std::size_t bytes = 0; at < rest_.size() && rest_[at] != '\n'; ++bytes) {
            if (rest_[at] == '"') return scalar == Scalar::text || bytes == 1 ? at + 1 : 0;
            const std::size_t size = rest_[at] == '\\' ? escape_size(rest_.substr(at)) : 1;
            if (size == 0) break;
            at += size;
        }
        return 0;
    }

    static std::size_t escape_size(std::string_view text) {
        if (text.size() >= 2 && contains("ntr\"\\", text.substr(1, 1))) return 2;
        const bool coded = text.size() >= 6 && text.starts_with("\\u00") && text[4] >= '0' &&
                           text[4] <= '7' &&
                           std::isxdigit(static_cast<unsigned char>(text[5])) != 0;
        return coded ? 6 : 0;
    }

    std::string_view text_;
    std::string_view rest_;
    std::string file_;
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
