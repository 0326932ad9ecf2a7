#include "render/ci/gradescope.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/ci/scaled_groups.hpp"
#include "render/formats.hpp"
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

// A finding or a small input may exist only because a hidden case failed, and so would tell of it.
ScoredExercise without_hidden_outcomes(ScoredExercise exercise) {
    Result result = *exercise.view;
    const auto fails_in_public = [&](Verdict verdict) {
        return std::ranges::any_of(result.groups, [&](const GroupResult& group) {
            return !group.hidden &&
                   std::ranges::count(group.cases, verdict, &CaseResult::verdict) > 0;
        });
    };
    std::erase_if(result.findings, [&](const Finding& finding) {
        return finding.from_hidden || (finding.verdict && !fails_in_public(*finding.verdict));
    });
    if (result.counterexample && !fails_in_public(result.counterexample->verdict))
        result.counterexample.reset();
    exercise.view = View::revealed(std::move(result));
    return exercise;
}

std::string opening_lines(const Scorecard& card, bool withholds) {
    std::vector<std::string> lines = total_in_words(card);
    if (!withholds || !card.total.score) return join(lines, "\n") + "\n";
    std::string text = card.hidden_results == Visibility::hidden
                           ? "Only the public tests are shown.\n"
                           : "The hidden tests and your total are shown later.\n";
    if (card.total.days_late > 0) {
        text += fmt::format("Handed in {} late, at {}.\n",
                            counted(static_cast<std::size_t>(card.total.days_late), "day"),
                            card.total.submitted);
    }
    return text;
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
        const ScoredExercise shown = withholds ? without_hidden_outcomes(exercise) : exercise;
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
