#include "course/ledger/records.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "course/ledger/record_json.hpp"
#include "store/grade_json.hpp"

namespace grader::store {

template <Same<std::chrono::minutes> Offset>
void fields(auto& io, Offset& offset) {
    std::int64_t minutes = offset.count();
    io("minutes", minutes);
    if constexpr (!std::is_const_v<Offset>) offset = Offset(minutes);
}

void fields(auto& io, Same<GivenTime> auto& time) {
    fields(io, time.instant);
    io("utc_offset", time.utc_offset);
}

void fields(auto& io, Same<ReturnAddress> auto& address) {
    io("submitter", address.submitter);
    io("path", address.path);
}

void fields(auto& io, Same<ledger::Enrolment> auto& enrolment) {
    io("name", enrolment.name);
    io("team", enrolment.team);
    io("extension", enrolment.extension);
    io("submitted", enrolment.submitted);
    io("override", enrolment.override);
    io("return_to", enrolment.addresses);
    io("present_attempts", enrolment.present_attempts);
    io("listed_team", enrolment.listed_team);
    io("others", enrolment.others);
    io("is_from_site", enrolment.is_from_site);
}

void fields(auto& io, Same<totals::Attempt> auto& attempt) {
    io("recorded", attempt.timing.recorded);
    io("stamped", attempt.timing.stamped);
    io("marked_late", attempt.timing.marked_late);
    io("marked_if_late", attempt.timing.is_marked_if_late);
    io("due", attempt.timing.due);
    io("is_own", attempt.is_own);
    io("team", attempt.team);
    io("code", attempt.code);
    io("upload", attempt.upload);
    io("files", attempt.files);
}

void fields(auto& io, Same<SourceFile> auto& file) {
    io("name", file.name);
    io("text", file.text);
    io("is_named", file.is_named);
    io("encoding_doubt", file.encoding_doubt);
    io("bytes", file.bytes);
}

void fields(auto& io, Same<FileProblem> auto& problem) {
    io("reason", problem.reason);
    io("message", problem.message);
}

void fields(auto& io, Same<Submission> auto& submission) {
    io("files", submission.files);
    io("problem", submission.problem);
    io("spare_files", submission.spare_files);
    io("unusable_files", submission.unusable_files);
    auto match = static_cast<int>(submission.match);
    io("match", match);
    if constexpr (requires { submission.match = Match{}; })
        submission.match = static_cast<Match>(match);
    io("asked_name", submission.asked_name);
    io("missing", submission.missing);
    io("doubts", submission.doubts);
}

void fields(auto& io, Same<ledger::AttemptFiles> auto& files) {
    io("exercises", files.exercises);
    io("submissions", files.matched.submissions);
    io("attention", files.matched.attention);
    io("notes", files.matched.notes);
}

void fields(auto& io, Same<ExerciseFiles> auto& exercise) {
    io("exercise", exercise.exercise);
    io("title", exercise.title);
    io("files", exercise.files);
    io("result", exercise.result);
}

void fields(auto& io, Same<StudentWork> auto& work) {
    io("exercises", work.exercises);
    io("return_to", work.addresses);
}

void fields(auto& io, Same<lms::CellHistory> auto& cell) {
    io("column", cell.column);
    io("student", cell.student);
    io("exported", cell.exported);
    io("uploaded", cell.uploaded);
    io("score", cell.score);
    io("is_corrected", cell.is_corrected);
}

void fields(auto& io, Same<LatePolicy> auto& late) {
    io("percent_per_day", late.percent_per_day);
    io("grace_ms", late.grace);
    io("max_days", late.max_days);
}

void fields(auto& io, Same<AssignedExercise> auto& exercise) {
    io("id", exercise.id);
    io("title", exercise.title);
    io("points", exercise.points);
}

void fields(auto& io, Same<ledger::GradebookUse> auto& use) {
    io("column", use.column);
    io("handed_in", use.handed_in);
}

struct StoredSetup {
    ledger::Setup setup;
    std::string timezone;
    std::vector<std::string> marks_paths;  // From the folder, then from the root.
};

void fields(auto& io, Same<StoredSetup> auto& stored) {
    auto& terms = stored.setup.terms;
    io("title", terms.title);
    io("exercises", terms.exercises);
    io("manual", terms.manual);
    io("due", terms.due);
    io("utc_offset", terms.utc_offset);
    io("timezone", stored.timezone);
    io("late", terms.late);
    io("counts", terms.counts);
    io("marks", stored.marks_paths);
    io("encoding", terms.encoding);
    io("layout", stored.setup.layout);
    io("gradebook", stored.setup.gradebook);
    io("options", stored.setup.options);
    io("attention", stored.setup.attention);
    io("attention_students", stored.setup.attention_students);
    io("students", stored.setup.students);
    io("dropped_students", stored.setup.dropped_students);
}

void fields(auto& io, Same<ledger::ShardInput> auto& input) {
    io("path", input.path);
    io("is_listing", input.is_listing);
    io("digest", input.digest);
}

void fields(auto& io, Same<ledger::Shard> auto& shard) {
    io("index", shard.index);
    io("count", shard.count);
    io("command", shard.command);
    io("started_ms", shard.started_ms);
    io("inputs", shard.inputs);
    io("assignment_hash", shard.assignment_hash);
    io("class_hash", shard.class_hash);
    io("roster_hash", shard.roster_hash);
    io("roster_terms_hash", shard.roster_terms_hash);
    io("has_late_policy", shard.has_late_policy);
    io("encoding", shard.encoding);
    io("attention", shard.attention);
    io("handed_in", shard.handed_in);
    io("is_finished", shard.is_finished);
    if (shard.index < 1 || shard.index > shard.count) throw std::runtime_error("it names no shard");
}

}  // namespace grader::store

namespace grader::ledger {
namespace {

using Contents = std::vector<std::string*>;

void add_contents(Contents& contents, std::vector<SourceFile>& files) {
    for (SourceFile& file : files) contents.insert(contents.end(), {&file.text, &file.bytes});
}

Contents contents_of(AttemptFiles& files) {
    Contents contents;
    for (Submission& submission : files.matched.submissions) {
        add_contents(contents, submission.files);
        add_contents(contents, submission.spare_files);
    }
    return contents;
}

Contents contents_of(StudentWork& work) {
    Contents contents;
    for (ExerciseFiles& exercise : work.exercises) add_contents(contents, exercise.files);
    return contents;
}

// JSON cannot hold every byte, and most files are the same from one attempt to the next.
std::string body_with_digests(Entries& entries, auto record) {
    for (std::string* content : contents_of(record)) {
        if (!content->empty()) *content = entries.keep(Kind::bytes, std::move(*content));
    }
    return body_of(record);
}

auto with_contents(const Entries& entries, auto record) {
    for (std::string* content : contents_of(record)) {
        if (content->empty()) continue;
        const Entry* kept = entries.latest(Kind::bytes, *content);
        if (kept == nullptr)
            throw InputError({ledger_file}, "the ledger lacks a file of " + entries.student());
        *content = kept->body;
    }
    return record;
}

}  // namespace

InputError unreadable(const Entry& entry, const char* file, std::string_view cause) {
    return InputError(
        {file},
        fmt::format("the {} of {} cannot be read: {}", name_of(entry.kind),
                    entry.student.empty() ? "the class" : entry.student, printable_line(cause)),
        std::string_view(file) == ledger_file
            ? "Put a copy of the output folder back, or grade into a new one."
            : "Restore a backup, and keep this file too.");
}

#define GRADER_RECORD(Record)                    \
    template std::string body_of(const Record&); \
    template Record record_in(const Entry&, const char*)
GRADER_RECORD(Enrolment);
GRADER_RECORD(totals::Attempt);
GRADER_RECORD(Result);
GRADER_RECORD(StudentWork);
GRADER_RECORD(Marks);
GRADER_RECORD(StudentGrade);
GRADER_RECORD(lms::CellHistory);
GRADER_RECORD(ClassSummary);
GRADER_RECORD(Shard);
#undef GRADER_RECORD

Digest put_files(Entries& entries, AttemptFiles files) {
    return entries.keep(Kind::files, body_with_digests(entries, std::move(files)));
}

AttemptFiles files_in(const Entries& entries, const Digest& name) {
    return with_contents(entries, latest_record<AttemptFiles>(entries, Kind::files, name));
}

AttemptFiles files_in(const Ledger& ledger, const std::string& student, const Digest& name) {
    const std::optional<Entry> entry = ledger.latest(Kind::files, student, name);
    AttemptFiles files = entry ? record_in<AttemptFiles>(*entry) : AttemptFiles();
    std::vector<Entry> needed;
    for (const std::string* digest : contents_of(files)) {
        if (auto bytes = ledger.latest(Kind::bytes, student, *digest))
            needed.push_back(std::move(*bytes));
    }
    return with_contents(Entries(student, std::move(needed)), std::move(files));
}

void put_work(Entries& entries, StudentWork work) {
    entries.put(Kind::work, {}, body_with_digests(entries, std::move(work)));
}

StudentWork work_in(const Entries& entries) {
    return with_contents(entries, latest_record<StudentWork>(entries, Kind::work));
}

std::string setup_body(const Setup& setup, const fs::path& folder) {
    store::StoredSetup stored{setup, setup.terms.zone().place()};
    if (const std::optional<fs::path>& file = setup.terms.marks_file)
        stored.marks_paths = {fs::proximate(*file, folder), *file};
    return body_of(stored);
}

Setup setup_in(const Entry& entry, const fs::path& folder) {
    auto stored = record_in<store::StoredSetup>(entry);
    Assignment& terms = stored.setup.terms;
    if (!stored.timezone.empty()) terms.timezone = TimeZone::named(stored.timezone);
    for (const std::string& path : stored.marks_paths) {
        terms.marks_file = fs::weakly_canonical(fs::absolute(folder) / path);
        if (fs::exists(*terms.marks_file)) break;
    }
    return std::move(stored.setup);
}

}  // namespace grader::ledger
