#include "apps/review/aliases.hpp"

#include "base/hash.hpp"
#include "store/json.hpp"

namespace grader::store {

struct NumberedStudents {
    std::vector<std::string> keys;  // All that there ever were, by number.
};

void fields(auto& io, Same<NumberedStudents> auto& numbered) {
    format_field(io);
    io("students", numbered.keys);
}

}  // namespace grader::store

namespace grader::review {

Aliases::Aliases(std::string secret, const fs::path& root,
                 const std::vector<StudentGrade>& student_grades)
    : secret_(std::move(secret)) {
    const fs::path file = root / "marking/numbers.json";
    store::NumberedStudents numbered;
    try {
        numbered = store::read_graded_file<store::NumberedStudents>(file);
    } catch (const InputError&) {  // The numbering starts here.
    }
    for (std::size_t i = 0; i < numbered.keys.size(); ++i) numbers_[numbered.keys[i]] = i + 1;
    std::map<Digest, std::string> shuffled;
    for (const StudentGrade& one : student_grades) {
        keys_[alias_of(one.student)] = one.student;
        if (!numbers_.contains(one.student)) shuffled[hash_of(one.student)] = one.student;
    }
    for (const auto& [hash, key] : shuffled) {
        numbered.keys.push_back(key);
        numbers_[key] = numbered.keys.size();
    }
    write_if_changed(file, store::dump(store::JsonWriter::write(numbered)));
}

std::string Aliases::alias_of(const std::string& text) const {
    return hash_of_parts({secret_, text}).substr(0, 16);
}

std::string Aliases::key_of(const std::string& alias) const {
    const auto found = keys_.find(alias);
    return found == keys_.end() ? alias : found->second;
}

}  // namespace grader::review
