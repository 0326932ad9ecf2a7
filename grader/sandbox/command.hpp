// What to run confined, and what came of it.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/descriptor.hpp"
#include "model/exercise.hpp"

namespace grader::sandbox {

enum class Role {
    program,    // One process, with threads.
    checked,    // The same, but it may reserve any address space.
    sanitized,  // And it may read /proc/self.
    toolchain,  // May start other processes; each is held to the limits on its own.
};

/// Where the output that counts is written. All else that is printed goes to the log.
enum class Channel { standard_output, descriptor_3 };

struct Command {
    /// The first is the program's path, absolute or relative to where it starts.
    std::vector<std::string> arguments;
    /// The working folder, and the only one that can be written.
    std::filesystem::path folder;
    /// Files and trees that can be read and run.
    std::vector<std::filesystem::path> readable;
    /// NAME=value, beside a fixed PATH, locale and TMPDIR.
    std::vector<std::string> environment;
    Limits limits;
    /// The run is stopped at this multiple of its CPU limit, to learn by how much it misses.
    double overtime = 1;
    Role role = Role::program;
    Channel channel = Channel::standard_output;
    bool may_fork = false;  // As a death test does, up to most_processes at a time.
    /// Where it starts, if not in `folder` itself but below it.
    std::filesystem::path subfolder;
    /// It may open /dev/stdin, /dev/stdout or /dev/stderr. In a jail, it then runs alone.
    bool opens_streams = false;
};

/// The other side of a conversation. Each side's standard output is the other's standard input.
struct Interactor {
    Command command;
    /// After these exit codes, nothing that the program does can matter, so it is stopped.
    std::vector<int> rejections;
    /// If its log has these words, such an exit code may mean a score, and the program runs on.
    std::string words_of_score;
};

enum class Ending {
    exited,
    signalled,
    cpu_limit,
    wall_limit,
    memory_limit,
    output_limit,
    thread_limit,
    process_limit,
    starved,   // It waited for the machine for so long that nothing can be said of it.
    deadlock,  // It and its interactor were each waiting for the other.
    jammed,    // The same, but each was waiting for the other to read.
    stopped,   // The other side of the conversation had failed.
};

constexpr Limits toolchain_limits{std::chrono::seconds(30), gib(2), mib(256), mib(64)};

constexpr int most_threads = 1024;
/// A thread that has ended keeps its stack until it is joined.
constexpr int most_unjoined_threads = 16384;
constexpr std::size_t most_processes = 8;

/// Address space beyond the memory limit. It is loose so that running out of memory shows as
/// resident size, which can be measured, and not as a crash.
constexpr Bytes spare_address_space = gib(16);

/// Asking for more in one piece ends a program at once: it is above any memory limit.
constexpr Bytes largest_allocation = gib(64);

/// Each thread reserves a whole stack.
constexpr Bytes address_space_for(const Limits& limits) {
    return limits.memory + limits.stack * most_unjoined_threads + spare_address_space;
}

/// What a run may keep in its folder, beside the files that it was given.
constexpr int most_files = 10000;
constexpr int deepest_folders = 64;
constexpr Bytes disk_quota_for(const Limits& limits) {
    return std::max(limits.output * 4, mib(64));
}

/// What the disk had to offer while a program ran.
enum class Room {
    ample,
    tight,    // Enough, unless another run took it for a moment.
    lacking,  // A write may have failed, although the run kept within its quota.
};

constexpr Duration wall_limit_for(Duration cpu) {
    return 3 * cpu + std::chrono::seconds(1);
}

struct Usage {
    Ending ending = Ending::exited;
    int code = 0;  // The exit code or the signal.
    Duration cpu{};
    Bytes memory;
    Duration waited{};          // Ready to run, but without a CPU.
    double other_cpus = 0;      // Kept busy by other processes, once the run neared its time limit.
    bool passed_quota = false;  // Its Ending::output_limit is for all of its files together.
    Room room = Room::ample;

    bool succeeded() const { return ending == Ending::exited && code == 0; }
    bool died_of(int signal) const { return ending == Ending::signalled && code == signal; }
};

struct Run : Usage {
    Descriptor output;
    std::string log;                 // The start and the end, if it was long.
    bool ran_beside_others = false;  // Something else of ours ran at the same time.
    bool was_crowded = false;  // It had to share a CPU, or processes that are not ours were busy.
    Duration overlap{};        // Of a run that was nearly alone: for how long it had company.
    std::map<std::string, Descriptor> files;  // Those that were asked for, and that it made.
    /// Null without one. With one, `output` is the transcript, with > before the program's lines.
    std::unique_ptr<Run> interactor;

    /// Then it says nothing of the program, and is to be repeated alone.
    bool may_have_lacked_room() const { return ran_beside_others && room != Room::ample; }
};

}  // namespace grader::sandbox
