#include "render/text/class_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/table.hpp"

namespace grader::render {
namespace {

std::string points_or(const std::optional<Points>& points, const std::string& otherwise) {
    return points ? to_string(*points) : otherwise;
}

std::string status_in_words(Status status) {
    return replace_all(name_of(status), "_", " ");
}

std::string part_cell(const ExerciseGrade& part, bool is_only_part) {
    if (!part.verdict) return is_only_part ? "" : status_in_words(part.status);
    if (is_only_part) return english(in_words(*part.verdict));
    return fmt::format("{} {}", to_string(*part.earned), pad_right(name_of(*part.verdict), 3));
}

std::string adjustment_of(const StudentGrade& grade) {
    std::vector<std::string> words;
    if (!grade.team.empty()) words.push_back("with " + shorten(grade.team, 24));
    if (grade.kept_score) words.emplace_back("earlier score kept");
    if (grade.override) {
        words.emplace_back("overridden");
    } else if (grade.days_late > 0) {
        words.push_back(english(Message("late.days", {{"count", grade.days_late}})) +
                        (grade.status == Status::pending ? "" : ": -" + to_string(grade.penalty)));
    }
    if (grade.marks.adjust && !grade.override)
        words.push_back("adjusted by " + with_sign(*grade.marks.adjust));
    return join(words, ", ");
}

std::string score_table(const std::vector<StudentGrade>& grades) {
    const bool has_names = std::ranges::any_of(
        grades, [](const StudentGrade& grade) { return grade.name != grade.student; });
    const std::vector<ExerciseGrade>& columns = grades.at(0).parts;
    std::vector<Row> rows = {{"student", "score"}};
    std::set<std::size_t> right = {has_names ? 2U : 1U};
    if (has_names) rows[0].insert(rows[0].begin() + 1, "name");
    for (const ExerciseGrade& part : columns) {
        if (columns.size() > 1) right.insert(rows[0].size());
        rows[0].push_back(columns.size() == 1 ? "verdict" : part.exercise);
    }
    for (const ManualMark& mark : grades[0].marks.manual) {
        right.insert(rows[0].size());
        rows[0].push_back(mark.part.id);
    }
    for (const StudentGrade& grade : grades) {
        Row& row = rows.emplace_back(Row{shorten(grade.student, 32)});
        if (has_names) row.push_back(shorten(grade.name, 24));
        row.push_back(grade.score ? to_string(*grade.score) + " / " + to_string(grade.max_score)
                                  : status_in_words(grade.status));
        for (const ExerciseGrade& part : grade.parts)
            row.push_back(part_cell(part, columns.size() == 1));
        for (const ManualMark& mark : grade.marks.manual) row.push_back(points_or(mark.score, ""));
        row.push_back(adjustment_of(grade));
    }
    return render_table(rows, right);
}

std::string changes_text(const std::vector<Change>& changes) {
    if (changes.empty()) return "\nNo score moved since the last grading.\n";
    std::vector<std::string> lines;
    bool any_fell = false;
    for (const Change& change : changes) {
        lines.push_back(fmt::format("{}: {} -> {}: {}", change.student,
                                    points_or(change.before, "none"),
                                    points_or(change.after, "none"), change.why));
        any_fell = any_fell || change.can_be_kept;
    }
    return render_list("Scores that moved", lines) +
           (any_fell ? "To keep the higher scores, run this again with --never-lower.\n" : "");
}

}  // namespace

std::string grades_csv(const std::vector<StudentGrade>& grades) {
    std::vector<Row> rows = {{"student", "score", "max_score", "status", "name", "raw_score",
                              "days_late", "penalty", "override", "kept_score", "reason"}};
    for (std::size_t i = 0; !grades.empty() && i < grades[0].parts.size(); ++i)
        rows[0].push_back("score:" + grades[0].parts[i].exercise);
    const bool has_teams =
        std::ranges::any_of(grades, [](const StudentGrade& grade) { return !grade.team.empty(); });
    if (has_teams) rows[0].emplace_back("team");
    const std::vector<ManualMark> manual =
        grades.empty() ? std::vector<ManualMark>() : grades[0].marks.manual;
    for (const ManualMark& mark : manual) rows[0].push_back("manual:" + mark.part.id);
    const bool has_marks =
        !manual.empty() || std::ranges::any_of(grades, [](const StudentGrade& one) {
            return one.marks.adjust.has_value();
        });
    if (has_marks) rows[0].emplace_back(adjust_column);
    for (const StudentGrade& grade : grades) {
        const auto cause = std::ranges::find(grade.parts, grade.status, &ExerciseGrade::status);
        const bool has_reason = cause != grade.parts.end() && cause->reason;
        Row& row = rows.emplace_back(
            Row{grade.student, points_or(grade.score, ""), to_string(grade.max_score),
                name_of(grade.status), grade.name, points_or(grade.raw_score, ""),
                std::to_string(grade.days_late), to_string(grade.penalty),
                grade.override ? to_string(grade.override->score) : "",
                points_or(grade.kept_score, ""), has_reason ? name_of(*cause->reason) : ""});
        for (const ExerciseGrade& part : grade.parts) row.push_back(points_or(part.earned, ""));
        if (has_teams) row.push_back(grade.team);
        for (const ManualMark& mark : grade.marks.manual) row.push_back(points_or(mark.score, ""));
        if (has_marks) row.push_back(points_or(grade.marks.adjust, ""));
    }
    return render_csv(rows);
}

std::string summary_text(const ClassSummary& summary, bool is_regrade,
                         const std::vector<std::string>& replaced_in_gradebook) {
    std::vector<std::string> notes;
    std::vector<std::string> attention = summary.attention;
    for (const StudentGrade& grade : summary.student_grades) {
        for (const std::string& line : grade.notes) notes.push_back(grade.student + ": " + line);
        for (const std::string& line : grade.attention)
            attention.push_back(grade.student + ": " + line);
    }
    return (summary.student_grades.empty() ? "" : score_table(summary.student_grades)) +
           (is_regrade ? changes_text(summary.changes) : "") +
           render_list("Replaced in the gradebook", replaced_in_gradebook) +
           render_list("Notes", notes) + render_list("Needs attention", attention);
}

std::string term_csv(const totals::Term& term) {
    std::vector<Row> rows = {{"student", "name"}};
    for (const totals::TermAssignment& assignment : term.assignments)
        rows[0].push_back(assignment.title);
    rows[0].insert(rows[0].end(), {"total", "max_total", "percent", "falling_behind"});
    for (const totals::TermRow& student : term.rows) {
        Row& row = rows.emplace_back(Row{student.student, student.name});
        for (const totals::TermCell& cell : student.cells)
            row.push_back(points_or(cell.score, cell.status_name()));
        row.insert(row.end(), {to_string(student.total.score), to_string(student.total.max_score),
                               points_or(totals::percent_of(student.total), ""), student.concern});
    }
    return render_csv(rows);
}

std::string term_text(const totals::Term& term) {
    std::vector<Row> rows = {{"student"}};
    std::set<std::size_t> right = {term.assignments.size() + 1};
    for (const totals::TermAssignment& assignment : term.assignments) {
        right.insert(rows[0].size());
        rows[0].push_back(shorten(assignment.title, 24));
    }
    rows[0].emplace_back("overall");
    std::vector<std::string> behind;
    for (const totals::TermRow& student : term.rows) {
        const std::string who = key_and_name({student.student, student.name});
        Row& row = rows.emplace_back(Row{shorten(who, 40)});
        for (const totals::TermCell& cell : student.cells)
            row.push_back(points_or(cell.score, replace_all(cell.status_name(), "_", " ")));
        const std::optional<Points> percent = totals::percent_of(student.total);
        row.push_back(percent ? to_string(*percent) + "%" : "");
        if (!student.concern.empty()) behind.push_back(fmt::format("{} {}.", who, student.concern));
    }
    return render_table(rows, right) +
           (behind.empty() ? "\nNobody is falling behind.\n"
                           : render_list("Falling behind", behind)) +
           render_list("Needs attention", term.attention);
}

}  // namespace grader::render
