// Seeing all the shards of one grading through an engine, with retries.
#pragma once

#include "course/classroom/enrolment.hpp"
#include "tools/cluster/engines.hpp"

namespace grader::cluster {

/// Gets a line for the user.
using Notify = void (*)(std::string_view);

std::size_t default_shard_count(const Engine& engine, std::size_t students);

/// All that the shards read.
struct JobInputs {
    std::vector<fs::path> paths;  // Files and folders, apart from the submissions.
    const lms::Download& download;
    const std::vector<classroom::Student>& students;
};

/// Within `out`. It is named after the job's command and inputs, so no shard outlives a change.
fs::path job_folder(const fs::path& out, const ShardJob& job, const JobInputs& inputs);

/// Drops the shards of other jobs, runs those of this one that are not finished, and returns the
/// folders of all. Throws Fault if some are lost twice.
std::vector<fs::path> complete_job(const Engine& engine, const ShardJob& job, Notify notify);

/// Once they are merged, so that the next grading starts anew.
void discard_shards(const std::vector<fs::path>& shards);

}  // namespace grader::cluster
