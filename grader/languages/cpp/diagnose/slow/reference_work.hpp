// How much work the reference does, to hold a student's against. None of its lines leaves here.
#pragma once

#include "engine/judge/prepared_exercise.hpp"
#include "languages/cpp/diagnose/slow/counted_program.hpp"

namespace grader::cpp {

struct ReferenceWork {
    Count busiest = 0;  // How often its busiest line runs.
    Costs costs;
};

/// For one exercise; safe to use from many threads.
class ReferenceCounts {
public:
    /// The exercise must outlive it.
    explicit ReferenceCounts(const judge::PreparedExercise& prepared) : prepared_(prepared) {}

    /// In that case, with this input. Absent without a reference in C++, or if it needs more than
    /// most_counted_steps.
    std::optional<ReferenceWork> on(CaseIndex like, const store::Blob& input) const;

private:
    const judge::PreparedExercise& prepared_;
    mutable Memo<std::unique_ptr<CountedProgram>> programs_;
};

}  // namespace grader::cpp
