#include "lms/owners.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "intake/names.hpp"
#include "lms/class_root.hpp"

namespace grader::lms {
namespace {

/// The one whose key is the team's name or, failing that, whose name is. May be null.
const Sender* sender_named_after(const Team& team, const std::vector<Sender>& senders,
                                 const std::multimap<std::string, const Sender*>& by_letters) {
    const auto by_key = std::ranges::find(senders, team.name, &Sender::key);
    if (by_key != senders.end()) return &*by_key;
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

std::map<const Sender*, const Team*> teams_of_senders(const std::vector<Sender>& senders,
                                                      const std::vector<Team>& teams) {
    std::map<const Sender*, const Team*> team_of;
    if (teams.empty()) return team_of;
    std::map<std::string, const Team*> team_of_member;
    for (const Team& team : teams) {
        for (const std::string& member : team.members) team_of_member[member] = &team;
    }
    std::multimap<std::string, const Sender*> by_letters;
    for (const Sender& sender : senders) {
        by_letters.emplace(letters_of_name(sender.name), &sender);
        if (team_of_member.contains(sender.key)) team_of[&sender] = team_of_member[sender.key];
    }
    by_letters.erase("");
    for (const Team& team : teams) {
        const Sender* sender = sender_named_after(team, senders, by_letters);
        if (sender == nullptr) continue;
        const Team* first = team_of.emplace(sender, &team).first->second;
        if (first == &team) continue;
        throw InputError(team.where,
                         printable_line(fmt::format("the work of {} would belong to both {} and {}",
                                                    sender->key, first->name, team.name)),
                         "Rename one of the teams, or correct its members.");
    }
    return team_of;
}

void order_attempts(OwnedWork& work) {
    std::vector<Attempt>& attempts = work.attempts;
    const auto time_of = [](const Attempt& attempt) {
        return std::tie(attempt.timing.recorded, attempt.timing.stamped);
    };
    const auto is_timed = [](const Attempt& attempt) {
        return attempt.timing.recorded || attempt.timing.stamped;
    };
    std::ranges::stable_sort(attempts, {}, time_of);
    if (attempts.size() == 1 ||
        (std::ranges::all_of(attempts, is_timed) &&
         std::ranges::adjacent_find(attempts, {}, time_of) == attempts.end())) {
        for (const Attempt& attempt : attempts) work.hand_in.attempts.push_back(attempt.timing);
        return;
    }
    // One member's report is no rival to another's program.
    const auto lacks_code = [](const Attempt& attempt) {
        return std::ranges::none_of(top_items_of(attempt), may_hold_code);
    };
    if (!std::ranges::all_of(attempts, lacks_code)) std::erase_if(attempts, lacks_code);
    // Rivals count only if they are the same files, which were then there at the earliest time.
    work.hand_in.attempts = {std::ranges::min_element(attempts, {}, [&](const Attempt& attempt) {
                                 return std::pair(!is_timed(attempt), attempt.timing.marked_late);
                             })->timing};
}

}  // namespace

std::vector<OwnedWork> give_to_owners(const std::vector<Sender>& senders,
                                      const std::vector<Team>& teams) {
    const std::map<const Sender*, const Team*> team_of = teams_of_senders(senders, teams);
    std::map<std::string, OwnedWork> by_student;
    for (const Sender& sender : senders) {
        std::vector<Member> owners = sender.members;
        std::string team_name = owners.empty() ? "" : sender.name;
        const auto team = team_of.find(&sender);
        if (team != team_of.end()) {
            owners.clear();
            for (const std::string& key : team->second->members) owners.push_back({key});
            team_name = team->second->name;
        }
        if (owners.empty()) owners.push_back({sender.key, sender.name});
        for (const Member& owner : owners) {
            OwnedWork& work = by_student[owner.key];
            work.hand_in.student = owner.key;
            if (work.hand_in.name.empty()) work.hand_in.name = owner.name;
            if (owners.size() > 1) work.hand_in.team = team_name;
            for (const Attempt& attempt : sender.attempts) {
                std::string& place = work.attempts.emplace_back(attempt).place;
                if (place.empty()) place = "the upload of " + sender.key;
            }
            if (sender.doubt.empty() || team != team_of.end()) continue;
            work.remarks.attention.push_back(printable_line(
                fmt::format("{}. To say whose it is, write `teams: {{\"{}\": [STUDENT, ...]}}` in "
                            "the assignment file.",
                            sender.doubt, sender.key)));
        }
    }
    std::vector<OwnedWork> all;
    all.reserve(by_student.size());
    for (auto& [student, work] : by_student) {
        if (work.hand_in.name.empty()) work.hand_in.name = student;
        order_attempts(work);
        all.push_back(std::move(work));
    }
    return all;
}

std::vector<intake::Item> top_items_of(const Attempt& attempt) {
    std::vector<intake::Item> items;
    items.reserve(attempt.uploads.size());
    for (const Upload& upload : attempt.uploads) items.push_back(upload.item);
    try {
        if (items.size() == 1 && items[0].is_folder()) return intake::items_in(items[0]);
    } catch (const InputError&) {  // Reading the attempt reports it.
        return items;
    }
    return items;
}

}  // namespace grader::lms
