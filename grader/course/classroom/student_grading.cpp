#include "course/classroom/student_grading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/intake/gaps.hpp"
#include "course/totals/mistakes.hpp"
#include "engine/language/language.hpp"
#include "engine/pipeline/attention.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::classroom {
namespace {

using ledger::Kind;

/// The spare files that could become part of a submission's program, and of no other exercise's.
/// They are offered to a build all together, and only if there is a source among them.
std::vector<std::string> own_spares(const Submission& submission,
                                    const intake::MatchedFiles& matched) {
    std::vector<std::string> spares = names_of(submission.spare_files);
    if (std::ranges::none_of(spares, is_source_name)) return {};
    for (const Submission& other : matched.submissions) {
        if (other.problem) continue;
        for (const SourceFile& file : other.files) std::erase(spares, file.name);
    }
    return spares;
}

// An attempt's entry is named after its exercises, since a folder may have held another assignment.
totals::History history_of(const ledger::Entries& entries, const ledger::Enrolment& enrolment,
                           const GradingRules& rules) {
    totals::History history{.student = entries.student(),
                            .name = enrolment.name,
                            .team = enrolment.team,
                            .marks = ledger::latest_record<Marks>(entries, Kind::marks)};
    const std::vector<std::string> exercises = exercise_ids(rules.terms);
    const bool needs_grades =
        rules.floors != totals::Floors::none || rules.terms.overrides.contains(history.student);
    for (const ledger::Entry& entry : entries.all()) {
        if (entry.kind == Kind::grade && needs_grades)
            history.grades.push_back(ledger::record_in<StudentGrade>(entry));
        if (entry.kind != Kind::attempt) continue;
        const std::vector<std::string> then = split(entry.name, '/');
        if (std::ranges::find_first_of(then, exercises) != then.end())
            history.attempts.push_back(ledger::record_in<totals::Attempt>(entry));
    }
    std::vector<totals::Attempt>& attempts = history.attempts;
    const auto present = attempts.end() - static_cast<std::ptrdiff_t>(std::min(
                                              enrolment.present_attempts, attempts.size()));
    for (auto other = attempts.begin(); other != present; ++other)
        other->standing = enrolment.others;
    // Whoever has left the submissions has no work that counts, unless it is their team's: the
    // member who uploaded it may have left the class.
    if (rules.is_shard || enrolment.is_from_site ||
        (present == attempts.end() && enrolment.listed_team.empty())) {
        attempts.erase(attempts.begin(), present);
    } else if (present != attempts.end() &&
               (!enrolment.listed_team.empty() || enrolment.team.empty())) {
        // They were in that team by mistake. An LMS may name one team anew in each download.
        const auto is_of_another_team = [&](const totals::Attempt& attempt) {
            return !attempt.team.empty() && attempt.team != enrolment.listed_team;
        };
        attempts.erase(std::remove_if(attempts.begin(), present, is_of_another_team), present);
    }
    if (attempts.empty()) attempts.emplace_back();
    return history;
}

/// An attempt's submissions for the exercises as they are now, and the names of their results.
struct Gradable {
    intake::MatchedFiles matched;
    std::vector<std::string> result_names;
};

Gradable read_attempt(const ledger::Entries& entries, const totals::Attempt& attempt,
                      const Assignment& terms) {
    ledger::AttemptFiles files = ledger::files_in(entries, attempt.files);
    Gradable gradable{{{}, files.matched.attention, files.matched.notes}};
    for (const AssignedExercise& exercise : terms.exercises) {
        const auto part = static_cast<std::size_t>(std::ranges::find(files.exercises, exercise.id) -
                                                   files.exercises.begin());
        if (part == files.exercises.size()) {
            files.exercises.push_back(exercise.id);
            files.matched.submissions.push_back(
                {.problem = FileProblem{Reason::not_submitted, Message("files.nothing")}});
        }
        gradable.matched.submissions.push_back(files.matched.submissions.at(part));
        gradable.result_names.push_back(result_name(files, part));
    }
    return gradable;
}

Gradable with_gaps_filled(const ledger::Entries& entries, const totals::History& history,
                          std::size_t index, const Assignment& terms) {
    Gradable now = read_attempt(entries, history.attempts[index], terms);
    while (index-- > 0 && intake::has_gap(now.matched)) {
        const totals::Attempt& source = history.attempts[index];
        if (source.standing == totals::Standing::withdrawn) continue;
        const Gradable before = read_attempt(entries, source, terms);
        for (const std::size_t part :
             intake::fill_gaps(now.matched, before.matched, terms.exercises,
                               source.standing == totals::Standing::present)) {
            const Digest sources = hash_of_sources(now.matched.submissions[part].files);
            now.result_names[part] =
                sources == hash_of_sources(before.matched.submissions[part].files)
                    ? before.result_names[part]
                    : hash_of_parts({now.result_names[part], sources});
        }
    }
    return now;
}

/// Code keeps the time at which it was first all there, so an attempt is known by what it has once
/// its gaps are filled.
void complete_codes(const ledger::Entries& entries, totals::History& history,
                    const Assignment& terms) {
    for (std::size_t index = 1; index < history.attempts.size(); ++index) {
        totals::Attempt& attempt = history.attempts[index];
        if (!attempt.files.empty() &&
            intake::has_gap(read_attempt(entries, attempt, terms).matched))
            attempt.code =
                hash_of_attempt(with_gaps_filled(entries, history, index, terms).matched);
    }
}

Result result_for(ledger::Entries& entries, const Submission& submission, const std::string& name,
                  std::size_t attempt, std::size_t part, const GradingRules& rules) {
    const ledger::Entry* entry = entries.latest(Kind::result, name);
    StoredResult stored{.is_of_same_files = entry != nullptr, .attempt = attempt};
    if (entry == nullptr) {
        for (const ExerciseFiles& last : ledger::work_in(entries).exercises) {
            if (last.exercise == rules.terms.exercises[part].id)
                entry = entries.latest(Kind::result, last.result);
        }
    }
    if (entry != nullptr) stored.result = ledger::record_in<Result>(*entry);
    std::optional<Result> anew = rules.judge(part, submission, stored);
    if (anew || !stored.is_of_same_files)
        entries.put(Kind::result, name, ledger::body_of(anew ? *anew : stored.result.value()));
    return std::move(anew ? *anew : *stored.result);
}

// An ordinary compile error is the student's affair; a file that never got that far may not be.
void add_attention(std::vector<Message>& lines, const Result& result,
                   const Submission& submission) {
    for (const Message& line : result.attention)
        lines.push_back(about_exercise(result.exercise, line));
    const bool is_unusual = result.status == Status::not_graded ||
                            (submission.problem && result.status == Status::graded);
    // A fault of the whole upload is told once, and not for each exercise.
    const auto says_so = [&](const Message& line) {
        const MessageValue* remark = line.find("text");
        return remark != nullptr && *remark == result.message;
    };
    if (is_unusual && std::ranges::none_of(lines, says_so))
        lines.push_back(about_exercise(result.exercise, result.message));
}

std::vector<SourceFile> graded_files(const Submission& submission, const Result& result) {
    std::vector<SourceFile> files;
    for (const auto* list : {&submission.files, &submission.spare_files}) {
        std::ranges::copy_if(*list, std::back_inserter(files), [&](const SourceFile& file) {
            return std::ranges::count(result.files, file.name) > 0;
        });
    }
    return files;
}

/// Gives the attempt its parts, and returns the files that they are for.
std::vector<ExerciseFiles> grade_attempt(ledger::Entries& entries, totals::History& history,
                                         std::size_t index, const GradingRules& rules) {
    auto [matched, result_names] = with_gaps_filled(entries, history, index, rules.terms);
    totals::Attempt& attempt = history.attempts[index];
    std::vector<Result> results;
    std::vector<ExerciseFiles> graded;
    for (std::size_t part = 0; part < matched.submissions.size(); ++part) {
        const AssignedExercise& exercise = rules.terms.exercises[part];
        Submission& submission = matched.submissions[part];
        submission.student = history.student;
        submission.name = history.name;
        const Result& result = results.emplace_back(
            result_for(entries, submission, result_names[part], index, part, rules));
        attempt.parts.push_back(exercise_grade_of(result, exercise.points));
        attempt.parts.back().mistakes = totals::mistakes_in(result);
        add_attention(matched.attention, result, submission);
        graded.push_back(
            {exercise.id, exercise.title, graded_files(submission, result), result_names[part]});
    }
    if (const auto unused = pipeline::unused_sources(matched.submissions, results))
        (unused->needs_attention ? matched.attention : matched.notes).push_back(unused->message);
    for (const Message& line : matched.attention) attempt.attention.push_back(english(line));
    for (const Message& line : matched.notes) attempt.notes.push_back(english(line));
    return graded;
}

}  // namespace

Digest hash_of_attempt(const intake::MatchedFiles& matched) {
    std::vector<std::string> parts;
    for (const Submission& submission : matched.submissions) {
        const std::vector<std::string> spares = own_spares(submission, matched);
        const bool is_lone = submission.files.size() == 1 && spares.empty();
        parts.push_back(submission.problem ? hash_of("")
                        : is_lone          ? hash_of(submission.files[0].text)
                                           : hash_of_code(submission, spares));
    }
    return hash_of_parts(parts);
}

std::string result_name(const ledger::AttemptFiles& files, std::size_t part) {
    const Submission& submission = files.matched.submissions[part];
    return hash_of_parts({files.exercises[part],
                          hash_of_code(submission, own_spares(submission, files.matched)),
                          submission.problem ? submission.problem->message.key() : ""});
}

void record_files(ledger::Entries& entries, totals::Attempt& attempt, ledger::AttemptFiles files) {
    attempt.code = hash_of_attempt(files.matched);
    attempt.files = ledger::put_files(entries, std::move(files));
}

void record_attempts(ledger::Entries& entries, const std::vector<totals::Attempt>& attempts,
                     const Assignment& terms) {
    std::vector<std::string> known;
    for (const ledger::Entry& entry : entries.all()) {
        if (entry.kind == Kind::attempt) known.push_back(entry.body);
    }
    std::vector<std::string> bodies(attempts.size());
    std::ranges::transform(attempts, bodies.begin(), ledger::body_of<totals::Attempt>);
    if (known.size() >= bodies.size() && std::equal(bodies.rbegin(), bodies.rend(), known.rbegin()))
        return;
    for (std::string& body : bodies)
        entries.add(Kind::attempt, join(exercise_ids(terms), "/"), std::move(body));
}

StudentGrade grade_student(ledger::Entries& entries, const GradingRules& rules) {
    const auto enrolment = ledger::latest_record<ledger::Enrolment>(entries, Kind::enrolment);
    totals::History history = history_of(entries, enrolment, rules);
    complete_codes(entries, history, rules.terms);
    std::map<std::size_t, std::vector<ExerciseFiles>> graded;
    for (const std::size_t index : totals::contenders(history, rules.terms)) {
        std::optional<LogSubject> subject;
        if (!graded.empty()) subject.emplace(fmt::format("to compare attempt {}", index + 1));
        graded[index] = grade_attempt(entries, history, index, rules);
    }
    totals::Total total = totals::total_of(history, rules.terms, rules.floors);
    ledger::put_work(entries, {std::move(graded.at(total.attempt)), enrolment.addresses});
    return std::move(total.grade);
}

}  // namespace grader::classroom
