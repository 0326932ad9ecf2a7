#include "report/ci/gradescope.hpp"

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "report/formats.hpp"
#include "report/text/explanation.hpp"
#include "report/text/group_text.hpp"
#include "store/json.hpp"

namespace grader::report {
namespace {

store::Json gradescope_test(std::string_view name, Points score, Points max_score, bool passed,
                            std::string_view output) {
    return {{"name", printable_line(name)},
            {"name_format", "text"},
            {"score", store::JsonWriter::write(score)},
            {"max_score", store::JsonWriter::write(max_score)},
            {"status", passed ? "passed" : "failed"},
            {"output", printable(output)},
            {"output_format", "text"},
            {"visibility", "visible"}};
}

void add_gradescope_tests(store::Json& tests, const View& view, Points weight) {
    if (!has_run(view)) {
        tests.push_back(gradescope_test(view->exercise + ": " + why_not_run(view), {}, weight,
                                        false, explanation_text(view, {})));
        return;
    }
    // The running sum is what is rounded, so that the maxima add up to the weight.
    Points so_far;
    Points scaled_so_far;
    for (const GroupResult& group : view->groups) {
        so_far += group.max_score;
        const Points worth =
            share_of(weight, so_far.hundredths, view->max_score.hundredths) - scaled_so_far;
        scaled_so_far += worth;
        tests.push_back(
            gradescope_test(view->exercise + ": " + group.name,
                            share_of(worth, group.score.hundredths, group.max_score.hundredths),
                            worth, verdict_of(group) == Verdict::ac,
                            group_outcome(group) + "\n" + group_explanation(view, group)));
    }
}

}  // namespace

std::string render_gradescope(const Scorecard& card) {
    std::string output = join(total_in_words(card), "\n") + "\n";
    for (const ScoredExercise& exercise : card.exercises) {
        const View& view = exercise.view;
        if (!view->score) {
            output += "\n" + view->exercise + ": " + explanation_text(view, {});
        } else if (view->counterexample) {
            output += "\n" + view->exercise + ": " + counterexample_text(*view->counterexample, {});
        }
    }
    store::Json json{
        {"output", printable(output)}, {"output_format", "text"}, {"stdout_visibility", "hidden"}};
    if (card.total.score) {
        json["score"] = store::JsonWriter::write(card.total.score);
        json["tests"] = store::Json::array();
        for (const ScoredExercise& exercise : card.exercises)
            add_gradescope_tests(json["tests"], exercise.view, exercise.grade.weight);
    }
    return store::dump(json);
}

ReportFormat gradescope_format() {
    return {"gradescope",
            [](const Scorecard& card, const TextStyle&) { return render_gradescope(card); }};
}

}  // namespace grader::report
