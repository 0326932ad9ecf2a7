#include "review/marking_session.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/html/pages.hpp"
#include "store/marks_json.hpp"

namespace grader::review {
namespace {

using classroom::Audience;

std::optional<marks::RubricItem> item_in(const Json& request, const char* key) {
    if (request.value(key, Json()).is_null()) return std::nullopt;
    const Json& item = request.at(key);
    const std::optional<Points> points = marks::parse_mark(item.at("points").get<std::string>());
    if (!points) throw InputError({}, "a rubric item's points must be a number, like -2 or +0.5");
    return marks::RubricItem{item.value("id", 0), item.at("column"), item.at("text"), *points};
}

bool is_same_grading(const classroom::StoredClass& a, const classroom::StoredClass& b) {
    return a.stored.run == b.stored.run && a.summary().title == b.summary().title &&
           store::setup_json(a.setup.value(), a.root) == store::setup_json(b.setup.value(), b.root);
}

}  // namespace

MarkingSession::MarkingSession(classroom::StoredClass graded)
    : graded_(std::move(graded)),
      writer_(classroom::marks_settings(graded_.setup.value(), graded_.root),
              graded_.summary().student_grades) {
    for (StudentGrade& one : graded_.stored.summary.student_grades) writer_.marks().give(one, &one);
}

void MarkingSession::refresh() {
    classroom::require_marks_file(graded_, classroom::marks_settings(*graded_.setup, graded_.root));
    if (!writer_.refresh()) return;
    for (StudentGrade& one : graded_.stored.summary.student_grades) writer_.marks().give(one, &one);
    ++version_;
}

StudentGrade& MarkingSession::grade_of(const std::string& key) {
    std::vector<StudentGrade>& all = graded_.stored.summary.student_grades;
    const auto found = std::ranges::lower_bound(all, key, {}, &StudentGrade::student);
    if (found == all.end() || found->student != key)
        throw marks::Conflict("This student is not in the results.");
    return *found;
}

Json MarkingSession::state(const std::string& version) {
    const std::scoped_lock lock(mutex_);
    Json state{{"problem", totals_problem_}};
    try {
        refresh();
    } catch (const InputError& error) {
        state["problem"] = error.what();
    }
    state["version"] = version_;
    if (version == std::to_string(version_)) return state;
    state["class"] = class_data(graded_.summary(), writer_.marks());
    state["rubric"] = rubric_data(writer_.marks());
    return state;
}

Json MarkingSession::student_now(const std::string& key) {
    const StudentGrade& student_grade = grade_of(key);
    return student_data(
        student_grade,
        classroom::read_shown_work(graded_.root, student_grade, Audience::instructor),
        writer_.marks());
}

Json MarkingSession::student(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    try {
        refresh();
    } catch (const InputError&) {  // The state tells of it, and the code can still be read.
    }
    return student_now(key);
}

std::string MarkingSession::feedback(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    refresh();
    const StudentGrade& student_grade = grade_of(key);
    return report::render_feedback(
        {graded_.summary().title, student_grade,
         classroom::read_shown_work(graded_.root, student_grade, Audience::student),
         graded_.setup->late});
}

// A line that is already noted comes back whole. The text of any other is looked up here.
CodeLine MarkingSession::line_in(const Json& request) {
    CodeLine line;
    store::JsonReader::read(request.at("line"), line);
    if (!request.value("seen", "").empty()) return line;
    for (const report::ShownWork& work : classroom::read_shown_work(
             graded_.root, grade_of(request.at("student")), Audience::instructor)) {
        const auto source = std::ranges::find(work.sources, line.file, &SourceFile::name);
        if (work.grade.exercise != line.exercise || source == work.sources.end()) continue;
        const std::vector<std::string> lines = split_lines(source->text);
        if (line.number < 1 || line.number > std::ssize(lines)) break;
        line.text = lines[static_cast<std::size_t>(line.number - 1)];
        return line;
    }
    throw marks::Conflict("The student's files have no such line.");
}

void MarkingSession::draft_change(marks::ChangeDraft& draft, const Json& request) {
    const std::string action = request.at("action");
    if (action == "undo") return draft.undo(request.at("number"));
    if (action == "settle_all") return draft.settle_replaced(request.at("restore"));
    if (action == "item") {
        draft.change_item(item_in(request, "seen"), item_in(request, "wanted"));
        return;
    }
    const std::string student = request.at("student");
    if (request.at("work") != hash_of_work(grade_of(student)))
        throw marks::Conflict(
            "A new grading has changed this student's files. Look at them first.");
    draft.choose(student, request.value("team", false));
    if (action == "cell")
        return draft.set_cell(request.at("column"), request.at("seen"), request.at("typed"));
    if (action == "fill") return draft.fill_blanks();
    if (action == "remove") return draft.remove_item(request.at("item"));
    if (action == "confirm") return draft.confirm_work();
    if (action == "settle") return draft.settle_replaced(request.at("restore"));
    if (action == "comment")
        return draft.set_comment(line_in(request), request.at("seen"), request.at("typed"));
    if (action != "apply") throw InputError({}, "there is no such action");
    draft.apply_item(request.at("item"),
                     request.contains("line") ? std::optional(line_in(request)) : std::nullopt);
}

Json MarkingSession::change(const Json& request) {
    const std::scoped_lock lock(mutex_);
    refresh();
    marks::ChangeDraft draft(writer_.marks(), graded_.summary().student_grades);
    draft_change(draft, request);
    Json answer{{"previous_version", version_}, {"rows", Json::array()}};
    if (const std::optional<marks::MarkingChange> change = draft.finish()) {
        writer_.save(*change);
        ++version_;
        answer["number"] = change->number;
        std::set<std::string> moved;
        for (const marks::CellChange& cell : change->cells) moved.insert(cell.student);
        for (const marks::NotesChange& notes : change->notes) moved.insert(notes.student);
        for (StudentGrade& one : graded_.stored.summary.student_grades) {
            if (change->items.empty() && !moved.contains(one.student)) continue;
            writer_.marks().give(one, &one);
            if (moved.contains(one.student)) answer["rows"].push_back(row_data(one));
        }
    }
    answer["version"] = version_;
    answer["rubric"] = rubric_data(writer_.marks());
    if (request.contains("student")) answer["student"] = student_now(request.at("student"));
    return answer;
}

void MarkingSession::follow_grading(classroom::StoredClass graded) {
    const std::scoped_lock lock(mutex_);
    if (!graded.setup || is_same_grading(graded, graded_)) return;
    graded_ = std::move(graded);
    writer_.reset(classroom::marks_settings(*graded_.setup, graded_.root),
                  graded_.summary().student_grades);
    ++version_;
}

void MarkingSession::set_totals_problem(std::string problem) {
    const std::scoped_lock lock(mutex_);
    totals_problem_ = std::move(problem);
}

fs::path MarkingSession::marks_file() {
    const std::scoped_lock lock(mutex_);
    return classroom::marks_settings(*graded_.setup, graded_.root).file;
}

}  // namespace grader::review
