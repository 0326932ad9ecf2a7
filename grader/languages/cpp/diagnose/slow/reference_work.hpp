// How much work the reference does, to hold a student's against. None of its lines leaves here.
#pragma once

#include "engine/judge/prepared_exercise.hpp"
#include "languages/cpp/diagnose/slow/counted_program.hpp"

namespace grader::cpp {

/// About a second's worth. No counted run gets more.
constexpr Count most_counted_steps = 400'000'000;

struct ReferenceWork {
    Count busiest = 0;  // How often its busiest line runs.
    Costs costs;
};

/// For one exercise; safe to use from many threads.
class ReferenceCounts {
public:
    /// Both must outlive it.
    ReferenceCounts(const judge::PreparedExercise& prepared, const WorkCounter& counter)
        : prepared_(prepared), counter_(counter) {}

    /// Absent without a reference, or if it needs more than most_counted_steps.
    std::optional<ReferenceWork> on_case(CaseIndex index) const;
    /// The same with another input in place of the case's own.
    std::optional<ReferenceWork> on_input(CaseIndex like, const store::Blob& input) const;

private:
    const judge::PreparedExercise& prepared_;
    const WorkCounter& counter_;
    mutable Memo<std::unique_ptr<CountedProgram>> programs_;
};

}  // namespace grader::cpp
