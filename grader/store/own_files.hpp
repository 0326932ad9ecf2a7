// The files that a command wrote into a folder in which the user may keep files too. A record of
// their digests lies beside them, so that nothing of the user's is taken for ours by its name.
#pragma once

#include <map>

#include "base/files.hpp"
#include "base/hash.hpp"

namespace grader::store {

struct WrittenFile {
    std::string name;
    Digest digest;
};

class OwnFiles {
public:
    enum class Owner {
        nobody,  // There is no such file.
        grader,
        both,  // We wrote it, and it was changed since.
        user,
    };

    /// `record` is a file in the folder. It need not exist.
    explicit OwnFiles(fs::path record);

    bool has_record() const { return !written_.empty(); }
    Owner owner_of(const std::string& name) const;

    /// Replaces the files, and removes those that have no bytes. One that was changed since we
    /// wrote it is first renamed; the new names are returned. After a kill, every file is still
    /// known.
    std::vector<fs::path> write(const std::map<std::string, std::optional<std::string>>& files);

private:
    void save() const;

    fs::path record_;
    std::vector<WrittenFile> written_;
};

}  // namespace grader::store
