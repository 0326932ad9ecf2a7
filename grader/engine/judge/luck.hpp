// Judging a case so that luck does not pass it.
//
// Memory that a program never sets is filled, in turn with a negative number, a positive one and
// zero. A program that reads a clock or starts threads runs several times.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "engine/language/language.hpp"

namespace grader::judge {

/// What a program leaves to luck, as far as its build and its text show.
struct Luck {
    bool is_filled = false;  // Otherwise it is judged by one run, as it is.
    bool has_unset_values = false;
    bool has_chance = false;
    bool draws_numbers = false;
    bool stack_may_cost = false;  // Filling it may take time or memory to speak of.
    bool heap_may_cost = false;
    bool is_timed = false;  // The instructor's code reads a clock.

    /// Otherwise filling costs nothing, and the first run is a plain one.
    bool may_cost() const { return stack_may_cost || heap_may_cost; }
};
/// One run of a case.
struct Trial {
    /// The byte in memory that is left unset. Without one, the run is of the unfilled build.
    std::optional<unsigned char> fill;
    bool is_short = false;  // It gets only a part of the time limit.
    int seconds_ahead = 0;  // Of time(), so that a seed from it differs.
};
constexpr unsigned char first_fill = 0xfe;  // The byte that compilers put on the stack.
/// An unset maximum passes with a negative fill, a minimum with a positive one, and a flag with
/// both.
constexpr std::array<unsigned char, 2> other_fills = {0x7f, 0};
bool needs_other_fills(const Luck& luck, Bytes input_size);

/// The optional part of a language that takes luck away. Without it, one run decides.
class LuckChecks {
public:
    virtual ~LuckChecks() = default;
    virtual Luck luck_of(const std::vector<SourceFile>& students,
                         const std::vector<SourceFile>& instructors,
                         bool has_unset_locals) const = 0;
    /// Has the run fill its memory and set its clock as the trial says.
    virtual void fill(Invocation& invocation, const Trial& trial) const = 0;
    /// A NAME=value under which the program may be right where it has failed; usually empty.
    virtual std::string other_setting(const Runnable& program) const = 0;
};

/// The invocation that makes the trial, other than its choice of build.
Invocation for_trial(const Language& language, Invocation invocation, const Trial& trial);

/// Gives the build that fills nothing.
const Instrumentation& unfilled();

/// The compiler fills the stack, so only another build can leave it alone.
inline bool needs_unfilled_build(const Luck& luck, const Trial& trial) {
    return !trial.fill && luck.stack_may_cost;
}

struct TrialOutcome {
    CaseResult result;
    bool met_limit = false;  // Of time, memory or stack, which filling could have brought on.
    bool is_final = true;    // Not so for a timeout that load may explain.
};
bool meets_limit(const sandbox::Run& run, const Limits& limits);

using TrialRunner = std::function<TrialOutcome(const Trial&)>;

struct TrialPlan {
    Luck luck;
    Bytes input_size;
    std::size_t cases = 1;         // Of the suite, among which the repeats are shared.
    bool starts_unfilled = false;  // It saves time where the program has been too slow before.
    /// A test or a checker may itself fail a right program now and then, as one of fair dice does.
    bool may_flake = false;
};

/// The outcome that counts. A limit that only filled memory meets costs nothing.
TrialOutcome judge_without_luck(const TrialPlan& plan, const TrialRunner& run);

}  // namespace grader::judge
