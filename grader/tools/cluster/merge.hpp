// Joining shards into the folder that one run would have written.
#pragma once

#include "tools/cluster/shards.hpp"

namespace grader::cluster {

struct ShardFolder {
    fs::path path;
    ledger::Shard stored;
};

/// The first record of each exercise and language that the shards have, and in which of them.
using FirstRecords =
    std::map<std::pair<std::string, std::string>, std::pair<Record, const ShardFolder*>>;

/// All the shards of one grading.
class ShardSet {
public:
    /// Writes nothing. Throws InputError, with the command that mends each, for shards that are
    /// missing, unfinished, given twice, outdated, of different gradings or of different
    /// compilers.
    explicit ShardSet(const std::vector<fs::path>& folders);

    Points max_score() const { return max_score_; }
    const std::string& encoding() const { return shards_.front().stored.encoding; }
    std::vector<std::string> handed_in() const;
    const ledger::Setup& setup() const { return setup_; }
    /// In student order.
    const std::vector<marks::ClassMember>& members() const { return members_; }

    /// Throws InputError unless the shards were graded with this roster, whose names and times
    /// go into the grades.
    void require_roster(const std::vector<lms::RosterEntry>& roster,
                        const fs::path& gradebook) const;

    /// Like grade_class, but it takes the attempts and the results from the shards, and runs
    /// nothing. So work that only `out` has is `not_graded` if its result is of other tests.
    ClassSummary merge_into(const classroom::OutputFolder& out, totals::Floors floors = {});
    /// Whether the merge met such work.
    bool has_left_work() const { return has_left_work_; }

private:
    std::optional<Diagnostic> take_in(const ShardFolder& folder);
    bool is_current(const Result& result) const;
    void copy_student(const ledger::Entries& from, ledger::Entries& to) const;
    StudentGrade total_student(ledger::Entries& entries, totals::Floors floors);

    std::vector<ShardFolder> shards_;  // The latest first: the others are held against it.
    ledger::Setup setup_;
    std::vector<marks::ClassMember> members_;
    Points max_score_;
    FirstRecords firsts_;
    bool has_left_work_ = false;
};

}  // namespace grader::cluster
