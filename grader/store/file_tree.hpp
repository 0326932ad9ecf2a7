// Files to be written as one folder or one zip, all or nothing.
#pragma once

#include <map>

#include "store/blob.hpp"

namespace grader::store {

struct FileTreeEntry {
    Blob content;
    bool executable = false;
};

/// By relative path.
using FileTree = std::map<fs::path, FileTreeEntry>;

/// Into a folder that has files already, the `owned` sub-folders are replaced whole, and of the
/// rest only the tree's own files.
void write_folder(const FileTree& tree, const fs::path& target, const std::vector<fs::path>& owned);

void write_zip(const FileTree& tree, const fs::path& target, const std::string& comment = {});
/// Whether the file is a zip that was written with this comment.
bool has_zip_comment(const fs::path& file, std::string_view comment);

}  // namespace grader::store
