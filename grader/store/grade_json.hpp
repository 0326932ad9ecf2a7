// The fields of grades in JSON, for summary.json and the ledger.
#pragma once

#include "model/student_grade.hpp"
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
    io("grader_version", part.grader_version);
    io("kept", part.kept);
    io("overridden_hash", part.overridden_hash);
}

void fields(auto& io, Same<Override> auto& given) {
    io("score", given.score);
    io("reason", given.reason);
}

void fields(auto& io, Same<StudentGrade> auto& grade) {
    io("student", grade.student);
    io("name", grade.name);
    io("team", grade.team);
    io("status", grade.status);
    io("score", grade.score);
    io("max_score", grade.max_score);
    io("raw_score", grade.raw_score);
    io("submitted", grade.submitted);
    io("due", grade.due);
    io("marked_if_late", grade.is_marked_if_late);
    io("marked_late", grade.is_marked_late);
    io("days_late", grade.days_late);
    io("penalty", grade.penalty);
    io("override", grade.override);
    io("kept_score", grade.kept_score);
    std::optional<Fraction> always_null;
    io("kept_total", always_null);
    fields(io, grade.marks);
    io("attention", grade.attention);
    io("notes", grade.notes);
    io("parts", grade.parts);
}

void fields(auto& io, Same<Change> auto& change) {
    io("student", change.student);
    io("before", change.before);
    io("after", change.after);
    io("why", change.why);
    io("can_be_kept", change.can_be_kept);
}

// All but the students.
void fields(auto& io, Same<ClassSummary> auto& summary) {
    format_field(io);
    io("title", summary.title);
    io("run", summary.run);
    io("attention", summary.attention);
    io("attention_students", summary.attention_students);
    io("changes", summary.changes);
}

}  // namespace grader::store
