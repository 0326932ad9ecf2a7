// Grading a whole class into its ledger.
#pragma once

#include "course/classroom/enrolment.hpp"
#include "course/classroom/output_folder.hpp"
#include "course/classroom/student_grading.hpp"
#include "engine/pipeline/assigned_pipeline.hpp"

namespace grader::classroom {

struct Batch {
    const Assignment& assignment;
    const pipeline::AssignedPipelines& pipelines;
    const lms::Download& download;
    const OutputFolder& out;
    std::size_t jobs = 1;
    bool fresh = false;  // Stored results are not used.
    totals::Floors floors = totals::Floors::none;
};

/// Without the gradebook, the students and anything under `attention`.
ledger::Setup setup_of(const Assignment& assignment, const lms::Download& download);

/// What is known to need attention from the download and the exercises alone.
std::vector<std::string> attention_before_grading(const Batch& batch);

/// Adds each student's attempts and results to the ledger, doing only the work that has changed.
/// The caller completes the grading.
ClassSummary grade_class(const Batch& batch, const std::vector<Student>& students);

}  // namespace grader::classroom
