// A program's data files, and the files that it writes.
#pragma once

#include <map>

#include "engine/language/program.hpp"

namespace grader {

/// Puts the data files in place, and makes the folders that output files need. Returns the
/// subfolder in which the program has to start so that every `../` stays inside `folder`.
fs::path lay_out_files(const sandbox::Folder& folder, const Invocation& invocation);

/// Watches the data files of one run, if its invocation asks which of them are opened.
class OpenedFiles {
public:
    OpenedFiles(const fs::path& start, const Invocation& invocation);
    /// Adds those that were opened since to Invocation::opened.
    void report() const;

private:
    std::set<std::string>* opened_;
    Descriptor events_;
    std::map<int, std::string> names_;  // By watch.
};

/// A copy of the file, if it is a plain one that no link leads to or from.
std::optional<Descriptor> read_output_file(const sandbox::Folder& folder, const fs::path& name);

}  // namespace grader
