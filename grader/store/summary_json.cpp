#include "store/summary_json.hpp"

#include "base/errors.hpp"
#include "store/marks_json.hpp"

namespace grader::store {

void fields(auto& io, Same<GroupOutcome> auto& group) {
    io("name", group.name);
    io("verdict", group.verdict);
    io("first_failure", group.first_failure);
}

void fields(auto& io, Same<Fraction> auto& fraction) {
    io("score", fraction.score);
    io("max_score", fraction.max_score);
}

void fields(auto& io, Same<KeptTotal> auto& kept) {
    fields(io, kept.grade);
    io("exercises", kept.exercises);
    io("days_paid", kept.days_paid);
}

void fields(auto& io, Same<Mistake> auto& mistake) {
    io("key", mistake.key);
    io("title", mistake.title);
}

void fields(auto& io, Same<ExerciseGrade> auto& part) {
    io("exercise", part.exercise);
    io("status", part.status);
    io("reason", part.reason);
    io("message", part.message);
    io("verdict", part.verdict);
    io("score", part.score);
    io("max_score", part.max_score);
    io("weight", part.weight);
    io("earned", part.earned);
    io("groups", part.groups);
    io("finding", part.finding);
    io("mistakes", part.mistakes);
    io("source_hash", part.source_hash);
    io("suite_hash", part.suite_hash);
    io("setup_hash", part.setup_hash);
    io("kept", part.kept);
    io("overridden_hash", part.overridden_hash);
}

void fields(auto& io, Same<Override> auto& given) {
    io("score", given.score);
    io("reason", given.reason);
}

void fields(auto& io, Same<StudentGrade> auto& student_grade) {
    io("student", student_grade.student);
    io("name", student_grade.name);
    io("team", student_grade.team);
    io("status", student_grade.status);
    io("score", student_grade.score);
    io("max_score", student_grade.max_score);
    io("raw_score", student_grade.raw_score);
    io("submitted", student_grade.submitted);
    io("due", student_grade.due);
    io("marked_if_late", student_grade.is_marked_if_late);
    io("marked_late", student_grade.is_marked_late);
    io("days_late", student_grade.days_late);
    io("penalty", student_grade.penalty);
    io("override", student_grade.override);
    io("kept_score", student_grade.kept_score);
    io("kept_total", student_grade.kept_total);
    fields(io, student_grade.marks);
    io("attention", student_grade.attention);
    io("notes", student_grade.notes);
    io("parts", student_grade.parts);
}

void fields(auto& io, Same<Change> auto& change) {
    io("student", change.student);
    io("before", change.before);
    io("after", change.after);
    io("why", change.why);
    io("can_be_kept", change.can_be_kept);
}

// All but the students.
void fields(auto& io, Same<StoredSummary> auto& stored) {
    format_field(io);
    io("title", stored.summary.title);
    io("run", stored.run);
    io("attention", stored.summary.attention);
    io("changes", stored.summary.changes);
}

Json to_json(const StudentGrade& student_grade) {
    return JsonWriter::write(student_grade);
}

std::string summary_json(const StoredSummary& stored) {
    std::string text = dump(JsonWriter::write(stored));
    text.replace(text.rfind("\n}"), std::string::npos, ",\n  \"students\": [");
    const char* separator = "\n    ";
    for (const StudentGrade& student_grade : stored.summary.student_grades) {
        text += std::exchange(separator, ",\n    ");
        text += to_json(student_grade).dump(-1, ' ', false, Json::error_handler_t::replace);
    }
    return text += "\n  ]\n}\n";
}

StoredSummary read_summary(const fs::path& file) {
    StoredSummary stored;
    const auto take_student = [&](int depth, ParsedJson::parse_event_t event,
                                  const ParsedJson& value) {
        if (depth != 2 || event != ParsedJson::parse_event_t::object_end ||
            !value.contains("parts"))
            return true;
        JsonReader::read(value, stored.summary.student_grades.emplace_back());
        return false;
    };
    const std::string text = read_file(file);
    try {
        const ParsedJson rest = ParsedJson::parse(text, take_student);
        if (!rest.contains("format") || !rest.contains("students"))
            throw std::runtime_error("it is not a grader's summary");
        JsonReader::read(rest, stored);
    } catch (const std::exception& error) {
        throw InputError({file},
                         std::string("these earlier results cannot be read: ") + error.what(),
                         "Move the file away, or choose another folder.");
    }
    return stored;
}

}  // namespace grader::store
