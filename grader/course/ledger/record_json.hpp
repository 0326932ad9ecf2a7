// How records become entries' bodies and back, for the files that list a record's `fields`.
#pragma once

#include "course/ledger/records.hpp"
#include "store/result_json.hpp"

namespace grader::store {

template <class Time>
requires Same<Time, Instant> || Same<Time, WallTime>
void fields(auto& io, Time& time) {
    std::int64_t seconds = time.time_since_epoch().count();
    io("seconds", seconds);
    if constexpr (!std::is_const_v<Time>) time = Time(std::chrono::seconds(seconds));
}

}  // namespace grader::store

namespace grader::ledger {

InputError unreadable(const Entry& entry, const char* file, std::string_view cause);

template <class Record>
std::string body_of(const Record& record) {
    // A result is stored as its file in results/ has it.
    if constexpr (std::is_same_v<Record, Result>) {
        return store::dump(store::to_json(record));
    } else {
        return store::dump_line(store::JsonWriter::write(record));
    }
}

template <class Record>
Record record_in(const Entry& entry, const char* file) {
    try {
        const store::ParsedJson json = store::ParsedJson::parse(entry.body);
        if constexpr (std::is_same_v<Record, Result>) {
            return store::result_from_json(json);
        } else {
            Record record;
            store::JsonReader::read(json, record);
            return record;
        }
    } catch (const std::exception& error) {
        throw unreadable(entry, file, error.what());
    }
}

}  // namespace grader::ledger
