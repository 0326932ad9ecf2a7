// The probe counts a program's steps and ends it at a budget, so that no explanation depends on
// how fast or busy the machine is. Its source is in assets/.
#pragma once

#include <array>

#include "engine/explain/search.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

/// A step is one block of unoptimised code, the standard library's templates included.
using explain::Count;

/// About a second's worth. No counted run gets more.
constexpr Count most_counted_steps = 400'000'000;
/// Thousands of times what a right method needs for a small input.
constexpr Count small_input_steps = 10'000'000;
/// Room for the checks' own tables, yet within a container of 768 MB for the usual limits.
constexpr Bytes probe_memory = mib(448);
/// What a counted run can allocate or print within that.
constexpr Bytes most_counted_bytes = mib(256);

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
    /// The one that takes longest.
    Cost dearest() const;
    /// What counts against a budget, in steps.
    Count work() const;
};

/// How much of a cost takes that long.
Count amount_in(Duration time, Cost cost);

enum class Stop {
    crashed,  // Before it could report.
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
    return {"crashed", "ended",  "budget", "circles", "spins",
            "waits",   "sleeps", "heap",   "stack",   "streams"};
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

    Stop stop = Stop::crashed;
    Costs costs;
    std::vector<Block> blocks;  // The busiest first.
    std::vector<Frame> frames;  // The heaviest.
};

/// `part` names the asset that follows steps.cpp.
BuildRequest with_probe(BuildRequest request, const Compiler& compiler, std::string_view part);

/// With room for the probe, and a time limit that only a run which cannot be counted meets.
Invocation with_budget(Invocation invocation, Count steps);

/// A program can forge one, so any text gives some answer.
ProbeReport read_probe_report(std::string_view log);

}  // namespace grader::cpp
