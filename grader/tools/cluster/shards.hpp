// Grading one part of a class, for merge.hpp to join with the others.
//
// A shard is an output folder with a ledger of its own, so that only one host writes each. The
// ledger says first that the shard has begun, and last that it is finished.
#pragma once

#include "course/classroom/batch.hpp"
#include "course/classroom/complete_grading.hpp"

namespace grader::cluster {

struct Shard {
    std::size_t index = 1;  // From 1.
    std::size_t count = 1;

    bool operator==(const Shard&) const = default;
};

/// From "I/N"; throws InputError.
Shard parse_shard(const std::string& text);
std::string to_string(Shard shard);

inline Shard place_of(const ledger::Shard& stored) {
    return {stored.index, stored.count};
}

/// Of what grading takes from a gradebook; its grades and their order do not count.
Digest hash_of_roster(const std::vector<lms::RosterEntry>& roster);
/// Of its due dates and teams.
Digest hash_of_roster_terms(const std::vector<lms::RosterEntry>& roster);

/// Of who is graded, and the times of their attempts. Not of their files: each shard
/// records only its own students', so that none has to read the whole download.
Digest hash_of_class(const std::vector<classroom::Student>& students);

struct ShardRequest {
    Shard shard;
    std::vector<std::string> command;  // Without --shard and --out; for messages.
    const std::vector<classroom::Student>& whole_class;
    const std::vector<lms::RosterEntry>& roster;
};

/// `batch.out` must have been opened for a shard; InputError if it holds another one.
classroom::GradingReport grade_shard(const classroom::Batch& batch, const ShardRequest& request);

/// Absent if the folder holds no shard.
std::optional<ledger::Shard> shard_in(const fs::path& folder);

/// For a folder that may hold anything. The shard may be of older submissions or tests, and may
/// have students who were not graded. One that is damaged is removed.
bool holds_finished_shard(const fs::path& folder, Shard shard);

}  // namespace grader::cluster
