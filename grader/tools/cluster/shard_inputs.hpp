// The files that a shard was graded from, so that no shard outlives a change to one.
#pragma once

#include "course/classroom/enrolment.hpp"
#include "course/ledger/records.hpp"

namespace grader::cluster {

/// These files and folders, these students' work, and the names of all that lies beside it.
std::vector<ledger::ShardInput> inputs_of(const std::vector<fs::path>& paths,
                                          const lms::Download& download,
                                          const std::vector<classroom::Student>& students);

/// The inputs as they are now. Each is read once, however many shards have it.
class PresentInputs {
public:
    /// False for one that this machine does not have, since a merge needs none. A student's file
    /// that is gone changes the listing of its folder.
    bool has_changed(const ledger::ShardInput& input);

private:
    std::map<std::pair<std::string, bool>, Digest> digests_;
};

}  // namespace grader::cluster
