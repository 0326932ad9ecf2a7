#include "course/desk/hand_in.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "course/classroom/student_grading.hpp"
#include "course/desk/rules.hpp"
#include "course/intake/gaps.hpp"

namespace grader::desk {
namespace {

// Tighter than a download's, since a request waits for this.
constexpr intake::ArchiveLimits upload_limits{.entries = 5000, .unpacked = mib(64)};
// For one team in a day, so that attempts that spend none cannot fill the disk.
constexpr std::size_t most_unspent = 200;
constexpr Bytes most_sent = mib(256);

// A folder that stands alone loses its name, which may be all that tells one exercise's files from
// another's. Such a one is put into a further folder.
intake::FileNodes nodes_for(const Assignment& terms, const std::vector<SentFile>& sent) {
    intake::FileNodes nodes = nodes_of(sent, terms.encoding);
    const auto is_its_folder = [&](const AssignedExercise& exercise) {
        return nodes[0].name == exercise.id || exercise.file.starts_with(nodes[0].name + "/");
    };
    if (nodes.size() != 1 || !nodes[0].is_folder() || terms.exercises.size() == 1 ||
        std::ranges::none_of(terms.exercises, is_its_folder))
        return nodes;
    intake::FileNode outer = nodes[0];
    outer.children = std::make_shared<intake::FileNodes>(std::move(nodes));
    return {outer};
}

intake::StudentFiles collected(const Assignment& terms, const std::vector<SentFile>& sent) {
    intake::StudentFiles files = intake::collect_files(
        nodes_for(terms, sent), intake::languages_taken(terms.exercises), upload_limits);
    if (files.problem && files.problem->reason == Reason::disk_full)
        throw Fault(FaultKind::disk_full, "cannot unpack an upload: the disk is full");
    if (files.problem && files.problem->reason == Reason::system)
        throw Fault(FaultKind::system, "cannot unpack an upload");
    return files;
}

intake::MatchedFiles matched_now(const Served& served, const Receipt& receipt) {
    if (receipt.tests == served.tests)
        return stored_files(served.site, receipt, receipt.matched).matched;
    return intake::match_exercises(collected(served.terms, sent_files(served.site, receipt)),
                                   served.terms.exercises);
}

void fill_gaps(intake::MatchedFiles& matched, const Served& served,
               std::span<const Receipt> earlier) {
    for (std::size_t index = earlier.size(); index-- > 0 && intake::has_gap(matched);)
        intake::fill_gaps(matched, matched_now(served, earlier[index]), served.terms.exercises);
}

// The team's attempts before this one, oldest first.
std::vector<Receipt> receipts_before(const Served& served, const Receipt& receipt) {
    std::vector<Receipt> all =
        receipts_of(served.site, served.name, team_of(served.terms, receipt.student).members);
    all.erase(std::ranges::find(all, receipt.id, &Receipt::id), all.end());
    return all;
}

// Such an upload is a slip. To take it would put nothing, or old work, in the place of a grade.
void require_an_answer(const intake::StudentFiles& sent, const intake::MatchedFiles& matched) {
    const auto was_sent = [&](const SourceFile& file) {
        return std::ranges::count(sent.files, file.text, &SourceFile::text) > 0;
    };
    Message why;
    for (const Submission& submission : matched.submissions) {
        if (!submission.problem && std::ranges::any_of(submission.files, was_sent)) return;
        if (submission.problem && (why.empty() || !intake::is_absent(submission)))
            why = submission.problem->message;
    }
    if (sent.problem) why = sent.problem->message;
    if (why.empty()) why = Message("site.no_answer");
    const bool is_too_large = why.has("files.too_large") || why.has("files.source_too_large") ||
                              why.has("unreadable.size") || why.has("unreadable.entries");
    throw Refusal(is_too_large ? Refusal::Kind::too_large : Refusal::Kind::malformed, why);
}

// Whether a guess would take the place of an answer, other than of an earlier version of itself.
bool displaces(const Submission& guess, const Submission& earlier) {
    if (earlier.problem || earlier.match == Match::contested) return false;
    const auto is_sent_again = [&](const SourceFile& old) {
        return is_source_name(old.name) &&
               std::ranges::count(guess.files, old.name, &SourceFile::name) > 0;
    };
    return earlier.match == Match::direct || std::ranges::none_of(earlier.files, is_sent_again);
}

// A file that no name ties to an exercise may be its answer, or a helper or a stray. The student is
// there to be asked, if it is all that they sent or would take the place of an answer.
void require_no_guess(const intake::MatchedFiles& matched, const Served& served,
                      std::span<const Receipt> earlier) {
    const auto refusal_of = [&](const Submission& guess) {
        return Refusal(
            Refusal::Kind::malformed,
            guess.problem ? guess.problem->message
                          : Message("site.whose_files", {{"files", names_of(guess.files)},
                                                         {"folders", exercise_ids(served.terms)}}));
    };
    const bool is_any_sure = std::ranges::any_of(matched.submissions, [](const Submission& some) {
        return !some.problem && some.match == Match::direct;
    });
    std::vector<std::size_t> guesses;
    for (std::size_t part = 0; part < matched.submissions.size(); ++part) {
        const Submission& guess = matched.submissions[part];
        if (guess.match == Match::direct || intake::is_absent(guess)) continue;
        if (guess.match == Match::contested && !is_any_sure) throw refusal_of(guess);
        guesses.push_back(part);
    }
    for (std::size_t index = earlier.size(); index-- > 0 && !guesses.empty();) {
        const intake::MatchedFiles before = matched_now(served, earlier[index]);
        for (const std::size_t part : guesses) {
            if (displaces(matched.submissions[part], before.submissions[part]))
                throw refusal_of(matched.submissions[part]);
        }
    }
}

Digest hash_with_names(const intake::MatchedFiles& matched, const Digest& code) {
    std::vector<std::string> parts = {code};
    for (const Submission& submission : matched.submissions)
        parts.push_back(hash_of_parts(names_of(submission.files)));
    return hash_of_parts(parts);
}

std::string shown_time(Instant time, const Assignment& terms) {
    return replace_all(format_time(time, terms.zone().offset_at(time)), "T", " ");
}

void require_allowance(const std::vector<SeenAttempt>& attempts, const Assignment& terms,
                       const Receipt& receipt) {
    const Allowance allowance = allowance_of(attempts, terms, receipt.time);
    if (allowance.left == 0 && !receipt.is_repeat) {
        const Instant next = allowance.next.value_or(receipt.time);
        throw Refusal(Refusal::Kind::too_often,
                      Message("site.no_attempts", {{"count", terms.per_day.value()},
                                                   {"time", shown_time(next, terms)}}),
                      next);
    }
    std::size_t unspent = 0;
    Bytes sent;
    for (std::size_t index = attempts.size(); index-- > 0;) {
        const SeenAttempt& attempt = attempts[index];
        const Instant freed = attempt.receipt.time + std::chrono::days(1);
        if (freed <= receipt.time) return;
        if (!is_spent(attempt)) ++unspent;
        sent = sent + attempt.receipt.size;
        if (unspent < most_unspent && sent < most_sent) continue;
        throw Refusal(Refusal::Kind::too_often,
                      Message("site.too_much", {{"time", shown_time(freed, terms)}}), freed);
    }
}

// A team hands in one attempt at a time, or two at once could both be its last.
std::mutex& turn_of(const Team& team) {
    static std::array<std::mutex, 256> turns;
    return turns.at(std::hash<std::string>()(team.members.front()) % turns.size());
}

}  // namespace

intake::MatchedFiles match_for_run(const Assignment& terms, const std::vector<SentFile>& files) {
    const intake::StudentFiles sent = collected(terms, files);
    intake::MatchedFiles matched = intake::match_exercises(sent, terms.exercises);
    require_an_answer(sent, matched);
    return matched;
}

ledger::AttemptFiles files_to_grade(const Served& served, const Receipt& receipt) {
    intake::MatchedFiles matched = matched_now(served, receipt);
    if (intake::has_gap(matched)) fill_gaps(matched, served, receipts_before(served, receipt));
    return {exercise_ids(served.terms), std::move(matched)};
}

bool has_graded_new_code(const Served& served, const Receipt& receipt,
                         const std::vector<Result>& results) {
    const std::vector<Receipt> earlier = receipts_before(served, receipt);
    const intake::MatchedFiles before =
        earlier.empty() ? intake::MatchedFiles() : files_to_grade(served, earlier.back()).matched;
    for (std::size_t part = 0; part < results.size(); ++part) {
        const Result& result = results[part];
        if (result.status != Status::graded || !result.record) continue;
        if (earlier.empty() ||
            result.record->source_hash != hash_of_code(before.submissions[part], result.files))
            return true;
    }
    return false;
}

HandedIn hand_in(const Served& served, const std::string& student, std::vector<SentFile> files,
                 Instant now, bool is_confirmed) {
    const Assignment& terms = served.terms;
    const Window window = window_of(terms, student);
    if (!window.has_opened(now)) throw Refusal(Refusal::Kind::forbidden, Message("site.not_open"));
    // The ledger's JSON holds only UTF-8.
    for (SentFile& file : files) file.name = decode_text(file.name, terms.encoding);
    const intake::StudentFiles sent = collected(terms, files);
    intake::MatchedFiles matched = intake::match_exercises(sent, terms.exercises);

    const std::scoped_lock turn(turn_of(team_of(terms, student)));
    const std::vector<SeenAttempt> attempts = attempts_of(served, student, shown_scope(terms, now));
    std::vector<Receipt> earlier(attempts.size());
    std::ranges::transform(attempts, earlier.begin(), &SeenAttempt::receipt);
    if (!earlier.empty() && earlier.back().student == student && has_files(earlier.back(), files))
        return {earlier.back(), earlier.size(), true};
    // Only now, so that whoever lost the answer in the last second still gets their receipt.
    if (window.has_closed(now)) {
        throw Refusal(Refusal::Kind::forbidden,
                      Message("site.closed", {{"time", shown_time(window.closes.value(), terms)}}));
    }

    intake::MatchedFiles filled = matched;
    fill_gaps(filled, served, earlier);
    require_an_answer(sent, filled);
    require_no_guess(matched, served, earlier);
    Receipt receipt{.assignment = served.name,
                    .student = student,
                    .time = now,
                    .tests = served.tests,
                    .code = classroom::hash_of_attempt(filled)};
    receipt.named_code = hash_with_names(filled, receipt.code);
    receipt.is_repeat = std::ranges::count(earlier, receipt.named_code, &Receipt::named_code) > 0;
    require_allowance(attempts, terms, receipt);
    if (!is_confirmed && could_lower(attempts, terms, student, now, receipt.code))
        throw Refusal(Refusal::Kind::unconfirmed, Message("site.could_lower"));
    keep_attempt(served.site, receipt, std::move(files), {exercise_ids(terms), std::move(matched)});
    return {std::move(receipt), earlier.size() + 1};
}

}  // namespace grader::desk
