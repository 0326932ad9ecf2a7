// One student's files, folders and archives, to texts that a compiler can take.
#pragma once

#include <map>
#include <set>

#include "intake/file_node.hpp"
#include "intake/names.hpp"
#include "model/submission.hpp"

namespace grader::intake {

constexpr std::size_t most_sources = 200;
constexpr int deepest_archive = 4;

/// All that one student handed in.
struct StudentFiles {
    /// The sources and headers, and any other text that they may #include, in name order.
    std::vector<SourceFile> files;
    std::map<std::string, FileProblem> flaws;  // By file; they stop only an exercise that needs it.
    std::vector<std::string> others;           // Files that are not C++.
    std::vector<std::string> links;            // Those that may hide a folder of sources.
    std::optional<FileProblem> problem;        // Stops every exercise.
};

/// A folder or an archive that stands alone adds nothing to the names of its files.
StudentFiles collect_files(const std::vector<FileNode>& nodes);

/// The `own` sources with what they may include, and whatever keeps them from the compiler.
/// Both sets hold indexes into `work.files`.
Submission submission_of(const StudentFiles& handed_in, const std::set<std::size_t>& own,
                         const std::set<std::size_t>& named);

/// That there is no source, and what there is instead.
std::string no_source_message(const StudentFiles& handed_in);
/// Sentences on the files that are not C++, each behind a space; empty if there are none.
std::string describe_other_files(const StudentFiles& handed_in);

/// The folder's name or the file's stem, in NFC.
std::string student_of(const FileNode& node);

}  // namespace grader::intake
