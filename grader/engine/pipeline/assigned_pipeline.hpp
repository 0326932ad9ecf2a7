// An exercise of an assignment, together with the pipeline that grades it.
#pragma once

#include <deque>

#include "engine/pipeline/pipeline.hpp"
#include "model/assignment.hpp"

namespace grader::pipeline {

struct AssignedPipeline {
    AssignedPipeline(AssignedExercise entry, const Workshop& workshop, const Exercise& exercise,
                     const PipelineOptions& options)
        : assigned(std::move(entry)), pipeline(workshop, exercise, options) {}

    AssignedExercise assigned;
    Pipeline pipeline;
};

/// In the assignment's order. It is a deque because a pipeline cannot be moved.
using AssignedPipelines = std::deque<AssignedPipeline>;

}  // namespace grader::pipeline
