#include "render/messages/catalogue.hpp"

#include <algorithm>
#include <cstring>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

// A .mo file has two tables of lengths and offsets, the ids' in sorted order. A NUL parts the forms
// of a plural.
render::Catalogue read_catalogue(std::string_view file) {
    const auto word_at = [&](std::size_t offset) {
        std::uint32_t word = 0;
        std::memcpy(&word, &file.at(offset), sizeof word);
        return std::size_t{word};
    };
    const auto text_in = [&](std::size_t table, std::size_t row) {
        return file.substr(word_at(table + 8 * row + 4), word_at(table + 8 * row));
    };
    render::Catalogue catalogue;
    for (std::size_t row = 1; row < word_at(8); ++row) {  // Row 0 is the header.
        const std::string_view id = text_in(word_at(12), row);
        catalogue.emplace_back(id.substr(0, id.find('\0')), split(text_in(word_at(16), row), '\0'));
    }
    return catalogue;
}

const std::vector<std::string>* patterns_for(std::string_view id) {
    const render::Catalogue& catalogue = render::english_catalogue();
    const auto entry =
        std::ranges::lower_bound(catalogue, id, {}, &render::Catalogue::value_type::first);
    return entry != catalogue.end() && entry->first == id ? &entry->second : nullptr;
}

// "a, b, c and 4 more".
std::string enumerated(std::vector<std::string> items) {
    constexpr std::size_t most = 6;
    if (items.size() < 2) return join(items, "");
    const std::size_t count = items.size();
    const std::string last = items.back();
    items.resize(std::min(count, most) - 1);
    const std::string others = join(items, ", ");
    return english(count > most
                       ? Message("list.more", {{"others", others}, {"count", count - items.size()}})
                       : Message("list.all", {{"others", others}, {"last", last}}));
}

// `style` is what follows a colon in the placeholder.
std::string value_text(const MessageValue& value, std::string_view style) {
    if (const auto* text = std::get_if<std::string>(&value.held)) return *text;
    if (const auto* message = std::get_if<Message>(&value.held)) return english(*message);
    if (const auto* number = std::get_if<std::int64_t>(&value.held)) {
        return style == "," && *number > 0 ? with_commas(static_cast<std::uint64_t>(*number))
                                           : std::to_string(*number);
    }
    std::vector<std::string> items;
    for (const MessageValue& item : std::get<MessageValue::List>(value.held))
        items.push_back(value_text(item, ","));
    return style.empty() ? printable_line(enumerated(std::move(items))) : join(items, style);
}

bool has_words(const MessageValue& value) {
    if (const auto* message = std::get_if<Message>(&value.held)) return is_in_catalogue(*message);
    const auto* list = std::get_if<MessageValue::List>(&value.held);
    return list == nullptr || std::ranges::all_of(*list, has_words);
}

}  // namespace

// Only the pattern is searched for placeholders, so a value that looks like one stays text.
std::string english(const Message& message) {
    const std::vector<std::string>* patterns = patterns_for(message.id);
    if (patterns == nullptr) return message.id;
    const MessageValue* count = message.find("count");
    std::string_view rest = count != nullptr && *count == 1 ? patterns->front() : patterns->back();
    std::string out;
    for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
        const std::string_view inside = rest.substr(open + 1, rest.find('}', open) - open - 1);
        const std::string_view name = inside.substr(0, inside.find(':'));
        const MessageValue* value = message.find(name);
        out += rest.substr(0, open);
        out += value == nullptr
                   ? "{"
                   : value_text(*value, inside.substr(std::min(name.size() + 1, inside.size())));
        rest.remove_prefix(
            std::min(rest.size(), open + (value == nullptr ? 1 : inside.size() + 2)));
    }
    return out.append(rest);
}

bool is_in_catalogue(const Message& message) {
    return (message.empty() || patterns_for(message.id) != nullptr) &&
           std::ranges::all_of(message.args, has_words, &MessageArg::value);
}

const render::Catalogue& render::english_catalogue() {
    static const Catalogue catalogue = read_catalogue(asset("messages/en.mo"));
    return catalogue;
}

std::string render::say(const Message& message) {
    return english(message);
}

std::string render::say(std::string id, std::vector<MessageArg> args) {
    return say(Message(std::move(id), std::move(args)));
}

}  // namespace grader
