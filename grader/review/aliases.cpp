#include "review/aliases.hpp"

#include "base/hash.hpp"

namespace grader::review {

Aliases::Aliases(std::string secret, const std::vector<StudentGrade>& student_grades)
    : secret_(std::move(secret)) {
    std::map<Digest, std::string> shuffled;
    for (const StudentGrade& one : student_grades) {
        keys_[alias_of(one.student)] = one.student;
        shuffled[hash_of(one.student)] = one.student;
    }
    for (const auto& [hash, key] : shuffled) numbers_.emplace(key, numbers_.size() + 1);
}

std::string Aliases::alias_of(const std::string& text) const {
    return hash_of_parts({secret_, text}).substr(0, 16);
}

std::string Aliases::key_of(const std::string& alias) const {
    const auto found = keys_.find(alias);
    return found == keys_.end() ? alias : found->second;
}

}  // namespace grader::review
