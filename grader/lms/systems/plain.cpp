// Files, folders, archives and repositories that are named after their students:
//
//     kim.cpp    lee/    park.zip    hw3-jdoe/
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "intake/commit_date.hpp"
#include "intake/submission_files.hpp"
#include "lms/class_root.hpp"
#include "lms/lms.hpp"

namespace grader::lms {
namespace {

using TextAround = std::pair<std::string, std::string>;

/// An id of the roster inside a longer name: `hw3-`, `jdoe` and nothing in `hw3-jdoe`.
struct EmbeddedId {
    TextAround around;
    std::string id;
    const Person* person = nullptr;
};

std::vector<EmbeddedId> ids_embedded_in(const std::string& name, const Roster& roster) {
    constexpr std::size_t longest_name = 255;
    std::vector<EmbeddedId> found;
    if (name.size() > longest_name || roster.people().empty() || roster.mentions(name))
        return found;
    const auto is_gap = [&](std::size_t at) {
        return at == name.size() || contains(" _-.,()[]", name.substr(at, 1));
    };
    for (std::size_t start = 0; start < name.size(); ++start) {
        if (start > 0 && !is_gap(start - 1)) continue;
        for (std::size_t end = start + 1; end <= name.size(); ++end) {
            const std::string id = name.substr(start, end - start);
            if (const Person* person = is_gap(end) ? roster.with_id(id) : nullptr)
                found.push_back({{name.substr(0, start), name.substr(end)}, id, person});
        }
    }
    return found;
}

/// What stands around an id in more than half of the names, or else nothing.
TextAround usual_text_around_ids(const std::vector<Sender>& senders, const Roster& roster) {
    std::map<TextAround, int> votes;
    for (const Sender& sender : senders) {
        for (const EmbeddedId& found : ids_embedded_in(sender.key, roster)) ++votes[found.around];
    }
    if (votes.empty()) return {};
    const TextAround usual =
        std::ranges::max_element(votes, {}, [](const auto& vote) {
            return std::pair(vote.second, -std::ssize(vote.first.first + vote.first.second));
        })->first;
    const auto count = std::ranges::count_if(senders, [&](const Sender& sender) {
        return sender.key.starts_with(usual.first) && sender.key.ends_with(usual.second);
    });
    return 2 * count > std::ssize(senders) ? usual : TextAround();
}

// `jane` is in `hw3-mary-jane` too. So an id counts only with the same text around it as most
// names have, or if it is a long number, which is no part of anybody's login.
void match_embedded_ids(std::vector<Sender>& senders, const Roster& roster) {
    const TextAround usual = usual_text_around_ids(senders, roster);
    std::map<const Person*, std::vector<std::pair<Sender*, std::string>>> claims;
    for (Sender& sender : senders) {
        std::vector<EmbeddedId> ids = ids_embedded_in(sender.key, roster);
        std::erase_if(ids, [&](const EmbeddedId& found) {
            return found.around != usual && std::ranges::count_if(found.id, is_digit) < 4;
        });
        if (const Person* person = roster.with_id(sender.key)) {
            claims[person].emplace_back(&sender, sender.key);
        } else if (!ids.empty() &&
                   std::ranges::count(ids, ids[0].person, &EmbeddedId::person) == std::ssize(ids)) {
            claims[ids[0].person].emplace_back(&sender, ids[0].id);
        } else if (!ids.empty()) {
            sender.doubt = "This name holds the ids of several students, so none got the score";
        }
    }
    for (const auto& [person, claimants] : claims) {
        for (const auto& [sender, id] : claimants) {
            if (sender->key == id) continue;
            if (claimants.size() == 1) {
                sender->key = id;
            } else {
                sender->doubt = printable_line(
                    fmt::format("Another name holds the id {} too, so nobody got this score", id));
            }
        }
    }
}

class Plain final : public Lms {
public:
    Plain() : Lms("plain", "") {}

    bool fits(const intake::Item& item, const std::vector<intake::Item>& all) const override {
        if (may_hold_code(item) || !is_nobodys(item)) return true;
        const std::string student = intake::student_of(item);
        return std::ranges::any_of(all, [&](const intake::Item& other) {
            return other.name.starts_with(student) && intake::student_of(other) == student &&
                   may_hold_code(other);
        });
    }

    Listing read(const std::vector<intake::Item>& items,
                 const DownloadSettings& settings) const override {
        std::map<std::string, Attempt> by_student;
        for (const intake::Item& item : items) {
            Attempt& attempt = by_student[intake::student_of(item)];
            attempt.is_named_by_hand = true;
            attempt.uploads.push_back({item});
            if (attempt.place.empty() || may_hold_code(item)) attempt.place = item.name;
            if (is_repository(item)) attempt.timing.committed = intake::commit_date(item);
        }
        Listing listing;
        for (const auto& [student, attempt] : by_student)
            listing.senders.push_back({student, student, {attempt}});
        match_embedded_ids(listing.senders, settings.roster);
        return listing;
    }
};

}  // namespace

const Lms& plain() {
    static const Plain system;
    return system;
}

}  // namespace grader::lms
