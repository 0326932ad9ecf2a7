// Joining shards into the folder that one run would have written.
#pragma once

#include "tools/cluster/shards.hpp"

namespace grader::cluster {

struct ShardFolder {
    fs::path path;
    store::StoredShard stored;
    ClassSummary summary;
};

/// All the shards of one grading.
class ShardSet {
public:
    /// Writes nothing. Throws InputError, with the command that mends each, for shards that are
    /// missing, unfinished, given twice, outdated, of different gradings or of different
    /// workshops.
    explicit ShardSet(const std::vector<fs::path>& folders);

    const std::string& title() const { return shards_.front().summary.title; }
    Points max_score() const { return shards_.front().stored.max_score; }
    const std::string& encoding() const { return shards_.front().stored.encoding; }
    std::vector<std::string> handed_in() const;
    /// Absent if release 1 wrote any of the shards.
    std::optional<store::GradingSetup> setup() const;
    /// In student order, and without marks.
    std::vector<StudentGrade> student_grades() const;

    /// Throws InputError unless the shards were graded with this roster, whose names and times
    /// go into the grades.
    void require_roster(const std::vector<lms::RosterEntry>& roster,
                        const fs::path& gradebook) const;

    /// Like grade_class: writes the results and feedback, and the caller commits the summary.
    ClassSummary merge_into(const classroom::OutputFolder& out) const;

private:
    std::vector<ShardFolder> shards_;  // The latest first: the others are held against it.
};

}  // namespace grader::cluster
