// What a student reads, as data. render/messages/ has the words for each id.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace grader {

struct MessageArg;
struct MessageValue;

/// A sentence in no language: an id, and a value for each of its placeholders. Write the id and the
/// names as literals in the call, where the catalogue's test finds them.
struct Message {
    std::string id;                // Empty if there is nothing to say.
    std::vector<MessageArg> args;  // In the order of their names.

    Message();
    explicit Message(std::string message_id);
    Message(std::string message_id, std::vector<MessageArg> values);
    // Declared, since clang would define them before MessageArg is complete.
    Message(const Message&);
    Message(Message&&) noexcept;
    Message& operator=(const Message&);
    Message& operator=(Message&&) noexcept;
    ~Message();

    bool empty() const { return id.empty(); }
    /// Null if it has no value of that name.
    const MessageValue* find(std::string_view name) const;
    /// Whether it has this id, or holds a message that does.
    bool has(std::string_view wanted) const;
    /// Text that two messages share only if they are equal, in any language: for a hash or a map.
    std::string key() const;
    /// Adds a whole sentence after those that it has.
    Message& operator+=(const Message& next);
    bool operator==(const Message& other) const;
    bool operator<(const Message& other) const { return key() < other.key(); }
};

/// Text, a number, a list or another message. A number named `count` chooses the plural form.
struct MessageValue {
    using List = std::vector<MessageValue>;
    std::variant<std::string, std::int64_t, List, Message> held;

    MessageValue(std::string text);
    MessageValue(std::string_view text);
    MessageValue(const char* text);
    MessageValue(Message message);
    MessageValue(std::integral auto number) : held(static_cast<std::int64_t>(number)) {}
    template <class Item>
    MessageValue(const std::vector<Item>& items) : held(List(items.begin(), items.end())) {}

    bool operator==(const MessageValue& other) const;
};

struct MessageArg {
    std::string name;
    MessageValue value;

    bool operator==(const MessageArg&) const = default;
};

/// Words to be shown as they are: a checker's or a compiler's, or ours that no student reads.
Message verbatim(std::string_view text);

Message operator+(Message first, const Message& next);

}  // namespace grader
