// How late a student's work is, and what that costs.
#pragma once

#include "model/assignment.hpp"

namespace grader::totals {

struct Lateness {
    std::string submitted;  // As in StudentGrade.
    int days = 0;
    std::vector<std::string> attention;  // Where the time, or its zone, cannot be trusted.
    std::string due;                     // As in StudentGrade.
};

Lateness lateness_of(const std::string& student, const Timing& timing, const Assignment& terms);

Points late_penalty(Points earned, int days, const LatePolicy& policy);

}  // namespace grader::totals
