// A history of marks as plain files: about.json, marks-1.csv, log-1.jsonl and so on.
//
// One copy lies in the output folder, for people to open. Another lies in the user's state folder,
// and outlives the ledger.
#pragma once

#include "course/marks/marks_history.hpp"

namespace grader::marks {

/// Where the output folder `root` has its copies, each in a folder named by its history's id.
fs::path history_place(const fs::path& root);
fs::path private_place(const fs::path& root);
fs::path sheet_path(const fs::path& folder, std::size_t number);
fs::path log_path(const fs::path& folder, std::size_t number);

/// Blank if there is no such copy.
Marking read_marking(const fs::path& folder);
MarksHistory read_copy(const fs::path& folder);
/// Writes both, and returns sentences on what the user should know. Nothing is overwritten: a copy
/// that holds something which `history` lacks gets another name.
std::vector<std::string> write_copies(const fs::path& root, const MarksHistory& history);

/// The private copies of the marks in `root`, also from before it was moved. Among them are
/// earlier markings there of these `exercises` and one of these `works` of the student.
std::vector<fs::path> private_copies(const fs::path& root,
                                     const std::vector<std::string>& exercises,
                                     const std::string& student,
                                     const std::set<std::string>& works);

}  // namespace grader::marks
