// The programs of a class and of earlier terms, as `similar` compares them.
#pragma once

#include "base/files.hpp"
#include "course/classroom/enrolment.hpp"
#include "tools/similarity/leads.hpp"

namespace grader::classroom {

struct GatheredPrograms {
    std::vector<std::vector<similarity::Program>> by_exercise;  // In the assignment's order.
    std::vector<std::string> remarks;
};

struct ProgramSource {
    const lms::Download& download;
    lms::Roster roster;
    std::string past;                 // What to call it; empty for the class.
    std::optional<fs::path> results;  // An output folder, for the wrong answers.
};

/// The class comes first. A team's work is added once. Whatever cannot be compared is named under
/// `remarks`. `exercises` are those of the assignment.
void gather_programs(GatheredPrograms& gathered, const ProgramSource& source,
                     const Assignment& assignment, const std::vector<const Exercise*>& exercises,
                     std::size_t jobs);

}  // namespace grader::classroom
