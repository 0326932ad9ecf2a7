// Grading a whole class into an output folder.
#pragma once

#include "course/classroom/enrolment.hpp"
#include "course/classroom/output_folder.hpp"
#include "course/marks/class_marks.hpp"
#include "engine/pipeline/assigned_pipeline.hpp"

namespace grader::classroom {

struct Batch {
    const Assignment& assignment;
    const pipeline::AssignedPipelines& pipelines;
    const lms::Download& download;
    const OutputFolder& out;
    std::size_t jobs = 1;
    bool fresh = false;  // Stored results are not used.
    bool never_lower = false;
    /// Null in a shard, which leaves them and the earlier uploads to the merge.
    const marks::ClassMarks* marks = nullptr;
};

/// Without the gradebook, and with nothing under `attention`.
store::GradingSetup setup_of(const Assignment& assignment, const lms::Download& download);

/// What is known to need attention from the download and the exercises alone.
std::vector<std::string> attention_before_grading(const Batch& batch);

/// Writes each student's results, code and feedback, doing only the work that has changed. The
/// caller commits the summary.
ClassSummary grade_class(const Batch& batch, const std::vector<Student>& students);

}  // namespace grader::classroom
