// Our values in JSON. A struct lists its fields once, in `fields`, for writing and for reading:
//
//     void fields(auto& io, Same<Thing> auto& thing) { io("name", thing.name); }
#pragma once

#include <cmath>
#include <concepts>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/names.hpp"
#include "base/units.hpp"
#include "model/exercise.hpp"
#include "model/message.hpp"

namespace grader::store {

using Json = nlohmann::ordered_json;
/// For reading, where order does not matter. A Json copies all its members each time that it grows.
using ParsedJson = nlohmann::json;

/// Matches `T` and `const T`.
template <class Actual, class T>
concept Same = std::same_as<std::remove_const_t<Actual>, T>;

/// Indented, with a final newline. Bytes that are not UTF-8 are replaced.
inline std::string dump(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// The same on one line, without its end.
inline std::string dump_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// The `format` of a stored file, for its `fields`.
void format_field(auto& io) {
    int format = current_format;
    io("format", format);
    if (format > current_format) throw std::runtime_error("a newer grader wrote it");
}

/// Durations are in milliseconds, and sizes in bytes unless wrapped in this.
template <class Size>
struct InKib {
    Size& size;
};

class JsonWriter {
public:
    template <class T>
    static Json write(const T& value) {
        if constexpr (std::is_enum_v<T>) {
            return name_of(value);
        } else if constexpr (std::is_arithmetic_v<T> || std::is_convertible_v<T, std::string>) {
            return value;
        } else {
            JsonWriter writer;
            fields(writer, value);
            return std::move(writer.object_);
        }
    }
    template <class T>
    static Json write(const std::optional<T>& value) {
        return value ? write(*value) : Json();
    }
    template <class T>
    static Json write(const std::vector<T>& values) {
        Json list = Json::array();
        for (const T& value : values) list.push_back(write(value));
        return list;
    }
    static Json write(Points points) { return fraction(points.hundredths, 100); }
    static Json write(Duration duration) { return fraction(duration.count(), 1000); }
    static Json write(Bytes size) { return size.count; }
    template <class Size>
    static Json write(InKib<Size> wrapped) {
        const std::optional<Bytes> size = wrapped.size;
        return size ? Json(size->count / 1024) : Json();
    }

    void operator()(const char* key, const auto& value) {
        object_.get_ref<Json::object_t&>().emplace_back(key, write(value));  // No key comes twice.
    }
    /// Its English under `key`, with KEY_id and KEY_args beside it unless it is empty.
    void operator()(const char* key, const Message& message);
    /// Their English under `key`, and an {"id", "args"} for each under KEY_messages.
    void operator()(const char* key, const std::vector<Message>& messages);

private:
    JsonWriter() { object_.get_ref<Json::object_t&>().reserve(usual_fields); }

    static Json fraction(std::int64_t count, std::int64_t unit) {
        if (count % unit == 0) return count / unit;
        return static_cast<double>(count) / static_cast<double>(unit);
    }

    static constexpr std::size_t usual_fields = 20;
    Json object_ = Json::object();
};

/// A missing key leaves the default, so that fields can be added. A wrong type throws.
class JsonReader {
public:
    template <class T>
    static void read(const ParsedJson& json, T& value) {
        if constexpr (std::is_enum_v<T>) {
            value = parse_name<T>(json.get<std::string>()).value();
        } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
            json.get_to(value);
        } else {
            JsonReader reader(json);
            fields(reader, value);
        }
    }
    template <class T>
    static void read(const ParsedJson& json, std::optional<T>& value) {
        if (!json.is_null()) read(json, value.emplace(T{}));
    }
    template <class T>
    static void read(const ParsedJson& json, std::vector<T>& values) {
        for (const ParsedJson& item : json) read(item, values.emplace_back());
    }
    static void read(const ParsedJson& json, Points& points) {
        points = {std::llround(json.get<double>() * 100)};
    }
    static void read(const ParsedJson& json, Duration& duration) {
        duration = Duration(std::llround(json.get<double>() * 1000));
    }
    static void read(const ParsedJson& json, Bytes& size) { json.get_to(size.count); }
    template <class Size>
    static void read(const ParsedJson& json, InKib<Size>& wrapped) {
        if (!json.is_null()) wrapped.size = kib(json.get<std::uint64_t>());
    }

    void operator()(const char* key, auto&& value) const {
        const auto found = object_.find(std::string(key));
        if (found != object_.end()) read(*found, value);
    }
    /// Without an id that the catalogue has, the message is its stored English.
    void operator()(const char* key, Message& message) const;
    void operator()(const char* key, std::vector<Message>& messages) const;

private:
    explicit JsonReader(const ParsedJson& object) : object_(object) {}

    const ParsedJson& object_;
};

/// One of the files that `grade` writes. Throws InputError if it cannot be read.
template <class Value>
Value read_graded_file(const fs::path& file) {
    Value value;
    try {
        const ParsedJson json = ParsedJson::parse(read_file(file));
        if (!json.contains("format")) throw std::runtime_error("it has no `format`");
        JsonReader::read(json, value);
    } catch (const std::exception& error) {
        throw InputError({file}, std::string("this file cannot be read: ") + error.what(),
                         "Run `grader grade` again into this folder, which writes it anew.");
    }
    return value;
}

}  // namespace grader::store
