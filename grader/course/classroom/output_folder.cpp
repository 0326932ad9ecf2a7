#include "course/classroom/output_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>

#include "base/text.hpp"
#include "course/totals/regrade.hpp"
#include "render/html/pages.hpp"
#include "render/text/class_tables.hpp"
#include "store/result_json.hpp"

namespace grader::classroom {
namespace {

constexpr const char* grades_file = "grades.csv";
constexpr const char* upload_file = "upload.csv";
constexpr const char* index_file = "index.html";
constexpr const char* work_folder = "marking/work";

// What a killed grader was in the middle of writing.
void remove_drafts(const fs::path& folder) {
    for (const fs::path& entry : list_folder(folder)) {
        if (is_draft(entry)) remove_tree(entry);
    }
}

bool same_grades(const std::vector<StudentGrade>& a, const std::vector<StudentGrade>& b) {
    return std::ranges::equal(a, b, [](const StudentGrade& x, const StudentGrade& y) {
        return store::to_json(x) == store::to_json(y);
    });
}

void require_extent(const fs::path& root, Extent extent) {
    const bool is_shard = fs::exists(root / shard_file);
    if (is_shard && extent == Extent::whole_class) {
        throw InputError({root}, "this folder holds a shard, not a whole class",
                         "Choose another folder for --out.");
    }
    if (!is_shard && extent == Extent::shard && fs::exists(root / summary_file)) {
        throw InputError(
            {root}, "this folder holds a whole class, not a shard",
            "Give each shard its own folder for --out, then merge them into this one.");
    }
}

}  // namespace

fs::path result_path(const std::string& student, const std::string& exercise) {
    return fs::path("results") / file_name_for(student) / (exercise + ".json");
}

fs::path feedback_path(const std::string& student) {
    return fs::path("feedback") / (file_name_for(student) + ".html");
}

fs::path work_path(const std::string& student) {
    return fs::path(work_folder) / (file_name_for(student) + ".json");
}

fs::path history_path(const fs::path& root, int run) {
    return root / "history" / std::to_string(run);
}

std::optional<Descriptor> lock_for_marking(const fs::path& root) {
    Descriptor folder(open(root.c_str(), O_RDONLY | O_CLOEXEC));
    if (flock(folder.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
    return folder;
}

std::string write_class_files(store::OwnFiles& own, const store::StoredSummary& stored,
                              const std::optional<lms::FilledGradebook>& gradebook) {
    own.write(grades_file, render::grades_csv(stored.summary.student_grades));
    own.write(index_file, render::render_index(stored.summary));
    // Without a gradebook, those of an earlier grading go, since someone might upload them.
    gradebook ? own.write(gradebook_file, gradebook->bytes) : own.remove(gradebook_file);
    gradebook && gradebook->upload ? own.write(upload_file, *gradebook->upload)
                                   : own.remove(upload_file);
    own.save();
    std::string json = store::summary_json(stored);
    write_if_changed(own.folder() / summary_file, json);
    return json;
}

OutputFolder::OutputFolder(fs::path root, Extent extent) : root_(std::move(root)) {
    if (fs::exists(root_) && !fs::is_directory(root_))
        throw InputError({root_}, "--out takes a folder, but this is a file");
    // Our mark is the first thing that we write.
    const fs::path mark = root_ / ".grader-output";
    if (!fs::exists(mark) && fs::exists(root_ / summary_file)) {
        store::read_summary(root_ / summary_file);  // A copy of our folder may lack the mark.
    } else if (!fs::exists(mark)) {
        for (const char* name : {grades_file, gradebook_file, upload_file, index_file, shard_file,
                                 "results", "feedback", "marking", "history"}) {
            if (!fs::exists(fs::symlink_status(root_ / name))) continue;
            throw InputError({root_ / name}, "this would be replaced, but no grader wrote it",
                             "Move it away, or choose another folder for --out.");
        }
    }
    make_folders(root_);
    lock_ = Descriptor(open(mark.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!lock_) throw_errno("write " + mark.string());
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw InputError({root_}, "another grader is writing to this folder",
                         "Wait for it, or choose another folder.");
    }
    // The marking page holds this for a moment whenever it brings the totals up to date.
    marking_lock_ = Descriptor(open(root_.c_str(), O_RDONLY | O_CLOEXEC));
    flock(marking_lock_.get(), LOCK_EX);
    require_extent(root_, extent);
    files_ = std::make_unique<store::OwnFiles>(root_, own_files_record);
    if (fs::exists(root_ / summary_file)) previous_ = store::read_summary(root_ / summary_file);
    std::ranges::sort(previous_.summary.student_grades, {}, &StudentGrade::student);

    remove_drafts(root_);
    remove_drafts(root_ / "feedback");
    remove_drafts(root_ / "marking");
    remove_drafts(root_ / work_folder);
    for (const fs::path& student : list_folder(root_ / "results")) remove_drafts(student);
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

std::vector<StudentGrade> OutputFolder::grades_before_previous() const {
    const fs::path file = history_path(root_, previous_.run - 1) / summary_file;
    if (!has_previous() || !fs::exists(file)) return {};
    std::vector<StudentGrade> student_grades = store::read_summary(file).summary.student_grades;
    std::ranges::sort(student_grades, {}, &StudentGrade::student);
    return student_grades;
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
        changes.push_back(
            {earlier->student, earlier->score, {}, "no longer among the submissions"});
    }
    return changes;
}

std::optional<Result> OutputFolder::stored_result(const std::string& student,
                                                  const std::string& exercise) const {
    const fs::path file = root_ / result_path(student, exercise);
    if (!fs::exists(file)) return std::nullopt;
    try {
        return store::result_from_json(store::ParsedJson::parse(read_file(file)));
    } catch (const std::exception&) {  // It will be graded again, and this one saved to history.
        return std::nullopt;
    }
}

fs::path OutputFolder::history() const {
    return history_path(root_, previous_.run);
}

// The first copy wins: a later one would be of a grading that was killed.
void OutputFolder::save_to_history(const fs::path& relative) const {
    const fs::path copy = history() / relative;
    if (!has_previous() || !fs::exists(root_ / relative) || fs::exists(copy)) return;
    remove_drafts(copy.parent_path());
    write_atomically(copy, open_file(root_ / relative));
}

void OutputFolder::put_result(const Result& result) const {
    const fs::path relative = result_path(result.student, result.exercise);
    const std::string text = store::dump(store::to_json(result));
    if (holds_bytes(root_ / relative, text)) return;
    save_to_history(relative);
    write_atomically(root_ / relative, text);
}

void OutputFolder::put_feedback(const std::string& student, std::string_view page) const {
    files_->write(feedback_path(student), page);
}

void OutputFolder::put_work(const std::string& student, std::string_view json) const {
    write_if_changed(root_ / work_path(student), json);
}

void OutputFolder::put_setup(const std::optional<store::GradingSetup>& setup,
                             std::string_view exported_gradebook) const {
    if (setup && setup->gradebook) write_if_changed(root_ / export_file, exported_gradebook);
    if (setup) write_if_changed(root_ / setup_file, store::setup_json(*setup, root_));
    if (!setup) remove_tree(root_ / setup_file);
    if (!setup || !setup->gradebook) remove_tree(root_ / export_file);
}

void OutputFolder::retire(const StudentGrade& student_grade) const {
    for (const ExerciseGrade& part : student_grade.parts) {
        save_to_history(result_path(student_grade.student, part.exercise));
        remove_tree(root_ / result_path(student_grade.student, part.exercise));
    }
    std::error_code not_empty;
    fs::remove(root_ / result_path(student_grade.student, "").parent_path(), not_empty);
    files_->remove(feedback_path(student_grade.student));
    remove_tree(root_ / work_path(student_grade.student));
}

std::string OutputFolder::commit(ClassSummary summary,
                                 const std::optional<lms::FilledGradebook>& gradebook) const {
    const bool is_new = !has_previous() || fs::exists(history()) ||
                        !same_grades(summary.student_grades, previous_.summary.student_grades);
    if (is_new) {
        for (const char* name : {summary_file, grades_file, gradebook_file}) save_to_history(name);
        for (const StudentGrade* earlier : absent_from(summary.student_grades)) retire(*earlier);
    } else {
        summary.changes = previous_.summary.changes;
    }
    return write_class_files(*files_, {std::move(summary), previous_.run + (is_new ? 1 : 0)},
                             gradebook);
}

}  // namespace grader::classroom
