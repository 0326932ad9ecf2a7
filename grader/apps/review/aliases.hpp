// What stands for the students on a page that hides their names.
#pragma once

#include <map>

#include "course/ledger/ledger.hpp"
#include "model/student_grade.hpp"

namespace grader::review {

class Aliases {
public:
    /// One `secret` gives a student the same alias after a regrade. Their numbers are kept in the
    /// ledger.
    Aliases(std::string secret, ledger::Ledger& ledger,
            const std::vector<StudentGrade>& student_grades);

    /// Of a student's key, or of any other text. It tells nothing without the secret.
    std::string alias_of(const std::string& text) const;
    /// Anything that is no student's alias comes back unchanged.
    std::string key_of(const std::string& alias) const;
    /// From 1, in an order that is not that of the names, and never changes or passes to another.
    std::size_t number_of(const std::string& key) const { return numbers_.at(key); }

private:
    std::string secret_;
    std::map<std::string, std::string> keys_;
    std::map<std::string, std::size_t> numbers_;
};

}  // namespace grader::review
