#include "tools/cluster/shard_job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "tools/cluster/shard_inputs.hpp"
#include "tools/cluster/shards.hpp"

namespace grader::cluster {
namespace {

void discard_other_jobs(const ShardJob& job, Notify notify) {
    for (const fs::path& other : list_folder(job.folder.parent_path())) {
        if (other == job.folder || !fs::exists(other / "job.sh")) continue;
        notify("the inputs or options have changed, so the earlier shards are dropped");
        remove_tree(other);
    }
}

std::vector<std::size_t> unfinished_shards(const ShardJob& job) {
    std::vector<std::size_t> shards;
    for (std::size_t shard = 1; shard <= job.count; ++shard) {
        if (!holds_finished_shard(job.output_of(shard), {shard, job.count}))
            shards.push_back(shard);
    }
    return shards;
}

void tell_last_lines(std::string_view text, Notify notify) {
    constexpr std::size_t most = 6;
    const std::vector<std::string> lines = split_lines(text);
    for (std::size_t i = lines.size() - std::min(lines.size(), most); i < lines.size(); ++i)
        notify("  " + lines[i]);
}

void explain_loss(const ShardJob& job, std::size_t shard, Notify notify) {
    if (fs::exists(job.log_of(shard))) {
        notify(fmt::format("shard {} was lost; {} ends:", shard, job.log_of(shard).native()));
        tell_last_lines(read_file(job.log_of(shard)), notify);
        return;
    }
    notify(fmt::format(
        "shard {} left no log: it never started, or its node cannot write to {}, which must be on "
        "a file system that all nodes share",
        shard, job.folder.native()));
}

}  // namespace

// A shard is large enough to repay preparing the suite, and small enough to lose.
std::size_t default_shard_count(const Engine& engine, std::size_t students) {
    constexpr std::size_t students_each = 25;
    constexpr std::size_t most = 100;
    std::size_t machines = 0;
    for (const std::string& list : engine.logins) machines += split(list, ',').size();
    const std::size_t wanted = std::max((students + students_each - 1) / students_each, machines);
    return std::clamp<std::size_t>(std::min(wanted, students), 1, most);
}

fs::path job_folder(const fs::path& out, const ShardJob& job, const JobInputs& inputs) {
    std::vector<std::string> parts = {hash_of_parts(job.command), std::to_string(job.count),
                                      hash_of_parts(inputs.download.attention()),
                                      hash_of_class(inputs.students)};
    for (const ledger::ShardInput& input :
         inputs_of(inputs.paths, inputs.download, inputs.students))
        parts.insert(parts.end(), {input.path, input.digest});
    return out / "shards" / ("job-" + hash_of_parts(parts).substr(0, 16));
}

std::vector<fs::path> complete_job(const Engine& engine, const ShardJob& job, Notify notify) {
    discard_other_jobs(job, notify);
    constexpr int tries = 2;
    std::vector<std::size_t> waiting = unfinished_shards(job);
    for (int done = 0; done < tries && !waiting.empty(); ++done) {
        notify(fmt::format(
            "{}: running {} of {}{}", engine.kind == EngineKind::slurm ? "slurm" : "parallel",
            as_ranges(waiting), counted(job.count, "shard"), done > 0 ? " again" : ""));
        tell_last_lines(run_shards(engine, job, waiting), notify);
        throw_if_interrupted();
        waiting = unfinished_shards(job);
        if (!waiting.empty()) explain_loss(job, waiting.front(), notify);
    }
    if (!waiting.empty()) {
        throw Fault(FaultKind::system,
                    fmt::format("lost {} of {}, so nothing was merged. Repeat the command to run "
                                "only what is missing.",
                                as_ranges(waiting), counted(job.count, "shard")));
    }
    std::vector<fs::path> folders;
    for (std::size_t shard = 1; shard <= job.count; ++shard)
        folders.push_back(job.output_of(shard));
    return folders;
}

void discard_shards(const std::vector<fs::path>& shards) {
    const fs::path job = shards.at(0).parent_path();
    remove_tree(job);
    std::error_code not_empty;
    fs::remove(job.parent_path(), not_empty);
}

}  // namespace grader::cluster
