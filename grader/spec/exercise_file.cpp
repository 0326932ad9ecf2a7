// exercise.yaml
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/submission.hpp"
#include "spec/exercise_files.hpp"
#include "spec/solutions.hpp"

namespace grader::spec {
namespace {

constexpr double default_tolerance = 1e-6;

Duration read_time_limit(const yaml::Value& node) {
    return node.duration(std::chrono::milliseconds(10), std::chrono::hours(1));
}

// The stack is as large as the memory, unless it has a limit of its own.
Limits read_limits(const yaml::Fields& fields, Limits limits) {
    const bool stack_follows = limits.stack == limits.memory;
    if (const auto time = fields.find("time")) limits.time = read_time_limit(*time);
    if (const auto memory = fields.find("memory")) limits.memory = memory->size(mib(4), gib(64));
    if (const auto output = fields.find("output")) limits.output = output->size(kib(1), gib(4));
    const auto stack = fields.find("stack");
    limits.stack = stack           ? stack->size(kib(64), limits.memory)
                   : stack_follows ? limits.memory
                                   : std::min(limits.stack, limits.memory);
    return limits;
}

void read_all_limits(const yaml::Value& node, Exercise& exercise) {
    const std::vector<std::string> keys = {"time", "memory", "output", "stack"};
    const yaml::Fields fields(node, followed_by(keys, {"by_language"}));
    exercise.limits = read_limits(fields, {});
    const std::optional<yaml::Value> own = fields.find("by_language");
    if (!own) return;
    const yaml::Fields by_id(*own, ids_of(all_languages()));
    for (const Language* language : all_languages()) {
        if (std::ranges::count(solution_languages(exercise), language) == 0)
            by_id.forbid(language->id, "is not among the exercise's `languages`",
                         "Add it there, or remove it here.");
        const std::optional<yaml::Value> limits = by_id.find(language->id);
        exercise.limits_by_language[language->id] =
            limits ? read_limits({*limits, keys}, exercise.limits) : exercise.limits;
    }
}

std::string read_standard(const yaml::Value& node) {
    const std::vector<std::string>& known = default_language().standards;
    return known[node.one_of(known)];
}

std::optional<double> read_tolerance(const yaml::Fields& fields, const std::string& own_key) {
    const std::optional<yaml::Value> node =
        fields.find(fields.at_most_one_of({"tolerance", own_key}));
    if (!node) return std::nullopt;
    if (node->number() < 0) node->fail_type("zero or more", "Write it like 1e-6.");
    return node->number();
}

CompareMode read_mode(const yaml::Value& node, const Exercise& exercise,
                      CheckerProtocol protocol = {}) {
    const auto mode = node.choice<CompareMode>();
    if (exercise.function && (mode == CompareMode::lines || mode == CompareMode::interactive)) {
        node.fail(
            "a function's return value has no lines to compare, and it cannot talk to an "
            "interactor",
            "Compare by `tokens`, `exact` or `checker`.");
    }
    if (Comparison{mode}.is_by_program())
        require_tool(node, judge_path(exercise, protocol,
                                      mode == CompareMode::checker ? "checker" : "interactor"));
    return mode;
}

Comparison read_comparison(const yaml::Value& node, const Exercise& exercise) {
    if (!node.is_map()) return {.mode = read_mode(node, exercise)};
    const yaml::Fields fields(node, {"mode", "case_sensitive", "space_sensitive", "tolerance",
                                     "absolute_tolerance", "relative_tolerance", "protocol", "args",
                                     "time", "memory", "standard", "needs_score"});
    Comparison rule;
    if (const auto name = fields.find("protocol")) rule.protocol = name->choice<CheckerProtocol>();
    if (const auto mode = fields.find("mode"))
        rule.mode = read_mode(*mode, exercise, rule.protocol);
    // An option that is silently ignored would grade otherwise than its author believes.
    const std::string idle = fmt::format("has no effect in the mode `{}`", name_of(rule.mode));
    if (!rule.is_by_program())
        fields.forbid("protocol args time memory standard needs_score", idle,
                      "Remove it, or set `mode: checker`.");
    if (rule.mode != CompareMode::tokens) {
        fields.forbid("space_sensitive tolerance absolute_tolerance relative_tolerance", idle);
        if (rule.mode != CompareMode::lines) fields.forbid("case_sensitive", idle);
    }
    if (const auto flag = fields.find("case_sensitive")) rule.case_sensitive = flag->boolean();
    if (const auto flag = fields.find("space_sensitive")) rule.space_sensitive = flag->boolean();
    rule.absolute_tolerance = read_tolerance(fields, "absolute_tolerance");
    rule.relative_tolerance = read_tolerance(fields, "relative_tolerance");
    if (const auto args = fields.find("args")) rule.checker_args = read_command_words(*args);
    if (const auto flag = fields.find("needs_score")) rule.needs_score = flag->boolean();
    if (const auto time = fields.find("time")) rule.checker_time = read_time_limit(*time);
    if (const auto memory = fields.find("memory"))
        rule.checker_memory = memory->size(mib(4), gib(64));
    if (const auto standard = fields.find("standard"))
        rule.checker_standard = read_standard(*standard);
    return rule;
}

std::vector<std::string> read_submit(const yaml::Value& node, const Exercise& exercise) {
    std::vector<std::string> names;
    for (const yaml::Value& item : node.one_or_more()) {
        const std::string name = read_code_name(item);
        const std::string folded = folded_file_name(name);
        if (std::ranges::count(names, folded, folded_file_name) > 0)
            item.fail("two files are named " + yaml::cite(folded),
                      "Students' files are found by name, in any folder.");
        if (has_file(exercise.provided, name))
            item.fail(yaml::cite(name) + " is in provided/ too, and would replace the student's",
                      "Move it to starter/.");
        names.push_back(name);
    }
    if (names.empty()) node.fail("`submit` names no file", "Name one, or remove the key.");
    return names;
}

CompileSettings read_compile_settings(const yaml::Value& node, const Exercise& exercise) {
    const yaml::Fields fields(node, {"standard", "flags", "prelude"});
    CompileSettings settings;
    if (const auto prelude = fields.find("prelude")) {
        settings.prelude = read_code_name(*prelude);
        if (std::ranges::count(exercise.provided, settings.prelude, &SourceFile::name) == 0) {
            prelude->fail(fmt::format("there is no file {} in {}", yaml::cite(settings.prelude),
                                      (exercise.exercise_folder / "provided").native()),
                          yaml::suggestion(settings.prelude, names_of(exercise.provided),
                                           "Put the header there."));
        }
    }
    if (const auto standard = fields.find("standard")) settings.standard = read_standard(*standard);
    if (const auto flags = fields.find("flags")) settings.flags = read_flags(*flags);
    return settings;
}

}  // namespace

void read_settings(const yaml::Value& root, Exercise& exercise) {
    const yaml::Fields fields = yaml::versioned_fields(
        root,
        {"title", "limits", "function", "compare", "compile", "submit", "allow", "languages"});
    const auto languages = fields.find("languages");
    exercise.languages =
        languages ? read_languages(*languages) : Languages{&language_at(reference_path(exercise))};
    exercise.language = exercise.languages[0];
    exercise.provided =
        read_code_in(exercise.exercise_folder / "provided", exercise.encoding, exercise.languages);
    for (const char* key : {"function", "submit"})
        require_languages(fields, key, exercise, &Language::harnesses);
    const auto title = fields.find("title");
    exercise.title = title ? trim(title->prose()) : exercise.id;
    if (const auto node = fields.find("limits")) read_all_limits(*node, exercise);
    if (const auto node = fields.find("function"))
        exercise.function = exercise.language->syntax()->signature(*node);
    if (const auto node = fields.find("compile"))
        exercise.compile = read_compile_settings(*node, exercise);
    if (const auto node = fields.find("submit")) exercise.submit = read_submit(*node, exercise);
    if (const auto node = fields.find("allow")) {
        for (const yaml::Value& item : node->one_or_more())
            exercise.allows_luck |= item.one_of({"luck"}) == 0;
    }
    Comparison& rule = exercise.comparison;
    if (const auto node = fields.find("compare")) rule = read_comparison(*node, exercise);

    const bool returns_reals =
        exercise.function && exercise.function->result.scalar == Scalar::real;
    if (returns_reals && rule.mode == CompareMode::tokens && !rule.absolute_tolerance &&
        !rule.relative_tolerance) {
        rule.absolute_tolerance = rule.relative_tolerance = default_tolerance;
    }
}

}  // namespace grader::spec
