// The instructor's page about the whole class.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "course/totals/class_statistics.hpp"
#include "model/scoring.hpp"
#include "render/html/page_fields.hpp"
#include "render/html/pages.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::render {
namespace {

using Students = std::vector<const StudentGrade*>;
using Statistics = std::vector<totals::ExerciseStatistics>;

TemplateFields student_fields(const StudentGrade& grade) {
    return {{"address", feedback_address(grade.student)},
            {"name", display_name(grade)},
            {"id", display_name(grade) == grade.student ? "" : grade.student}};
}

// A sentence with links to everyone that it concerns. A long list starts folded.
TemplateFields remark_fields(const std::string& text, const Students& students) {
    constexpr std::size_t most_unfolded = 8;
    TemplateFields links{{"folded", students.size() > most_unfolded}};
    for (const StudentGrade* grade : students) links["students"].push_back(student_fields(*grade));
    return {{"text", prose_html(text)},
            {"count", students.size()},
            {"who", students.empty() ? "" : fill_template("students", links)}};
}

// Each remark once, in the order first met.
class RemarkList {
public:
    void add(const std::string& text, const StudentGrade* about = nullptr) {
        if (!about_.contains(text)) order_.push_back(text);
        Students& students = about_[text];
        if (about != nullptr && (students.empty() || students.back() != about))
            students.push_back(about);
    }

    TemplateFields fields() const {
        TemplateFields items;
        for (const std::string& text : order_)
            items.push_back(remark_fields(text, about_.at(text)));
        return items;
    }

private:
    std::vector<std::string> order_;
    std::map<std::string, Students> about_;
};

TemplateFields attention_fields(const ClassSummary& summary, const Statistics& exercises) {
    RemarkList remarks;
    for (const std::string& text : summary.attention) remarks.add(text);
    for (const totals::ExerciseStatistics& exercise : exercises) {
        for (const totals::GroupRate& group : exercise.groups) {
            if (!group.is_suspect()) continue;
            remarks.add(fmt::format(
                "{}: {} of {} programs fail the group {}, and {} of them first at the case {}. "
                "Check that case and its expected answer.",
                exercise.exercise, group.failed, group.failed + group.passed, group.name,
                group.commonest_count, group.commonest_case));
        }
    }
    for (const StudentGrade& grade : summary.student_grades) {
        for (const std::string& text : grade.attention) remarks.add(text, &grade);
    }
    return remarks.fields();
}

TemplateFields change_fields(const ClassSummary& summary) {
    std::map<std::string_view, const StudentGrade*> grade_of;
    for (const StudentGrade& grade : summary.student_grades) grade_of[grade.student] = &grade;
    TemplateFields items;
    for (const Change& change : summary.changes) {
        TemplateFields item{{"name", change.student},
                            {"before", points_field(change.before)},
                            {"after", points_field(change.after)},
                            {"fell", change.after < change.before},
                            {"why", prose_html(change.why)}};
        // One who has left the class has no page to link to.
        if (const StudentGrade* grade = grade_of[change.student])
            item.update(student_fields(*grade));
        items.push_back(std::move(item));
    }
    return items;
}

// Rounded, but never to "none" or "all" unless it is so.
std::size_t whole_percent(std::size_t part, std::size_t whole) {
    if (part == 0 || part == whole) return part == 0 ? 0 : 100;
    return std::clamp<std::size_t>((200 * part + whole) / (2 * whole), 1, 99);
}

TemplateFields distribution_fields(const totals::Distribution& all) {
    if (all.bins.empty()) return {};
    const std::size_t tallest =
        std::ranges::max(all.bins, {}, &totals::ScoreBin::students).students;
    TemplateFields fields{{"mean", to_string(all.mean)},
                          {"median", to_string(all.median)},
                          {"full_marks", all.bins.back().students}};
    for (const totals::ScoreBin& bin : all.bins) {
        fields["bins"].push_back({{"from", to_string(bin.from)},
                                  {"to", to_string(bin.to)},
                                  {"full", &bin == &all.bins.back()},
                                  {"count", bin.students},
                                  {"height", whole_percent(bin.students, tallest)}});
    }
    return fields;
}

TemplateFields exercise_fields(const totals::ExerciseStatistics& exercise) {
    TemplateFields fields{
        {"exercise", exercise.exercise},
        {"compiled", exercise.compiled > 0 ? counted(exercise.compiled, "program") : ""},
        {"not_compiled", if_any(exercise.not_compiled)},
        {"has_mistakes", !exercise.clusters.empty()}};
    for (const totals::GroupRate& group : exercise.groups) {
        const std::size_t reached = group.passed + group.failed;
        fields["groups"].push_back({{"group", group.name},
                                    {"passed", group.passed},
                                    {"reached", if_any(reached)},
                                    {"skipped", if_any(group.skipped)},
                                    {"percent", whole_percent(group.passed, reached)},
                                    {"suspect", group.is_suspect()},
                                    {"case", group.commonest_case},
                                    {"case_count", group.commonest_count}});
    }
    for (const totals::SharedMistake& cluster : exercise.clusters) {
        fields[cluster.students.size() > 1 ? "clusters" : "alone"].push_back(
            remark_fields(cluster.mistake.title, cluster.students));
    }
    return fields;
}

// Whether "Needs attention" is about them, in a line of their own or in one on the class.
bool needs_attention(const StudentGrade& grade, const ClassSummary& summary) {
    return !grade.attention.empty() || grade.status != Status::graded ||
           std::ranges::count(summary.attention_students, grade.student) > 0;
}

// What the filter goes by, with spaces between the words.
std::string verdicts_of(const StudentGrade& grade) {
    std::set<std::string> verdicts;
    for (const ExerciseGrade& part : grade.parts) {
        if (part.verdict && part.verdict != Verdict::ac) verdicts.insert(name_of(*part.verdict));
        for (const GroupOutcome& group : part.groups) {
            if (is_failure(group.verdict)) verdicts.insert(name_of(group.verdict));
        }
    }
    const auto passes = [](const ExerciseGrade& part) { return part.verdict == Verdict::ac; };
    if (std::ranges::all_of(grade.parts, passes)) return name_of(Verdict::ac);
    return join({verdicts.begin(), verdicts.end()}, " ");
}

TemplateFields row_fields(const StudentGrade& grade, const Statistics& exercises) {
    TemplateFields row{
        {"team", grade.team},
        {"status", name_of(grade.status)},
        {name_of(grade.status), true},
        {"score", points_field(grade.score)},
        {"raw_score", points_field(grade.raw_score)},
        {"kept", grade.kept_score.has_value()},
        {"verdicts", verdicts_of(grade)},
        {"submitted", grade.submitted},
        {"is_late", grade.days_late > 0 || grade.is_marked_late},
        {"marked_late", grade.is_marked_late && grade.submitted.empty()},
        {"days_late", grade.days_late > 0 ? say("late.days", {{"count", grade.days_late}}) : ""},
        {"penalty", grade.penalty > Points{} ? to_string(grade.penalty) : ""},
        {"adjust", points_field(grade.marks.adjust)},
        {"override", grade.override ? to_string(grade.override->score) : ""},
        {"override_reason", grade.override ? grade.override->reason : ""}};
    row.update(student_fields(grade));
    for (const totals::ExerciseStatistics& exercise : exercises) {
        const auto own =
            std::ranges::find(grade.parts, exercise.exercise, &ExerciseGrade::exercise);
        const ExerciseGrade& part =
            own == grade.parts.end() ? ExerciseGrade{.status = Status::missing} : *own;
        const bool failed = part.verdict && part.verdict != Verdict::ac;
        row["parts"].push_back({{"earned", points_field(part.earned)},
                                {"missing", part.status == Status::missing},
                                {"verdict", failed ? name_of(*part.verdict) : ""},
                                {"in_words", failed ? english(in_words(*part.verdict)) : ""}});
    }
    for (const ManualMark& mark : grade.marks.manual)
        row["manual"].push_back({{"mark", points_field(mark.score)}});
    return row;
}

}  // namespace

std::string render_index(const ClassSummary& summary) {
    const std::vector<StudentGrade>& grades = summary.student_grades;
    const Statistics exercises = totals::statistics_by_exercise(grades);
    const totals::Distribution all = totals::distribution_of(grades);
    const bool has_adjust = std::ranges::any_of(
        grades, [](const StudentGrade& one) { return one.marks.adjust.has_value(); });
    TemplateFields fields{{"title", summary.title},
                          {"students", grades.size()},
                          {"graded", all.graded},
                          {"max_score", to_string(all.max_score)},
                          {"has_adjust", has_adjust},
                          {"scores", distribution_fields(all)},
                          {"attention", attention_fields(summary, exercises)},
                          {"changes", change_fields(summary)}};
    for (const Status status : {Status::missing, Status::not_graded, Status::pending})
        fields[name_of(status)] = if_any(std::ranges::count(grades, status, &StudentGrade::status));
    for (std::size_t i = 0; !grades.empty() && i < grades[0].marks.manual.size(); ++i)
        fields["manual"].push_back(grades[0].marks.manual[i].part.id);
    for (const totals::ExerciseStatistics& exercise : exercises)
        fields["exercises"].push_back(exercise_fields(exercise));
    RemarkList notes;
    std::string
        rows;  // Filled in one by one, since the fields take far more memory than the markup.
    for (const StudentGrade& grade : grades) {
        for (const std::string& text : grade.notes) notes.add(text, &grade);
        TemplateFields row = row_fields(grade, exercises);
        row.update(
            {{"needs_attention", needs_attention(grade, summary)}, {"has_adjust", has_adjust}});
        rows += fill_template("row", row);
    }
    fields["notes"] = notes.fields();
    fields["rows"] = std::move(rows);
    std::string body = fill_template("index", std::exchange(fields, {}));
    return html_document(summary.title + ": class results", std::move(body),
                         {.scripts = {"render/search.js", "render/table.js"}});
}

}  // namespace grader::render
