#include "tools/authoring/course_yaml.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"
#include "store/json.hpp"

namespace grader::authoring {
namespace {

std::string duration_yaml(Duration duration) {
    return fmt::format("{}ms", store::JsonWriter::write(duration).dump());
}

std::string size_yaml(Bytes size) {
    return size.count % mib(1).count == 0 ? fmt::format("{}MiB", size.count / mib(1).count)
                                          : fmt::format("{}B", size.count);
}

}  // namespace

// An option that has no effect in its mode would be refused.
std::string comparison_yaml(const Comparison& rule) {
    std::string yaml = "{mode: " + name_of(rule.mode);
    if (rule.is_by_program()) yaml += ", protocol: " + name_of(rule.protocol);
    if (!rule.checker_args.empty()) yaml += ", args: " + yaml_list(rule.checker_args);
    if (rule.needs_score) yaml += ", needs_score: true";
    const Comparison usual;
    if (rule.checker_time != usual.checker_time)
        yaml += ", time: " + duration_yaml(rule.checker_time);
    if (rule.checker_memory != usual.checker_memory)
        yaml += ", memory: " + size_yaml(rule.checker_memory);
    if (rule.checker_standard != usual.checker_standard)
        yaml += ", standard: " + rule.checker_standard;
    if (rule.mode == CompareMode::tokens || rule.mode == CompareMode::lines)
        yaml += fmt::format(", case_sensitive: {}", rule.case_sensitive);
    if (rule.mode != CompareMode::tokens) return yaml + "}";
    if (rule.space_sensitive) yaml += ", space_sensitive: true";
    if (const auto size = rule.absolute_tolerance)
        yaml += fmt::format(", absolute_tolerance: {}", *size);
    if (const auto size = rule.relative_tolerance)
        yaml += fmt::format(", relative_tolerance: {}", *size);
    return yaml + "}";
}

std::string exercise_yaml(const Exercise& exercise) {
    const Limits& limits = exercise.limits;
    std::string yaml = fmt::format(
        "format: 1\ntitle: {}\nlimits: {{time: {}, memory: {}, output: {}, stack: {}}}\n",
        yaml_text(exercise.title), duration_yaml(limits.time), size_yaml(limits.memory),
        size_yaml(limits.output), size_yaml(limits.stack));
    if (exercise.function)
        yaml += fmt::format("function: {}\n", yaml_text(exercise.function->written));
    if (!exercise.submit.empty()) yaml += fmt::format("submit: {}\n", yaml_list(exercise.submit));
    if (exercise.allows_luck) yaml += "allow: [luck]\n";
    const std::string& prelude = exercise.compile.prelude;
    return yaml + fmt::format("compare: {}\ncompile: {{standard: {}, flags: {}{}}}\n",
                              comparison_yaml(exercise.comparison), exercise.compile.standard,
                              yaml_list(exercise.compile.flags),
                              prelude.empty() ? "" : ", prelude: " + yaml_text(prelude));
}

std::string assignment_yaml(const Assignment& assignment) {
    std::string yaml =
        fmt::format("format: 1\ntitle: {}\nexercises:\n", yaml_text(assignment.title));
    for (const AssignedExercise& exercise : assignment.exercises) {
        yaml += "  - {id: " + yaml_text(exercise.id);
        if (!exercise.file.empty()) yaml += ", file: " + yaml_text(exercise.file);
        if (exercise.points) yaml += ", points: " + to_string(*exercise.points);
        yaml += "}\n";
    }
    if (!assignment.encoding.empty())
        yaml += fmt::format("encoding: {}\n", yaml_text(assignment.encoding));
    if (!assignment.manual.empty()) yaml += "manual:\n";
    for (const ManualPart& part : assignment.manual)
        yaml += fmt::format("  - {{id: {}, points: {}}}\n", yaml_text(part.id),
                            to_string(part.max_score));
    if (assignment.hidden_results != Visibility::visible)
        yaml += fmt::format("hidden_results: {}\n", name_of(assignment.hidden_results));
    if (assignment.due)
        yaml += fmt::format("due: {}\n", format_time(*assignment.due, assignment.utc_offset));
    if (const std::optional<LatePolicy>& late = assignment.late) {
        yaml += fmt::format("late: {{per_day: {}%, grace: {}", to_string(late->percent_per_day),
                            duration_yaml(late->grace));
        yaml += late->max_days ? fmt::format(", max_days: {}}}\n", *late->max_days) : "}\n";
    }
    return yaml;
}

}  // namespace grader::authoring
