// What the ledger's entries hold. Each body is JSON, apart from `bytes` and `gradebook`.
//
//     kind       name          body
//     enrolment                Enrolment
//     attempt                  totals::Attempt, without what grading adds
//     files      their digest  AttemptFiles
//     bytes      their digest  a file, for which that digest stands in `files` and `work`
//     result     its code's    Result
//     work                     StudentWork
//     marks                    Marks
//     grade                    StudentGrade, as a grading or a change of marks left it
//     uploaded   the column    lms::CellHistory
//     number                   the number that stands for a hidden name
//
// And of the class: `setup` is a Setup, and completes a grading. `summary` is a ClassSummary
// without its grades, `gradebook` the export, and `shard` a Shard.
//
// The history of the marks is the class's too, under its id: `marking` is a marks::Marking, `sheet`
// a version of the marks file, and `change` a line of the log, or empty where a log starts.
#pragma once

#include "course/intake/matching.hpp"
#include "course/ledger/ledger.hpp"
#include "course/lms/gradebook/gradebook.hpp"
#include "course/totals/history.hpp"
#include "model/student_work.hpp"

namespace grader::ledger {

/// Who a student is, and the terms that are theirs alone.
struct Enrolment {
    std::string name;
    std::string team;
    std::optional<GivenTime> extension;
    std::optional<GivenTime> submitted;
    std::optional<Override> override;
    std::vector<ReturnAddress> addresses;
    /// How many of their attempts, counted from the last, are among the submissions now.
    std::size_t present_attempts = 0;
    std::string listed_team;  // Theirs under `teams`, even if they are alone in it.
    /// What became of the other attempts.
    totals::Standing others = totals::Standing::earlier;
    bool is_from_site = false;  // A site forgets nothing, so the others have no bearing at all.
};

/// An attempt's files, as they were matched to the exercises.
struct AttemptFiles {
    std::vector<std::string> exercises;  // One for each submission.
    intake::MatchedFiles matched;
};

/// How the gradebook was read.
struct GradebookUse {
    std::optional<std::string> column;
    std::vector<std::string> handed_in;
};

/// What it takes, besides the students' entries, to total a class without its assignment file.
struct Setup {
    /// Only what a total depends on is stored, and nothing that is about one student.
    Assignment terms;
    std::string layout;  // Of the download.
    std::optional<GradebookUse> gradebook;
    /// Of a site's class: what it takes to repeat this grading, each as NAME=VALUE.
    std::vector<std::string> options;
    /// The class's, apart from what the marks and the gradebook add.
    std::vector<std::string> attention;
    std::vector<std::string> attention_students;
    std::vector<std::string> students;  // In order.
    /// Whom a site has dropped. A grading keeps only those, or their teams, who have marks.
    std::vector<std::string> dropped_students;
};

/// Something on the disk that a shard was graded from.
struct ShardInput {
    std::string path;         // Absolute.
    bool is_listing = false;  // Only the names in the folder count.
    std::string digest;
};

/// Which part of which grading a ledger holds.
struct Shard {
    std::size_t index = 1;  // From 1.
    std::size_t count = 1;
    std::vector<std::string> command;  // That graded it, without --shard and --out.
    std::int64_t started_ms = 0;       // Since the epoch.
    std::vector<ShardInput> inputs;
    // The shards of one grading agree on these.
    std::string assignment_hash;
    std::string encoding;
    std::string class_hash;
    std::string roster_hash;
    std::optional<std::string> roster_terms_hash;  // Absent if it is not known.
    // What a merge needs to know of the whole.
    bool has_late_policy = false;
    std::vector<std::string> attention;  // The download's.
    std::vector<std::string> handed_in;  // Of this shard's students.
    bool is_finished = false;
};

/// These two are defined for the types in the table above, apart from Setup. Use the functions
/// below for those that have files, and record_json.hpp for other types.
template <class Record>
std::string body_of(const Record& record);
/// Throws InputError, which names the ledger's `file`, if the body is no such record.
template <class Record>
Record record_in(const Entry& entry, const char* file = ledger_file);

/// `folder` is the output folder. The marks file is found again if the folder moves, with it or
/// without it.
std::string setup_body(const Setup& setup, const fs::path& folder);
Setup setup_in(const Entry& entry, const fs::path& folder);

/// Returns what `files_in` finds them by. There are none for a name that is not known.
Digest put_files(Entries& entries, AttemptFiles files);
AttemptFiles files_in(const Entries& entries, const Digest& name);
/// The same, reading no more of the student's entries than it needs.
AttemptFiles files_in(const Ledger& ledger, const std::string& student, const Digest& name);

void put_work(Entries& entries, StudentWork work);
StudentWork work_in(const Entries& entries);

/// A blank one if the student has none.
template <class Record>
Record latest_record(const Entries& entries, Kind kind, const std::string& name = {}) {
    const Entry* entry = entries.latest(kind, name);
    return entry != nullptr ? record_in<Record>(*entry) : Record();
}

}  // namespace grader::ledger
