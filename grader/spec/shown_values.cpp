#include "spec/shown_values.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "spec/function.hpp"

namespace grader::spec {
namespace {

// Rewrites plain values as YAML, so that they are held to the signature as those of a case are.
// Statements show C++ and not JSON: `{1, 2}`, `'a'`, `1'000LL` and `n = 3`.
class ShownValues {
public:
    explicit ShownValues(std::string_view text) : rest_(trim(text)) {}

    // A value may follow the name of its parameter and `=`.
    std::optional<std::vector<std::string>> read(const std::vector<Parameter>& parameters = {}) {
        std::vector<std::string> values;
        while (!rest_.empty()) {
            if (values.size() < parameters.size()) skip_name(parameters[values.size()].name);
            if (!value(values.emplace_back(), 0)) return std::nullopt;
            const bool ends_line = trim(rest_.substr(0, rest_.find('\n'))).empty();
            if (!take(",") && !ends_line) return std::nullopt;
        }
        return values;
    }

private:
    bool take(std::string_view start) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    void skip_name(const std::string& name) {
        const std::string_view before = rest_;
        if (!take(name) || !take("=")) rest_ = before;
    }

    bool value(std::string& out, std::size_t depth) {
        if (depth >= yaml::deepest_nesting) return false;
        if (take("[")) return list(out, "]", depth);
        if (take("{")) return list(out, "}", depth);
        if (take("\"")) return quoted(out, '"');
        if (take("'")) return quoted(out, '\'');
        std::string word = to_lower(rest_.substr(0, rest_.find_first_of(" \t\n,]}")));
        rest_.remove_prefix(word.size());
        std::erase(word, '\'');
        if (word.ends_with("ll")) word.resize(word.size() - 2);
        out += word;
        return word == "true" || word == "false" || parse_number(word).has_value();
    }

    bool list(std::string& out, std::string_view closing, std::size_t depth) {
        out += '[';
        for (bool more = !take(closing); more; more = !take(closing)) {
            if (out.back() != '[') {
                if (!take(",")) return false;
                out += ", ";
            }
            if (!value(out, depth + 1)) return false;
        }
        out += ']';
        return true;
    }

    bool quoted(std::string& out, char quote) {
        out += '"';
        for (std::size_t at = 0; at < rest_.size() && rest_[at] != '\n'; ++at) {
            if (rest_[at] == quote) {
                rest_.remove_prefix(at + 1);
                out += '"';
                return true;
            }
            const bool escaped = rest_[at] == '\\';
            if (escaped && (++at == rest_.size() || !contains("ntr\\\"'", rest_.substr(at, 1))))
                return false;
            if (rest_[at] == '"' || (escaped && rest_[at] != '\'')) out += '\\';
            out += rest_[at];
        }
        return false;
    }

    std::string_view rest_;
};

// What stands between the brackets of a call to `name`; any other text, whole.
std::string_view inside_call(std::string_view text, std::string_view name) {
    std::string_view rest = trim(text);
    if (!rest.starts_with(name)) return text;
    if (rest.ends_with(';')) rest.remove_suffix(1);
    rest = trim(rest.substr(name.size()));
    return rest.starts_with('(') && rest.ends_with(')') ? rest.substr(1, rest.size() - 2) : text;
}

}  // namespace

std::optional<std::string> read_shown_arguments(std::string_view text, const Signature& signature) {
    const auto values = ShownValues(inside_call(text, signature.name)).read(signature.parameters);
    if (!values) return std::nullopt;
    if (values->size() != signature.parameters.size()) {
        throw InputError({}, "`" + signature.name + "` takes " +
                                 counted(signature.parameters.size(), "argument") + ", not " +
                                 std::to_string(values->size()));
    }
    return read_arguments(yaml::parse("[" + join(*values, ", ") + "]", ""), signature);
}

std::optional<std::string> read_shown_result(std::string_view text, const Signature& signature) {
    const auto values = ShownValues(text).read();
    if (!values || values->size() != 1) return std::nullopt;
    return read_result(yaml::parse(values->front(), "").labelled("the result"), signature);
}

bool is_one_shown_value(std::string_view text) {
    const auto values = ShownValues(text).read();
    return values && values->size() == 1;
}

}  // namespace grader::spec
