// The files that a shard was graded from, so that a merge can tell that one has changed since.
#pragma once

#include "course/classroom/batch.hpp"

namespace grader::cluster {

/// The assignment, its exercises, these students' work, and the names of all that lies beside it.
std::vector<ledger::ShardInput> inputs_of(const classroom::Batch& batch,
                                          const std::vector<classroom::Student>& students);

/// The inputs as they are now. Each is read once, however many shards have it.
class PresentInputs {
public:
    /// Their paths. One that this machine does not have is not among them, since a merge needs
    /// none. A student's file that is gone changes the listing of its folder.
    std::vector<std::string> changed_among(const std::vector<ledger::ShardInput>& inputs);

private:
    std::map<std::pair<std::string, bool>, Digest> digests_;
};

}  // namespace grader::cluster
