#include "course/classroom/upgrade.hpp"

#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"
#include "course/classroom/output_folder.hpp"
#include "course/classroom/student_grading.hpp"
#include "course/marks/marks_copy.hpp"
#include "course/totals/mistakes.hpp"
#include "course/totals/totals.hpp"
#include "engine/judge/group_kind.hpp"
#include "store/result_json.hpp"
#include "store/summary_json.hpp"

namespace grader::classroom {
namespace {

using ledger::Kind;

constexpr const char* old_setup_file = "marking/setup.json";  // Release 1 had no marking/.
constexpr const char* old_export_file = "marking/gradebook-export.csv";
constexpr const char* old_shard_file = "shard.json";

fs::path old_work_path(const std::string& student) {
    return fs::path("marking/work") / (file_name_for(student) + ".json");
}

/// A file whose fields are among those of a record. Blank if it is not there.
ledger::Entry old_file(const fs::path& file) {
    if (!fs::exists(file)) return {.body = "{}"};
    ledger::Entry entry{.body = read_file(file)};
    if (store::ParsedJson::accept(entry.body)) return entry;
    throw InputError({file}, "this file is damaged, so the folder cannot be upgraded",
                     "Put a copy back, or delete it and run `grader grade` again.");
}

/// By student, oldest first.
std::map<std::string, std::vector<StudentGrade>> grades_in_history(const fs::path& root, int runs) {
    std::map<std::string, std::vector<StudentGrade>> grades;
    for (int run = 1; run < runs; ++run) {
        const fs::path file = history_path(root, run) / summary_file;
        if (!fs::exists(file)) continue;
        for (StudentGrade& grade : store::read_summary(file).student_grades) {
            std::vector<StudentGrade>& own = grades[grade.student];
            if (own.empty() || own.back() != grade) own.push_back(std::move(grade));
        }
    }
    return grades;
}

/// Raises the floors of the parts by `extra` in all: first of those that once earned more.
void raise_floors(StudentGrade& grade, Points extra, const std::vector<StudentGrade>& earlier) {
    for (const bool as_once : {true, false}) {
        for (ExerciseGrade& part : grade.parts) {
            Points ceiling = as_once ? Points{} : part.weight;
            for (const StudentGrade& then : earlier) {
                if (const ExerciseGrade* same = part_like(part, then))
                    ceiling = std::max(ceiling, fraction_of(*same).of(part.weight));
            }
            const Points now = fraction_of(part).of(part.weight);
            const Points step = std::min(extra, ceiling - now);
            if (step <= Points{}) continue;
            part.kept = Fraction{now + step, part.weight};
            extra = extra - step;
        }
    }
}

// Release 1's --never-lower kept a whole grade, and release 2 went on keeping it. It becomes the
// floors of the exercises that give the same grade.
void split_kept_grade(StudentGrade& grade, const std::vector<StudentGrade>& earlier,
                      const std::optional<LatePolicy>& late) {
    const std::optional<Points> kept = grade.score;
    if (!grade.kept_score || !kept || grade.override) return;
    totals::add_up(grade, late);
    if (grade.score >= kept) return;
    const Points sum = grade.kept_score.value_or(*grade.raw_score) + grade.marks.manual_score();
    const Points left = sum - grade.penalty;
    const Points wanted = *kept - grade.marks.adjust.value_or(Points{});
    const Points before_penalty = left > Points{}
                                      ? share_of(wanted, sum.hundredths, left.hundredths)
                                      : wanted + grade.penalty;
    raise_floors(grade, before_penalty - sum, earlier);
    totals::add_up(grade, {});
    grade.penalty = grade.penalty + *grade.score - *kept;
    grade.score = kept;
}

std::vector<std::string> texts_between(std::string_view text, std::string_view start,
                                       std::string_view end) {
    std::vector<std::string> found;
    for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos;) {
        at += start.size();
        found.emplace_back(text.substr(at, text.find(end, at) - at));
    }
    return found;
}

std::string without_markup(std::string html) {
    for (const auto& [markup, text] : {std::pair("<mark>", ""),
                                       {"</mark>", ""},
                                       {"&lt;", "<"},
                                       {"&gt;", ">"},
                                       {"&quot;", "\""},
                                       {"&apos;", "'"},
                                       {"&amp;", "&"}})
        html = replace_all(html, markup, text);
    return html;
}

// Release 1 kept the code only on the student's page. That is fit to show again, but not to grade.
StudentWork work_on_page(const fs::path& page) {
    StudentWork work;
    if (!fs::exists(page)) return work;
    for (const std::string& section :
         texts_between(read_file(page), "<section id=\"e", "</section>")) {
        ExerciseFiles& own = work.exercises.emplace_back();
        own.title = without_markup(
            join(texts_between(section, "<h2 class=\"spread\"><span>", "</span>"), ""));
        for (const std::string& file :
             texts_between(section, "<details class=\"file\"", "</details>")) {
            const std::string text =
                without_markup(join(texts_between(file, "<code>", "</code>"), "\n")) + "\n";
            const std::size_t end_of_name = text.find('\n');
            own.files.push_back({text.substr(0, end_of_name), text.substr(end_of_name + 1)});
        }
    }
    return work;
}

// A grade does not say which upload its time was of, so the attempt has no `upload`.
void take_work(ledger::Entries& entries, StudentGrade& grade, const fs::path& root,
               const Assignment& terms) {
    const fs::path stored = root / old_work_path(grade.student);
    const bool is_exact = fs::exists(stored);
    StudentWork work = is_exact ? ledger::record_in<StudentWork>(old_file(stored))
                                : work_on_page(root / feedback_path(grade.student));
    // Release 2 stored Moodle's folders in a form that only Moodle 4.1 and later take.
    for (ReturnAddress& address : work.addresses)
        address.path = replace_all(address.path, "_file/feedback.html", "_file_/feedback.html");
    work.exercises.resize(grade.parts.size());
    ledger::AttemptFiles files;
    for (std::size_t i = 0; i < grade.parts.size(); ++i) {
        Submission submission{.files = work.exercises[i].files};
        for (SourceFile& file : submission.files) file.is_named = true;
        if (submission.files.empty())
            submission.problem = FileProblem{Reason::not_submitted, Message("files.nothing")};
        files.exercises.push_back(work.exercises[i].exercise = grade.parts[i].exercise);
        files.matched.submissions.push_back(std::move(submission));
    }
    for (std::size_t i = 0; i < grade.parts.size(); ++i) {
        ExerciseFiles& own = work.exercises[i];
        if (own.title.empty()) own.title = own.exercise;
        // No grading asks for the result of files that are not known.
        own.result = !is_exact || own.files.empty() ? own.exercise : result_name(files, i);
        const fs::path file = root / result_path(grade.student, own.exercise);
        if (!fs::exists(file)) continue;
        Result result = store::read_result(file);
        for (GroupResult& group : result.groups) group.style = judge::style_of_kind(group.kind);
        if (result.record && result.record->language.empty()) result.record->language = "cpp";
        grade.parts[i].mistakes = totals::mistakes_in(result);
        entries.add(Kind::result, own.result, ledger::body_of(result));
    }
    ledger::put_work(entries, work);
    if (!is_exact ||
        std::ranges::all_of(work.exercises, [](const auto& own) { return own.files.empty(); }))
        return;
    totals::Attempt attempt{.timing = {.stamped = time_handed_in(grade),
                                       .marked_late = grade.is_marked_late,
                                       .is_marked_if_late = grade.is_marked_if_late},
                            .team = grade.team};
    if (const auto time = parse_time(grade.submitted)) attempt.timing.recorded = time->wall;
    record_files(entries, attempt, std::move(files));
    record_attempts(entries, {attempt}, terms);
}

// It was finished if its files have the hash that it noted last.
ledger::Shard take_shard(const fs::path& root, const std::vector<StudentGrade>& student_grades) {
    const ledger::Entry file = old_file(root / old_shard_file);
    auto shard = ledger::record_in<ledger::Shard>(file);
    std::vector<std::string> parts;
    const auto add = [&](const fs::path& name) {
        parts.push_back(fs::exists(root / name) ? hash_of(open_file(root / name)) : "");
    };
    const bool has_marking = fs::exists(root / old_setup_file);
    add(summary_file);
    if (has_marking) add(old_setup_file);
    for (const StudentGrade& grade : student_grades) {
        add(feedback_path(grade.student));
        if (has_marking) add(old_work_path(grade.student));
        for (const ExerciseGrade& part : grade.parts)
            add(result_path(grade.student, part.exercise));
    }
    shard.is_finished = contains(file.body, hash_of_parts(parts));
    return shard;
}

/// One change that gives each student the rubric items and comments that their marks show.
marks::MarkingChange change_that_gives(const std::vector<StudentGrade>& grades) {
    marks::MarkingChange change{.what = "Take the rubric and the comments from the results"};
    std::map<std::tuple<std::string, std::string, Points>, int> ids;
    for (const StudentGrade& grade : grades) {
        marks::StudentNotes notes{.marked_work = grade.marks.marked_work};
        for (const auto& [text, column, points, line] : grade.marks.annotations) {
            const int next = static_cast<int>(ids.size()) + 1;
            const int id =
                column.empty() ? 0 : ids.try_emplace({column, text, points}, next).first->second;
            if (id == next)
                change.items.push_back({id, {}, marks::RubricItem{id, column, text, points}});
            notes.notes.push_back({id, id == 0 ? text : "", line});
        }
        if (!notes.notes.empty()) change.notes.push_back({grade.student, {}, std::move(notes)});
    }
    change.number = static_cast<int>(ids.size()) + 1;  // Later items take higher ones.
    return change;
}

// Release 2 kept no history of the marks, and their file or its log may be lost by now. So one
// starts from the results, as a copy that the ledger takes in like any other.
void start_marks_history(const StoredClass& old) {
    const std::vector<StudentGrade>& grades = old.summary.student_grades;
    if (std::ranges::none_of(grades, &Marks::is_begun, &StudentGrade::marks) ||
        fs::exists(marks::history_place(old.root)) || fs::exists(old.root / old_shard_file))
        return;
    const marks::MarkedClass marked(old.root, marks_settings(old.setup, old.root), old.summary);
    marks::MarksSheet sheet("", "", marked.settings.parts, marked.members, {});
    for (const StudentGrade& grade : grades) {
        for (const auto& [column, value] : marks::cells_of(grade.marks))
            sheet.set(marks::member_of(grade), column, value);
    }
    marks::MarksHistory history{random_name(), marked.marking, {sheet.bytes()}};
    const marks::MarkingChange change = change_that_gives(grades);
    if (!change.notes.empty() && marks::read_log_of(marked.settings.file).empty())
        history.logs = {marks::log_line(change) + "\n"};
    marks::write_copies(old.root, history);
}

void fill_ledger(const fs::path& root, const fs::path& file, ClassSummary summary) {
    StoredClass old{root, std::make_shared<ledger::Ledger>(file)};
    ledger::Ledger& ledger = *old.ledger;
    ledger::Setup& setup = old.setup = ledger::setup_in(old_file(root / old_setup_file), root);
    std::vector<StudentGrade>& grades = summary.student_grades;
    if (fs::exists(root / old_shard_file))
        ledger.put(Kind::shard, ledger::body_of(take_shard(root, grades)));
    std::ranges::sort(grades, {}, &StudentGrade::student);
    setup.terms.title = summary.title;
    if (!fs::exists(root / old_setup_file)) setup.attention = summary.attention;
    if (!grades.empty()) {
        for (const ExerciseGrade& part : grades[0].parts)
            setup.terms.exercises.push_back({part.exercise});
    }
    auto earlier = grades_in_history(root, summary.run);
    for (const auto& [student, own] : earlier) {
        for (const StudentGrade& grade : own)
            ledger.add({Kind::grade, student, {}, ledger::body_of(grade)});
    }
    for (StudentGrade& grade : grades) {
        ledger::Entries entries(grade.student);
        split_kept_grade(grade, earlier[grade.student], setup.terms.late);
        take_work(entries, grade, root, setup.terms);
        ledger.add(std::move(entries));
        setup.students.push_back(grade.student);
    }
    record_grades(ledger, summary, {});
    if (!fs::exists(root / old_export_file)) setup.gradebook.reset();
    if (setup.gradebook) ledger.put(Kind::gradebook, read_file(root / old_export_file));
    ledger.put(Kind::setup, ledger::setup_body(setup, root));
    ledger.commit();
    // Its scores may have been imported.
    old.summary = std::move(summary);
    if (setup.gradebook) fill_gradebook(ledger, open_export(old), old.summary.student_grades);
    start_marks_history(old);
}

// A page or a sheet that has a copy is ours to write again, whoever changed it.
void keep_old_file(const fs::path& root, const fs::path& name, store::OwnFiles& own) {
    const fs::path copy = root / "before-upgrade" / name;
    remove_drafts(copy);
    for (const fs::path& inner : list_folder(root / name))
        keep_old_file(root, name / inner.filename(), own);
    if (!fs::is_regular_file(root / name) || is_draft(name)) return;
    const std::string bytes = read_file(root / name);
    if (!fs::exists(copy)) write_atomically(copy, bytes);
    if (name.extension() != ".json" && *name.begin() != "marking" && holds_bytes(copy, bytes))
        own.adopt(name);
}

void keep_old_files(const fs::path& root) {
    for (const char* folder : {"", "before-upgrade"}) remove_drafts(root / folder);
    store::OwnFiles own(root, own_files_record);
    for (const char* name : {summary_file, grades_file, gradebook_file, upload_file, index_file,
                             old_shard_file, "feedback", "results", "marking"})
        keep_old_file(root, name, own);
    own.save();
}

// The last of them is the sign that some are left.
void remove_old_files(const fs::path& root) {
    for (const char* name : {"marking/work", old_export_file, old_shard_file, old_setup_file})
        remove_tree(root / name);
}

/// Whether the summary is that of a grader with a ledger.
bool is_of_a_ledger(const fs::path& root) {
    return contains(read_file(root / summary_file), "\"grader_version\":");
}

/// Old files beside a ledger were left by a kill, or by an earlier release that has graded since.
void settle_old_files(const fs::path& root, Opening opening) {
    if (!fs::exists(root / old_setup_file) && !fs::exists(root / old_shard_file)) return;
    if (opening == Opening::to_read && fs::exists(root / summary_file) && !is_of_a_ledger(root) &&
        !holds_bytes(root / "before-upgrade" / summary_file, read_file(root / summary_file))) {
        throw InputError({root}, "an earlier release has graded into this folder, past its ledger",
                         "Run this release's `grader grade` into it again.");
    }
    remove_old_files(root);
}

}  // namespace

void upgrade_folder(const fs::path& root, Opening opening) {
    const fs::path file = root / ledger::ledger_file;
    std::error_code error;
    if (fs::exists(file, error)) return settle_old_files(root, opening);
    if (!fs::is_regular_file(root / summary_file, error)) return;
    const Descriptor lock = open_file(root / summary_file);
    flock(lock.get(), LOCK_EX);
    if (fs::exists(file)) return;
    ClassSummary summary = store::read_summary(root / summary_file);
    const bool is_lost =
        is_of_a_ledger(root) || (!fs::exists(root / old_setup_file) &&
                                 fs::exists(root / "before-upgrade" / old_setup_file));
    if (is_lost && opening == Opening::to_read) {
        throw InputError({file}, "the ledger is missing",
                         "Put a copy back, or run `grader grade` into this folder again. A shard "
                         "needs a new folder.");
    }
    if (access(root.c_str(), W_OK) != 0) {
        throw InputError({root}, "this folder needs a new ledger, and cannot be written",
                         "Make it writable, or use a copy of it.");
    }
    // The terms went with the ledger, so the grading counts as cut short until one is complete.
    if (is_lost) make_folders(history_path(root, summary.run));

    const std::string draft = root / ".ledger-draft";
    for (const std::string& left : {draft, draft + "-journal", file.native() + "-journal"})
        fs::remove(left, error);
    fill_ledger(root, draft, std::move(summary));
    if (!is_lost) keep_old_files(root);
    syncfs(lock.get());  // The copies must outlast a power cut, since their originals go.
    fs::rename(draft, file);
    flush_folder_of(file);
    remove_old_files(root);
    fmt::print(
        stderr,
        fmt::runtime(is_lost ? "{0} had no ledger, so its earlier attempts are forgotten\n"
                             : "upgraded {0}: its old files are kept in {0}/before-upgrade\n"),
        printable_line(root.native()));
}

}  // namespace grader::classroom
