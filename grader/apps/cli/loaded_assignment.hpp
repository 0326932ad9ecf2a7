// What `check`, `grade` and `pack` are given: an exercise's id, or an assignment file.
#pragma once

#include "apps/cli/common.hpp"
#include "course/lms/download.hpp"
#include "engine/pipeline/assigned_pipeline.hpp"
#include "model/assignment.hpp"

namespace grader::cli {

struct LoadedExercise {
    AssignedExercise assigned;
    Exercise exercise;
};

struct LoadedAssignment {
    spec::Course course;
    Assignment assignment;
    std::vector<LoadedExercise> exercises;
    bool from_file = false;

    /// With the manual parts.
    Points max_score() const;
    /// The largest of the memory limits.
    Bytes memory() const;
};

OptionSpec encoding_parameter();
/// The operands ID and SUBMISSIONS, `own`, --encoding, --layout and the common options.
std::vector<OptionSpec> with_download(std::vector<OptionSpec> own);

/// The file's `encoding` covers the file itself. An `encoding` that is given here comes before it.
Assignment load_in_own_encoding(const fs::path& file, std::string encoding = {});
/// That of an operand.
spec::Course course_for(const Arguments& arguments, const std::string& operand);
/// It tells nothing.
LoadedAssignment load_exercises(Assignment assignment, spec::Course course);
/// Those of its exercises.
void tell_warnings(const LoadedAssignment& loaded);

/// From the operand ID, --encoding and --languages. `for_an_id` stands for an assignment's
/// `languages` where there is no assignment.
LoadedAssignment open_assignment(const Arguments& arguments, const Languages& for_an_id = {});

/// From --gradebook; empty without it.
lms::Roster open_roster(const Arguments& arguments, const LoadedAssignment& loaded);

/// From SUBMISSIONS and --layout. The assignment's entries for a team's members become the team's.
std::unique_ptr<lms::Download> open_download(const Arguments& arguments, LoadedAssignment& loaded,
                                             const lms::Roster& roster);

/// From --time-scale, --fresh and --no-explain. Remarks go to stderr.
pipeline::PipelineOptions pipeline_options(const Arguments& arguments);

pipeline::AssignedPipelines open_pipelines(const LoadedAssignment& loaded, const Workshop& workshop,
                                           const pipeline::PipelineOptions& options);

}  // namespace grader::cli
