// Proving an exercise: that its tests are valid, and tell right solutions from wrong ones.
#pragma once

#include "engine/judge/prepared_exercise.hpp"
#include "tools/authoring/verify/mutants.hpp"

namespace grader::authoring {

enum class Purpose { right, starter, wrong };
inline EnumNames enum_names(Purpose) {
    return {"right", "starter", "wrong"};
}

struct TriedSolution {
    fs::path path;
    std::string label;  // Such as "wrong/dfs.cpp".
    Purpose purpose = Purpose::right;
    std::vector<SourceFile> files;
    Result result;
};

struct Verification {
    std::string id;
    std::vector<Diagnostic> flaws;
    std::vector<Diagnostic> notes;  // Weaknesses that an author may accept.
    /// The rest is filled in only if the cases themselves are sound.
    std::vector<TriedSolution> solutions;
    std::size_t cases = 0;
    std::size_t examples = 0;  // Found in the statements, and checked.
    Duration time_limit{};
    Duration slowest{};  // Of the right solutions, on any case.
    Duration suggested_limit{};
    /// The most that printing one fixed answer earns. Absent where no case has just an answer.
    std::optional<Points> constant_score;
    std::optional<MutationReport> mutation;
};

struct VerifyOptions {
    judge::JudgeOptions settings;
    bool mutants = false;
    bool strict = false;  // Notes, and the warnings of the exercise, are flaws.
};

/// `report` gets each in the order of `exercises`, one at a time. A program or file that is broken,
/// and not merely weak, throws InputError.
void verify(const Workshop& workshop, const std::vector<Exercise>& exercises,
            const VerifyOptions& options, const std::function<void(const Verification&)>& report);

}  // namespace grader::authoring
