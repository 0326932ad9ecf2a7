#include "tools/authoring/course_yaml.hpp"

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/time.hpp"
#include "engine/language/language.hpp"

namespace grader::authoring {
namespace {

std::string duration_yaml(Duration duration) {
    return fmt::format("{}ms", std::chrono::duration<double, std::milli>(duration).count());
}

std::string size_yaml(Bytes size) {
    return size.count % mib(1).count == 0 ? fmt::format("{}MiB", size.count / mib(1).count)
                                          : fmt::format("{}B", size.count);
}

void put_limits(YAML::Emitter& out, const Limits& limits) {
    out << "time" << duration_yaml(limits.time) << "memory" << size_yaml(limits.memory) << "output"
        << size_yaml(limits.output) << "stack" << size_yaml(limits.stack);
}

}  // namespace

void put_text(YAML::Emitter& out, const std::string& key, const std::string& text) {
    out << key << YAML::DoubleQuoted << text;
}

void put_texts(YAML::Emitter& out, const char* key, const std::vector<std::string>& texts) {
    if (texts.empty()) return;
    out << key << YAML::Flow << YAML::BeginSeq;
    for (const std::string& text : texts) out << YAML::DoubleQuoted << text;
    out << YAML::EndSeq;
}

static void put_value(YAML::Emitter& out, const store::Json& value) {
    if (value.is_object()) {
        put_all(out << YAML::BeginMap, value);
        out << YAML::EndMap;
    } else if (value.is_array()) {
        out << YAML::BeginSeq;
        for (const store::Json& item : value) put_value(out, item);
        out << YAML::EndSeq;
    } else if (value.is_string()) {
        out << YAML::DoubleQuoted << value.get<std::string>();
    } else {
        out << value.dump();
    }
}

void put_all(YAML::Emitter& out, const store::Json& keys) {
    for (const auto& entry : keys.items()) put_value(out << entry.key(), entry.value());
}

// An option that has no effect in its mode would be refused.
void put_comparison(YAML::Emitter& out, const Comparison& rule) {
    const Comparison usual;
    out << "compare" << YAML::Flow << YAML::BeginMap << "mode" << name_of(rule.mode);
    if (rule.is_by_program()) out << "protocol" << name_of(rule.protocol);
    put_texts(out, "args", rule.checker_args);
    if (rule.needs_score) out << "needs_score" << true;
    if (rule.checker_time != usual.checker_time) out << "time" << duration_yaml(rule.checker_time);
    if (rule.checker_memory != usual.checker_memory)
        out << "memory" << size_yaml(rule.checker_memory);
    if (rule.checker_standard != usual.checker_standard) out << "standard" << rule.checker_standard;
    if (rule.mode == CompareMode::tokens || rule.mode == CompareMode::lines)
        out << "case_sensitive" << rule.case_sensitive;
    if (rule.mode == CompareMode::tokens) {
        if (rule.space_sensitive) out << "space_sensitive" << true;
        if (const auto size = rule.absolute_tolerance)
            out << "absolute_tolerance" << fmt::to_string(*size);
        if (const auto size = rule.relative_tolerance)
            out << "relative_tolerance" << fmt::to_string(*size);
    }
    out << YAML::EndMap;
}

std::string yaml_file(const std::function<void(YAML::Emitter&)>& fill) {
    YAML::Emitter out;
    out << YAML::BeginMap << "format" << current_format;
    fill(out);
    out << YAML::EndMap;
    GRADER_ASSERT(out.good());
    return std::string(out.c_str()) + "\n";
}

std::string exercise_yaml(const Exercise& exercise) {
    return yaml_file([&](YAML::Emitter& out) {
        put_text(out, "title", exercise.title);
        put_texts(out, "languages", ids_of(exercise.languages));
        out << "limits" << YAML::Flow << YAML::BeginMap;
        put_limits(out, exercise.limits);
        if (!exercise.limits_by_language.empty()) {
            out << "by_language" << YAML::BeginMap;
            for (const Language* language : exercise.languages) {
                put_limits(out << language->id << YAML::BeginMap,
                           exercise.limits_by_language.at(language->id));
                out << YAML::EndMap;
            }
            out << YAML::EndMap;
        }
        out << YAML::EndMap;
        if (exercise.function) put_text(out, "function", exercise.function->written);
        put_texts(out, "submit", exercise.submit);
        if (exercise.allows_luck) put_texts(out, "allow", {"luck"});
        put_comparison(out, exercise.comparison);
        const CompileSettings& compile = exercise.compile;
        out << "compile" << YAML::Flow << YAML::BeginMap;
        if (!compile.standard.empty()) out << "standard" << compile.standard;
        put_texts(out, "flags", compile.flags);
        if (!compile.prelude.empty()) put_text(out, "prelude", compile.prelude);
        out << YAML::EndMap;
    });
}

std::string assignment_yaml(const Assignment& assignment) {
    return yaml_file([&](YAML::Emitter& out) {
        put_text(out, "title", assignment.title);
        put_texts(out, "languages", ids_of(assignment.languages));
        out << "exercises" << YAML::BeginSeq;
        for (const AssignedExercise& exercise : assignment.exercises) {
            out << YAML::Flow << YAML::BeginMap;
            put_text(out, "id", exercise.id);
            if (!exercise.file.empty()) put_text(out, "file", exercise.file);
            if (exercise.points) out << "points" << to_string(*exercise.points);
            out << YAML::EndMap;
        }
        out << YAML::EndSeq;
        if (!assignment.encoding.empty()) put_text(out, "encoding", assignment.encoding);
        if (!assignment.manual.empty()) {
            out << "manual" << YAML::BeginSeq;
            for (const ManualPart& part : assignment.manual) {
                out << YAML::Flow << YAML::BeginMap;
                put_text(out, "id", part.id);
                out << "points" << to_string(part.max_score) << YAML::EndMap;
            }
            out << YAML::EndSeq;
        }
        if (assignment.hidden_results != Visibility::visible)
            out << "hidden_results" << name_of(assignment.hidden_results);
        if (assignment.due) out << "due" << format_time(*assignment.due, assignment.utc_offset);
        if (const std::optional<LatePolicy>& late = assignment.late) {
            out << "late" << YAML::Flow << YAML::BeginMap << "per_day"
                << to_string(late->percent_per_day) + "%"
                << "grace" << duration_yaml(late->grace);
            if (late->max_days) out << "max_days" << *late->max_days;
            out << YAML::EndMap;
        }
    });
}

}  // namespace grader::authoring
