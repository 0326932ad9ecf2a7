// An exercise's groups on the assignment's scale, for services that list tests with their points.
#pragma once

#include "render/scorecard.hpp"

namespace grader::render {

struct ScaledGroup {
    std::string name;
    Points score;
    Points max_score;
    bool has_passed = false;
    bool is_hidden = false;
    std::string output;
};

/// Their maxima add up to the exercise's weight. If nothing ran, one stands for them all.
std::vector<ScaledGroup> scaled_groups(const ScoredExercise& exercise);

}  // namespace grader::render
