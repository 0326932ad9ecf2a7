#include "apps/review/aliases.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

namespace grader::review {

Aliases::Aliases(std::string secret, ledger::Ledger& ledger,
                 const std::vector<StudentGrade>& student_grades)
    : secret_(std::move(secret)) {
    std::size_t highest = 0;
    ledger.each_latest(ledger::Kind::number, [&](const ledger::Entry& entry) {
        numbers_[entry.student] = static_cast<std::size_t>(parse_integer(entry.body).value_or(0));
        highest = std::max(highest, numbers_[entry.student]);
    });
    std::map<Digest, std::string> shuffled;
    for (const StudentGrade& one : student_grades) {
        keys_[alias_of(one.student)] = one.student;
        if (!numbers_.contains(one.student)) shuffled[hash_of(one.student)] = one.student;
    }
    for (const auto& [hash, key] : shuffled) {
        numbers_[key] = ++highest;
        ledger.add({ledger::Kind::number, key, {}, std::to_string(highest)});
    }
    ledger.commit();
}

std::string Aliases::alias_of(const std::string& text) const {
    return hash_of_parts({secret_, text}).substr(0, 16);
}

std::string Aliases::key_of(const std::string& alias) const {
    const auto found = keys_.find(alias);
    return found == keys_.end() ? alias : found->second;
}

}  // namespace grader::review
