// Taking what is about one student out of a text that is about others too.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace grader::classroom {

/// Each `without_in` returns the very same bytes if they have nothing of the student.
struct Traces {
    std::string key;
    /// That stand for them in a sentence: their names, their key and the names of their uploads.
    std::vector<std::string> words;
    std::set<std::string> other_keys;  // Of everyone else.
    std::string encoding;              // Of the sheets, if one was named.

    bool are_in(const std::string& text) const;

    /// For any JSON that we store. The text of code and of comments stays as it is.
    std::string without_in_json(const std::string& text) const;
    /// A change keeps its line and its number, which later ones refer to.
    std::string without_in_log(const std::string& text) const;
    /// For a gradebook, or a sheet with a column `student`. Throws InputError if it is no sheet.
    std::string without_in_sheet(const std::string& bytes) const;
};

}  // namespace grader::classroom
