// Gradescope's results.json: a test for each group, on the assignment's scale.
#include <algorithm>

#include "base/text.hpp"
#include "render/ci/group_reports.hpp"
#include "render/formats.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/outline_text.hpp"
#include "store/json.hpp"

namespace grader::render {
namespace {

std::vector<std::string> opening_lines(const Scorecard& card, bool withholds) {
    if (!withholds || !card.total.score) return total_in_words(card);
    std::vector lines{say(card.hidden_results == Visibility::hidden ? "score.only_public_shown"
                                                                    : "score.shown_later")};
    if (card.total.days_late > 0) {
        lines.push_back(say("late.handed_in_late",
                            {{"count", card.total.days_late}, {"time", card.total.submitted}}));
    }
    return lines;
}

std::string render_gradescope(const Scorecard& card, const TextStyle& /*style*/) {
    const bool withholds =
        card.hidden_results != Visibility::visible &&
        std::ranges::any_of(card.exercises, [](const ScoredExercise& exercise) {
            return std::ranges::any_of(exercise.view->groups, &GroupResult::hidden);
        });
    std::string output = join(opening_lines(card, withholds), "\n") + "\n";
    store::Json tests = store::Json::array();
    for (const ScoredExercise& exercise : card.exercises) {
        const View view =
            withholds ? StudentView(*exercise.view).without_hidden_outcomes() : exercise.view;
        const auto whole = group_reports(exercise.view, exercise.grade.weight);
        const auto in_public = group_reports(view, exercise.grade.weight);
        if (!view->score) output += "\n" + view->exercise + ": " + in_public[0].explanation;
        if (const std::optional<Counterexample>& small = view->counterexample)
            output += "\n" + view->exercise + ": " + outline_text({{{run_of(*small)}}});
        for (std::size_t i = 0; i < whole.size(); ++i) {
            const GroupReport& group = whole[i].is_hidden ? whole[i] : in_public.at(i);
            tests.push_back({{"name", test_name(view, group)},
                             {"name_format", "text"},
                             {"score", store::JsonWriter::write(group.score)},
                             {"max_score", store::JsonWriter::write(group.max_score)},
                             {"status", group.verdict == Verdict::ac ? "passed" : "failed"},
                             {"output", group.outcome + "\n" + group.explanation},
                             {"output_format", "text"},
                             {"visibility", name_of(group.is_hidden ? card.hidden_results
                                                                    : Visibility::visible)}});
        }
    }
    store::Json json{
        {"output", printable(output)}, {"output_format", "text"}, {"stdout_visibility", "hidden"}};
    // Without a total there is no score anywhere, since Gradescope would add up those of the tests.
    if (card.total.score) {
        json["score"] = store::JsonWriter::write(card.total.score);
        json["tests"] = std::move(tests);
    }
    return store::dump(json);
}

}  // namespace

ReportFormat gradescope_format() {
    return {"gradescope", render_gradescope};
}

}  // namespace grader::render
