// The instructor's page about the whole class.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "course/totals/class_statistics.hpp"
#include "model/scoring.hpp"
#include "render/html/page_fields.hpp"
#include "render/html/pages.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::render {
namespace {

using Students = std::vector<const StudentGrade*>;

TemplateFields student_fields(const StudentGrade& student_grade) {
    return {
        {"address", feedback_address(student_grade.student)},
        {"name", display_name(student_grade)},
        {"id", display_name(student_grade) == student_grade.student ? "" : student_grade.student}};
}

// A long list starts folded.
std::string student_links(const Students& students) {
    constexpr std::size_t most_unfolded = 8;
    TemplateFields links = TemplateFields::array();
    for (const StudentGrade* student_grade : students)
        links.push_back(student_fields(*student_grade));
    return fill_template("students", {{"students", std::move(links)},
                                      {"count", students.size()},
                                      {"folded", students.size() > most_unfolded}});
}

// Each remark once, with everyone that it concerns, in the order first met.
class RemarkList {
public:
    void add(const std::string& text, const StudentGrade* about = nullptr) {
        const auto [known, is_new] = place_of_.emplace(text, remarks_.size());
        if (is_new) remarks_.emplace_back(text, Students{});
        Students& students = remarks_[known->second].second;
        if (about != nullptr && (students.empty() || students.back() != about))
            students.push_back(about);
    }

    TemplateFields fields() const {
        if (remarks_.empty()) return {};
        TemplateFields items = TemplateFields::array();
        for (const auto& [text, students] : remarks_)
            items.push_back({{"text", prose_html(text)},
                             {"who", students.empty() ? "" : student_links(students)}});
        return {{"count", remarks_.size()}, {"items", std::move(items)}};
    }

private:
    std::vector<std::pair<std::string, Students>> remarks_;
    std::map<std::string, std::size_t> place_of_;
};

void add_ungraded_parts(RemarkList& remarks, const StudentGrade& student_grade) {
    for (const ExerciseGrade& part : student_grade.parts) {
        const auto tells_it = [&](const std::string& text) {
            return contains(text, english(part.message));
        };
        if (part.status == Status::not_graded &&
            std::ranges::none_of(student_grade.attention, tells_it))
            remarks.add(fmt::format("{} was not graded: {}", part.exercise, english(part.message)),
                        &student_grade);
    }
}

TemplateFields attention_fields(const ClassSummary& summary,
                                const std::vector<totals::ExerciseStatistics>& exercises) {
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
    for (const StudentGrade& student_grade : summary.student_grades) {
        add_ungraded_parts(remarks, student_grade);
        for (const std::string& text : student_grade.attention) remarks.add(text, &student_grade);
    }
    return remarks.fields();
}

TemplateFields note_fields(const std::vector<StudentGrade>& student_grades) {
    RemarkList remarks;
    for (const StudentGrade& student_grade : student_grades) {
        for (const std::string& text : student_grade.notes) remarks.add(text, &student_grade);
    }
    return remarks.fields();
}

TemplateFields change_fields(const ClassSummary& summary) {
    if (summary.changes.empty()) return {};
    std::map<std::string_view, const StudentGrade*> grade_of;
    for (const StudentGrade& student_grade : summary.student_grades)
        grade_of[student_grade.student] = &student_grade;
    TemplateFields items = TemplateFields::array();
    for (const Change& change : summary.changes) {
        // One who has left the class has no page to link to.
        const auto known = grade_of.find(change.student);
        TemplateFields item = known == grade_of.end() ? TemplateFields{{"name", change.student}}
                                                      : student_fields(*known->second);
        item["before"] = points_field(change.before);
        item["after"] = points_field(change.after);
        item["fell"] = change.after < change.before;
        item["why"] = prose_html(change.why);
        items.push_back(std::move(item));
    }
    return {{"count", summary.changes.size()}, {"items", std::move(items)}};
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
    TemplateFields bins = TemplateFields::array();
    for (const totals::ScoreBin& bin : all.bins) {
        bins.push_back({{"from", to_string(bin.from)},
                        {"to", to_string(bin.to)},
                        {"full", &bin == &all.bins.back()},
                        {"count", bin.students},
                        {"height", whole_percent(bin.students, tallest)}});
    }
    return {{"mean", to_string(all.mean)},
            {"median", to_string(all.median)},
            {"full_marks", all.bins.back().students},
            {"bins", std::move(bins)}};
}

TemplateFields rate_fields(const totals::GroupRate& group) {
    const std::size_t reached = group.passed + group.failed;
    return {{"group", group.name},
            {"passed", group.passed},
            {"reached", reached > 0 ? TemplateFields(reached) : TemplateFields()},
            {"skipped", group.skipped > 0 ? TemplateFields(group.skipped) : TemplateFields()},
            {"percent", whole_percent(group.passed, reached)},
            {"suspect", group.is_suspect()},
            {"case", group.commonest_case},
            {"case_count", group.commonest_count}};
}

TemplateFields cluster_fields(const totals::SharedMistake& cluster) {
    return {{"count", cluster.students.size()},
            {"mistake", prose_html(cluster.mistake.title)},
            {"who", student_links(cluster.students)}};
}

TemplateFields exercise_fields(const totals::ExerciseStatistics& exercise) {
    TemplateFields groups = TemplateFields::array();
    for (const totals::GroupRate& group : exercise.groups) groups.push_back(rate_fields(group));
    TemplateFields clusters = TemplateFields::array();
    TemplateFields alone = TemplateFields::array();
    for (const totals::SharedMistake& cluster : exercise.clusters)
        (cluster.students.size() > 1 ? clusters : alone).push_back(cluster_fields(cluster));
    return {{"exercise", exercise.exercise},
            {"compiled", exercise.compiled > 0 ? counted(exercise.compiled, "program") : ""},
            {"not_compiled",
             exercise.not_compiled > 0 ? TemplateFields(exercise.not_compiled) : TemplateFields()},
            {"groups", std::move(groups)},
            {"has_mistakes", !exercise.clusters.empty()},
            {"clusters", std::move(clusters)},
            {"alone_count", alone.empty() ? TemplateFields() : TemplateFields(alone.size())},
            {"alone", alone}};
}

TemplateFields part_cell(const StudentGrade& student_grade, const std::string& exercise) {
    const auto part = std::ranges::find(student_grade.parts, exercise, &ExerciseGrade::exercise);
    if (part == student_grade.parts.end()) return {{"earned", nullptr}, {"missing", true}};
    const bool failed = part->verdict && part->verdict != Verdict::ac;
    return {{"earned", points_field(part->earned)},
            {"missing", part->status == Status::missing},
            {"verdict", failed ? name_of(*part->verdict) : ""},
            {"in_words", failed ? english(in_words(*part->verdict)) : ""}};
}

// As an item of a list, so that the student `2` is not found in "by 2 students".
bool names(std::string_view line, const std::string& student) {
    for (std::size_t at = line.find(student); at != std::string_view::npos;
         at = line.find(student, at + 1)) {
        const std::string_view rest = line.substr(at + student.size());
        if ((at == 0 || line[at - 1] == ' ') &&
            (rest.empty() || contains(".,;:", rest.substr(0, 1)) || rest.starts_with(" and ") ||
             rest.starts_with(" (")))
            return true;
    }
    return false;
}

// Whether "Needs attention" is about them, in a line of their own or in one on the class.
bool needs_attention(const StudentGrade& student_grade, const ClassSummary& summary) {
    return !student_grade.attention.empty() || student_grade.status != Status::graded ||
           std::ranges::count(student_grade.parts, Status::not_graded, &ExerciseGrade::status) >
               0 ||
           std::ranges::any_of(summary.attention, [&](const std::string& line) {
               return names(line, student_grade.student);
           });
}

// What the filters go by, with spaces between the words.
std::string statuses_of(const StudentGrade& student_grade, bool is_flagged) {
    return name_of(student_grade.status) +
           (student_grade.days_late > 0 || student_grade.is_marked_late ? " late" : "") +
           (is_flagged ? " attention" : "");
}

std::string verdicts_of(const StudentGrade& student_grade) {
    std::set<std::string> verdicts;
    for (const ExerciseGrade& part : student_grade.parts) {
        if (part.verdict && part.verdict != Verdict::ac) verdicts.insert(name_of(*part.verdict));
        for (const GroupOutcome& group : part.groups) {
            if (is_failure(group.verdict)) verdicts.insert(name_of(group.verdict));
        }
    }
    const auto passes = [](const ExerciseGrade& part) { return part.verdict == Verdict::ac; };
    if (std::ranges::all_of(student_grade.parts, passes)) return name_of(Verdict::ac);
    return join({verdicts.begin(), verdicts.end()}, " ");
}

bool has_adjustments(const std::vector<StudentGrade>& student_grades) {
    return std::ranges::any_of(
        student_grades, [](const StudentGrade& one) { return one.marks.adjust.has_value(); });
}

// Row by row, since the fields take far more memory than the markup.
std::string table_rows(const ClassSummary& summary,
                       const std::vector<totals::ExerciseStatistics>& exercises) {
    std::string rows;
    const bool shows_adjust = has_adjustments(summary.student_grades);
    for (const StudentGrade& student_grade : summary.student_grades) {
        const bool is_flagged = needs_attention(student_grade, summary);
        TemplateFields row = score_fields(student_grade);
        row.update(student_fields(student_grade));
        row["submitted"] = student_grade.submitted;
        row["override_reason"] = student_grade.override ? student_grade.override->reason : "";
        row["needs_attention"] = is_flagged;
        for (const totals::ExerciseStatistics& exercise : exercises)
            row["parts"].push_back(part_cell(student_grade, exercise.exercise));
        row["statuses"] = statuses_of(student_grade, is_flagged);
        row["verdicts"] = verdicts_of(student_grade);
        row["marked_late"] = student_grade.is_marked_late && student_grade.submitted.empty();
        for (const ManualMark& mark : student_grade.marks.manual)
            row["manual"].push_back({{"mark", points_field(mark.score)}});
        row["has_adjust"] = shows_adjust;
        row["adjust"] = points_field(student_grade.marks.adjust);
        rows += fill_template("row", row);
    }
    return rows;
}

TemplateFields count_with_status(const std::vector<StudentGrade>& student_grades, Status status) {
    const auto count = std::ranges::count(student_grades, status, &StudentGrade::status);
    return count > 0 ? TemplateFields(count) : TemplateFields();
}

std::string index_body(const ClassSummary& summary) {
    const std::vector<StudentGrade>& student_grades = summary.student_grades;
    const std::vector<totals::ExerciseStatistics> exercises =
        totals::statistics_by_exercise(student_grades);
    const totals::Distribution all = totals::distribution_of(student_grades);
    TemplateFields fields{{"title", summary.title},
                          {"students", student_grades.size()},
                          {"graded", all.graded},
                          {"max_score", to_string(all.max_score)},
                          {"missing", count_with_status(student_grades, Status::missing)},
                          {"not_graded", count_with_status(student_grades, Status::not_graded)}};
    fields["pending"] = count_with_status(student_grades, Status::pending);
    fields["has_adjust"] = has_adjustments(student_grades);
    for (std::size_t i = 0; !student_grades.empty() && i < student_grades[0].marks.manual.size();
         ++i)
        fields["manual"].push_back(student_grades[0].marks.manual[i].part.id);
    fields["scores"] = distribution_fields(all);
    fields["attention"] = attention_fields(summary, exercises);
    fields["changes"] = change_fields(summary);
    fields["notes"] = note_fields(student_grades);
    fields["rows"] = table_rows(summary, exercises);
    for (const totals::ExerciseStatistics& exercise : exercises)
        fields["exercises"].push_back(exercise_fields(exercise));
    return fill_template("index", fields);
}

}  // namespace

std::string render_index(const ClassSummary& summary) {
    return html_document(summary.title + ": class results", index_body(summary),
                         {.scripts = {"render/search.js", "render/table.js"}});
}

}  // namespace grader::render
