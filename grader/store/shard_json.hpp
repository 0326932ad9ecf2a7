// shard.json: which part of which grading an output folder holds.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "model/points.hpp"

namespace grader::store {

/// Something on the disk that a shard was graded from.
struct ShardInput {
    std::string path;         // Absolute.
    bool is_listing = false;  // Only the names in the folder count.
    Digest digest;
};

struct StoredShard {
    std::size_t index = 0;  // From 1.
    std::size_t count = 0;
    std::vector<std::string> command;  // That graded it, without --shard and --out.
    std::int64_t started_ms = 0;       // Since the epoch.
    std::vector<ShardInput> inputs;
    // The shards of one grading agree on these.
    Digest assignment_hash;
    Digest class_hash;
    Digest roster_hash;
    std::optional<Digest> roster_terms_hash;  // Release 1 read no due dates or teams there.
    // What a merge needs to know of the whole.
    Points max_score;
    bool has_late_policy = false;
    std::string encoding;                // That the gradebook was read in, if one was named.
    std::vector<std::string> attention;  // The download's.
    std::vector<std::string> handed_in;  // Of this shard's students.

    std::optional<Digest> contents_hash;  // Of the summary, results and feedback, once finished.
};

std::string shard_json(const StoredShard& shard);

/// Throws InputError for a file that is damaged or newer than we are.
StoredShard read_shard(const fs::path& file);

}  // namespace grader::store
