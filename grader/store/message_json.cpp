// A message in JSON. A value that is itself a message is written as {"id", "args"}.
#include "render/messages/catalogue.hpp"
#include "store/json.hpp"

namespace grader::store {
namespace {

Json args_json(const Message& message);

Json value_json(const MessageValue& value) {
    if (const auto* text = std::get_if<std::string>(&value.held)) return *text;
    if (const auto* number = std::get_if<std::int64_t>(&value.held)) return *number;
    if (const auto* message = std::get_if<Message>(&value.held))
        return {{"id", message->id}, {"args", args_json(*message)}};
    Json list = Json::array();
    for (const MessageValue& item : std::get<MessageValue::List>(value.held))
        list.push_back(value_json(item));
    return list;
}

Json args_json(const Message& message) {
    Json args = Json::object();
    for (const MessageArg& arg : message.args) args[arg.name] = value_json(arg.value);
    return args;
}

Message message_from(const ParsedJson& id, const ParsedJson& args, int depth);

MessageValue value_from(const ParsedJson& json, int depth) {
    constexpr int deepest = 32;  // The file may have been edited, and the stack is finite.
    if (depth > deepest) throw std::runtime_error("a message is nested too deep");
    if (json.is_number_integer()) return json.get<std::int64_t>();
    if (json.is_object()) return message_from(json.at("id"), json.at("args"), depth + 1);
    if (!json.is_array()) return json.get<std::string>();
    MessageValue::List list;
    for (const ParsedJson& item : json) list.push_back(value_from(item, depth + 1));
    return list;
}

Message message_from(const ParsedJson& id, const ParsedJson& args, int depth) {
    std::vector<MessageArg> values;
    for (const auto& [name, value] : args.get_ref<const ParsedJson::object_t&>())
        values.push_back({name, value_from(value, depth)});
    return {id.get<std::string>(), std::move(values)};
}

}  // namespace

void JsonWriter::operator()(const char* key, const Message& message) {
    object_[key] = english(message);
    if (message.empty()) return;
    object_[std::string(key) + "_id"] = message.id;
    object_[std::string(key) + "_args"] = args_json(message);
}

void JsonReader::operator()(const char* key, Message& message) const {
    const std::string text = object_.contains(key) ? object_.at(key).get<std::string>() : "";
    if (text.empty()) return;
    if (const auto id = object_.find(std::string(key) + "_id"); id != object_.end())
        message = message_from(*id, object_.at(std::string(key) + "_args"), 0);
    if (message.empty() || !is_in_catalogue(message)) message = verbatim(text);
}

void JsonWriter::operator()(const char* key, const std::vector<Message>& messages) {
    object_[key] = Json::array();
    for (const Message& message : messages) object_[key].push_back(english(message));
    object_[std::string(key) + "_messages"] = value_json(messages);
}

void JsonReader::operator()(const char* key, std::vector<Message>& messages) const {
    std::vector<std::string> texts;
    (*this)(key, texts);
    const ParsedJson data = object_.value(std::string(key) + "_messages", ParsedJson::array());
    for (std::size_t i = 0; i < texts.size(); ++i) {
        Message message;
        if (data.size() == texts.size())
            message = message_from(data.at(i).at("id"), data.at(i).at("args"), 0);
        messages.push_back(message.empty() || !is_in_catalogue(message) ? verbatim(texts[i])
                                                                        : message);
    }
}

}  // namespace grader::store
