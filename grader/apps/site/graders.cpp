#include "apps/site/graders.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "apps/site/steps.hpp"
#include "base/interrupt.hpp"
#include "course/classroom/student_grading.hpp"
#include "course/desk/hand_in.hpp"
#include "course/desk/people.hpp"
#include "course/desk/rules.hpp"

namespace grader::site {
namespace {

bool is_waited_for(Urgency urgency) {
    return urgency == Urgency::score || urgency == Urgency::explanation;
}

bool has_fault(const std::vector<ExerciseGrade>& parts) {
    return std::ranges::any_of(parts, desk::is_our_fault);
}

}  // namespace

std::optional<Graders::Step> Graders::next_step(const Edition& edition,
                                                const desk::Receipt& receipt,
                                                bool is_awaited) const {
    const Scope shown = desk::shown_scope(edition.terms(), time_now());
    desk::SeenAttempt attempt = desk::seen_in(shown, site_.served(edition), receipt);
    // One that was never graded is awaited, even if nobody has asked since a restart.
    is_awaited |= !attempt.outcome && !desk::outcome_of(site_.folder, receipt, Scope::full);
    for (Scope scope = shown;; scope = Scope::full, is_awaited = false) {
        // A fault may last, so the other exercises are explained before it is tried again.
        if (!attempt.is_current ||
            (attempt.outcome->is_explained && has_fault(attempt.outcome->parts)))
            return Step{scope, is_awaited ? Urgency::score : Urgency::regrade, std::move(attempt)};
        if (!attempt.outcome->is_explained) {
            return Step{scope, is_awaited ? Urgency::explanation : Urgency::late_explanation,
                        std::move(attempt)};
        }
        if (scope == Scope::full) return std::nullopt;
        attempt = desk::seen_in(Scope::full, site_.served(edition), receipt);
    }
}

void Graders::attend(const Edition& edition, const desk::Receipt& receipt, bool is_awaited) {
    const std::optional<Step> step = next_step(edition, receipt, is_awaited);
    const std::scoped_lock lock(mutex_);
    const auto rest = rests_.find(receipt.id);
    if (!step || (rest != rests_.end() && rest->second.until)) return;
    site_.queue.add({this, receipt.id, receipt.student, edition.name, step->urgency});
}

void Graders::look_over() {
    std::vector<std::shared_ptr<const Edition>> editions = site_.shelf.all();
    std::erase_if(editions, [&](const auto& one) { return looked_over_[one->name].lock() == one; });
    std::vector<Job> rested;
    std::unique_lock lock(mutex_);
    for (auto& [id, rest] : rests_) {
        // An edit may have mended the fault.
        const bool is_edited =
            std::ranges::count(editions, rest.job.assignment, &Edition::name) > 0;
        if (!rest.until || (!is_edited && rest.until > std::chrono::steady_clock::now())) continue;
        rest.until.reset();
        rested.push_back(rest.job);
    }
    lock.unlock();
    for (const Job& job : rested) follow_up(job);
    if (editions.empty()) return;

    const std::vector<desk::Member> students = desk::students_of(site_.folder);
    // Everyone's latest comes first, since it is the likeliest to count.
    for (const bool is_latest : {true, false}) {
        for (const std::shared_ptr<const Edition>& edition : editions) {
            for (const desk::Member& student : students) {
                throw_if_interrupted();
                const auto receipts = desk::receipts_of(site_.folder, edition->name, {student.key});
                for (const desk::Receipt& receipt : receipts) {
                    if ((&receipt == &receipts.back()) == is_latest)
                        attend(*edition, receipt, false);
                }
            }
        }
    }
    for (const auto& edition : editions) looked_over_[edition->name] = edition;
}

desk::Outcome Graders::take_step(const Edition& edition, const Job& job, const Step& step) const {
    const desk::Served served = site_.served(edition);
    const desk::Receipt& receipt = step.attempt.receipt;
    desk::Outcome outcome = step.attempt.outcome.value_or(desk::Outcome());
    const bool scores = step.urgency == Urgency::score || step.urgency == Urgency::regrade;
    ledger::AttemptFiles files = scores ? desk::files_to_grade(served, receipt)
                                        : desk::stored_files(site_.folder, receipt, outcome.files);
    const std::optional<desk::Member> student = desk::find_student(site_.folder, receipt.student);
    for (Submission& submission : files.matched.submissions) {
        submission.student = receipt.student;
        submission.name = student ? student->name : "";
    }
    std::vector<Result> results;
    if (scores) {
        outcome.basis = desk::basis_of(served, receipt.student);
        outcome.code = classroom::hash_of_attempt(files.matched);
        results = score(site_, edition, job, step.scope, files.matched);
        for (std::size_t part = 0; step.attempt.is_current && part < results.size(); ++part) {
            if (!desk::is_our_fault(outcome.parts.at(part)))  // It has its explanation.
                results[part] = desk::stored_result(site_.folder, receipt, outcome.results[part]);
        }
    } else {
        for (const Digest& name : outcome.results)
            results.push_back(desk::stored_result(site_.folder, receipt, name));
        explain(edition, files.matched, results);
    }
    outcome.parts = parts_of(edition, results);
    outcome.is_explained = !scores || std::ranges::none_of(results, pipeline::needs_explanation);
    // A broken exercise must not give free tries at the others' hidden cases.
    outcome.had_fault |=
        has_fault(outcome.parts) &&
        (step.scope != Scope::full || !desk::has_graded_new_code(served, receipt, results));
    desk::keep_outcome(site_.folder, receipt, step.scope, outcome, std::move(files), results);
    return outcome;
}

void Graders::work(const Job& job) {
    try {
        const std::shared_ptr<const Edition> edition = site_.shelf.find(job.assignment);
        const auto receipt = desk::find_receipt(site_.folder, job.student, job.id);
        if (!edition || !receipt) return;
        const std::optional<Step> step = next_step(*edition, *receipt, is_waited_for(job.urgency));
        if (!step || step->urgency != job.urgency) return;  // It is queued anew.
        const desk::Outcome outcome = take_step(*edition, job, *step);
        if (has_fault(outcome.parts)) {
            if (outcome.is_explained) rest(job);
            return;
        }
        const std::scoped_lock lock(mutex_);
        rests_.erase(job.id);
    } catch (const std::exception& error) {
        cli::tell(fmt::format("{}: the attempt {} has to wait: {}", job.assignment, job.id,
                              error.what()));
        rest(job);
    }
}

void Graders::follow_up(const Job& job) {
    site_.progress.reset(job.id);
    try {
        const std::shared_ptr<const Edition> edition = site_.shelf.find(job.assignment);
        const auto receipt = desk::find_receipt(site_.folder, job.student, job.id);
        if (edition && receipt) attend(*edition, *receipt, is_waited_for(job.urgency));
    } catch (const std::exception&) {  // Its next try reports it.
        rest(job);
    }
}

void Graders::rest(const Job& job) {
    constexpr std::chrono::seconds longest = std::chrono::minutes(15);
    const std::scoped_lock lock(mutex_);
    Rest& rest = rests_[job.id];
    rest.job = job;
    rest.job.urgency = Urgency::regrade;
    rest.until = std::chrono::steady_clock::now() + rest.length;
    rest.length = std::min(2 * rest.length, longest);
}

}  // namespace grader::site
