// Counting one line on small inputs, to find one that shows its waste, and how the waste grows.
#pragma once

#include "engine/explain/small_inputs.hpp"
#include "languages/cpp/diagnose/slow/counted_program.hpp"

namespace grader::cpp {

/// A right program's busiest line can run this many times as often as the reference's.
constexpr Count tolerated_excess = 4;

struct SmallCount {
    Count runs = 0;       // Of the line.
    Count reference = 0;  // The runs of the reference's busiest line.
    judge::Sample sample;
};

struct SmallCounts {
    std::vector<SmallCount> ended;      // The simplest input first.
    std::optional<SmallCount> stopped;  // The first input on which the program did not end.

    /// The input that shows the line's waste best. Null unless the waste grows with the input: a
    /// steady excess only says that each step of the method takes more lines.
    const SmallCount* telling() const;
    /// Whether it was stopped on an input, and no other shows work that merely grows that large.
    bool seems_endless() const;
    /// A sentence on how the runs grow up to those of `last`; empty if they keep pace with the
    /// reference's. It names a rate only if both of two stretches have that rate.
    Message growth_up_to(const SmallCount& last) const;
};

/// Every input is valid, and is no hidden case's. `reference` gives the runs of the reference's
/// busiest line, if it can.
SmallCounts count_on_small_inputs(
    const explain::SmallInputs& inputs, const CountedProgram& program, const Invocation& invocation,
    const Location& line, const std::function<std::optional<Count>(const store::Blob&)>& reference);

}  // namespace grader::cpp
