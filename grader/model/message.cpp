#include "model/message.hpp"

#include <algorithm>

namespace grader {
namespace {

bool holds_id(const MessageValue& value, std::string_view id) {
    if (const auto* message = std::get_if<Message>(&value.held)) return message->has(id);
    const auto* list = std::get_if<MessageValue::List>(&value.held);
    return list != nullptr &&
           std::ranges::any_of(*list, [&](const MessageValue& item) { return holds_id(item, id); });
}

std::string key_of(const MessageValue& value) {
    if (const auto* text = std::get_if<std::string>(&value.held))
        return std::to_string(text->size()) + ":" + *text;
    if (const auto* number = std::get_if<std::int64_t>(&value.held)) return std::to_string(*number);
    if (const auto* message = std::get_if<Message>(&value.held)) return message->key();
    std::string key = "[";
    for (const MessageValue& item : std::get<MessageValue::List>(value.held))
        key += key_of(item) + ",";
    return key + "]";
}

}  // namespace

Message::Message() = default;
Message::Message(const Message&) = default;
Message::Message(Message&&) noexcept = default;
Message& Message::operator=(const Message&) = default;
Message& Message::operator=(Message&&) noexcept = default;
Message::~Message() = default;

Message::Message(std::string message_id) : id(std::move(message_id)) {}

Message::Message(std::string message_id, std::vector<MessageArg> values)
    : id(std::move(message_id)), args(std::move(values)) {
    std::ranges::sort(args, {}, &MessageArg::name);
}

const MessageValue* Message::find(std::string_view name) const {
    const auto found = std::ranges::find(args, name, &MessageArg::name);
    return found == args.end() ? nullptr : &found->value;
}

bool Message::has(std::string_view wanted) const {
    return id == wanted || std::ranges::any_of(args, [&](const MessageArg& arg) {
               return holds_id(arg.value, wanted);
           });
}

std::string Message::key() const {
    std::string key = id + "(";
    for (const MessageArg& arg : args) key += arg.name + "=" + key_of(arg.value) + ",";
    return key + ")";
}

Message& Message::operator+=(const Message& next) {
    if (next.empty()) return *this;
    return *this = empty() ? next : Message("sentences", {{"first", *this}, {"next", next}});
}

bool Message::operator==(const Message& other) const {
    return id == other.id && args == other.args;
}

MessageValue::MessageValue(std::string text) : held(std::move(text)) {}
MessageValue::MessageValue(std::string_view text) : held(std::string(text)) {}
MessageValue::MessageValue(const char* text) : held(std::string(text)) {}
MessageValue::MessageValue(Message message) : held(std::move(message)) {}

bool MessageValue::operator==(const MessageValue& other) const {
    return held == other.held;
}

Message verbatim(std::string_view text) {
    return text.empty() ? Message() : Message("text", {{"text", text}});
}

Message operator+(Message first, const Message& next) {
    first += next;
    return first;
}

}  // namespace grader
