// The probe counts a program's steps and ends it at a budget, so that no explanation depends on
// how fast or busy the machine is. Its source is in assets/.
#pragma once

#include <array>

#include "engine/judge/author_tools.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

/// A step is one block of unoptimised code, the standard library's templates included.
using Count = std::uint64_t;

enum class Cost {
    steps,
    copying,   // Bytes that were copied or filled, with an allowance for each allocation.
    output,    // Flushes.
    input,     // Characters that were read one at a time.
    heap,      // The most bytes at once.
    stopping,  // Stands for the moment at which the run was stopped.
};

struct Costs {
    std::array<Count, 6> amounts{};

    Count operator[](Cost cost) const { return amounts.at(static_cast<std::size_t>(cost)); }
    /// About how long that takes in an optimised program.
    Duration time_of(Cost cost) const;
    Duration total_time() const;
    /// What counts against a budget, in steps.
    Count work() const;
};

enum class Stop {
    ended,    // By itself.
    budget,   // Of steps.
    circles,  // The same, and all of its memory came back to an earlier state.
    spins,    // It used the CPU without taking a step.
    waits,
    sleeps,
    heap,
    stack,    // A recursion took half of the memory. The frames are those that repeat.
    streams,  // Flushing or reading alone would take much of the time limit.
};
inline EnumNames enum_names(Stop) {
    return {"ended", "budget", "circles", "spins", "waits", "sleeps", "heap", "stack", "streams"};
}

struct ProbeReport {
    struct Block {
        Count address;
        Count runs;
    };
    /// How much of one cost arose while this address was on the stack.
    struct Frame {
        Count address;
        Count weight;
        Cost cost;
        Count depth;
    };

    Stop stop = Stop::ended;
    Costs costs;
    std::vector<Block> blocks;  // The busiest.
    std::vector<Frame> frames;  // The heaviest.
};

/// `part` names the asset that follows steps.cpp.
BuildRequest with_probe(BuildRequest request, const Compiler& compiler, std::string_view part);

/// With room for the probe, and a time limit that only a run which cannot be counted meets.
Invocation with_budget(Invocation invocation, Count steps);

/// Absent if the program crashed first. A program can forge one, so any text gives some answer.
std::optional<ProbeReport> read_probe_report(std::string_view log);

}  // namespace grader::cpp
