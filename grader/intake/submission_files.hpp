// One student's files, folders and archives, to sources that a compiler can take.
#pragma once

#include <filesystem>
#include <map>

#include "intake/item.hpp"
#include "intake/names.hpp"
#include "model/submission.hpp"

namespace grader::intake {

constexpr std::size_t most_sources = 200;
constexpr int deepest_archive = 4;

/// All that one student handed in.
struct Work {
    std::vector<SourceFile> files;          // In name order.
    std::map<std::string, Obstacle> flaws;  // By file; they stop only an exercise that needs it.
    std::vector<std::string> others;        // Files that are not C++.
    std::vector<std::string> links;         // Those that may hide a folder of sources.
    std::optional<Obstacle> obstacle;       // Stops every exercise.
};

/// A folder or an archive that stands alone adds nothing to the names of its files.
Work collect_work(const std::vector<Item>& items);

/// Some of the work's files, with whatever keeps them from the compiler.
Submission submission_of(const Work& work, std::vector<SourceFile> files);

/// The folder's name or the file's stem, in NFC.
std::string student_of(const Item& item);
std::string student_of(const std::filesystem::path& path);

/// Links are never followed, not even `path` itself. Whatever is wrong with the files becomes
/// the submission's obstacle.
Submission read_submission(const std::filesystem::path& path, const std::string& student);

}  // namespace grader::intake
