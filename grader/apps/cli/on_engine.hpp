// The options of `grade --on`, and the command that each shard is given.
#pragma once

#include "apps/cli/loaded_assignment.hpp"
#include "course/classroom/enrolment.hpp"
#include "tools/cluster/engines.hpp"

namespace grader::cli {

/// `own`, then --on and the options that go with it.
std::vector<OptionSpec> with_engines(std::vector<OptionSpec> own);

/// Absent without --on. Throws InputError for options that do not fit, or a missing engine.
std::optional<cluster::Engine> chosen_engine(const Arguments& arguments,
                                             const LoadedAssignment& loaded);

/// Runs the shards that an earlier try with the same inputs did not finish, and returns the folders
/// of all. Throws Fault if some are lost twice. The caller holds the output folder's lock.
std::vector<fs::path> grade_shards_on(const cluster::Engine& engine, const Arguments& arguments,
                                      const LoadedAssignment& loaded, const lms::Download& download,
                                      const std::vector<classroom::Student>& students);

}  // namespace grader::cli
