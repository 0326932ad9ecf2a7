// Grading one part of a class, for merge.hpp to join with the others.
//
// A shard is an output folder with a shard.json. That is written first, and written again last
// with a hash of the folder's contents, so a shard that was cut short never looks finished.
#pragma once

#include "course/classroom/batch.hpp"
#include "store/shard_json.hpp"

namespace grader::cluster {

struct Shard {
    std::size_t index = 1;  // From 1.
    std::size_t count = 1;

    bool operator==(const Shard&) const = default;
};

/// From "I/N"; throws InputError.
Shard parse_shard(const std::string& text);
std::string to_string(Shard shard);

/// Every Nth student, so that shards differ in size by one at most.
std::vector<classroom::Student> students_of(Shard shard,
                                            const std::vector<classroom::Student>& whole_class);

/// Of what grading takes from a gradebook; its grades and their order do not count.
Digest hash_of_roster(const std::vector<lms::RosterEntry>& roster);
/// Of its due dates and teams. They are apart so that release 1's shards still fit a gradebook.
Digest hash_of_roster_terms(const std::vector<lms::RosterEntry>& roster);

/// Of who is graded, on which attempt and at what time. Not of their files: each shard
/// records only its own students', so that none has to read the whole download.
Digest hash_of_class(const std::vector<classroom::Student>& students);

struct ShardRequest {
    Shard shard;
    std::vector<std::string> command;  // Without --shard and --out; for messages.
    const std::vector<classroom::Student>& whole_class;
    const std::vector<lms::RosterEntry>& roster;
};

struct GradedShard {
    ClassSummary summary;
    std::string json;  // What its summary.json holds.
};

/// Grades and commits. `batch.out` must have been opened for a shard; InputError if it holds
/// another one.
GradedShard grade_shard(const classroom::Batch& batch, const ShardRequest& request);

/// Whether the grading that `stored` describes came to its end, and its files are still as it
/// wrote them.
bool is_intact(const fs::path& folder, const store::StoredShard& stored);

/// The same for a folder that may hold anything. The shard may be of older submissions or tests,
/// and may have students who were not graded.
bool holds_finished_shard(const fs::path& folder, Shard shard);

}  // namespace grader::cluster
