#include "course/classroom/follow_marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "course/classroom/output_folder.hpp"
#include "course/lms/gradebook/gradebook.hpp"
#include "course/marks/ownerless.hpp"
#include "course/totals/regrade.hpp"

namespace grader::classroom {
namespace {

std::string under_heading(std::string_view heading, const std::vector<std::string>& lines) {
    std::string text = lines.empty() ? "" : fmt::format("\n{}:\n", heading);
    for (const std::string& line : lines) text += "  " + printable_line(line) + "\n";
    return text;
}

std::string moved_scores_text(const std::vector<StudentGrade>& before,
                              const std::vector<StudentGrade>& now) {
    const auto text_of = [](std::optional<Points> score) {
        return score ? to_string(*score) : "none";
    };
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < now.size(); ++i) {
        if (const auto change = totals::change_between(&before[i], now[i])) {
            lines.push_back(fmt::format("{}: {} -> {}: {}", change->student,
                                        text_of(change->before), text_of(change->after),
                                        change->why));
        }
    }
    return under_heading("Scores that moved", lines);
}

std::string replaced_marks_text(const std::vector<StudentGrade>& before,
                                const std::vector<StudentGrade>& now,
                                const fs::path& copy_of_marks) {
    const auto in_brief = [](const std::string& value) {
        return marks::in_brief(value, "\"", "\"");
    };
    std::vector<std::string> lines;
    std::multiset<std::map<std::string, std::string>> rows_of_new_keys;
    for (const StudentGrade& student_grade : now) {
        const StudentGrade* earlier = earlier_grade(before, student_grade);
        std::map<std::string, std::string> cells = marks::cells_of(student_grade.marks);
        if (earlier == nullptr) {
            rows_of_new_keys.insert(std::move(cells));
            continue;
        }
        for (const auto& [column, value] : marks::cells_of(earlier->marks)) {
            if (cells[column] == value) continue;
            lines.push_back(fmt::format("{}: {} was {}, and is now {}", student_grade.student,
                                        column, in_brief(value), in_brief(cells[column])));
        }
    }
    std::vector<std::string> gone;
    for (const StudentGrade& earlier : before) {
        if (earlier.marks.has_cells() && marks::grade_of(earlier.student, now) == nullptr &&
            rows_of_new_keys.extract(marks::cells_of(earlier.marks)).empty())
            gone.push_back(earlier.student);
    }
    if (!gone.empty()) {
        lines.push_back(
            fmt::format("The marks of {} count for nobody now. If a key has changed, copy the row "
                        "under the new key.",
                        listed(gone)));
    }
    if (!lines.empty() && !copy_of_marks.empty()) {
        lines.push_back(fmt::format("The earlier marks files are kept in {}.",
                                    copy_of_marks.parent_path().native()));
    }
    return under_heading("Marks that were replaced", lines);
}

void append(std::vector<std::string>& lines, const std::vector<std::string>& more) {
    lines.insert(lines.end(), more.begin(), more.end());
}

/// Returns the lines of its `attention` that are about what has no owner.
std::vector<std::string> give_marks(ClassSummary& summary, const marks::ClassMarks& marks,
                                    const std::vector<StudentGrade>& before) {
    for (StudentGrade& grade : summary.student_grades)
        marks.give(grade, earlier_grade(before, grade));
    std::vector<std::string> ownerless = marks::ownerless_attention(marks, summary.student_grades);
    append(summary.attention, marks.class_attention(summary.student_grades));
    append(summary.attention, ownerless);
    return ownerless;
}

}  // namespace

marks::MarksStore open_marks(const StoredClass& graded, marks::Restore restore) {
    return {graded.ledger,
            {graded.root, marks_settings(graded.setup, graded.root), graded.summary},
            restore,
            graded.summary.student_grades};
}

std::string mark_grading(const StoredClass& previous, ClassSummary& summary, ledger::Setup& setup) {
    const std::vector<StudentGrade>& before = previous.summary.student_grades;
    marks::MarksStore store(previous.ledger,
                            {previous.root, marks_settings(setup, previous.root), summary},
                            marks::Restore::log_and_file, before);
    for (const std::string& remark : store.remarks()) {
        if (std::ranges::count(setup.attention, remark) == 0) setup.attention.push_back(remark);
    }
    const auto changes = marks::follow_new_keys(store.marks(), before, summary.student_grades);
    std::vector<std::string> moves;
    for (const marks::MarkingChange& change : changes) {
        if (store.marks().log().notes_of(change.former_key).notes.empty()) continue;
        moves.push_back(change.former_key + " to " + change.student);
        setup.attention_students.push_back(change.student);
    }
    store.save(changes);
    if (!moves.empty()) {
        setup.attention.push_back(
            fmt::format("The rubric items and the comments on lines followed {} to a new key: {}.",
                        counted(moves.size(), "student"), listed(moves)));
    }
    append(summary.attention, setup.attention);
    setup.attention = summary.attention;
    append(setup.attention_students, store.restored_students());
    summary.attention_students = setup.attention_students;
    give_marks(summary, store.marks(), before);
    return replaced_marks_text(before, summary.student_grades, store.latest_copy());
}

std::optional<StoredClass> follow_marks(const fs::path& root, Pages pages) {
    const std::optional<Descriptor> lock = lock_for_marking(root);
    if (!lock) return std::nullopt;
    StoredClass found = read_class(root);
    if (fs::exists(history_path(root, found.summary.run))) {
        throw InputError({root}, "the last grading into this folder was cut short",
                         "Run the same `grader grade` again, which finishes it.");
    }
    ClassSummary& summary = found.summary;
    marks::MarksStore marks = open_marks(found, marks::Restore::log);
    marks.unlock();
    const std::vector<StudentGrade> before = summary.student_grades;
    summary.attention = found.setup.attention;
    summary.attention_students = found.setup.attention_students;
    store::OwnFiles files(root, own_files_record);
    std::vector<std::string> remarks = marks.remarks();
    append(remarks, give_marks(summary, marks.marks(), before));
    for (std::size_t i = 0; i < before.size(); ++i) {
        const StudentGrade& grade = summary.student_grades[i];
        if (pages == Pages::all || grade.marks != before[i].marks)
            write_feedback(files, found.entries_of(grade.student), found.setup.terms, grade);
    }
    found.copy_of_marks = marks.latest_copy();
    found.news = moved_scores_text(before, summary.student_grades) +
                 replaced_marks_text(before, summary.student_grades, found.copy_of_marks) +
                 under_heading("Needs attention", remarks);
    if (!found.news.empty()) found.news = found.news.substr(1) + "\n";
    // What a grading changed no longer tells the story of a score that has since been marked.
    std::erase_if(summary.changes, [&](const Change& change) {
        const StudentGrade* now = marks::grade_of(change.student, summary.student_grades);
        return now != nullptr && now->score != change.after;
    });
    std::optional<lms::FilledGradebook> gradebook;
    if (found.setup.gradebook) {
        gradebook = fill_gradebook(*found.ledger, open_export(found), summary.student_grades);
        append(summary.attention, gradebook->attention);
        append(summary.attention_students, gradebook->attention_students);
    }
    record_grades(*found.ledger, summary, before);
    write_class_files(files, *found.ledger, summary, gradebook);
    return found;
}

StoredClass open_up_to_date(const fs::path& root) {
    std::optional<StoredClass> found = follow_marks(root, Pages::all);
    if (!found)
        throw InputError({root}, "another grader is writing to this folder", "Wait for it.");
    return std::move(*found);
}

StoredClass read_up_to_date(const fs::path& root) {
    StoredClass found = read_class(root);
    marks::MarksStore marks = open_marks(found, marks::Restore::nothing);
    marks.unlock();
    const auto is_current = [&](StudentGrade grade) {
        const Marks stored = grade.marks;
        marks.marks().give(grade, &grade);
        return grade.marks == stored;
    };
    if (!std::ranges::all_of(found.summary.student_grades, is_current))
        found = open_up_to_date(root);
    for (const std::string& remark : marks.remarks()) found.news += printable_line(remark) + "\n";
    return found;
}

}  // namespace grader::classroom
