#include "course/desk/standing.hpp"

#include <algorithm>

#include "course/desk/rules.hpp"
#include "course/totals/lateness.hpp"

namespace grader::desk {
namespace {

std::vector<ExerciseGrade> parts_that_are(Status status, const Assignment& terms) {
    std::vector<ExerciseGrade> parts;
    for (const AssignedExercise& exercise : terms.exercises)
        parts.push_back({.exercise = exercise.id, .status = status});
    return parts;
}

SeenAttempt seen_against(const Digest& basis, Scope scope, const Served& served, Receipt receipt) {
    std::optional<Outcome> outcome = outcome_of(served.site, receipt, scope);
    const bool is_current = outcome && (served.tests.empty() || outcome->basis == basis);
    return {std::move(receipt), std::move(outcome), is_current};
}

}  // namespace

// A teammate's attempts fill gaps, so who is in the team counts too.
Digest basis_of(const Served& served, const std::string& student) {
    std::vector<std::string> parts = team_of(served.terms, student).members;
    std::ranges::sort(parts);
    parts.push_back(served.tests);
    return hash_of_parts(parts);
}

SeenAttempt seen_in(Scope scope, const Served& served, Receipt receipt) {
    const Digest basis = basis_of(served, receipt.student);
    return seen_against(basis, scope, served, std::move(receipt));
}

std::vector<SeenAttempt> attempts_of(const Served& served, const std::string& student,
                                     Scope scope) {
    const Digest basis = basis_of(served, student);  // It is the whole team's.
    std::vector<SeenAttempt> attempts;
    for (Receipt& receipt :
         receipts_of(served.site, served.name, team_of(served.terms, student).members))
        attempts.push_back(seen_against(basis, scope, served, std::move(receipt)));
    return attempts;
}

totals::History history_of(const std::vector<SeenAttempt>& attempts, const Assignment& terms,
                           const std::string& student) {
    const Team team = team_of(terms, student);
    totals::History history{.student = student, .team = team.members.size() > 1 ? team.name : ""};
    for (const auto& [receipt, outcome, is_current] : attempts) {
        history.attempts.push_back(
            {.timing = {.stamped = receipt.time},
             .is_own = receipt.student == student,
             .code = is_current ? outcome->code : receipt.code,
             .upload = receipt.id,
             .parts = is_current ? outcome->parts : parts_that_are(Status::not_graded, terms)});
    }
    if (attempts.empty())
        history.attempts.push_back({.parts = parts_that_are(Status::missing, terms)});
    return history;
}

bool is_our_fault(const ExerciseGrade& part) {
    return part.status == Status::not_graded && part.reason != Reason::ambiguous &&
           part.reason != Reason::unreadable;
}

bool is_spent(const SeenAttempt& attempt) {
    return !attempt.receipt.is_repeat && !(attempt.outcome && attempt.outcome->had_fault);
}

Allowance allowance_of(const std::vector<SeenAttempt>& attempts, const Assignment& terms,
                       Instant now) {
    if (!terms.per_day) return {};
    std::vector<Instant> freed;
    for (const SeenAttempt& attempt : attempts) {
        const Instant time = attempt.receipt.time + std::chrono::days(1);
        if (time > now && is_spent(attempt)) freed.push_back(time);
    }
    if (freed.empty()) return {terms.per_day};
    // More than the limit are spent if it was lowered since, or if two teams were joined.
    const std::size_t spent = std::min(freed.size(), *terms.per_day);
    return {*terms.per_day - spent, freed[freed.size() - std::max<std::size_t>(spent, 1)]};
}

bool could_lower(const std::vector<SeenAttempt>& attempts, const Assignment& terms,
                 const std::string& student, Instant now, const Digest& code) {
    if (attempts.empty() || totals::lateness_of(student, {.stamped = now}, terms).days == 0)
        return false;
    totals::History history = history_of(attempts, terms, student);
    const std::vector<std::size_t> before = totals::contenders(history, terms);
    history.attempts.push_back({.timing = {.stamped = now}, .code = code});
    const std::vector<std::size_t> after = totals::contenders(history, terms);
    const bool is_all_shown = terms.manual.empty() && shown_scope(terms, now) == Scope::full;
    const auto is_worthless = [&](const ExerciseGrade& part) {
        return is_all_shown && part.status != Status::not_graded &&
               part.earned.value_or(Points{}) == Points{};
    };
    return std::ranges::any_of(before, [&](std::size_t index) {
        const totals::Attempt& displaced = history.attempts[index];
        return std::ranges::count(after, index) == 0 && displaced.code != code &&
               !std::ranges::all_of(displaced.parts, is_worthless);
    });
}

}  // namespace grader::desk
