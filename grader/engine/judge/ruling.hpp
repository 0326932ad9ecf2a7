// How a checker or an interactor is called in each protocol, and what its ending means.
#pragma once

#include "engine/language/program.hpp"
#include "model/message.hpp"

namespace grader::judge {

/// What a case tells the checker, and how the checker's score for it is read.
struct CheckerTerms {
    std::vector<std::string> args;  // After the exercise's own.
    std::optional<double> out_of;   // A perfect case's score, where the group names it.
    bool has_points = false;
    bool may_lack_score = false;  // Even with `needs_score`: of two judges, the other may give it.
};

struct Ruling {
    double credit = 0;        // From 0 to 1.
    bool is_partial = false;  // Accepted, but with less than full credit.
    bool has_score = false;
    std::string message;        // For the student.
    std::string judge_message;  // For the instructor.

    bool is_rejection() const { return credit == 0 && !is_partial; }
};

enum class JudgeRole { checker, interactor };
inline EnumNames enum_names(JudgeRole) {
    return {"checker", "interactor"};
}

/// testlib's _pc(n) is to exit with this plus n. By default that is n alone, which for a small n is
/// a verdict's code.
constexpr int testlib_partial_base = 50;

/// With its arguments and limits. The files `input`, `answer` and `output` are the caller's to add.
Invocation invocation_of(JudgeRole role, const Comparison& rule, const CheckerTerms& terms,
                         double time_scale);

/// The exit codes that mean a wrong answer.
std::vector<int> rejections_in(CheckerProtocol protocol);

/// testlib prints these before a partial result, whose exit code may be that of a wrong answer.
constexpr std::string_view testlib_partial_words = "partially correct (";

/// Throws a Fault that starts with `name` unless the run gave a verdict, or a score in its range.
Ruling read_ruling(const sandbox::Run& run, const Limits& limits, const Comparison& rule,
                   const CheckerTerms& terms, const std::string& name);

/// "The checker says: ...", and the like. Empty for full credit.
Message describe_ruling(const Ruling& ruling, JudgeRole role);

}  // namespace grader::judge
