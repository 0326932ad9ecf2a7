#include "tools/authoring/course_yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "engine/language/language.hpp"

namespace grader::authoring {
namespace {

using store::Json;
using store::JsonWriter;

bool holds_list_of_maps(const Json& value) {
    return value.is_structured() && std::any_of(value.begin(), value.end(), [&](const Json& inner) {
               return (value.is_array() && inner.is_object()) || holds_list_of_maps(inner);
           });
}

// The emitter would leave a curly quote, a number or a truth value bare. We would misread the
// first, and editors and scripts the others.
void put_text(YAML::Emitter& out, const std::string& text) {
    const std::string lower = to_lower(text);
    constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyz0123456789_.+-/:";
    if (lower.find_first_not_of(bare) != std::string::npos || lower.find_first_of(".+-:") == 0 ||
        lower.ends_with(':') || parse_number(text) ||
        contains(" true false yes no on off ", " " + lower + " "))
        out << YAML::DoubleQuoted;
    out << text;
}

void put_value(YAML::Emitter& out, const Json& value, bool is_root = false) {
    if (value.is_string()) return put_text(out, value.get<std::string>());
    if (!value.is_structured()) return void(out << value.dump());
    if (!is_root && !holds_list_of_maps(value)) out << YAML::Flow;
    out << (value.is_object() ? YAML::BeginMap : YAML::BeginSeq);
    for (const auto& entry : value.items()) {
        if (entry.value().is_null()) continue;
        if (value.is_object()) put_text(out, entry.key());
        put_value(out, entry.value());
    }
    out << (value.is_object() ? YAML::EndMap : YAML::EndSeq);
}

std::string written(Duration duration) {
    return fmt::format("{}s", std::chrono::duration<double>(duration).count());
}

std::string written(Bytes size) {
    return size.count % mib(1).count == 0 ? fmt::format("{}MiB", size.count / mib(1).count)
                                          : fmt::format("{}B", size.count);
}

Json limit_keys(const Limits& limits) {
    return {{"time", written(limits.time)},
            {"memory", written(limits.memory)},
            {"output", written(limits.output)},
            {"stack", written(limits.stack)}};
}

}  // namespace

std::string yaml_file(const Json& keys) {
    Json root = {{"format", current_format}};
    root.update(keys);
    YAML::Emitter out;
    put_value(out, root, true);
    GRADER_ASSERT(out.good());
    return std::string(out.c_str()) + "\n";
}

// An option that has no effect in its mode would be refused.
Json comparison_keys(const Comparison& rule) {
    Json keys = {{"mode", name_of(rule.mode)}};
    if (rule.is_by_program()) {
        keys.update({{"protocol", name_of(rule.protocol)},
                     {"args", unless_empty(rule.checker_args)},
                     {"needs_score", rule.needs_score},
                     {"time", written(rule.checker_time)},
                     {"memory", written(rule.checker_memory)},
                     {"standard", unless_empty(rule.checker_standard)}});
    } else if (rule.mode != CompareMode::exact) {
        keys["case_sensitive"] = rule.case_sensitive;
        if (rule.space_sensitive) keys["space_sensitive"] = true;
        keys["absolute_tolerance"] = JsonWriter::write(rule.absolute_tolerance);
        keys["relative_tolerance"] = JsonWriter::write(rule.relative_tolerance);
    }
    return keys;
}

std::string exercise_yaml(const Exercise& exercise) {
    Json keys = {{"title", exercise.title},
                 {"languages", unless_empty(ids_of(exercise.languages))},
                 {"limits", limit_keys(exercise.limits)},
                 {"submit", unless_empty(exercise.submit)},
                 {"compare", comparison_keys(exercise.comparison)}};
    if (exercise.limits.stack == exercise.limits.memory) keys["limits"].erase("stack");
    for (const auto& [id, limits] : exercise.limits_by_language) {
        if (std::ranges::count(exercise.languages, id, &Language::id) > 0)
            keys["limits"]["by_language"][id] = limit_keys(limits);
    }
    if (exercise.function) keys["function"] = exercise.function->written;
    if (exercise.allows_luck) keys["allow"].push_back("luck");
    const auto& [standard, flags, prelude] = exercise.compile;
    if (!standard.empty()) keys["compile"]["standard"] = standard;
    if (!flags.empty()) keys["compile"]["flags"] = flags;
    if (!prelude.empty()) keys["compile"]["prelude"] = prelude;
    return yaml_file(keys);
}

std::string assignment_yaml(const Assignment& assignment) {
    Json keys = {{"title", assignment.title},
                 {"languages", unless_empty(ids_of(assignment.languages))},
                 {"encoding", unless_empty(assignment.encoding)}};
    for (const AssignedExercise& exercise : assignment.exercises) {
        keys["exercises"].push_back({{"id", exercise.id},
                                     {"file", unless_empty(exercise.file)},
                                     {"points", JsonWriter::write(exercise.points)}});
    }
    for (const ManualPart& part : assignment.manual)
        keys["manual"].push_back({{"id", part.id}, {"points", JsonWriter::write(part.max_score)}});
    if (assignment.hidden_results != Visibility::visible)
        keys["hidden_results"] = name_of(assignment.hidden_results);
    if (assignment.due) keys["due"] = format_time(*assignment.due, assignment.utc_offset);
    if (const std::optional<LatePolicy>& late = assignment.late) {
        keys["late"] = {{"per_day", to_string(late->percent_per_day) + "%"},
                        {"grace", written(late->grace)},
                        {"max_days", JsonWriter::write(late->max_days)}};
    }
    return yaml_file(keys);
}

}  // namespace grader::authoring
