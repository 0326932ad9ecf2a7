// The fields of marks in JSON, which several stored files share.
#pragma once

#include "model/marks.hpp"
#include "store/json.hpp"

namespace grader::store {

void fields(auto& io, Same<ManualPart> auto& part) {
    io("id", part.id);
    io("max_score", part.max_score);
}

void fields(auto& io, Same<ManualMark> auto& mark) {
    fields(io, mark.part);
    io("score", mark.score);
}

void fields(auto& io, Same<CodeLine> auto& line) {
    io("exercise", line.exercise);
    io("file", line.file);
    io("number", line.number);
    io("text", line.text);
}

void fields(auto& io, Same<Annotation> auto& annotation) {
    io("text", annotation.text);
    io("column", annotation.column);
    io("points", annotation.points);
    io("line", annotation.line);
}

void fields(auto& io, Same<Marks> auto& marks) {
    io("manual", marks.manual);
    io("adjust", marks.adjust);
    io("comment", marks.comment);
    io("annotations", marks.annotations);
    io("marked_work", marks.marked_work);
    io("marks_attention", marks.attention);
}

}  // namespace grader::store
