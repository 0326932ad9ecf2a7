// The choice of a submission's files, and what is built of them.
#pragma once

#include "engine/judge/prepared_exercise.hpp"

namespace grader::pipeline {

/// The compiler and the linker choose among the files. Programs that start in the instructor's code
/// are built as their cases come up. For one thread.
class SubmissionBuilds {
public:
    /// Both must outlive it.
    SubmissionBuilds(const judge::PreparedExercise& prepared, const Submission& submission,
                     Scope scope, bool wants_checks)
        : prepared_(prepared),
          exercise_(prepared.exercise()),
          submission_(submission),
          scope_(scope),
          wants_checks_(wants_checks) {}

    /// Makes `whole`, if the exercise runs such a program. Where somebody waits and large cases
    /// will need the plain build, another job makes that meanwhile.
    void build_whole(bool is_awaited);
    void make_solution();
    /// Does both for the files that a result names. The cache has what was built of them.
    void build_as_judged(const std::vector<std::string>& used);

    /// For another choice of files. Neither changes `whole` or `solution`.
    Build build_program(Linking linking) const;
    std::unique_ptr<judge::Solution> solution_with(const Build& program) const;

    /// Adds to `whole` what the solution's other programs have shown.
    void take_notes();
    bool is_one_program() const { return judge::is_one_program(exercise_, scope_); }

    Build whole;  // Of the program with the student's main().
    std::unique_ptr<judge::Solution> solution;

private:
    const judge::Checks* checks() const { return wants_checks_ ? prepared_.checks() : nullptr; }
    BuildRequest plain_request(Linking linking) const;
    bool has_large_case() const;
    bool needs_spares() const;
    void add_to_sources(const std::function<bool(const SourceFile&)>& is_used);

    const judge::PreparedExercise& prepared_;
    const Exercise& exercise_;
    const Submission& submission_;
    Scope scope_;
    bool wants_checks_;
    bool offers_spares_ = false;
};

}  // namespace grader::pipeline
