#include "render/scorecard.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/formats.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/text_report.hpp"
#include "store/result_json.hpp"

namespace grader::render {
namespace {

std::string parts_text(const std::vector<ScoredExercise>& exercises) {
    std::size_t width = 0;
    for (const ScoredExercise& exercise : exercises)
        width = std::max(width, display_width(exercise.grade.exercise));
    std::string out;
    for (const ScoredExercise& exercise : exercises) {
        const ExerciseGrade& part = exercise.grade;
        out += fmt::format(
            "  {}  {}\n", pad_right(printable_line(part.exercise), width),
            score_in_words(
                {.status = part.status, .score = part.earned, .max_score = part.weight}));
    }
    return out;
}

}  // namespace

Scope Scorecard::scope() const {
    const bool is_public = std::ranges::any_of(exercises, [](const ScoredExercise& exercise) {
        return exercise.view->scope == Scope::public_only;
    });
    return is_public ? Scope::public_only : Scope::full;
}

std::vector<std::string> total_in_words(const Scorecard& card) {
    const StudentGrade& total = card.total;
    std::vector<std::string> lines{fmt::format(
        "{}: {}",
        shorten(printable_line(card.title.empty() ? say("label.total") : card.title), 200),
        score_in_words(
            {.status = total.status, .score = total.score, .max_score = total.max_score}))};
    if (total.raw_score && total.penalty > Points{}) {
        lines.push_back(say("late.penalty", {{"count", total.days_late},
                                             {"time", total.submitted},
                                             {"earned", to_string(*total.raw_score)},
                                             {"penalty", to_string(total.penalty)}}));
    }
    if (total.status == Status::not_graded) lines.emplace_back(say("score.not_a_zero"));
    if (card.manual_points > Points{})
        lines.push_back(say("score.manual", {{"points", to_string(card.manual_points)}}));
    if (card.scope() == Scope::public_only) lines.push_back(say("score.public_only"));
    return lines;
}

std::string render_text(const Scorecard& card, const TextStyle& style) {
    std::vector<std::string> sections;
    for (const ScoredExercise& exercise : card.exercises)
        sections.push_back(render_text(exercise.view, style, exercise.rerun));
    if (card.is_assignment) {
        const std::vector<std::string> lines = total_in_words(card);
        std::string total = style.paint(Tone::strong, lines[0]) + "\n" + parts_text(card.exercises);
        for (std::size_t i = 1; i < lines.size(); ++i) total += paragraph(lines[i], "", style);
        sections.push_back(total);
    }
    return join(sections, "\n");
}

std::string render_json(const Scorecard& card) {
    if (!card.is_assignment) return store::dump(store::to_json(*card.exercises.at(0).view));
    store::Json results = store::Json::array();
    for (const ScoredExercise& exercise : card.exercises)
        results.push_back(store::to_json(*exercise.view));
    using Writer = store::JsonWriter;
    store::Json json{{"format", current_format},
                     {"status", name_of(card.total.status)},
                     {"scope", name_of(card.scope())},
                     {"score", Writer::write(card.total.score)},
                     {"max_score", Writer::write(card.total.max_score)}};
    if (!card.total.submitted.empty()) {
        json["days_late"] = card.total.days_late;
        json["penalty"] = Writer::write(card.total.penalty);
    }
    json["exercises"] = std::move(results);
    return store::dump(json);
}

ReportFormat text_format() {
    return {"text", render_text};
}

ReportFormat json_format() {
    return {"json", [](const Scorecard& card, const TextStyle&) { return render_json(card); }};
}

}  // namespace grader::render
