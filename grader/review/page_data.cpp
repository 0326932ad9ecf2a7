#include "review/page_data.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "grades/class_statistics.hpp"
#include "report/html/pages.hpp"
#include "review/highlight.hpp"
#include "store/marks_json.hpp"

namespace grader::review {
namespace {

Json points_data(const std::optional<Points>& points) {
    return points ? Json(to_string(*points)) : Json();
}

Json file_data(const SourceFile& source, const View& view) {
    Json lines = Json::array();
    for (const std::vector<CodePiece>& line : highlight(source.text)) {
        Json& pieces = lines.emplace_back(Json::array());
        for (const CodePiece& piece : line) pieces.push_back(Json::array({piece.kind, piece.text}));
    }
    Json findings = Json::array();
    for (const Finding& finding : view->findings) {
        if (finding.where.file != source.name) continue;
        findings.push_back(
            {{"number", finding.where.line},
             {"text", (finding.also_seen ? "Also seen: " : "") + printable(finding.message)}});
    }
    return {{"name", source.name}, {"lines", std::move(lines)}, {"findings", std::move(findings)}};
}

Json exercise_data(const report::ShownWork& work, std::size_t number) {
    Json files = Json::array();
    for (const SourceFile& source : work.sources) files.push_back(file_data(source, work.view));
    return {{"id", work.grade.exercise},
            {"title", work.title.empty() ? work.grade.exercise : work.title},
            {"earned", points_data(work.grade.earned)},
            {"weight", to_string(work.grade.weight)},
            {"results", report::render_results(work, number)},
            {"files", std::move(files)}};
}

Json notes_data(const marks::StudentNotes& notes, const std::vector<report::ShownWork>& work) {
    Json list = Json::array();
    for (const marks::Note& note : notes.notes) {
        int number = 0;
        for (const report::ShownWork& one : work) {
            if (note.line) number = std::max(number, report::find_line(*note.line, one));
        }
        list.push_back({{"item", note.item},
                        {"text", note.text},
                        {"line", store::JsonWriter::write(note.line)},
                        {"number", number}});
    }
    return list;
}

}  // namespace

Json row_data(const StudentGrade& student_grade) {
    Json mistakes = Json::array();
    for (const ExerciseGrade& part : student_grade.parts) {
        for (const Mistake& mistake : part.mistakes)
            mistakes.push_back(part.exercise + mistake.key);
    }
    return {{"key", student_grade.student},
            {"name", printable_line(student_grade.name)},
            {"team", student_grade.team},
            // With names hidden, the order must not give them away.
            {"shuffled", hash_of(student_grade.student).substr(0, 12)},
            {"status", name_of(student_grade.status)},
            {"score", points_data(student_grade.score)},
            {"needs_marks", student_grade.status != Status::missing && !student_grade.override},
            {"has_blank", student_grade.marks.has_blank()},
            {"needs_attention", !student_grade.attention.empty()},
            {"mistakes", std::move(mistakes)}};
}

Json class_data(const ClassSummary& summary, const marks::ClassMarks& marks) {
    Json parts = Json::array();
    for (const ManualPart& part : marks.settings().parts)
        parts.push_back({{"id", part.id}, {"max", to_string(part.max_score)}});
    Json rows = Json::array();
    std::size_t replaced = 0;
    for (const StudentGrade& student_grade : summary.student_grades) {
        rows.push_back(row_data(student_grade));
        replaced += marks.replaced_cells(student_grade.student).size();
    }
    Json mistakes = Json::array();
    for (const grades::ExerciseStatistics& exercise :
         grades::statistics_by_exercise(summary.student_grades)) {
        for (const grades::SharedMistake& shared : exercise.clusters) {
            if (shared.students.size() < 2) continue;
            mistakes.push_back({{"key", exercise.exercise + shared.mistake.key},
                                {"exercise", exercise.exercise},
                                {"title", replace_all(shared.mistake.title, "`", "")},
                                {"count", shared.students.size()}});
        }
    }
    return {{"title", printable_line(summary.title)},
            {"parts", std::move(parts)},
            {"rows", std::move(rows)},
            {"mistakes", std::move(mistakes)},
            {"replaced", replaced}};
}

Json rubric_data(const marks::ClassMarks& marks) {
    constexpr std::size_t most_changes = 15;
    const std::vector<std::string> columns = marks::value_columns(marks.settings().parts);
    Json items = Json::array();
    for (const auto& [id, item] : marks.log().items()) {
        if (std::ranges::count(columns, item.column) == 0) continue;
        items.push_back({{"id", id},
                         {"column", item.column},
                         {"text", item.text},
                         {"points", with_sign(item.points)}});
    }
    Json changes = Json::array();
    const std::vector<marks::MarkingChange>& all = marks.log().changes();
    for (auto change = all.rbegin(); change != all.rend() && changes.size() < most_changes;
         ++change)
        changes.push_back(
            {{"number", change->number}, {"what", change->what}, {"student", change->student}});
    return {{"items", std::move(items)}, {"changes", std::move(changes)}};
}

Json student_data(const StudentGrade& student_grade, const std::vector<report::ShownWork>& work,
                  const marks::ClassMarks& marks) {
    Json data = row_data(student_grade);
    data["work"] = hash_of_work(student_grade);
    data["max_score"] = to_string(student_grade.max_score);
    data["days_late"] = student_grade.days_late;
    data["penalty"] = to_string(student_grade.penalty);
    data["is_overridden"] = student_grade.override.has_value();
    data["has_new_files"] = marks::has_new_files(student_grade);
    data["attention"] = Json::array();
    for (const std::string& line : student_grade.attention) {
        if (std::ranges::count(student_grade.marks.attention, line) == 0)
            data["attention"].push_back(replace_all(printable(line), "`", ""));
    }
    for (const std::string& column : marks::value_columns(marks.settings().parts))
        data["cells"][column] = marks.sheet().value_for(marks::member_of(student_grade), column);
    data["replaced"] = Json::array();
    for (const marks::ReplacedCell& cell : marks.replaced_cells(student_grade.student))
        data["replaced"].push_back(
            {{"column", cell.column}, {"saved", cell.saved}, {"in_file", cell.in_file}});
    data["notes"] = notes_data(marks.log().notes_of(student_grade.student), work);
    for (std::size_t i = 0; i < work.size(); ++i)
        data["exercises"].push_back(exercise_data(work[i], i + 1));
    return data;
}

}  // namespace grader::review
