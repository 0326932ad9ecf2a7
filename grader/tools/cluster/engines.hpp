// Handing shards to Slurm or GNU parallel, which do all the scheduling.
#pragma once

#include "base/files.hpp"

namespace grader::cluster {

enum class EngineKind { slurm, parallel };

/// Slurm's default cap on an array's indices.
constexpr std::size_t most_engine_shards = 1000;

struct Engine {
    EngineKind kind = EngineKind::slurm;
    std::vector<std::string> options;  // The user's, which override ours.
    std::vector<std::string> logins;   // For GNU parallel.
    std::size_t cpus = 1;              // What Slurm reserves for a shard,
    Bytes memory_each;                 // and the limit of the program on each.
};

/// The shards of one grading. All paths are absolute.
struct ShardJob {
    fs::path folder;
    std::size_t count = 1;
    std::vector<std::string> command;  // Lacks only --shard and --out.
    std::vector<fs::path> inputs;      // What a node must see.

    fs::path output_of(std::size_t shard) const { return folder / std::to_string(shard); }
    fs::path log_of(std::size_t shard) const { return folder / (std::to_string(shard) + ".log"); }
};

/// The engine's program. Throws InputError if it is not installed.
fs::path find_engine(EngineKind kind);

/// Runs these shards (from 1, ascending) and waits; any of them may have been lost. Returns the
/// engine's complaints. Throws InputError if Slurm refuses the job. Ctrl-C cancels the shards;
/// the caller then shows the complaints and calls throw_if_interrupted().
std::string run_shards(const Engine& engine, const ShardJob& job,
                       const std::vector<std::size_t>& shards);

/// Such as "1-3,7".
std::string as_ranges(const std::vector<std::size_t>& ascending);

}  // namespace grader::cluster
