// The YAML files of a Kattis package. What we would grade wrongly throws InputError.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/exercise.hpp"

namespace grader::authoring::kattis {

/// Arguments of the output validator, and where the last of them were written.
struct ValidatorFlags {
    std::vector<std::string> words;
    Location where;
};

/// problem.yaml
struct Problem {
    bool is_legacy = true;                      // The drafts of 2025-09 count as current.
    std::map<std::string, std::string> titles;  // By language.
    std::vector<std::string> credits;           // Such as "license: cc by".
    std::map<std::string, std::string> constants;
    bool scoring = false;
    bool interactive = false;
    bool validator_scores = false;  // Only a legacy package declares it.
    bool custom_validator = false;  // Only a legacy package declares it.
    ValidatorFlags flags;           // Before each group's own.
    std::optional<Duration> time_limit;
    double time_multiplier = 5;
    Duration time_resolution = std::chrono::seconds(1);
    std::optional<Bytes> memory;
    std::optional<Bytes> output;
    std::optional<Duration> validation_time;
    std::optional<Bytes> validation_memory;
};

enum class Aggregation { pass_fail, sum, average, least, most };

/// When a legacy group counts as accepted.
enum class Acceptance { if_all, if_any, always };

/// testdata.yaml, test_group.yaml or a case's own file, with what it inherits.
struct JudgingSettings {
    Location where;
    ValidatorFlags flags;
    std::vector<std::string> arguments;  // The program's.
    std::optional<Aggregation> aggregation;

    // Legacy, which early drafts of the current version kept.
    bool has_legacy_keys = false;
    bool stops_at_rejection = true;
    bool ignores_sample = false;
    Acceptance acceptance = Acceptance::if_all;
    double case_score = 1;
    std::optional<double> highest_score;  // From `range`.

    // Current; not inherited.
    std::optional<Points> max_score;
    std::vector<std::string> required;
};

Problem read_problem(std::string_view bytes, const std::string& file);

/// `bytes` is empty for a folder without a file of settings.
JudgingSettings read_settings(std::string_view bytes, const std::string& file, bool is_legacy,
                              const JudgingSettings& parent);

/// What the format's default output validator does with these flags.
Comparison default_comparison(const ValidatorFlags& flags);

/// A time limit in seconds, as DOMjudge's files beside problem.yaml hold it.
Duration read_seconds(std::string_view text, const Location& where);

/// Throws InputError: `what` cannot be graded here as the package means it.
[[noreturn]] void refuse(const Location& where, const std::string& what, const std::string& remedy);

}  // namespace grader::authoring::kattis
