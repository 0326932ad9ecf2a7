// An exercise's own programs, put to work: reference, generator, validator, checker, interactor
// and witness.
#pragma once

#include <cstdint>

#include "engine/judge/author_programs.hpp"
#include "engine/judge/ruling.hpp"
#include "engine/language/language.hpp"

namespace grader::judge {

class Checks;

using Draws = std::vector<std::uint64_t>;

/// How to make an input: from a seed, or by replaying draws (see languages/cpp/assets/grader.hpp).
struct InputRequest {
    std::string kind;
    std::variant<std::uint64_t, Draws> source;
};

/// A small generated input, with the draws that make it again.
struct Sample {
    std::string kind;
    Draws draws;
    std::string input;
};

/// For running the reference, since a busy machine must not stop the whole exercise.
Limits roomy(Limits limits);

/// Safe to use from many threads. A broken program throws InputError at `where`, except the
/// checker and the interactor: they meet students' output, so their failure is a Fault of that one
/// submission.
class AuthorTools {
public:
    /// Both must outlive the tools.
    AuthorTools(const Workshop& workshop, const Exercise& exercise, double time_scale);

    const Exercise& exercise() const { return exercise_; }
    const Workshop& workshop() const { return workshop_; }
    /// Null where there are none. Throws Fault.
    const Checks* checks() const { return checks_->get(); }
    const AuthorProgram& reference() const { return reference_; }
    const AuthorProgram& generator() const { return generator_; }
    const AuthorProgram& validator() const { return validator_; }
    const AuthorProgram& checker() const { return checker_; }
    const AuthorProgram& interactor() const { return interactor_; }
    bool has_checker() const;
    /// Whichever of those two the exercise uses.
    std::vector<const AuthorProgram*> judges() const;

    /// Covers all that decides whether an output is right.
    Digest comparison_hash() const;

    /// A student's invocation, as the reference needs it in its own language, and roomy.
    Invocation for_reference(Invocation invocation) const;
    /// The reference solution's answer, cached.
    store::Blob answer(const store::Blob& input, const Location& where) const;

    /// The same from a run of its own, to be kept under `key`.
    store::Blob keep_answer(const Digest& key, const Program& reference, Invocation invocation,
                            const store::Blob& input, const Location& where) const;

    /// The input of a generated case, cached. It depends on the suite's seed and the label.
    store::Blob generate(const std::string& kind, const std::string& label,
                         const Location& where) const;
    std::vector<std::string> kinds() const;
    /// Many inputs from one run. Requests that lead nowhere are left out; if the run fails, all
    /// are.
    std::vector<Sample> sample(const std::vector<InputRequest>& input_requests) const;

    /// What the validator has against an input, cached. Nothing, if there is no validator.
    std::optional<std::string> objection(const store::Blob& input, const Location& where) const;

    Ruling check(const store::Blob& input, const store::Blob& expected, const Descriptor& output,
                 const CheckerTerms& terms) const;

    /// The interactor's side of a run, and what its ending means.
    std::shared_ptr<const Interaction> interaction(const store::Blob& expected,
                                                   const CheckerTerms& terms) const;
    Ruling ruling_of_interactor(const sandbox::Run& run, CheckerTerms terms) const;

    /// Why the answer is right, from the witness; empty without one, or for a large input.
    std::string witness(const store::Blob& input) const;

    /// Throws Fault unless a right program can run here with the exercise's flags and limits, and
    /// start so many threads.
    void require_runnable(int threads) const;

private:
    Invocation tool_invocation(std::vector<std::string> arguments) const;

    const Workshop& workshop_;
    const Exercise& exercise_;
    double time_scale_;
    AuthorProgram reference_;
    AuthorProgram generator_;
    AuthorProgram validator_;
    AuthorProgram checker_;
    AuthorProgram interactor_;
    AuthorProgram witness_;
    Lazy<std::shared_ptr<const Checks>> checks_{
        [this] { return exercise_.language->checks(workshop_, exercise_); }};
    mutable Memo<bool> runnable_;
    mutable Memo<Program> probes_;
};

}  // namespace grader::judge
