// The files that a command writes into a folder in which the user may keep files too. A record of
// their digests lies there, so that nothing of the user's is taken for ours by its name.
//
// There is one rule: a file that is not as we wrote it moves to replaced/ before it is written over
// or removed. So a record that is lost, or that a kill left behind the times, loses nothing.
#pragma once

#include <map>
#include <mutex>

#include "base/files.hpp"
#include "base/hash.hpp"

namespace grader::store {

/// Names start from the folder. Many threads may write, each its own files.
class OwnFiles {
public:
    /// Neither need exist.
    OwnFiles(fs::path folder, const fs::path& record);

    const fs::path& folder() const { return folder_; }
    const std::map<std::string, Digest>& recorded() const { return written_; }

    /// Whether there is a file that is neither as we wrote it, nor has the digest `coming`.
    bool is_users(const std::string& name, const Digest& coming);
    /// Before the caller puts a file with that digest there or, if it is empty, none.
    void make_way(const std::string& name, const Digest& coming);
    /// Takes the file that is there for ours.
    void adopt(const std::string& name);

    void write(const std::string& name, std::string_view bytes);
    void remove(const std::string& name);
    /// Comes last. Writes the record, and tells the user what was moved.
    void save();

private:
    void note(const std::string& name, const Digest& digest);

    fs::path folder_;
    fs::path record_;
    std::mutex mutex_;
    std::map<std::string, Digest> written_;
    std::vector<std::string> moved_;
};

}  // namespace grader::store
