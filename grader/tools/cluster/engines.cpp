#include "tools/cluster/engines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "sandbox/command.hpp"
#include "sandbox/tool.hpp"

namespace grader::cluster {
namespace {

// shell_quote is for people, and may use a form that only bash reads.
std::string quoted_for_sh(std::string_view word) {
    return "'" + replace_all(word, "'", R"('\'')") + "'";
}

template <class Range>
std::string line_for_sh(const Range& words) {
    std::vector<std::string> quoted;
    quoted.reserve(std::size(words));
    for (const auto& word : words) quoted.push_back(quoted_for_sh(word.c_str()));
    return join(quoted, " ");
}

fs::path write_shard_script(const ShardJob& job) {
    constexpr std::string_view script = R"sh(#!/bin/sh
# Grades the shard that the argument names, or else the Slurm array's index.
shard=${{1:-$SLURM_ARRAY_TASK_ID}}
folder={folder}
cd "$folder" || exit 2
exec >>"$shard.log" 2>&1
echo "shard $shard on $(uname -n)"
for path in {inputs}; do
    [ -r "$path" ] && continue
    printf '%s cannot see %s: it must be on a file system that all nodes share\n' "$(uname -n)" "$path"
    exit 2
done
exec {command} --shard "$shard/{count}" --out "$folder/$shard"
)sh";
    fs::path file = job.folder / "job.sh";
    write_atomically(
        file,
        fmt::format(script, fmt::arg("folder", quoted_for_sh(job.folder.native())),
                    fmt::arg("inputs", line_for_sh(job.inputs)),
                    fmt::arg("command", line_for_sh(job.command)), fmt::arg("count", job.count)));
    return file;
}

// Slurm's own remarks, such as a time limit reached, join the shard's log. A backslash would turn
// its patterns off, and cannot be escaped.
std::string slurm_log_pattern(const ShardJob& job) {
    if (contains(job.folder.native(), "\\")) return "/dev/null";
    return replace_all(job.folder.native(), "%", "%%") + "/%a.log";
}

std::vector<std::string> slurm_resources(const Engine& engine) {
    // Without NONE, a login node's tight rlimits would follow the job.
    std::vector<std::string> words = {"--propagate=NONE",
                                      fmt::format("--cpus-per-task={}", engine.cpus)};
    // Slurm refuses --mem beside --mem-per-cpu.
    const auto sets_memory = [](const std::string& option) {
        return option.starts_with("--mem") && !option.starts_with("--mem-bind");
    };
    if (std::ranges::none_of(engine.options, sets_memory)) {
        const Bytes each = std::max(engine.memory_each, sandbox::toolchain_limits.memory);
        const std::uint64_t total = engine.cpus * each.count + mib(512).count;
        words.push_back(fmt::format("--mem={}M", total / mib(1).count));
    }
    return words;
}

// `receipt` is "ID" or "ID;CLUSTER"; it is empty if sbatch was stopped before it could say.
std::string cancel_array(const std::string& receipt, const std::string& name) {
    const std::vector<std::string> parts = split(receipt, ';');
    std::vector<std::string> words = {"--quiet", receipt.empty() ? "--name=" + name : parts[0]};
    if (parts.size() > 1) words.push_back("--clusters=" + parts[1]);
    const std::optional<fs::path> scancel = sandbox::find_tool("scancel");
    if (scancel && sandbox::run_cleanup_tool(*scancel, words).succeeded) return "";
    return fmt::format("jobs may still be running; to stop them: scancel {}\n", words[1]);
}

std::string run_on_slurm(const Engine& engine, const ShardJob& job,
                         const std::vector<std::size_t>& shards) {
    const std::string name = "grader-" + random_name();
    std::vector<std::string> words = slurm_resources(engine);
    words.insert(words.end(), engine.options.begin(), engine.options.end());
    words.insert(words.end(), {"--parsable", "--wait", "--job-name=" + name,
                               "--array=" + as_ranges(shards), "--open-mode=append",
                               "--output=" + slurm_log_pattern(job), write_shard_script(job)});
    const sandbox::ToolRun run = sandbox::run_tool(find_engine(engine.kind), words);
    if (run.succeeded) return run.errors;

    const std::vector<std::string> lines = split_lines(trim(run.output));
    const std::string receipt = lines.empty() ? "" : lines.back();
    // Also when sbatch gave up waiting: no shard may run twice at once.
    const std::string left_running = cancel_array(receipt, name);
    if (receipt.empty()) {
        throw_if_interrupted();
        throw InputError({}, "Slurm refused the job: " + std::string(trim(run.errors)),
                         "Give sbatch what it needs, as in --engine-option=--partition=NAME, or "
                         "ask for fewer --shards.");
    }
    return run.errors + left_running;
}

std::string run_on_parallel(const Engine& engine, const ShardJob& job,
                            const std::vector<std::size_t>& shards) {
    // One shard a machine, since a shard uses every CPU. A stopped one gets time to clean up.
    std::vector<std::string> words = {"--plain", "--jobs=1", "--termseq=TERM,10000,KILL,25"};
    for (const std::string& login : engine.logins) words.push_back("--sshlogin=" + login);
    // A machine that is down would fail one shard after another, faster than the rest take them.
    if (!engine.logins.empty()) words.emplace_back("--filter-hosts");
    words.insert(words.end(), engine.options.begin(), engine.options.end());
    // As an input and not part of the command, the path is quoted and its braces are left alone.
    words.insert(words.end(), {"--null", "exec", "sh", ":::", write_shard_script(job), ":::"});
    for (const std::size_t shard : shards) words.push_back(std::to_string(shard));
    return sandbox::run_tool(find_engine(engine.kind), words).errors;
}

}  // namespace

fs::path find_engine(EngineKind kind) {
    const bool slurm = kind == EngineKind::slurm;
    if (const auto program = sandbox::find_tool(slurm ? "sbatch" : "parallel")) return *program;
    if (slurm) {
        throw InputError({}, "--on slurm needs sbatch, which is not on the PATH",
                         "Run this on the cluster's login node.");
    }
    throw InputError({}, "--on parallel needs GNU parallel, which is not on the PATH",
                     "Install it; the package is usually called parallel.");
}

std::string run_shards(const Engine& engine, const ShardJob& job,
                       const std::vector<std::size_t>& shards) {
    throw_if_interrupted();
    make_folders(job.folder);
    for (const std::size_t shard : shards) remove_tree(job.log_of(shard));
    return engine.kind == EngineKind::slurm ? run_on_slurm(engine, job, shards)
                                            : run_on_parallel(engine, job, shards);
}

std::string as_ranges(const std::vector<std::size_t>& ascending) {
    std::vector<std::string> ranges;
    for (std::size_t first = 0, last = 0; first < ascending.size(); first = ++last) {
        while (last + 1 < ascending.size() && ascending[last + 1] == ascending[last] + 1) ++last;
        ranges.push_back(first == last ? std::to_string(ascending[first])
                                       : fmt::format("{}-{}", ascending[first], ascending[last]));
    }
    return join(ranges, ",");
}

}  // namespace grader::cluster
