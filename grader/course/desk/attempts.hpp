// The attempts that came through a site, as its ledger has them.
#pragma once

#include "course/desk/site_folder.hpp"
#include "course/ledger/records.hpp"

namespace grader::desk {

using intake::nodes_of;
using intake::SentFile;

/// A file that was sent, whose bytes the ledger has under their digest.
struct KeptFile {
    std::string name;
    Digest digest;
    Bytes size;
};

/// The proof that an attempt is on the disk. It is small whatever was sent, since each page reads
/// all of a team's.
struct Receipt {
    std::string id;  // It starts with tag_of(assignment).
    std::string assignment;
    std::string student;  // Who uploaded it.
    Instant time;
    Bytes size;              // Of all that is kept of it.
    Digest sent;             // The list of its files.
    Digest matched;          // The files as they were matched to the exercises,
    Digest tests;            // which were these at the time.
    Digest code;             // As in totals::Attempt, when it was handed in.
    Digest named_code;       // With the files' names, which a program can know.
    bool is_repeat = false;  // An earlier attempt had the same of that, so it spends none.
};

/// What one grading of an attempt found, in brief.
struct Outcome {
    Digest
        basis;  // Of all that it depends on besides the attempt. With another, it is out of date.
    Digest code;
    Digest files;                      // With the gaps that earlier attempts filled.
    std::vector<ExerciseGrade> parts;  // One for each exercise.
    std::vector<Digest> results;       // The same, for stored_result.
    bool is_explained = false;
    bool had_fault = false;  // One of ours made it free, in this grading or an earlier one.
};

/// Six letters and digits that stand for an assignment's name.
std::string tag_of(const std::string& assignment);

/// Of these students, oldest first.
std::vector<Receipt> receipts_of(const SiteFolder& site, const std::string& assignment,
                                 const std::vector<std::string>& students);
/// Only if this student uploaded it.
std::optional<Receipt> find_receipt(const SiteFolder& site, const std::string& student,
                                    const std::string& id);
std::vector<KeptFile> kept_files(const SiteFolder& site, const Receipt& receipt);
std::vector<SentFile> sent_files(const SiteFolder& site, const Receipt& receipt);
/// Those that the ledger has under this name: a receipt's `matched`, or an outcome's `files`.
ledger::AttemptFiles stored_files(const SiteFolder& site, const Receipt& receipt,
                                  const Digest& name);

bool has_files(const Receipt& receipt, const std::vector<SentFile>& files);
/// Gives the receipt its id, `size`, `sent` and `matched`, and returns once all is on the disk.
void keep_attempt(const SiteFolder& site, Receipt& receipt, std::vector<SentFile> files,
                  ledger::AttemptFiles matched);

/// The latest. An attempt is graded on the public groups alone while the others are withheld, and
/// always in full.
std::optional<Outcome> outcome_of(const SiteFolder& site, const Receipt& receipt, Scope scope);
Result stored_result(const SiteFolder& site, const Receipt& receipt, const Digest& name);

/// Gives the outcome its `files` and its `results`, and returns once all is on the disk.
void keep_outcome(const SiteFolder& site, const Receipt& receipt, Scope scope, Outcome outcome,
                  ledger::AttemptFiles files, const std::vector<Result>& results);

}  // namespace grader::desk
