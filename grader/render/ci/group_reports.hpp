// An exercise group by group, on the assignment's scale, for services that list tests.
#pragma once

#include "render/scorecard.hpp"

namespace grader::render {

struct GroupReport {
    std::string name;  // Empty where nothing ran, and this one stands for all the groups.
    Verdict verdict = Verdict::ce;
    bool is_hidden = false;
    std::string outcome;  // Such as "wrong answer, 2 of 3 passed" or "missing".
    std::string explanation;
    const Finding* cause = nullptr;  // It points into the view.
    Points score;
    Points max_score;
};

/// Their maxima add up to `weight`.
std::vector<GroupReport> group_reports(const View& view, Points weight);

/// "sum: samples", or "sum: compile error" where nothing ran.
std::string test_name(const View& view, const GroupReport& report);

}  // namespace grader::render
