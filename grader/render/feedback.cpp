#include "render/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::render {
namespace {

std::string out_of(Points points, Points most) {
    return fmt::format("{} / {}", to_string(points), to_string(most));
}

// "+2", or "−2" with a true minus sign.
std::string signed_points(Points points) {
    return replace_all(with_sign(points), "-", "−");
}

Points counted_points(const ExerciseGrade& part) {
    return part.kept ? part.kept->of(part.weight) : part.earned.value_or(Points{});
}

GradeLine exercise_line(const ShownWork& work) {
    const ExerciseGrade& part = work.grade;
    if (part.status == Status::not_graded) return {work.heading(), say("status.not_graded")};
    GradeLine line{work.heading(), out_of(counted_points(part), part.weight)};
    if (part.kept) line.details = {say("grade.exercise_kept")};
    if (part.status == Status::missing) line.details.emplace_back(say("grade.no_program"));
    return line;
}

// Its points are in the row above, so they stay out of the column that adds up.
GradeLine reason_line(const std::string& text, Points points) {
    return {
        say("grade.includes", {{"points", signed_points(points)}, {"reason", text}}), "", {}, true};
}

// `start` is what the column holds before any item, and `given` what it holds in the end, if
// that is shown.
void add_reasons(std::vector<GradeLine>& lines, const Marks& marks, const std::string& column,
                 Points start, std::optional<Points> given) {
    Points by_items = start;
    bool has_items = false;
    for (const Annotation& item : marks.annotations) {
        if (item.column != column) continue;
        lines.push_back(reason_line(item.text, item.points));
        by_items += item.points;
        has_items = true;
    }
    if (!given || by_items == given || !has_items) return;
    const bool is_mark = column != adjust_column;
    const std::string why =
        is_mark && by_items < Points{} && given == Points{} ? say("grade.mark_floor")
        : is_mark && by_items > start && given == start     ? say("grade.mark_ceiling")
                                                            : say("grade.judgement");
    lines.push_back(reason_line(why, *given - by_items));
}

std::string readable_time(const std::string& written) {
    constexpr std::size_t clock_end = std::string_view("2026-10-05T23:59:00").size();
    std::string text = replace_all(written, "T", " ");
    if (text.size() > clock_end)
        text = fmt::format("{} (UTC{})", text.substr(0, clock_end), text.substr(clock_end));
    return text;
}

std::string late_rule(const LatePolicy& late, int days_late) {
    if (late.max_days == 0) return say("late.earns_nothing");
    if (late.max_days && days_late > *late.max_days)
        return say("late.too_late", {{"count", *late.max_days}});
    return say("late.each_day", {{"percent", to_string(late.percent_per_day)}});
}

GradeLine late_line(const StudentGrade& grade, const std::optional<LatePolicy>& late) {
    GradeLine line{say("late.days", {{"count", grade.days_late}}),
                   signed_points(Points{} - grade.penalty)};
    if (!grade.due.empty()) {
        line.details = {say("late.due", {{"time", readable_time(grade.due)}}),
                        say("late.handed_in", {{"time", readable_time(grade.submitted)}})};
    }
    if (late && !grade.override) {
        line.details.push_back(late_rule(*late, grade.days_late));
        if (!grade.score) line.amount.clear();
    } else if (grade.penalty == Points{}) {
        line.amount = say("late.no_penalty");
    }
    return line;
}

// What comes after the exercises and the manual marks, whose sum is `earned`.
void add_final_steps(std::vector<GradeLine>& lines, const Feedback& feedback, Points earned) {
    const StudentGrade& grade = feedback.grade;
    if (grade.days_late > 0) lines.push_back(late_line(grade, feedback.late));
    if (grade.override) {
        lines.push_back({say("grade.override"), to_string(grade.override->score)});
        return;
    }
    const Points sum = earned - grade.penalty;
    const Points adjust = grade.marks.adjust.value_or(Points{});
    if (grade.marks.adjust) {
        lines.push_back({say("grade.adjustment"), signed_points(adjust)});
        add_reasons(lines, grade.marks, adjust_column, {}, adjust);
    }
    if (grade.score && sum + adjust < Points{})
        lines.push_back({say("grade.floor"), signed_points(Points{} - sum - adjust)});
}

}  // namespace

RedactedWork::RedactedWork(ShownWork work) : ShownWork(std::move(work)) {
    Result result = *view;
    result.name.clear();  // A team's copy is made from one member's result.
    if (result.status == Status::missing) result.message += Message("page.tell_instructor");
    // The message of an ungraded result may name paths, or another student's files.
    if (result.status == Status::not_graded) {
        result.message = result.reason == Reason::ambiguous    ? Message("page.ambiguous")
                         : result.reason == Reason::unreadable ? Message("page.unreadable")
                                                               : Message();
        result.message += Message("page.details");
    }
    view = StudentView(std::move(result));
}

std::vector<RedactedWork> redacted(const std::vector<ShownWork>& work) {
    return {work.begin(), work.end()};
}

std::vector<GradeLine> grade_lines(const Feedback& feedback) {
    const StudentGrade& grade = feedback.grade;
    if (grade.status == Status::missing) return {};
    std::vector<GradeLine> lines;
    Points earned = grade.marks.manual_score();
    for (const ShownWork& work : feedback.work) {
        earned += counted_points(work.grade);
        if (work.grade.earned || !feedback.withholds_total) lines.push_back(exercise_line(work));
    }
    // A team may share rubric items, though not the figure that they are a part of.
    const auto add_items_alone = [&](const std::string& label, const std::string& column) {
        if (std::ranges::count(grade.marks.annotations, column, &Annotation::column) == 0) return;
        lines.push_back({label});
        add_reasons(lines, grade.marks, column, {}, {});
    };
    for (const auto& [part, score] : grade.marks.manual) {
        if (!score && feedback.withholds_total) add_items_alone(part.id, part.id);
        const bool is_awaited = !grade.override && !feedback.withholds_total;
        if (!score && !is_awaited) continue;
        lines.push_back(
            {part.id, score ? out_of(*score, part.max_score) : say("grade.part_awaited")});
        if (score) add_reasons(lines, grade.marks, part.id, part.max_score, score);
    }
    if (feedback.withholds_total) add_items_alone(say("grade.adjustment"), adjust_column);
    if (!feedback.withholds_total) add_final_steps(lines, feedback, earned);
    if (lines.size() == 1 && lines[0].details.empty()) lines.clear();
    return lines;
}

std::string why_no_total(const Feedback& feedback) {
    if (feedback.withholds_total) return say("grade.in_gradebook");
    if (feedback.grade.status == Status::pending) return say("grade.pending");
    return feedback.grade.status == Status::missing ? say("grade.missing")
                                                    : say("grade.not_graded");
}

Message rescaling_of(const ExerciseGrade& part) {
    if (!part.earned || part.weight == part.max_score) return {};
    return Message("feedback.rescaled", {{"total", to_string(part.score.value_or(Points{}))},
                                         {"max_total", to_string(part.max_score)},
                                         {"earned", to_string(*part.earned)},
                                         {"weight", to_string(part.weight)}});
}

int find_line(const CodeLine& line, const ShownWork& work) {
    const auto source = std::ranges::find(work.sources, line.file, &SourceFile::name);
    if (line.exercise != work.grade.exercise || source == work.sources.end()) return 0;
    const std::vector<std::string> lines = split_lines(source->text);
    const auto is_same = [&](const std::string& text) { return trim(text) == trim(line.text); };
    if (line.number >= 1 && line.number <= std::ssize(lines) &&
        is_same(lines[static_cast<std::size_t>(line.number - 1)]))
        return line.number;
    if (std::ranges::count_if(lines, is_same) != 1) return 0;
    return static_cast<int>(std::ranges::find_if(lines, is_same) - lines.begin()) + 1;
}

std::vector<PlacedAnnotation> annotations_on(const ShownWork& work, const Marks& marks) {
    std::vector<PlacedAnnotation> placed;
    for (const Annotation& one : marks.annotations) {
        if (!one.line || one.line->exercise != work.grade.exercise) continue;
        const std::string points = one.column.empty() ? "" : " (" + signed_points(one.points) + ")";
        placed.push_back({*one.line, find_line(*one.line, work), one.text + points});
    }
    std::ranges::stable_sort(placed, {}, [](const PlacedAnnotation& one) {
        return std::tie(one.line.file, one.number);
    });
    return placed;
}

}  // namespace grader::render
