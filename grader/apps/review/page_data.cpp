#include "apps/review/page_data.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "apps/review/highlight.hpp"
#include "base/text.hpp"
#include "course/marks/ownerless.hpp"
#include "course/marks/rubric.hpp"
#include "course/marks/student_marking.hpp"
#include "course/totals/class_statistics.hpp"
#include "engine/language/language.hpp"
#include "model/scoring.hpp"
#include "render/html/pages.hpp"
#include "render/messages/catalogue.hpp"
#include "tools/similarity/reading.hpp"

namespace grader::review {
namespace {

Json points_data(const std::optional<Points>& points) {
    return points ? Json(to_string(*points)) : Json();
}

Json groups_data(const View& view) {
    Json groups = Json::array();
    for (const GroupResult& group : view->groups) {
        const Verdict verdict = verdict_of(group);
        const auto failed = std::ranges::find_if(group.cases, is_failure, &CaseResult::verdict);
        groups.push_back(
            {{"name", group.name},
             {"result", failed_to_build(*view)   ? english(in_words(Verdict::ce))
                        : verdict == Verdict::ac ? "passed"
                        : failed == group.cases.end()
                            ? "skipped"
                            : fmt::format("{}, first in {}", english(in_words(verdict, group)),
                                          failed->name)},
             {"points", to_string(group.score) + " / " + to_string(group.max_score)}});
    }
    return groups;
}

}  // namespace

std::map<int, int> holders_of_items(const marks::MarkingLog& log) {
    std::map<int, int> holders;
    for (const auto& [student, notes] : log.notes()) {
        for (const marks::Note& note : notes.notes) ++holders[note.item];
    }
    return holders;
}

std::string PageData::shown_key(const std::string& key) const {
    return hides_ && !key.empty() ? aliases_.alias_of(key) : key;
}

std::string PageData::shown_file(const std::string& name,
                                 const std::vector<SourceFile>& files) const {
    if (!hides_) return name;
    const auto file = std::ranges::find(files, name, &SourceFile::name);
    return file == files.end() ? "an earlier file"
                               : fmt::format("file {}", file - files.begin() + 1);
}

Json PageData::file(const SourceFile& source, const render::ShownWork& work) const {
    const Language* language = language_of(source.name);
    const similarity::Reading* reading = language != nullptr ? language->reading() : nullptr;
    Json lines = Json::array();
    for (const std::vector<CodePiece>& line :
         highlight(!hides_              ? source.text
                   : reading != nullptr ? reading->without_names(source.text, {})
                                        : "",
                   syntax_of(source.name))) {
        Json& pieces = lines.emplace_back(Json::array());
        for (const CodePiece& piece : line) pieces.push_back(Json::array({piece.kind, piece.text}));
    }
    Json findings = Json::array();
    for (const Finding& finding : work.view->findings) {
        if (finding.where.file != source.name) continue;
        const std::string text = hides_ ? replace_all(name_of(finding.kind), "-", " ")
                                        : printable(english(finding.message));
        findings.push_back({{"number", finding.where.line},
                            {"text", (finding.also_seen ? "Also seen: " : "") + text}});
    }
    return {{"name", shown_file(source.name, work.sources)},
            {"is_left_out", hides_ && reading == nullptr},
            {"lines", std::move(lines)},
            {"findings", std::move(findings)}};
}

Json PageData::exercise(const render::ShownWork& work, std::size_t number) const {
    Json files = Json::array();
    for (const SourceFile& source : work.sources) files.push_back(file(source, work));
    return {
        {"id", work.grade.exercise},
        {"title", work.title.empty() ? work.grade.exercise : work.title},
        {"earned", points_data(work.grade.earned)},
        {"weight", to_string(work.grade.weight)},
        {"results", hides_ ? groups_data(work.view) : Json(render::render_results(work, number))},
        {"files", std::move(files)}};
}

Json PageData::notes(const std::string& student, const std::vector<render::ShownWork>& work) const {
    Json list = Json::array();
    for (const marks::Note& note : marks_.log().notes_of(student).notes) {
        Json& data = list.emplace_back(Json{{"item", note.item}, {"text", note.text}});
        for (const render::ShownWork& one : work) {
            if (!note.line || note.line->exercise != one.grade.exercise) continue;
            data["line"] = {{"exercise", note.line->exercise},
                            {"file", shown_file(note.line->file, one.sources)},
                            {"number", note.line->number},
                            {"text", hides_ ? "" : note.line->text}};
            data["number"] = render::find_line(*note.line, one);
        }
    }
    return list;
}

Json PageData::row(const StudentGrade& student_grade) const {
    Json mistakes = Json::array();
    for (const ExerciseGrade& part : student_grade.parts) {
        for (const Mistake& mistake : part.mistakes)
            mistakes.push_back(shown_key(part.exercise + mistake.key));
    }
    return {{"key", shown_key(student_grade.student)},
            {"name", hides_ ? fmt::format("Student {}", aliases_.number_of(student_grade.student))
                            : printable_line(student_grade.name)},
            {"team", shown_key(student_grade.team)},
            {"status", name_of(student_grade.status)},
            {"score", points_data(student_grade.score)},
            {"needs_marks", student_grade.status != Status::missing && !student_grade.override},
            {"has_blank", student_grade.marks.has_blank()},
            {"needs_attention", !student_grade.attention.empty()},
            {"mistakes", std::move(mistakes)}};
}

Json PageData::whole_class(const ClassSummary& summary) const {
    Json parts = Json::array();
    for (const ManualPart& part : marks_.settings().parts)
        parts.push_back({{"id", part.id}, {"max", to_string(part.max_score)}});
    std::map<std::size_t, Json> by_number;  // The order of the keys would tell who is who.
    std::size_t replaced = 0;
    for (const StudentGrade& one : summary.student_grades) {
        by_number[aliases_.number_of(one.student)] = row(one);
        replaced += marks_.replaced_cells(one.student).size();
    }
    Json rows = Json::array();
    for (auto& [number, data] : by_number) rows.push_back(std::move(data));
    Json mistakes = Json::array();
    for (const totals::ExerciseStatistics& exercise :
         totals::statistics_by_exercise(summary.student_grades)) {
        for (const totals::SharedMistake& shared : exercise.clusters) {
            if (shared.students.size() < 2) continue;
            mistakes.push_back({{"key", shown_key(exercise.exercise + shared.mistake.key)},
                                {"exercise", exercise.exercise},
                                {"title", hides_ ? fmt::format("mistake {}", mistakes.size() + 1)
                                                 : replace_all(shared.mistake.title, "`", "")},
                                {"count", shared.students.size()}});
        }
    }
    return {{"title", printable_line(summary.title)},
            {"parts", std::move(parts)},
            {"rows", std::move(rows)},
            {"mistakes", std::move(mistakes)},
            {"replaced", replaced},
            {"replaced_stamp", reading_}};
}

Json PageData::rubric() const {
    constexpr std::size_t most_changes = 15;
    const marks::MarkingLog& log = marks_.log();
    const std::vector<std::string> columns = marks::value_columns(marks_.settings().parts);
    std::map<int, int> holders = holders_of_items(log);
    Json items = Json::array();
    for (const auto& [id, item] : log.items()) {
        if (std::ranges::count(columns, item.column) == 0) continue;
        // An item keeps its place, and so its key, when another one goes.
        items.push_back({{"id", id},
                         {"place", std::distance(log.item_ids().begin(), log.item_ids().find(id))},
                         {"column", item.column},
                         {"text", item.text},
                         {"points", with_sign(item.points)},
                         {"holders", holders[id]}});
    }
    Json deleted = Json::array();
    for (const auto& [number, change] : log.changes()) {
        if (!marks::is_deletion(change) || change.undone_by != 0) continue;
        deleted.push_back({{"number", change.number},
                           {"text", change.items[0].before->text},
                           {"points", with_sign(change.items[0].before->points)},
                           {"holders", change.notes.size()}});
    }
    Json ownerless = Json::array();
    for (const auto& [lost, texts] : marks::ownerless(marks_, students_)) {
        const bool is_hidden = hides_ && lost.kind == marks::OwnerKind::student;
        ownerless.push_back({{"kind", name_of(lost.kind)},
                             {"name", is_hidden ? "" : lost.name},
                             {"texts", shorten(join({texts.begin(), texts.end()}, "; "), 200)}});
    }
    Json changes = Json::array();
    for (auto latest = log.changes().rbegin();
         latest != log.changes().rend() && changes.size() < most_changes; ++latest) {
        const marks::MarkingChange& change = latest->second;
        changes.push_back({{"number", change.number},
                           {"what", change.what},
                           {"student", shown_key(change.student)},
                           {"is_undone", change.undone_by != 0}});
    }
    return {{"items", std::move(items)},
            {"deleted", std::move(deleted)},
            {"ownerless", std::move(ownerless)},
            {"changes", std::move(changes)}};
}

Json PageData::student(const StudentGrade& student_grade,
                       const std::vector<render::ShownWork>& work) const {
    Json data = row(student_grade);
    data["work"] = hash_of_work(student_grade);
    int sharing = 0;
    int apart = 0;
    for (const StudentGrade& other : students_) {
        if (!other.team.empty() && other.team == student_grade.team &&
            other.student != student_grade.student)
            ++(marks::share_work(student_grade, other) ? sharing : apart);
    }
    data["teammates"] = {{"sharing", sharing}, {"apart", apart}};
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
    if (hides_ && !data["attention"].empty())
        data["attention"] =
            Json::array({"This student needs attention. Show the names to see why."});
    for (const std::string& column : marks::value_columns(marks_.settings().parts))
        data["cells"][column] = marks_.sheet().value_for(marks::member_of(student_grade), column);
    data["replaced"] = Json::array();
    for (const marks::CellChange& cell : marks_.replaced_cells(student_grade.student))
        data["replaced"].push_back(
            {{"column", cell.column}, {"saved", cell.before}, {"in_file", cell.after}});
    data["replaced_stamp"] = reading_;
    data["notes"] = notes(student_grade.student, work);
    for (std::size_t i = 0; i < work.size(); ++i)
        data["exercises"].push_back(exercise(work[i], i + 1));
    return data;
}

}  // namespace grader::review
