#include "render/ci/scaled_groups.hpp"

#include "model/scoring.hpp"
#include "render/text/explanation.hpp"
#include "render/text/group_text.hpp"

namespace grader::render {

std::vector<ScaledGroup> scaled_groups(const ScoredExercise& exercise) {
    const View& view = exercise.view;
    const Points weight = exercise.grade.weight;
    if (!has_run(view)) {
        return {{.name = view->exercise + ": " + why_not_run(view),
                 .max_score = weight,
                 .output = explanation_text(view, {})}};
    }
    std::vector<ScaledGroup> scaled;
    // The running sum is what is rounded.
    Points so_far;
    Points scaled_so_far;
    for (const GroupResult& group : view->groups) {
        so_far += group.max_score;
        const Points worth =
            share_of(weight, so_far.hundredths, view->max_score.hundredths) - scaled_so_far;
        scaled_so_far += worth;
        scaled.push_back({view->exercise + ": " + group.name,
                          share_of(worth, group.score.hundredths, group.max_score.hundredths),
                          worth, verdict_of(group) == Verdict::ac, group.hidden,
                          group_outcome(group) + "\n" + group_explanation(view, group)});
    }
    return scaled;
}

}  // namespace grader::render
