#include "spec/assignment.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "spec/yaml.hpp"

namespace grader::spec {
namespace {

AssignedExercise read_assigned_exercise(const yaml::Value& item) {
    if (item.is_scalar()) return {.id = item.text(), .where = item.where()};
    const yaml::Fields fields(item, {"id", "file", "points"});
    const yaml::Value id = fields.require("id", "a-to-b");
    AssignedExercise exercise{.id = id.text(), .where = id.where()};
    if (const auto file = fields.find("file")) exercise.file = to_nfc(file->text());
    if (const auto points = fields.find("points")) exercise.points = points->points();
    return exercise;
}

std::vector<AssignedExercise> read_assigned_exercises(const yaml::Value& list) {
    std::vector<AssignedExercise> exercises;
    for (const yaml::Value& item : list.one_or_more()) {
        AssignedExercise exercise = read_assigned_exercise(item);
        for (const AssignedExercise& earlier : exercises) {
            if (earlier.id == exercise.id) {
                item.fail(fmt::format("the exercise {} is listed twice", yaml::cite(exercise.id)),
                          "List it once, and give it more `points` instead.");
            }
            if (!exercise.file.empty() && to_lower(earlier.file) == to_lower(exercise.file)) {
                item.fail(fmt::format("{} is already the file of {}", yaml::cite(exercise.file),
                                      yaml::cite(earlier.id)),
                          "Give each exercise a file name of its own.");
            }
        }
        exercises.push_back(std::move(exercise));
    }
    if (exercises.empty()) list.fail("`exercises` is empty", "List one, like `- {id: a-to-b}`.");
    return exercises;
}

WrittenTime read_written_time(const yaml::Value& value) {
    const auto time = value.is_scalar() ? parse_time(value.text()) : std::nullopt;
    if (!time) {
        value.fail_type("a date and a time of day",
                        "Write it like 2026-10-05T23:59:00+09:00: the year first, a 24-hour "
                        "clock, and the zone as its distance from UTC.");
    }
    return *time;
}

/// A time without a zone is in that of `due`, which is never the machine's: a grade must not
/// depend on where it was computed.
Instant read_instant(const yaml::Value& value, const Assignment& assignment) {
    const WrittenTime time = read_written_time(value);
    if (!time.utc_offset && !assignment.due) {
        value.fail(value.label() + " has no time zone",
                   "Add the distance from UTC on that day, like +09:00 or -05:00, or Z for UTC.");
    }
    return instant_at(time.wall, time.utc_offset.value_or(assignment.utc_offset));
}

Points read_percentage(const yaml::Value& value) {
    const std::string_view text = value.is_scalar() ? trim(value.text()) : "";
    const std::optional<Points> percent =
        text.ends_with('%') ? parse_points(trim(text.substr(0, text.size() - 1))) : std::nullopt;
    if (!percent || *percent > whole_percent) {
        value.fail_type("a percentage from 0% to 100%", "Write it with its sign, like 10%.");
    }
    return *percent;
}

LatePolicy read_late_policy(const yaml::Value& map) {
    const yaml::Fields fields(map, {"per_day", "grace", "max_days"});
    LatePolicy policy{.percent_per_day = read_percentage(fields.require("per_day", "10%"))};
    if (const auto grace = fields.find("grace")) {
        policy.grace = grace->duration({}, std::chrono::days{1});
    }
    if (const auto days = fields.find("max_days")) {
        policy.max_days = static_cast<int>(days->integer(0, 365));
    }
    return policy;
}

Override read_override(const yaml::Value& value) {
    if (!value.is_map()) value.fail_type("a map", "Write it like {score: 80, reason: appeal}.");
    const yaml::Fields fields(value, {"score", "reason"});
    const auto reason = fields.find("reason");
    return {fields.require("score", "80").points(), reason ? reason->text() : ""};
}

template <class Value, class Read>
void read_by_student(const std::optional<yaml::Value>& map,
                     std::map<std::string, ForStudent<Value>>& values, Read read) {
    // A key whose entries are all commented out has no value.
    if (!map || map->is_nothing()) return;
    for (const auto& [key, value] : map->entries()) {
        if (!values.emplace(to_nfc(key.text()), ForStudent<Value>{read(value), key.where()})
                 .second) {
            key.fail(fmt::format("the student {} is listed twice", yaml::cite(key.text())),
                     "Remove one of the two.");
        }
    }
}

}  // namespace

Assignment load_assignment(const std::filesystem::path& file) {
    return read_assignment(yaml::load(file), file.stem().string());
}

Assignment read_assignment(const yaml::Value& root, const std::string& default_title) {
    const yaml::Fields fields = yaml::versioned_fields(
        root,
        {"title", "exercises", "encoding", "due", "late", "extensions", "submitted", "overrides"});
    const auto title = fields.find("title");
    Assignment assignment{
        .title = title ? title->text() : default_title,
        .exercises = read_assigned_exercises(fields.require("exercises", "[{id: a-to-b}]"))};

    if (const auto encoding = fields.find("encoding")) {
        if (!encoding->is_scalar() || !is_legacy_encoding(encoding->text()))
            encoding->fail_type("the name of an encoding", std::string(encoding_examples));
        assignment.encoding = encoding->text();
    }

    if (const auto due = fields.find("due")) {
        assignment.due = read_instant(*due, assignment);
        assignment.utc_offset = read_written_time(*due).utc_offset.value_or(std::chrono::minutes{});
    } else {
        for (const char* key : {"late", "extensions"}) {
            fields.forbid(key, "needs `due`", "Add it, like `due: 2026-10-05T23:59:00+09:00`.");
        }
    }
    if (const auto late = fields.find("late")) assignment.late = read_late_policy(*late);

    const auto instant = [&](const yaml::Value& value) { return read_instant(value, assignment); };
    read_by_student(fields.find("extensions"), assignment.extensions, [&](const yaml::Value& to) {
        const Instant extended = instant(to);
        if (extended < assignment.due) {
            to.fail(fmt::format("the extension of {} ends before `due`", to.label()),
                    "Write the student's new due time, or remove the extension.");
        }
        return extended;
    });
    read_by_student(fields.find("submitted"), assignment.submitted, instant);
    read_by_student(fields.find("overrides"), assignment.overrides, read_override);
    return assignment;
}

}  // namespace grader::spec
