// Who is in the class, as far as a gradebook says. It settles whose a download's names are.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace grader::lms {

struct Person {
    std::string key;  // What the gradebook knows them by.
    std::string name;
    std::vector<std::string> ids;  // The key, and their login, student number, email and so on.
    std::string participant;       // Their number in a Moodle worksheet.
    std::string group;             // Their team there.
    std::size_t row = 0;           // In the sheet.
};

class Roster {
public:
    Roster() = default;
    /// `cells` are all that the gradebook holds, since any column may identify the students.
    Roster(std::vector<Person> people, const std::vector<std::string>& cells);

    const std::vector<Person>& people() const { return people_; }

    /// Null unless exactly one person has this id.
    const Person* with_id(std::string_view id) const;
    /// Those whose name has the same words, in any order.
    std::vector<const Person*> named(std::string_view name) const;
    bool mentions(std::string_view text) const;

private:
    std::vector<Person> people_;
    std::map<std::string, std::set<std::size_t>> by_id_;
    std::multimap<std::vector<std::string>, std::size_t> by_name_;
    std::set<std::string> cells_;
};

/// An id in lower case, or a number without its leading zeros.
std::string loose_id(std::string_view id);

/// A name's words, without letter case, accents or punctuation.
std::vector<std::string> words_of_name(std::string_view name);
/// For comparing names whose words may come in any order.
std::vector<std::string> sorted_words_of_name(std::string_view name);
/// The words run together, which is all that survives of a name in every system's file names.
std::string letters_of_name(std::string_view name);
/// Whether two spellings have a word in common, or are the same but for spaces and order.
bool may_be_one_name(std::string_view a, std::string_view b);

}  // namespace grader::lms
