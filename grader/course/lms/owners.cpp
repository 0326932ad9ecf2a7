#include "course/lms/owners.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/verbose.hpp"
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

/// Puts the attempts in the order of their times or, if those do not tell, makes rivals of them.
void order_attempts(std::vector<Upload>& attempts) {
    const auto time_of = [](const Upload& upload) {
        return std::tie(upload.timing.recorded, upload.timing.stamped);
    };
    const auto is_timed = [](const Upload& upload) {
        return upload.timing.recorded || upload.timing.stamped;
    };
    std::ranges::stable_sort(attempts, {}, time_of);
    if (attempts.size() == 1 ||
        (std::ranges::all_of(attempts, is_timed) &&
         std::ranges::adjacent_find(attempts, {}, time_of) == attempts.end()))
        return;
    // One member's report does not compete with another's program.
    const auto lacks_code = [](const Upload& upload) { return !weight_of(upload).first; };
    if (!std::ranges::all_of(attempts, lacks_code)) std::erase_if(attempts, lacks_code);
    // They count only if they are the same files, which were then there at the earliest time.
    Upload all = attempts[0];
    all.rivals.assign(attempts.begin() + 1, attempts.end());
    all.timing = std::ranges::min_element(attempts, {}, [&](const Upload& upload) {
                     return std::pair(!is_timed(upload), upload.timing.marked_late);
                 })->timing;
    for (const Upload& rival : all.rivals)
        std::ranges::copy(rival.uploaders, std::back_inserter(all.uploaders));
    attempts = {all};
}

}  // namespace

std::vector<HandIn> give_to_owners(const std::vector<Submitter>& submitters,
                                   const std::vector<Team>& teams) {
    std::map<const Submitter*, const Team*> team_of = teams_of_submitters(submitters, teams);
    std::map<std::string, HandIn> by_student;
    for (const Submitter& submitter : submitters) {
        const Team* team = team_of[&submitter];
        const std::string& team_name = team != nullptr ? team->name : submitter.name;
        std::vector<KeyAndName> owners = submitter.members;
        if (team != nullptr) {
            owners.clear();
            for (const std::string& key : team->members) owners.push_back({key});
        }
        if (owners.empty()) owners.push_back({submitter.key, submitter.name});
        const bool is_by_member = owners.size() > 1 && submitter.members.empty() &&
                                  letters_of_name(submitter.name) != letters_of_name(team_name) &&
                                  std::ranges::count(owners, submitter.key, &KeyAndName::key) > 0;
        std::vector<std::string> keys;
        for (const KeyAndName& owner : owners) {
            HandIn& hand_in = by_student[owner.key];
            hand_in.student = keys.emplace_back(owner.key);
            if (hand_in.name.empty()) hand_in.name = owner.name;
            if (owner.key == submitter.key) hand_in.former_key = submitter.former_key;
            if (owners.size() > 1) hand_in.team = team_name;
            if (!submitter.feedback_path.empty())
                hand_in.addresses.push_back({submitter.key, submitter.feedback_path});
            for (const Upload& upload : submitter.uploads) {
                Upload& own = hand_in.attempts.emplace_back(upload);
                if (own.place.empty()) own.place = "the upload of " + submitter.key;
                if (is_by_member) own.uploaders = {submitter.key};
            }
            if (submitter.doubt.empty() || team != nullptr) continue;
            hand_in.attention.push_back(verbatim(printable_line(
                fmt::format("{}. To say whose it is, write `teams: {{\"{}\": [STUDENT, ...]}}` in "
                            "the assignment file.",
                            submitter.doubt, submitter.key))));
        }
        if (team == nullptr && submitter.reason.empty()) continue;
        log_choice(fmt::format(
            "the work of {} goes to {}, because {}.",
            submitter.name.empty() ? submitter.key : submitter.name, join(keys, ", "),
            team != nullptr ? "`teams` in the assignment file makes it that of " + team_name
                            : submitter.reason));
    }
    std::vector<HandIn> all;
    for (auto& [student, hand_in] : by_student) {
        if (hand_in.name.empty()) hand_in.name = student;
        order_attempts(all.emplace_back(std::move(hand_in)).attempts);
    }
    return all;
}

std::pair<bool, std::size_t> weight_of(const Upload& upload) {
    FileNodes nodes = upload.files;
    try {
        if (nodes.size() == 1 && nodes[0].is_folder()) nodes = intake::nodes_in(nodes[0]);
    } catch (const InputError&) {  // Reading the attempt reports it.
        return {true, 1};
    }
    return {std::ranges::any_of(nodes, may_be_work), nodes.size()};
}

}  // namespace grader::lms
