#include "course/classroom/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <thread>

#include "base/parallel.hpp"
#include "course/totals/regrade.hpp"
#include "render/html/pages.hpp"
#include "render/text/class_tables.hpp"
#include "store/summary_json.hpp"

namespace grader::classroom {
namespace {

using ledger::Kind;

void require_no_files_of_others(const fs::path& root) {
    for (const char* name : {summary_file, grades_file, gradebook_file, upload_file, index_file,
                             "results", "feedback", "marking", "history"}) {
        if (!fs::exists(fs::symlink_status(root / name))) continue;
        throw InputError({root / name}, "this would be replaced, but no grader wrote it",
                         "Move it away, or choose another folder for --out.");
    }
}

void require_extent(const StoredClass& held, Extent extent) {
    const bool is_shard = held.ledger->latest(Kind::shard).has_value();
    if (is_shard && extent == Extent::whole_class) {
        throw InputError({held.root}, "this folder holds a shard, not a whole class",
                         "Choose another folder for --out.");
    }
    if (!is_shard && extent == Extent::shard && held.completion.id != 0) {
        throw InputError(
            {held.root}, "this folder holds a whole class, not a shard",
            "Give each shard its own folder for --out, then merge them into this one.");
    }
}

}  // namespace

void remove_drafts(const fs::path& folder) {
    for (const fs::path& entry : list_folder(folder)) {
        if (is_draft(entry)) remove_tree(entry);
    }
}

fs::path result_path(const std::string& student, const std::string& exercise) {
    return fs::path("results") / file_name_for(student) / (exercise + ".json");
}

fs::path feedback_path(const std::string& student) {
    return fs::path("feedback") / (file_name_for(student) + ".html");
}

fs::path history_path(const fs::path& root, int run) {
    return root / "history" / std::to_string(run);
}

std::optional<Descriptor> lock_for_marking(const fs::path& root) {
    Descriptor folder(open(root.c_str(), O_RDONLY | O_CLOEXEC));
    if (flock(folder.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
    return folder;
}

void write_feedback(store::OwnFiles& own, const ledger::Entries& entries, const Assignment& terms,
                    const StudentGrade& student_grade) {
    own.write(feedback_path(student_grade.student),
              render::render_feedback({terms.title, student_grade,
                                       render::redacted(shown_work(entries, student_grade)),
                                       terms.late}));
}

void record_grades(ledger::Ledger& ledger, const ClassSummary& summary,
                   const std::vector<StudentGrade>& before) {
    for (const StudentGrade& grade : summary.student_grades) {
        const StudentGrade* then = earlier_grade(before, grade);
        if (then == nullptr || then->marks != grade.marks)
            ledger.add({Kind::marks, grade.student, {}, ledger::body_of(grade.marks)});
        if (then == nullptr || *then != grade)
            ledger.add({Kind::grade, grade.student, {}, ledger::body_of(grade)});
    }
    ledger.put(Kind::summary, ledger::body_of(summary));
}

std::string write_class_files(store::OwnFiles& own, ledger::Ledger& ledger,
                              const ClassSummary& summary,
                              const std::optional<lms::FilledGradebook>& gradebook) {
    own.write(grades_file, render::grades_csv(summary.student_grades));
    own.write(index_file, render::render_index(summary));
    // Without a gradebook, those of an earlier grading go, since someone might upload them.
    gradebook ? own.write(gradebook_file, gradebook->bytes) : own.remove(gradebook_file);
    gradebook && gradebook->upload ? own.write(upload_file, *gradebook->upload)
                                   : own.remove(upload_file);
    ledger.commit();
    own.save();  // So a page that it vouches for is of the ledger's grades.
    std::string json = store::summary_json(summary);
    write_if_changed(own.folder() / summary_file, json);
    return json;
}

OutputFolder::OutputFolder(const fs::path& root, Extent extent) : extent_(extent) {
    if (fs::exists(root) && !fs::is_directory(root))
        throw InputError({root}, "--out takes a folder, but this is a file");
    // Our mark is the first thing that we write, but a copy of our folder may lack it.
    const fs::path mark = root / ledger::folder_mark;
    if (!has_ledger(root) && !fs::exists(mark)) require_no_files_of_others(root);
    make_folders(root);
    lock_ = Descriptor(open(mark.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!lock_) throw_errno("write " + mark.string());
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw InputError({root}, "another grader is writing to this folder",
                         "Wait for it, or choose another folder.");
    }
    // The marking page holds this for a moment whenever it brings the totals up to date.
    marking_lock_ = Descriptor(open(root.c_str(), O_RDONLY | O_CLOEXEC));
    flock(marking_lock_.get(), LOCK_EX);
    previous_ = read_ledger(root);
    require_extent(previous_, extent);

    for (const char* folder : {"", "feedback", "marking"}) remove_drafts(root / folder);
    for (const fs::path& student : list_folder(root / "results")) remove_drafts(student);
}

const StudentGrade* earlier_grade(const std::vector<StudentGrade>& student_grades,
                                  const StudentGrade& now) {
    const auto found =
        std::ranges::lower_bound(student_grades, now.student, {}, &StudentGrade::student);
    if (found == student_grades.end() || found->student != now.student) return nullptr;
    const bool related =
        std::ranges::find_first_of(found->parts, now.parts, {}, &ExerciseGrade::exercise,
                                   &ExerciseGrade::exercise) != found->parts.end();
    return related ? &*found : nullptr;
}

const StudentGrade* OutputFolder::previous(const StudentGrade& now) const {
    return earlier_grade(previous_.summary.student_grades, now);
}

std::vector<const StudentGrade*> OutputFolder::absent_from(
    const std::vector<StudentGrade>& student_grades) const {
    std::vector<const StudentGrade*> absent;
    for (const StudentGrade& earlier : previous_.summary.student_grades) {
        if (!std::ranges::binary_search(student_grades, earlier.student, {},
                                        &StudentGrade::student))
            absent.push_back(&earlier);
    }
    return absent;
}

std::vector<Change> OutputFolder::changes_in(
    const std::vector<StudentGrade>& student_grades) const {
    std::vector<Change> changes;
    if (!has_previous()) return changes;
    for (const StudentGrade& student_grade : student_grades) {
        if (const auto change = totals::change_between(previous(student_grade), student_grade))
            changes.push_back(*change);
    }
    for (const StudentGrade* earlier : absent_from(student_grades)) {
        if (!earlier->score) continue;
        changes.push_back(
            {earlier->student, earlier->score, {}, "no longer among the submissions"});
    }
    return changes;
}

fs::path OutputFolder::history() const {
    return history_path(root(), previous_.summary.run);
}

// The first copy wins: a later one would be of a grading that was killed.
void OutputFolder::save_to_history(const fs::path& relative) const {
    const fs::path copy = history() / relative;
    if (!has_previous() || !fs::exists(root() / relative) || fs::exists(copy)) return;
    remove_drafts(copy.parent_path());
    write_atomically(copy, open_file(root() / relative));
}

void OutputFolder::write_results(const ledger::Entries& entries) const {
    for (const ExerciseFiles& own : ledger::work_in(entries).exercises) {
        const ledger::Entry* result = entries.latest(Kind::result, own.result);
        const fs::path relative = result_path(entries.student(), own.exercise);
        if (result == nullptr || holds_bytes(root() / relative, result->body)) continue;
        save_to_history(relative);
        write_atomically(root() / relative, result->body);
    }
}

void OutputFolder::retire(store::OwnFiles& own, const StudentGrade& student_grade) const {
    for (const ExerciseGrade& part : student_grade.parts) {
        save_to_history(result_path(student_grade.student, part.exercise));
        remove_tree(root() / result_path(student_grade.student, part.exercise));
    }
    std::error_code not_empty;
    fs::remove(root() / result_path(student_grade.student, "").parent_path(), not_empty);
    own.remove(feedback_path(student_grade.student));
}

std::string OutputFolder::commit(ClassSummary summary, ledger::Setup setup,
                                 const std::optional<lms::FilledGradebook>& gradebook) const {
    store::OwnFiles own(root(), own_files_record);
    const std::vector<StudentGrade>& grades = summary.student_grades;
    const ClassSummary& before = previous_.summary;
    setup.students.resize(grades.size());
    std::ranges::transform(grades, setup.students.begin(), &StudentGrade::student);
    std::string body = ledger::setup_body(setup, root());
    // The pages are ahead of a ledger whose grading has a history: it was cut short, or put back.
    const bool has_new_terms = !has_previous() || fs::exists(history()) ||
                               ledger().latest(Kind::setup).value().body != body;
    std::atomic<bool> has_news = has_new_terms;
    const auto is_news = [&](const ledger::Entry& entry) {
        return (entry.kind == Kind::work || entry.kind == Kind::result) &&
               (entry.id == 0 || entry.id > previous_.completion.id);
    };
    const std::size_t threads = std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
    parallel_for(grades.size(), threads, [&](std::size_t i) {
        const ledger::Entries entries = ledger().read(grades[i].student);
        write_results(entries);
        const StudentGrade* then = previous(grades[i]);
        const bool has_changed = has_new_terms || then == nullptr || *then != grades[i] ||
                                 std::ranges::any_of(entries.all(), is_news);
        if (has_changed) has_news = true;
        const fs::path page = feedback_path(grades[i].student);
        if (has_changed || !fs::exists(root() / page) || own.is_users(page, {}))
            write_feedback(own, entries, setup.terms, grades[i]);
    });
    const bool is_new = !has_previous() || fs::exists(history()) || grades != before.student_grades;
    summary.run = before.run + (is_new ? 1 : 0);
    while (fs::exists(history_path(root(), summary.run))) ++summary.run;
    if (!is_new) summary.changes = before.changes;
    if (is_new && has_previous()) {
        for (const char* name : {grades_file, gradebook_file}) save_to_history(name);
        write_if_changed(history() / summary_file, store::summary_json(before));
        for (const StudentGrade* earlier : absent_from(grades)) retire(own, *earlier);
    }

    record_grades(ledger(), summary, before.student_grades);
    if (is_new || has_news) ledger().add({.kind = Kind::setup, .body = std::move(body)});
    return write_class_files(own, ledger(), summary, gradebook);
}

}  // namespace grader::classroom
