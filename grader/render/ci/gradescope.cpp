#include "render/ci/gradescope.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/ci/scaled_groups.hpp"
#include "render/formats.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/explanation.hpp"
#include "store/json.hpp"

namespace grader::render {
namespace {

store::Json gradescope_test(const ScaledGroup& group, Visibility visibility) {
    return {{"name", printable_line(group.name)},
            {"name_format", "text"},
            {"score", store::JsonWriter::write(group.score)},
            {"max_score", store::JsonWriter::write(group.max_score)},
            {"status", group.has_passed ? "passed" : "failed"},
            {"output", printable(group.output)},
            {"output_format", "text"},
            {"visibility", name_of(visibility)}};
}

std::string opening_lines(const Scorecard& card, bool withholds) {
    std::vector<std::string> lines = total_in_words(card);
    if (!withholds || !card.total.score) return join(lines, "\n") + "\n";
    lines = {say(card.hidden_results == Visibility::hidden ? "score.only_public_shown"
                                                           : "score.shown_later")};
    if (card.total.days_late > 0) {
        lines.push_back(say("late.handed_in_late",
                            {{"count", card.total.days_late}, {"time", card.total.submitted}}));
    }
    return join(lines, "\n") + "\n";
}

}  // namespace

std::string render_gradescope(const Scorecard& card) {
    const bool withholds =
        card.hidden_results != Visibility::visible &&
        std::ranges::any_of(card.exercises, [](const ScoredExercise& exercise) {
            return std::ranges::any_of(exercise.view->groups, &GroupResult::hidden);
        });
    std::string output = opening_lines(card, withholds);
    store::Json tests = store::Json::array();
    for (const ScoredExercise& exercise : card.exercises) {
        ScoredExercise shown = exercise;
        if (withholds) shown.view = StudentView(*exercise.view).without_hidden_outcomes();
        const View& view = shown.view;
        if (!view->score) {
            output += "\n" + view->exercise + ": " + explanation_text(view, {});
        } else if (view->counterexample) {
            output += "\n" + view->exercise + ": " + counterexample_text(*view->counterexample, {});
        }
        const std::vector<ScaledGroup> whole = scaled_groups(exercise);
        const std::vector<ScaledGroup> in_public = scaled_groups(shown);
        for (std::size_t i = 0; i < whole.size(); ++i) {
            tests.push_back(whole[i].is_hidden
                                ? gradescope_test(whole[i], card.hidden_results)
                                : gradescope_test(in_public.at(i), Visibility::visible));
        }
    }
    store::Json json{
        {"output", printable(output)}, {"output_format", "text"}, {"stdout_visibility", "hidden"}};
    if (card.total.score) {
        json["score"] = store::JsonWriter::write(card.total.score);
        json["tests"] = std::move(tests);
    }
    return store::dump(json);
}

ReportFormat gradescope_format() {
    return {"gradescope",
            [](const Scorecard& card, const TextStyle&) { return render_gradescope(card); }};
}

}  // namespace grader::render
