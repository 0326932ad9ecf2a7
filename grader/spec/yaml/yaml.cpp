#include "spec/yaml/yaml.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "model/exercise.hpp"

namespace grader::spec::yaml {

std::string cite(std::string_view text) {
    return "`" + shorten(printable_line(text.substr(0, kib(1).count)), 60) + "`";
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& known,
                       const std::string& otherwise) {
    const std::optional<std::string> close = nearest(typed, known);
    return close ? fmt::format("Did you mean {}?", cite(*close)) : otherwise;
}

void Value::fail(std::string cause, std::string remedy) const {
    if (tree_->cut) remedy += fmt::format(" YAML took {} for a comment.", cite(tree_->cut->text));
    throw InputError(where(), std::move(cause), std::move(remedy));
}

void Value::fail_type(std::string_view wanted, std::string remedy) const {
    const std::string found = is_map()                              ? "a map"
                              : tree_->kind == TreeNode::Kind::list ? "a list"
                              : tree_->text.empty()                 ? "empty"
                                                                    : cite(tree_->text);
    fail(fmt::format("{} must be {}, but is {}", label_, wanted, found), std::move(remedy));
}

std::vector<Diagnostic> Value::warnings() const {
    std::vector<Diagnostic> all;
    for (const auto& [line, warning] : document_->warnings) all.push_back(warning);
    return all;
}

const std::string& Value::prose() const {
    if (const auto& cut = tree_->cut) {
        const std::string cause = fmt::format("{} is read as {}, since YAML takes {} for a comment",
                                              label_, cite(trim(tree_->text)), cite(cut->text));
        document_->warnings.emplace(cut->where.line, Diagnostic{cut->where, cause, cut_remedy});
    }
    return text();
}

const std::string& Value::text() const {
    if (!is_scalar()) {
        fail_type("text",
                  "Put it in quotes if it is empty, holds `: `, or starts with [, { or #. For "
                  "several lines, write | and indent them under it.");
    }
    return tree_->text;
}

const std::string& Value::data() const {
    if (is_plain() && (text().starts_with("“") || text().starts_with("‘"))) {
        fail(
            label_ + " starts with a curly quote",
            "Use straight quotes (\"). If the curly ones are data, put straight ones around them.");
    }
    if (tree_->folded) {
        fail(label_ + " runs over several lines, which YAML would join into one",
             "To keep the lines, write | after the colon. In brackets, add the missing comma.");
    }
    return prose();
}

bool Value::boolean() const {
    const std::string word = to_lower(tree_->text);
    if (word != "true" && word != "false") fail_type("true or false", "Write `true` or `false`.");
    return word == "true";
}

std::int64_t Value::integer(std::int64_t least, std::int64_t most) const {
    const std::optional<std::int64_t> value = parse_integer(tree_->text);
    if (!value || *value < least || *value > most) {
        fail_type(fmt::format("a whole number from {} to {}", least, most),
                  "Write a number in that range, in plain digits.");
    }
    return *value;
}

double Value::number() const {
    const std::optional<double> value = parse_number(tree_->text);
    if (!value) fail_type("a finite number", "Write it like 0.5 or 1e-6.");
    return *value;
}

Duration Value::duration(Duration least, Duration most) const {
    const std::optional<Duration> value = parse_duration(tree_->text);
    if (!value || *value < least || *value > most) {
        fail_type(fmt::format("a time from {} to {}", to_string(least), to_string(most)),
                  "Write a number and its unit, like 500ms, 1.5s or 2m.");
    }
    return *value;
}

Bytes Value::size(Bytes least, Bytes most) const {
    const std::optional<Bytes> value = parse_bytes(tree_->text);
    if (!value || *value < least || *value > most) {
        fail_type(fmt::format("a size from {} to {}", to_string(least), to_string(most)),
                  "Write a number and its unit, like 256MiB or 1GiB.");
    }
    return *value;
}

Points Value::points() const {
    const std::optional<Points> value = parse_points(tree_->text);
    if (!value) {
        fail_type("a number from 0 to 1000000 with at most two decimals",
                  "Write it like 10 or 2.5.");
    }
    return *value;
}

std::size_t Value::one_of(const std::vector<std::string>& words) const {
    const auto found = std::ranges::find(words, tree_->text);
    if (found == words.end()) {
        fail_type("one of " + join(words, ", "),
                  suggestion(tree_->text, words, "Write one of those words."));
    }
    return static_cast<std::size_t>(found - words.begin());
}

std::vector<Value> Value::items() const {
    if (tree_->kind != TreeNode::Kind::list) {
        fail_type("a list", "Write [a, b], or start each item on a line of its own with `- `.");
    }
    const std::string label = "an item of " + label_;
    std::vector<Value> nodes;
    nodes.reserve(tree_->items.size());
    for (const NodePointer& item : tree_->items) nodes.emplace_back(item, document_, label);
    return nodes;
}

std::vector<Value> Value::one_or_more() const {
    return is_scalar() ? std::vector{*this} : items();
}

std::vector<std::pair<Value, Value>> Value::entries() const {
    if (!is_map()) fail_type("a map", "Write `key: value` pairs, with a space after each colon.");
    std::vector<std::pair<Value, Value>> pairs;
    pairs.reserve(tree_->entries.size());
    for (const auto& [key, value] : tree_->entries) {
        pairs.emplace_back(Value(key, document_, "a key"),
                           Value(value, document_, cite(key->text)));
    }
    return pairs;
}

Fields::Fields(const Value& map, const std::vector<std::string>& keys) : map_(map) {
    const auto list_keys = [&] { return "The keys here are " + join(keys, ", ") + "."; };
    if (!map.is_map()) map.fail_type("a map", "Write `key: value` pairs. " + list_keys());
    entries_ = map.entries();
    for (const auto& [key, value] : entries_) {
        const std::string& typed = key.text();
        if (std::ranges::count(keys, typed) > 0) continue;
        key.fail("unknown key " + cite(typed), contains(typed, ":")
                                                   ? "Put a space after the colon."
                                                   : suggestion(typed, keys, list_keys()));
    }
}

std::optional<Value> Fields::find(std::string_view key) const {
    for (const auto& [name, value] : entries_) {
        if (name.text() == key) return value;
    }
    return std::nullopt;
}

Value Fields::require(std::string_view key, std::string_view example) const {
    std::optional<Value> value = find(key);
    if (!value) {
        map_.fail(fmt::format("{} has no `{}`", map_.label(), key),
                  fmt::format("Add it, like `{}: {}`.", key, example));
    }
    return *value;
}

std::string Fields::at_most_one_of(const std::vector<std::string>& keys) const {
    std::string chosen;
    for (const auto& [key, value] : entries_) {
        if (std::ranges::count(keys, key.text()) == 0) continue;
        if (!chosen.empty()) {
            key.fail(fmt::format("`{}` cannot be used together with `{}`", key.text(), chosen),
                     "Remove one of the two.");
        }
        chosen = key.text();
    }
    return chosen;
}

void Fields::forbid(std::string_view keys, std::string_view why, const std::string& remedy) const {
    const std::vector<std::string> forbidden = split_words(keys);
    for (const auto& [name, value] : entries_) {
        if (std::ranges::count(forbidden, name.text()) > 0)
            name.fail(fmt::format("`{}` {}", name.text(), why), remedy);
    }
}

Value parse(std::string_view bytes, const std::string& file, const std::string& encoding) {
    if (bytes.size() > largest_file.count) {
        throw InputError({file, 1, 1}, "the file is larger than " + to_string(largest_file),
                         "Keep large data in files of its own (input_file, expected_file).");
    }
    return {parse_tree(clean_text(bytes, encoding), file),
            std::make_shared<Document>(Document{file}), "the file"};
}

Value load(const std::filesystem::path& path, const std::string& encoding) {
    std::string bytes;
    try {
        bytes = open_file(path).read_at(0, largest_file + Bytes{1});
    } catch (const Fault& fault) {
        throw InputError({path.string()}, fault.what(),
                         "Create the file, or check its name and permissions.");
    }
    return parse(bytes, path.string(), encoding);
}

Fields versioned_fields(const Value& root, std::vector<std::string> keys) {
    for (const auto& [key, value] : root.entries()) {
        if (key.text() != "format") continue;
        const std::optional<std::int64_t> format =
            value.is_scalar() ? parse_integer(value.text()) : 0;
        if (format > current_format) {
            value.fail(fmt::format("the file has format {}, and this grader reads up to format {}",
                                   *format, current_format),
                       "Upgrade the grader.");
        }
        if (format < 1)
            value.fail_type("a format number", fmt::format("Write `format: {}`.", current_format));
    }
    keys.insert(keys.begin(), "format");
    Fields fields(root, keys);
    fields.require("format", std::to_string(current_format));
    return fields;
}

}  // namespace grader::spec::yaml
