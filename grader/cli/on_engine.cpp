#include "cli/on_engine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "cluster/shards.hpp"

namespace grader::cli {
namespace {

using cluster::EngineKind;
using cluster::ShardJob;

std::optional<std::size_t> count_option(const Arguments& arguments, const std::string& option,
                                        std::size_t most) {
    const std::optional<std::string> text = arguments.find(option);
    if (!text) return std::nullopt;
    const std::int64_t count = parse_integer(*text).value_or(0);
    if (count >= 1 && static_cast<std::size_t>(count) <= most) return count;
    throw InputError({}, fmt::format("{} cannot be \"{}\"", option, *text),
                     fmt::format("Give a whole number from 1 to {}.", most));
}

// A shard is large enough to repay preparing the suite, and small enough to lose.
std::size_t default_shard_count(const cluster::Engine& engine, std::size_t students) {
    constexpr std::size_t students_each = 25;
    constexpr std::size_t most = 100;
    std::size_t machines = 0;
    for (const std::string& list : engine.logins) machines += split(list, ',').size();
    const std::size_t wanted = std::max((students + students_each - 1) / students_each, machines);
    return std::clamp<std::size_t>(std::min(wanted, students), 1, most);
}

// All but the folder.
ShardJob describe_job(const cluster::Engine& engine, const Arguments& arguments,
                      const LoadedAssignment& loaded, std::size_t students) {
    ShardJob job;
    job.count = count_option(arguments, "--shards", cluster::most_engine_shards)
                    .value_or(default_shard_count(engine, students));
    const auto input = [&](const fs::path& path) {
        return job.inputs.emplace_back(fs::absolute(path)).string();
    };
    job.command = {input(own_executable()), "grade",
                   loaded.from_file ? input(arguments.at("ID")) : arguments.at("ID"),
                   input(arguments.at("SUBMISSIONS")), "--course=" + input(loaded.course.root)};
    if (const auto file = arguments.find("--gradebook"))
        job.command.push_back("--gradebook=" + input(*file));
    if (const auto folder = arguments.find("--cache-dir"))
        job.command.push_back("--cache-dir=" + fs::absolute(*folder).string());
    for (const std::string option : {"--column", "--layout", "--encoding", "--time-scale"}) {
        if (const auto value = arguments.find(option)) job.command.push_back(option + "=" + *value);
    }
    for (const char* flag : {"--fresh", "--no-explain", "--allow-unconfined"}) {
        if (arguments.has(flag)) job.command.emplace_back(flag);
    }
    // An ssh login brings none of our environment.
    if (const char* compiler = std::getenv("GRADER_CXX")) {
        const bool is_path = contains(compiler, "/");
        job.command.insert(job.command.begin(),
                           {"env", "GRADER_CXX=" + (is_path ? input(compiler) : compiler)});
    }
    return job;
}

void add_file_digests(std::vector<std::string>& parts, const fs::path& path) {
    std::error_code unreadable;
    if (fs::is_regular_file(path, unreadable))
        parts.insert(parts.end(), {path.string(), hash_of(open_file(path))});
    for (const fs::path& entry : list_folder(path)) add_file_digests(parts, entry);
}

void add_delivery(std::vector<std::string>& parts, const classroom::Student& student,
                  const intake::MatchedFiles& matched) {
    const Instant committed = student.timing.committed.value_or(Instant{});
    parts.insert(parts.end(), {hash_of_parts(matched.attention), hash_of_parts(matched.notes),
                               std::to_string(committed.time_since_epoch().count())});
    for (const Submission& submission : matched.submissions) {
        parts.push_back(hash_of_sources(submission.files));
        parts.push_back(submission.problem ? submission.problem->message : "");
    }
}

// Covers all that a shard reads, so that no shard outlives a change.
Digest job_digest(const ShardJob& job, const LoadedAssignment& loaded,
                  const lms::Download& download, const std::vector<classroom::Student>& students,
                  const Arguments& arguments) {
    std::vector<std::string> parts = {hash_of_parts(job.command), std::to_string(job.count),
                                      hash_of_parts(download.attention()),
                                      cluster::hash_of_class(students)};
    add_file_digests(parts, own_executable());
    if (loaded.from_file) add_file_digests(parts, fs::absolute(arguments.at("ID")));
    if (const auto file = arguments.find("--gradebook"))
        add_file_digests(parts, fs::absolute(*file));
    for (const Exercise& exercise : loaded.exercises) {
        for (const fs::path& folder :
             {exercise.exercise_folder, exercise.testcase_folder, exercise.reference_folder})
            add_file_digests(parts, folder);
    }
    for (const classroom::Student& student : students) {
        throw_if_interrupted();
        add_delivery(parts, student,
                     classroom::matched_files_of(student, download, loaded.assignment));
    }
    return hash_of_parts(parts);
}

void discard_other_jobs(const ShardJob& job) {
    for (const fs::path& other : list_folder(job.folder.parent_path())) {
        if (other == job.folder || !fs::exists(other / "job.sh")) continue;
        tell("the inputs or options have changed, so the earlier shards are dropped");
        remove_tree(other);
    }
}

std::vector<std::size_t> unfinished_shards(const ShardJob& job) {
    std::vector<std::size_t> shards;
    for (std::size_t shard = 1; shard <= job.count; ++shard) {
        if (!cluster::holds_finished_shard(job.output_of(shard), {shard, job.count}))
            shards.push_back(shard);
    }
    return shards;
}

void tell_last_lines(std::string_view text) {
    constexpr std::size_t most = 6;
    const std::vector<std::string> lines = split_lines(text);
    for (std::size_t i = lines.size() - std::min(lines.size(), most); i < lines.size(); ++i)
        tell("  " + lines[i]);
}

void explain_loss(const ShardJob& job, std::size_t shard) {
    if (fs::exists(job.log_of(shard))) {
        tell(fmt::format("shard {} was lost; {} ends:", shard, job.log_of(shard).native()));
        tell_last_lines(read_file(job.log_of(shard)));
        return;
    }
    tell(fmt::format(
        "shard {} left no log: it never started, or its node cannot write to {}, which must be on "
        "a file system that all nodes share",
        shard, job.folder.native()));
}

}  // namespace

std::vector<OptionSpec> with_engines(std::vector<OptionSpec> own) {
    own.insert(own.end(),
               {{"--on", "slurm|parallel", "Grade in shards, through Slurm or GNU parallel"},
                {"--shards", "N", "With --on, how many (default: one for 25 students)"},
                {"--engine-option", "OPTION",
                 "With --on, an option for sbatch or parallel; repeatable", Presence::repeated},
                {"--sshlogin", "LOGIN", "With --on parallel, a machine to use; repeatable",
                 Presence::repeated}});
    return own;
}

std::optional<cluster::Engine> chosen_engine(const Arguments& arguments,
                                             const LoadedAssignment& loaded) {
    if (arguments.has("--sshlogin") && arguments.find("--on") != "parallel")
        throw InputError({}, "--sshlogin needs --on parallel");
    if (!arguments.has("--on")) {
        for (const std::string option : {"--shards", "--engine-option"}) {
            if (arguments.has(option)) throw InputError({}, option + " needs --on");
        }
        return std::nullopt;
    }
    if (arguments.has("--shard"))
        throw InputError({}, "--on runs every shard, so it takes no --shard",
                         "To say how many there are, use --shards N.");
    if (is_within(spec::resolved(arguments.at("--out")),
                  spec::resolved(arguments.at("SUBMISSIONS")))) {
        throw InputError({arguments.at("--out")}, "the shards would take this for a submission",
                         "With --on, choose a folder outside the submissions for --out.");
    }
    judge_options(arguments);  // A bad value is refused here, and not by every node.
    const EngineKind kind =
        arguments.at("--on") == "slurm" ? EngineKind::slurm : EngineKind::parallel;
    cluster::find_engine(kind);
    return cluster::Engine{kind, arguments.all("--engine-option"), arguments.all("--sshlogin"),
                           count_option(arguments, "--jobs", 1024).value_or(1), loaded.memory()};
}

std::vector<fs::path> grade_shards_on(const cluster::Engine& engine, const Arguments& arguments,
                                      const LoadedAssignment& loaded, const lms::Download& download,
                                      const std::vector<classroom::Student>& students) {
    ShardJob job = describe_job(engine, arguments, loaded, download.hand_ins().size());
    const Digest digest = job_digest(job, loaded, download, students, arguments);
    job.folder = spec::resolved(arguments.at("--out")) / "shards" / ("job-" + digest.substr(0, 16));
    discard_other_jobs(job);
    // After the digest: finished shards stay good when a retry asks for fewer jobs.
    if (engine.kind == EngineKind::slurm || arguments.has("--jobs"))
        job.command.push_back(fmt::format("--jobs={}", engine.cpus));

    constexpr int tries = 2;
    std::vector<std::size_t> waiting = unfinished_shards(job);
    for (int done = 0; done < tries && !waiting.empty(); ++done) {
        tell(fmt::format("{}: running {} of {}{}", arguments.at("--on"),
                         cluster::as_ranges(waiting), counted(job.count, "shard"),
                         done > 0 ? " again" : ""));
        tell_last_lines(cluster::run_shards(engine, job, waiting));
        throw_if_interrupted();
        waiting = unfinished_shards(job);
        if (!waiting.empty()) explain_loss(job, waiting.front());
    }
    if (!waiting.empty()) {
        throw Fault(FaultKind::system,
                    fmt::format("lost {} of {}, so nothing was merged. Repeat the command to run "
                                "only what is missing.",
                                cluster::as_ranges(waiting), counted(job.count, "shard")));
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

}  // namespace grader::cli
