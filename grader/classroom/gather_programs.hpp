// The programs of a class and of earlier terms, as `similar` compares them.
#pragma once

#include "base/files.hpp"
#include "classroom/enrolment.hpp"
#include "similarity/leads.hpp"

namespace grader::classroom {

struct GatheredPrograms {
    std::vector<std::vector<similarity::Program>> by_exercise;  // In the assignment's order.
    std::vector<std::string> remarks;
};

struct ProgramSource {
    const lms::Download& download;
    const std::vector<Student>& students;
    std::string past;                 // What to call it; empty for the class.
    std::optional<fs::path> results;  // An output folder, for the wrong answers.
};

/// A team's work is added once. What is binary or too large is named under `remarks`, and skipped.
void gather_programs(GatheredPrograms& gathered, const ProgramSource& source,
                     const Assignment& assignment, std::size_t jobs);

}  // namespace grader::classroom
