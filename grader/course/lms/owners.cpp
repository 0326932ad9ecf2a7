#include "course/lms/owners.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/intake/names.hpp"
#include "course/lms/class_root.hpp"

namespace grader::lms {
namespace {

/// The one whose key is the team's name or, failing that, whose name is. May be null.
const Submitter* submitter_named_after(
    const Team& team, const std::vector<Submitter>& submitters,
    const std::multimap<std::string, const Submitter*>& by_letters) {
    const auto by_key = std::ranges::find(submitters, team.name, &Submitter::key);
    if (by_key != submitters.end()) return &*by_key;
    const auto [first, end] = by_letters.equal_range(letters_of_name(team.name));
    if (first == end) return nullptr;
    std::vector<std::string> keys;
    for (auto it = first; it != end; ++it) {
        if (std::ranges::count(team.members, it->second->key) == 0) keys.push_back(it->second->key);
    }
    if (keys.empty()) return nullptr;  // They are all members, and so the team's anyway.
    if (std::next(first) == end) return first->second;
    throw InputError(team.where, "several submissions have this team's name",
                     "Name the team after the one that is its: " + listed(keys) + ".");
}

std::map<const Submitter*, const Team*> teams_of_submitters(
    const std::vector<Submitter>& submitters, const std::vector<Team>& teams) {
    std::map<const Submitter*, const Team*> team_of;
    if (teams.empty()) return team_of;
    std::map<std::string, const Team*> team_of_member;
    for (const Team& team : teams) {
        for (const std::string& member : team.members) team_of_member[member] = &team;
    }
    std::multimap<std::string, const Submitter*> by_letters;
    for (const Submitter& submitter : submitters) {
        by_letters.emplace(letters_of_name(submitter.name), &submitter);
        if (team_of_member.contains(submitter.key))
            team_of[&submitter] = team_of_member[submitter.key];
    }
    by_letters.erase("");
    for (const Team& team : teams) {
        const Submitter* submitter = submitter_named_after(team, submitters, by_letters);
        if (submitter == nullptr) continue;
        const Team* first = team_of.emplace(submitter, &team).first->second;
        if (first == &team) continue;
        throw InputError(team.where,
                         printable_line(fmt::format("the work of {} would belong to both {} and {}",
                                                    submitter->key, first->name, team.name)),
                         "Rename one of the teams, or correct its members.");
    }
    return team_of;
}

void log_owners(const Submitter& submitter, const std::vector<KeyAndName>& owners,
                const Team* team) {
    const std::string reason =
        team != nullptr ? "`teams` in the assignment file makes it that of the team " + team->name
                        : submitter.owner_reason;
    if (reason.empty()) return;
    std::vector<std::string> keys;
    keys.reserve(owners.size());
    for (const KeyAndName& owner : owners) keys.push_back(owner.key);
    log_choice(fmt::format("the work of {} goes to {}, because {}.",
                           submitter.name.empty() ? submitter.key : submitter.name,
                           join(keys, ", "), reason));
}

void order_attempts(StudentAttempts& owned) {
    GRADER_ASSERT(!owned.attempts.empty());
    std::vector<SubmissionAttempt>& attempts = owned.attempts;
    const auto time_of = [](const SubmissionAttempt& attempt) {
        return std::tie(attempt.timing.recorded, attempt.timing.stamped);
    };
    const auto is_timed = [](const SubmissionAttempt& attempt) {
        return attempt.timing.recorded || attempt.timing.stamped;
    };
    std::ranges::stable_sort(attempts, {}, time_of);
    if (attempts.size() == 1 ||
        (std::ranges::all_of(attempts, is_timed) &&
         std::ranges::adjacent_find(attempts, {}, time_of) == attempts.end())) {
        for (const SubmissionAttempt& attempt : attempts)
            owned.hand_in.attempts.push_back({attempt.timing, attempt.uploaders});
        return;
    }
    // One member's report does not compete with another's program.
    const auto lacks_code = [](const SubmissionAttempt& attempt) {
        return std::ranges::none_of(top_nodes_of(attempt), may_be_work);
    };
    if (!std::ranges::all_of(attempts, lacks_code)) std::erase_if(attempts, lacks_code);
    // They count only if they are the same files, which were then there at the earliest time.
    HandedAttempt& all = owned.hand_in.attempts.emplace_back();
    all.timing = std::ranges::min_element(attempts, {}, [&](const SubmissionAttempt& attempt) {
                     return std::pair(!is_timed(attempt), attempt.timing.marked_late);
                 })->timing;
    for (const SubmissionAttempt& attempt : attempts)
        std::ranges::copy(attempt.uploaders, std::back_inserter(all.uploaders));
}

}  // namespace

std::vector<StudentAttempts> give_to_owners(const std::vector<Submitter>& submitters,
                                            const std::vector<Team>& teams) {
    const std::map<const Submitter*, const Team*> team_of = teams_of_submitters(submitters, teams);
    std::map<std::string, StudentAttempts> by_student;
    for (const Submitter& submitter : submitters) {
        std::vector<KeyAndName> owners = submitter.members;
        std::string team_name = owners.empty() ? "" : submitter.name;
        const auto team = team_of.find(&submitter);
        if (team != team_of.end()) {
            owners.clear();
            for (const std::string& key : team->second->members) owners.push_back({key});
            team_name = team->second->name;
        }
        if (owners.empty()) owners.push_back({submitter.key, submitter.name});
        const bool is_by_member = owners.size() > 1 && submitter.members.empty() &&
                                  letters_of_name(submitter.name) != letters_of_name(team_name) &&
                                  std::ranges::count(owners, submitter.key, &KeyAndName::key) > 0;
        if (is_verbose())
            log_owners(submitter, owners, team == team_of.end() ? nullptr : team->second);
        for (const KeyAndName& owner : owners) {
            StudentAttempts& owned = by_student[owner.key];
            owned.hand_in.student = owner.key;
            if (owned.hand_in.name.empty()) owned.hand_in.name = owner.name;
            if (owners.size() > 1) owned.hand_in.team = team_name;
            if (!submitter.feedback_path.empty())
                owned.hand_in.addresses.push_back({submitter.key, submitter.feedback_path});
            for (const SubmissionAttempt& attempt : submitter.attempts) {
                SubmissionAttempt& own = owned.attempts.emplace_back(attempt);
                if (own.place.empty()) own.place = "the upload of " + submitter.key;
                if (is_by_member) own.uploaders = {submitter.key};
            }
            if (submitter.doubt.empty() || team != team_of.end()) continue;
            owned.messages.attention.push_back(printable_line(
                fmt::format("{}. To say whose it is, write `teams: {{\"{}\": [STUDENT, ...]}}` in "
                            "the assignment file.",
                            submitter.doubt, submitter.key)));
        }
    }
    std::vector<StudentAttempts> all;
    all.reserve(by_student.size());
    for (auto& [student, owned] : by_student) {
        if (owned.hand_in.name.empty()) owned.hand_in.name = student;
        order_attempts(owned);
        all.push_back(std::move(owned));
    }
    return all;
}

std::vector<intake::FileNode> top_nodes_of(const SubmissionAttempt& attempt) {
    std::vector<intake::FileNode> nodes;
    nodes.reserve(attempt.uploads.size());
    for (const Upload& upload : attempt.uploads) nodes.push_back(upload.node);
    try {
        if (nodes.size() == 1 && nodes[0].is_folder()) return intake::nodes_in(nodes[0]);
    } catch (const InputError&) {  // Reading the attempt reports it.
        return nodes;
    }
    return nodes;
}

}  // namespace grader::lms
