// Counting one line on small inputs, to find one that shows its waste, and how the waste grows.
#pragma once

#include "engine/explain/small_inputs.hpp"
#include "languages/cpp/diagnose/slow/reference_work.hpp"
#include "model/message.hpp"

namespace grader::cpp {

struct SmallCount {
    judge::Sample sample;
    Count runs = 0;       // Of the line.
    Count reference = 0;  // The runs of the reference's busiest line.
    bool has_ended = true;
};

struct SmallCounts {
    std::vector<SmallCount> counts;  // The simplest input first.

    /// How many times the reference's count it is, less what the line does on every input.
    double excess_of(const SmallCount& count) const;
    /// The median of those that ended, as where each step of the method simply takes more lines.
    double usual_excess() const;
    /// The simplest input with a hundredfold excess, or else the one with most. Null if none has
    /// as much as `least`.
    const SmallCount* most_telling(double least) const;
    /// The simplest input on which the program did not end, unless other inputs show work that
    /// merely grows that large.
    const SmallCount* endless() const;
    /// A sentence on how the runs grow up to those of `last`; empty if they keep pace with the
    /// reference's.
    Message growth_up_to(const SmallCount& last) const;
};

/// `like` is a plain case. Every input is valid, and is no hidden case's.
SmallCounts count_on_small_inputs(const judge::PreparedExercise& prepared,
                                  const explain::SmallInputs& inputs,
                                  const ReferenceCounts& reference, const CountedProgram& program,
                                  CaseIndex like, const Location& line);

}  // namespace grader::cpp
