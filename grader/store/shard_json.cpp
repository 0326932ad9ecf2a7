#include "store/shard_json.hpp"

#include "base/errors.hpp"
#include "store/json.hpp"

namespace grader::store {

void fields(auto& io, Same<ShardInput> auto& input) {
    io("path", input.path);
    io("is_listing", input.is_listing);
    io("digest", input.digest);
}

void fields(auto& io, Same<StoredShard> auto& shard) {
    format_field(io);
    io("index", shard.index);
    io("count", shard.count);
    io("command", shard.command);
    io("started_ms", shard.started_ms);
    io("inputs", shard.inputs);
    io("assignment_hash", shard.assignment_hash);
    io("class_hash", shard.class_hash);
    io("roster_hash", shard.roster_hash);
    io("roster_terms_hash", shard.roster_terms_hash);
    io("max_score", shard.max_score);
    io("has_late_policy", shard.has_late_policy);
    io("encoding", shard.encoding);
    io("attention", shard.attention);
    io("handed_in", shard.handed_in);
    io("contents_hash", shard.contents_hash);
}

std::string shard_json(const StoredShard& shard) {
    return dump(JsonWriter::write(shard));
}

StoredShard read_shard(const fs::path& file) {
    StoredShard shard;
    try {
        JsonReader::read(ParsedJson::parse(read_file(file)), shard);
        if (shard.index < 1 || shard.index > shard.count)
            throw std::runtime_error("it names no shard");
    } catch (const std::exception& error) {
        throw InputError({file}, std::string("this shard cannot be read: ") + error.what(),
                         "Grade the shard again, into an empty folder.");
    }
    return shard;
}

}  // namespace grader::store
