// What `check` and `grade` are asked to grade: an exercise's id, or an assignment file.
#pragma once

#include <deque>

#include "cli/common.hpp"
#include "model/assignment.hpp"
#include "pipeline/pipeline.hpp"

namespace grader::cli {

struct LoadedAssignment {
    spec::Course course;
    Assignment assignment;
    std::vector<Exercise> exercises;  // In step with the assignment's.
    bool from_file = false;

    Points max_score() const;
    /// The largest of the memory limits.
    Bytes memory() const;
};

OptionSpec encoding_parameter();

/// From the operand ID. It also sets the legacy encoding, from --encoding or the assignment.
LoadedAssignment open_assignment(const Arguments& arguments);

std::deque<pipeline::Pipeline> open_pipelines(const Arguments& arguments,
                                              toolchain::Toolchain& toolchain,
                                              const LoadedAssignment& loaded);

}  // namespace grader::cli
