#include "course/desk/people.hpp"

#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "course/ledger/record_json.hpp"
#include "course/lms/gradebook/student_table.hpp"

namespace grader::store {

void fields(auto& io, Same<desk::Member> auto& student) {
    io("name", student.name);
    io("is_dropped", student.is_dropped);
}

}  // namespace grader::store

namespace grader::desk {
namespace {

// A token is the first letter of the role, a secret, and the key's bytes in hexadecimal. So it says
// where its hash is, and the hash vouches for the role.
constexpr std::size_t secret_digits = 32;

ledger::Entry enrolment_of(const Member& student) {
    return {
        .kind = ledger::Kind::enrolment, .student = student.key, .body = ledger::body_of(student)};
}

Member student_in(const ledger::Entry& enrolment) {
    auto student = ledger::record_in<Member>(enrolment, site_ledger_file);
    student.key = enrolment.student;
    return student;
}

/// Staff are about the class, so that no student can have their place or take them along when
/// erased. An instructor and a marker of one name are one person.
ledger::Entry token_entry(const Member& member, Digest hash = {}) {
    const bool is_student = member.role == Role::student;
    return {ledger::Kind::token, is_student ? member.key : "", is_student ? "" : member.key,
            std::move(hash)};
}

/// Empty if they have no token.
Digest token_hash(const SiteFolder& site, const Member& member) {
    const ledger::Entry place = token_entry(member);
    return site.ledger().latest(place.kind, place.student, place.name).value_or(place).body;
}

lms::StudentTable read_class(const fs::path& roster, const std::vector<std::string>& known) {
    std::string bytes;
    try {
        bytes = read_file(roster);
    } catch (const Fault& fault) {
        throw InputError({roster}, fault.what(),
                         "The roster is a gradebook export, or a CSV with `id` and `name`.");
    }
    lms::StudentTable table = lms::find_whole_class(lms::parse_sheet(bytes, roster, ""), known);
    if (table.students.empty()) {
        throw InputError({roster}, "this roster lists no student",
                         "Add a row for each, with their id and their name.");
    }
    // `grade` would take one for the other, as would the next reading once a spreadsheet saved it.
    std::map<std::string, std::size_t> rows;
    for (const lms::RosterEntry& entry : table.students) {
        const auto [first, is_new] =
            rows.emplace(lms::loose_id(lms::bare_key(entry.student)), entry.row);
        if (is_new) continue;
        throw InputError(
            table.sheet.at(entry.row),
            fmt::format("'{}' differs from the id on line {} only in letter case or leading zeros",
                        printable_line(entry.student), table.sheet.rows[first->second].line),
            "Keep one row for each student, with an id of their own.");
    }
    return table;
}

}  // namespace

std::string follow_roster(const SiteFolder& site, const fs::path& roster) {
    std::map<std::string, Member> unlisted;
    std::vector<std::string> keys;
    for (const Member& student : students_of(site))
        unlisted[keys.emplace_back(student.key)] = student;

    std::vector<ledger::Entry> changes;
    std::map<std::string, std::vector<std::string>> told;  // Who, by what became of them.
    const auto change = [&](const Member& student, const std::string& what) {
        changes.push_back(enrolment_of(student));
        told[what].push_back(student.name == student.key
                                 ? student.key
                                 : fmt::format("{} ({})", student.key, student.name));
    };
    std::map<std::string, std::string> newcomers;  // By name.
    const lms::StudentTable table = read_class(roster, keys);
    for (const lms::RosterEntry& entry : table.students) {
        const Member student{entry.student, entry.name.empty() ? entry.student : entry.name};
        const auto before = unlisted.extract(student.key);
        if (!before) {
            change(student, "Added");
            newcomers[student.name] = student.key;
        } else if (before.mapped().is_dropped) {
            change(student, "Back");
        } else if (before.mapped().name != student.name) {
            change(student, "Renamed");
        }
    }
    for (auto& [key, student] : unlisted) {
        if (!std::exchange(student.is_dropped, true)) change(student, "Dropped");
        if (newcomers.contains(student.name)) {
            told["Same name under a new id, which does not get the old one's work or link"]
                .push_back(fmt::format("{} (was {})", newcomers[student.name], key));
        }
    }
    if (!changes.empty()) site.ledger().append(changes);
    for (std::size_t i = std::max(table.header, table.points_row()) + 1;
         i < table.sheet.rows.size(); ++i) {
        const lms::SheetRow& row = table.sheet.rows[i];
        if (row.text(table.key_column).empty() && !table.name_in(row).empty())
            told["Left out, with no id"].push_back(table.name_in(row));
    }

    std::vector<std::string> sentences;
    sentences.reserve(told.size());
    for (const auto& [what, who] : told) sentences.push_back(what + ": " + listed(who) + ".");
    return join(sentences, " ");
}

Member enrol_sole_user(const SiteFolder& site) {
    Member user{"me", "me"};
    if (find_student(site, user.key).value_or(Member{.is_dropped = true}).is_dropped)
        site.ledger().append({enrolment_of(user)});
    return user;
}

std::vector<Member> students_of(const SiteFolder& site) {
    std::vector<Member> students;
    site.ledger().each_latest(ledger::Kind::enrolment, [&](const ledger::Entry& entry) {
        students.push_back(student_in(entry));
    });
    return students;
}

std::optional<Member> find_student(const SiteFolder& site, const std::string& key) {
    const std::optional<ledger::Entry> entry = site.ledger().latest(ledger::Kind::enrolment, key);
    return entry ? std::optional(student_in(*entry)) : std::nullopt;
}

Invitation invitation_for(const Member& member) {
    std::string token = name_of(member.role).substr(0, 1) + random_name() + random_name();
    for (const char byte : member.key)
        token += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    return {member, token};
}

void keep_invitations(const SiteFolder& site, const std::vector<Invitation>& invitations) {
    std::vector<ledger::Entry> entries;
    entries.reserve(invitations.size());
    for (const auto& [member, token] : invitations)
        entries.push_back(token_entry(member, hash_of(token)));
    site.ledger().append(entries);
}

std::string new_token(const SiteFolder& site, const Member& member) {
    const Invitation invitation = invitation_for(member);
    keep_invitations(site, {invitation});
    return invitation.token;
}

void end_token(const SiteFolder& site, const Member& member) {
    site.ledger().append({token_entry(member)});
}

bool has_token(const SiteFolder& site, const Member& member) {
    return !token_hash(site, member).empty();
}

std::vector<std::string> staff_of(const SiteFolder& site) {
    std::vector<std::string> names;
    site.ledger().each_latest(ledger::Kind::token, [&](const ledger::Entry& entry) {
        if (entry.student.empty() && !entry.body.empty()) names.push_back(entry.name);
    });
    return names;
}

std::optional<Member> claim_of(std::string_view token) {
    if (token.size() <= 1 + secret_digits) return std::nullopt;
    const std::string_view digits = token.substr(1 + secret_digits);
    std::string key(digits.size() / 2, '\0');
    if (sodium_hex2bin(reinterpret_cast<unsigned char*>(key.data()), key.size(), digits.data(),
                       digits.size(), nullptr, nullptr, nullptr) != 0)
        return std::nullopt;
    for (const Role role : {Role::student, Role::marker, Role::instructor}) {
        if (name_of(role)[0] == token[0]) return Member{key, key, role};
    }
    return std::nullopt;
}

std::optional<Member> holder_of(const SiteFolder& site, std::string_view token) {
    std::optional<Member> member = claim_of(token);
    if (!member) return std::nullopt;
    const Digest kept = token_hash(site, *member);
    const Digest given = hash_of(token);
    if (kept.size() != given.size() || sodium_memcmp(kept.data(), given.data(), kept.size()) != 0)
        return std::nullopt;
    if (member->role == Role::student) member = find_student(site, member->key);
    return member && !member->is_dropped ? member : std::nullopt;
}

}  // namespace grader::desk
