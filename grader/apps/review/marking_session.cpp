#include "apps/review/marking_session.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "course/marks/ownerless.hpp"
#include "course/marks/rubric.hpp"
#include "course/marks/student_marking.hpp"
#include "course/marks/undo.hpp"
#include "render/html/pages.hpp"

namespace grader::review {
namespace {

std::optional<marks::RubricItem> item_in(const Json& request, const char* key) {
    if (request.value(key, Json()).is_null()) return std::nullopt;
    const Json& item = request.at(key);
    const std::optional<Points> points = marks::parse_mark(item.at("points").get<std::string>());
    if (!points) throw InputError({}, "a rubric item's points must be a number, like -2 or +0.5");
    return marks::RubricItem{item.value("id", 0), item.at("column"), item.at("text"), *points};
}

bool is_same_grading(const classroom::StoredClass& a, const classroom::StoredClass& b) {
    return a.completion.id == b.completion.id && a.completion.time == b.completion.time;
}

}  // namespace

MarkingSession::MarkingSession(classroom::StoredClass graded)
    : graded_(std::move(graded)),
      writer_(graded_.root, classroom::marks_settings(graded_.setup, graded_.root),
              graded_.summary),
      aliases_(secret_, *graded_.ledger, graded_.summary.student_grades) {
    for (StudentGrade& one : graded_.summary.student_grades) writer_.marks().give(one, &one);
}

void MarkingSession::refresh() {
    classroom::require_marks_file(graded_, classroom::marks_settings(graded_.setup, graded_.root));
    if (!writer_.refresh()) return;
    for (StudentGrade& one : graded_.summary.student_grades) writer_.marks().give(one, &one);
    ++version_;
}

StudentGrade& MarkingSession::grade_of(const std::string& key_or_alias) {
    const std::string key = aliases_.key_of(key_or_alias);
    std::vector<StudentGrade>& all = graded_.summary.student_grades;
    const auto found = std::ranges::lower_bound(all, key, {}, &StudentGrade::student);
    if (found == all.end() || found->student != key)
        throw marks::Conflict("This student is no longer in the results.");
    return *found;
}

Json MarkingSession::state(const std::string& version, Names names) {
    const std::scoped_lock lock(mutex_);
    Json state{{"problem", totals_problem_}};
    try {
        refresh();
    } catch (const InputError& error) {
        state["problem"] = error.what();
    }
    if (names == Names::hidden && !state["problem"].get<std::string>().empty())
        state["problem"] = nameless_problem;
    state["version"] = version_;
    if (version == std::to_string(version_)) return state;
    state["class"] = page_data(names).whole_class(graded_.summary);
    state["rubric"] = page_data(names).rubric();
    return state;
}

std::vector<render::ShownWork> MarkingSession::work_as_shown(const StudentGrade& student_grade,
                                                             int grading) {
    std::vector<render::ShownWork> work =
        classroom::shown_work(graded_.entries_of(student_grade.student), student_grade);
    auto& shown = shown_[{student_grade.student, grading}];
    for (render::ShownWork& one : work) {
        if (grading == grading_) shown.try_emplace(one.grade.exercise, one.sources);
        one.sources = shown[one.grade.exercise];
    }
    return work;
}

Json MarkingSession::student_now(const std::string& key, Names names) {
    const StudentGrade& student_grade = grade_of(key);
    Json data = page_data(names).student(student_grade, work_as_shown(student_grade, grading_));
    data["grading"] = grading_;
    return data;
}

Json MarkingSession::student(const std::string& key, Names names) {
    const std::scoped_lock lock(mutex_);
    try {
        refresh();
    } catch (const InputError&) {  // The state tells of it, and the code can still be read.
    }
    return student_now(key, names);
}

std::string MarkingSession::feedback(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    refresh();
    const StudentGrade& student_grade = grade_of(key);
    return render::render_feedback({graded_.summary.title, student_grade,
                                    render::redacted(classroom::shown_work(
                                        graded_.entries_of(student_grade.student), student_grade)),
                                    graded_.setup.terms.late});
}

// The page names a line by its place alone: that of a comment which it changes, or of the code.
CodeLine MarkingSession::line_in(const Json& request, Names names) {
    const Json& place = request.at("line");
    const std::string seen = request.value("seen", "");
    const StudentGrade& student_grade = grade_of(request.at("student"));
    for (const render::ShownWork& work :
         work_as_shown(student_grade, request.value("grading", grading_))) {
        const auto is_there = [&](const CodeLine& line) {
            return line.exercise == work.grade.exercise && place.at("exercise") == line.exercise &&
                   place.at("number") == line.number &&
                   place.at("file") == page_data(names).shown_file(line.file, work);
        };
        for (const marks::Note& note :
             writer_.marks().log().notes_of(student_grade.student).notes) {
            if (!seen.empty() && note.text == seen && note.line && is_there(*note.line))
                return *note.line;
        }
        for (const SourceFile& source : work.sources) {
            const std::vector<std::string> lines = split_lines(source.text);
            CodeLine line{work.grade.exercise, source.name, place.at("number")};
            if (!is_there(line) || line.number < 1 || line.number > std::ssize(lines)) continue;
            line.text = lines[static_cast<std::size_t>(line.number - 1)];
            return line;
        }
    }
    throw marks::Conflict("The student's files have no such line.");
}

void MarkingSession::draft_change(marks::ChangeDraft& draft, const Json& request, Names names) {
    const auto require_replaced_as_seen = [&](std::span<const StudentGrade> student_grades) {
        if (request.at("seen") != page_data(names).replaced_stamp(student_grades))
            throw marks::Conflict("The marks file has changed again. Look at it first.");
    };
    const std::string action = request.at("action");
    if (action == "undo" || action == "redo") {
        const int number = request.at("number");
        const bool is_undone = writer_.marks().log().undone().contains(number);
        if (action == "undo" && !is_undone) marks::undo(draft, number);
        if (action == "redo" && is_undone) marks::redo(draft, number);
        return;
    }
    if (action == "settle_all") {
        require_replaced_as_seen(graded_.summary.student_grades);
        return marks::settle_replaced(draft, draft.students, request.at("restore"));
    }
    if (action == "hand_over") {
        const auto kind = parse_name<marks::OwnerKind>(request.at("kind").get<std::string>());
        if (!kind) throw InputError({}, "there is no such kind of owner");
        const marks::LostOwner lost{*kind, request.at("name")};
        if (!marks::ownerless(draft.marks, draft.students).contains(lost))
            throw marks::Conflict("Another tab or a new grading has already settled this.");
        return marks::hand_over(draft, lost, request.at("heir"));
    }
    if (action == "item") {
        const auto wanted = item_in(request, "wanted");
        const int id = marks::change_item(draft, item_in(request, "seen"), wanted);
        const int holders = wanted ? 0 : holders_of_items(writer_.marks().log())[id];
        if (!wanted && request.at("seen").value("holders", holders) != holders)
            throw marks::Conflict("Another tab has changed who has this rubric item.");
        return;
    }
    const StudentGrade& student_grade = grade_of(request.at("student"));
    const std::string work = request.at("work");
    const bool is_outdated = work != hash_of_work(student_grade);
    if (is_outdated && action != "comment")
        throw marks::Conflict(
            "A new grading has changed this student's files. Look at them first.");
    marks::StudentMarking marking(draft, student_grade, request.value("team", false),
                                  is_outdated ? work : "");
    if (action == "cell")
        return marking.set_cell(request.at("column"), request.at("seen"), request.at("typed"));
    if (action == "fill") return marking.fill_blanks();
    if (action == "remove") return marking.remove_item(request.at("item"));
    if (action == "confirm") return marking.confirm_work();
    if (action == "settle") {
        require_replaced_as_seen({&student_grade, 1});
        return marks::settle_replaced(draft, {&student_grade, 1}, request.at("restore"));
    }
    if (action == "comment")
        return marking.set_comment(line_in(request, names), request.at("seen"),
                                   request.at("typed"));
    if (action != "apply") throw InputError({}, "there is no such action");
    marking.apply_item(request.at("item"), request.contains("line")
                                               ? std::optional(line_in(request, names))
                                               : std::nullopt);
}

Json MarkingSession::change(const Json& request, Names names) {
    const std::scoped_lock lock(mutex_);
    refresh();
    marks::ChangeDraft draft(writer_.marks(), graded_.summary.student_grades);
    draft_change(draft, request, names);
    Json answer{{"previous_version", version_}, {"rows", Json::array()}};
    if (const std::optional<marks::MarkingChange> change = draft.finish()) {
        writer_.save(*change);
        ++version_;
        answer["number"] = change->number;
        answer["what"] = change->what;
        answer["whose"] = page_data(names).shown_key(change->student);
        std::set<std::string> moved;
        for (const marks::CellChange& cell : change->cells) moved.insert(cell.student);
        for (const marks::NotesChange& notes : change->notes) moved.insert(notes.student);
        for (StudentGrade& one : graded_.summary.student_grades) {
            if (change->items.empty() && !moved.contains(one.student)) continue;
            writer_.marks().give(one, &one);
            if (moved.contains(one.student)) answer["rows"].push_back(page_data(names).row(one));
        }
    }
    answer["version"] = version_;
    answer["rubric"] = page_data(names).rubric();
    if (request.contains("student")) answer["student"] = student_now(request.at("student"), names);
    return answer;
}

void MarkingSession::follow_grading(classroom::StoredClass graded) {
    const std::scoped_lock lock(mutex_);
    if (is_same_grading(graded, graded_)) return;
    graded_ = std::move(graded);
    writer_.reset(classroom::marks_settings(graded_.setup, graded_.root), graded_.summary);
    aliases_ = Aliases(secret_, *graded_.ledger, graded_.summary.student_grades);
    ++grading_;
    ++version_;
}

void MarkingSession::set_totals_problem(std::string problem) {
    const std::scoped_lock lock(mutex_);
    totals_problem_ = std::move(problem);
}

fs::path MarkingSession::marks_file() {
    const std::scoped_lock lock(mutex_);
    return classroom::marks_settings(graded_.setup, graded_.root).file;
}

}  // namespace grader::review
