#include "tools/authoring/kattis/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "spec/yaml/yaml.hpp"

namespace grader::authoring::kattis {
namespace {

namespace yaml = spec::yaml;
using yaml::Value;

// Packages often hold empty files, and keys without a value.
class Keys {
public:
    Keys(const std::optional<Value>& map, std::string_view known) {
        if (map && !is_null(*map)) fields_.emplace(*map, split_words(known));
    }

    std::optional<Value> operator[](std::string_view key) const {
        const std::optional<Value> value = fields_ ? fields_->find(key) : std::nullopt;
        return value && !is_null(*value) ? value : std::nullopt;
    }

private:
    static bool is_null(const Value& value) {
        return value.is_nothing() || (value.is_scalar() && value.is_plain() &&
                                      (value.text() == "null" || value.text() == "~"));
    }

    std::optional<yaml::Fields> fields_;
};

// A list, or one text with spaces between the words.
std::vector<std::string> words_of(const std::optional<Value>& value) {
    if (!value) return {};
    if (value->is_scalar()) return split_words(value->text());
    std::vector<std::string> words;
    for (const Value& item : value->items()) words.push_back(item.text());
    return words;
}

std::string flattened(const Value& value) {
    if (value.is_nothing()) return {};
    if (value.is_scalar()) return join(split_words(value.text()), " ");
    std::vector<std::string> parts;
    if (value.is_map()) {
        for (const auto& entry : value.entries()) parts.push_back(flattened(entry.second));
    } else {
        for (const Value& item : value.items()) parts.push_back(flattened(item));
    }
    return join(parts, ", ");
}

double number_within(const Value& value, double least, double most) {
    if (value.number() < least || value.number() > most)
        value.fail_type(fmt::format("from {} to {}", least, most), "Correct the number.");
    return value.number();
}

void read_kind(const Value& value, Problem& problem) {
    for (const std::string& word : words_of(value)) {
        if (word == "multi-pass" || word == "submit-answer")
            refuse(value.where(), "the task is " + word, "Here a program runs once for each case.");
        if (!contains(" pass-fail scoring interactive default custom score ", " " + word + " ")) {
            value.fail(fmt::format("{} cannot be {}", value.label(), yaml::cite(word)),
                       "`type` is pass-fail, scoring or interactive, and `validation` is default "
                       "or custom.");
        }
        problem.interactive |= word == "interactive";
        problem.validator_scores |= word == "score";
        problem.scoring |= word == "scoring";
        problem.custom_validator |= word == "custom";
    }
}

void read_package_limits(const std::optional<Value>& map, Problem& problem) {
    const Keys keys(map,
                    "time_limit time_multiplier time_multipliers time_safety_margin "
                    "time_resolution memory output code compilation_time compilation_memory "
                    "validation_time validation_memory validation_output validation_passes");
    const Keys multipliers(keys["time_multipliers"], "ac_to_time_limit time_limit_to_tle");
    if (!problem.is_legacy) problem.time_multiplier = 2;
    for (const auto& value : {keys["time_multiplier"], multipliers["ac_to_time_limit"]}) {
        if (value) problem.time_multiplier = number_within(*value, 1, 1000);
    }
    if (const auto value = keys["time_limit"])
        problem.time_limit = read_seconds(value->text(), value->where());
    if (const auto value = keys["time_resolution"])
        problem.time_resolution = read_seconds(value->text(), value->where());
    if (const auto value = keys["memory"])
        problem.memory = mib(static_cast<std::uint64_t>(value->integer(4, 65536)));
    if (const auto value = keys["output"])
        problem.output = mib(static_cast<std::uint64_t>(value->integer(1, 4096)));
    if (const auto value = keys["validation_time"])
        problem.validation_time = read_seconds(value->text(), value->where());
    if (const auto value = keys["validation_memory"])
        problem.validation_memory = mib(static_cast<std::uint64_t>(value->integer(4, 65536)));
}

void read_constants(const Value& map, Problem& problem) {
    for (const auto& [name, value] : map.entries()) {
        if (!value.is_map()) {
            problem.constants[name.text()] = problem.constants[name.text() + ".value"] =
                value.text();
            continue;
        }
        for (const auto& [variant, text] : value.entries()) {
            problem.constants[name.text() + "." + variant.text()] = text.text();
            if (variant.text() == "value") problem.constants[name.text()] = text.text();
        }
    }
}

void refuse_other_rules(const Keys& keys) {
    for (const char* key : {"scoring", "grading"}) {  // `grading` is the older name.
        const auto objective = Keys(keys[key], "objective show_test_data_groups")["objective"];
        if (objective && objective->one_of({"max", "min"}) == 1)
            refuse(objective->where(), "a lower score is better", "Here the higher score is.");
    }
    const std::vector<std::string> languages = words_of(keys["languages"]);
    const Language& ours = default_language();
    const auto is_ours = [&](const std::string& code) {
        return code == "all" || code.starts_with(ours.id);
    };
    if (!languages.empty() && std::ranges::none_of(languages, is_ours))
        refuse(keys["languages"]->where(), "the task does not allow " + ours.title,
               "Add it if it may.");
}

// Of conflicting modes the last one counts.
void read_grader_flags(const Value& value, JudgingSettings& settings) {
    static const std::map<std::string, Aggregation> aggregations = {{"sum", Aggregation::sum},
                                                                    {"avg", Aggregation::average},
                                                                    {"min", Aggregation::least},
                                                                    {"max", Aggregation::most}};
    settings.aggregation.reset();
    bool always = false;
    bool any = false;
    for (const std::string& word : words_of(value)) {
        if (aggregations.contains(word)) {
            settings.aggregation = aggregations.at(word);
        } else if (word == "always_accept" || word == "first_error" || word == "worst_error" ||
                   word == "no_errors") {
            always = word == "always_accept";
        } else if (word == "accept_if_any_accepted") {
            any = true;
        } else if (word == "ignore_sample") {
            settings.ignores_sample = true;
        } else {
            value.fail("the default grader has no flag " + yaml::cite(word), "Remove it.");
        }
    }
    settings.acceptance = any ? Acceptance::if_any : Acceptance::if_all;
    if (always) settings.acceptance = Acceptance::always;
}

constexpr std::string_view legacy_keys =
    "on_reject grading grader_flags accept_score reject_score range";
constexpr std::string_view current_keys =
    "max_score score_aggregation require_pass scoring args output_validator_args "
    "input_validator_args static_validation_score static_validator_args input_visualizer_args "
    "output_visualizer_args full_feedback hint description";

// Some packages name the validator that the flags are for. There is only one.
ValidatorFlags read_validator_flags(const Value& value) {
    if (value.is_map()) return {words_of(Keys(value, "name flags")["flags"]), value.where()};
    if (!value.is_scalar() && value.items().size() == 1 && value.items()[0].is_map())
        return read_validator_flags(value.items()[0]);
    return {words_of(value), value.where()};
}

void read_legacy_settings(const Keys& keys, JudgingSettings& settings) {
    for (const std::string& key : split_words(legacy_keys))
        settings.has_legacy_keys |= keys[key].has_value();
    if (const auto value = keys["grading"]; value && value->one_of({"default", "custom"}) == 1) {
        refuse(value->where(), "a custom grader computes the score",
               "Express it with `grader_flags`, and remove `grading`.");
    }
    if (const auto value = keys["reject_score"]; value && value->number() != 0)
        refuse(value->where(), "a failed case has a score", "Here a failed case scores 0.");
    if (const auto value = keys["on_reject"])
        settings.stops_at_rejection = value->one_of({"break", "continue"}) == 0;
    if (const auto value = keys["accept_score"])
        settings.case_score = number_within(*value, 0, 1e6);
    if (const auto value = keys["grader_flags"]) read_grader_flags(*value, settings);
    if (const auto value = keys["range"]) {
        const std::vector<std::string> ends = words_of(value);
        settings.highest_score = ends.size() == 2 ? parse_number(ends[1]) : std::nullopt;
        if (settings.highest_score > 1e6 || settings.highest_score < 0)
            settings.highest_score.reset();
    }
}

void read_current_settings(const Keys& keys, JudgingSettings& settings) {
    if (const auto value = keys["args"]) settings.arguments = words_of(value);
    if (const auto value = keys["static_validation_score"])
        refuse(value->where(), "a static validator judges the source", "Remove this key.");
    // Drafts had the next three under `scoring`, and by other names.
    const Keys draft(keys["scoring"], "score aggregation require_pass require-pass");
    const auto either = [&](const char* key, const char* draft_key) {
        return keys[key] ? keys[key] : draft[draft_key];
    };
    if (const auto value = either("max_score", "score")) {
        if (value->text() == "unbounded")
            refuse(value->where(), "the score is unbounded", "Give `max_score` a number.");
        settings.max_score = value->points();
    }
    if (!settings.has_legacy_keys) settings.aggregation.reset();
    if (const auto value = either("score_aggregation", "aggregation")) {
        const std::vector meanings{Aggregation::pass_fail, Aggregation::sum, Aggregation::least};
        settings.aggregation = meanings[value->one_of({"pass-fail", "sum", "min"})];
    }
    settings.required = words_of(draft["require-pass"] ? draft["require-pass"]
                                                       : either("require_pass", "require_pass"));
    if (settings.has_legacy_keys && (settings.max_score || !settings.required.empty())) {
        throw InputError(
            settings.where, "the package mixes versions of the format",
            "Score by `accept_score` and `grader_flags`, or by `max_score`, but not by both.");
    }
}

}  // namespace

Problem read_problem(std::string_view bytes, const std::string& file) {
    const Keys keys(yaml::parse(bytes, file),
                    "problem_format_version type name uuid version credits author source "
                    "source_url license rights_owner embargo_until limits keywords languages "
                    "allow_file_writing constants validation validator_flags scoring grading");
    Problem problem;
    if (const auto version = keys["problem_format_version"]) {
        version->one_of({"legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft",
                         "2025-09", "draft"});
        problem.is_legacy = version->text().starts_with("legacy");
    }
    for (const char* key : {"type", "validation"}) {
        if (const auto value = keys[key]) read_kind(*value, problem);
    }
    refuse_other_rules(keys);
    if (const auto name = keys["name"]; name && name->is_map()) {
        for (const auto& [language, title] : name->entries())
            problem.titles[language.text()] = flattened(title);
    } else if (name) {
        problem.titles["en"] = flattened(*name);
    }
    for (const std::string key : {"author", "credits", "source", "source_url", "license",
                                  "rights_owner", "embargo_until"}) {
        if (const auto value = keys[key]) problem.credits.push_back(key + ": " + flattened(*value));
    }
    if (const auto value = keys["validator_flags"])
        problem.flags = {words_of(value), value->where()};
    if (const auto value = keys["constants"]) read_constants(*value, problem);
    read_package_limits(keys["limits"], problem);
    return problem;
}

JudgingSettings read_settings(std::string_view bytes, const std::string& file, bool is_legacy,
                              const JudgingSettings& parent) {
    JudgingSettings settings = parent;
    settings.where = {file};
    settings.ignores_sample = false;
    settings.max_score.reset();
    const Keys keys(yaml::parse(bytes, file),
                    fmt::format("{} input_validator_flags output_validator_flags {}", legacy_keys,
                                is_legacy ? "" : current_keys));
    read_legacy_settings(keys, settings);
    if (!is_legacy) read_current_settings(keys, settings);
    for (const char* key : {"output_validator_flags", "output_validator_args"}) {
        if (const auto value = keys[key]) settings.flags = read_validator_flags(*value);
    }
    return settings;
}

Comparison default_comparison(const ValidatorFlags& flags) {
    Comparison rule{.case_sensitive = false};
    const std::vector<std::string> tolerances = {"float_tolerance", "float_absolute_tolerance",
                                                 "float_relative_tolerance"};
    for (auto word = flags.words.begin(); word != flags.words.end(); ++word) {
        const std::string& flag = *word;
        if (flag == "case_sensitive") {
            rule.case_sensitive = true;
        } else if (flag == "space_change_sensitive") {
            rule.space_sensitive = true;
        } else if (std::ranges::count(tolerances, flag) > 0) {
            const double size = ++word == flags.words.end() ? -1 : parse_number(*word).value_or(-1);
            if (size < 0) {
                throw InputError(flags.where, fmt::format("`{}` needs a number of 0 or more", flag),
                                 fmt::format("Write it like `{} 1e-6`.", flag));
            }
            if (flag != "float_relative_tolerance") rule.absolute_tolerance = size;
            if (flag != "float_absolute_tolerance") rule.relative_tolerance = size;
        } else {
            throw InputError(flags.where, "the default validator has no flag " + yaml::cite(flag),
                             "Its flags are case_sensitive, space_change_sensitive, " +
                                 join(tolerances, ", ") + ".");
        }
    }
    return rule;
}

Duration read_seconds(std::string_view text, const Location& where) {
    const double seconds = parse_number(trim(text)).value_or(0);
    if (seconds < 0.01 || seconds > 3600) {
        throw InputError(where, yaml::cite(trim(text)) + " is not a time from 0.01 to 3600 seconds",
                         "Write a number without a unit, like 1.5.");
    }
    return scaled(std::chrono::seconds(1), seconds);
}

void refuse(const Location& where, const std::string& what, const std::string& remedy) {
    throw InputError(where, "this package cannot be graded as it is meant: " + what, remedy);
}

}  // namespace grader::authoring::kattis
