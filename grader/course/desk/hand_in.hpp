// Taking a student's files: matching them to the exercises, holding the rules, and giving a
// receipt.
#pragma once

#include "course/desk/standing.hpp"

namespace grader::desk {

/// Why the site does not do what was asked, for the student to read.
struct Refusal : std::exception {
    /// With its status in HTTP.
    enum class Kind {
        malformed = 400,
        stranger = 401,
        forbidden = 403,
        absent = 404,
        unconfirmed = 409,
        too_large = 413,
        too_often = 429,
        busy = 503
    };

    Refusal(Kind what, Message why, std::optional<Instant> until = {})
        : kind(what), message(std::move(why)), retry_at(until) {}

    Kind kind;
    Message message;
    std::optional<Instant> retry_at;
};

/// Throws a Refusal unless one of the files answers an exercise.
intake::MatchedFiles match_for_run(const Assignment& terms, const std::vector<SentFile>& files);

/// The attempt's files for the exercises as they are now, with the gaps that the team's earlier
/// attempts fill.
ledger::AttemptFiles files_to_grade(const Served& served, const Receipt& receipt);

/// Whether an exercise has a score for other code than the team's attempt before had for it.
bool has_graded_new_code(const Served& served, const Receipt& receipt,
                         const std::vector<Result>& results);

struct HandedIn {
    Receipt receipt;
    std::size_t number = 0;  // Among the team's attempts, from 1.
    bool was_there = false;  // It is their last one again, as after a lost answer.
};

/// Returns once the attempt is on the disk. Throws a Refusal if the rules forbid it, and Fault if
/// it cannot be kept. Safe to call from many threads.
HandedIn hand_in(const Served& served, const std::string& student, std::vector<SentFile> files,
                 Instant now, bool is_confirmed);

}  // namespace grader::desk
