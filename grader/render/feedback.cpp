#include "render/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"

namespace grader::render {
namespace {

std::string out_of(Points points, Points most) {
    return fmt::format("{} / {}", to_string(points), to_string(most));
}

GradeLine exercise_line(const ShownWork& work) {
    const ExerciseGrade& part = work.grade;
    GradeLine line{work.title.empty() ? part.exercise : work.title};
    if (part.status == Status::not_graded) {
        line.amount = "not graded";
    } else if (part.kept) {
        line.amount = out_of(part.kept->of(part.weight), part.weight);
        line.details = {"An earlier, higher score is kept."};
    } else {
        line.amount = out_of(part.earned.value_or(Points{}), part.weight);
    }
    if (part.status == Status::missing) line.details.emplace_back("No program was found for it.");
    return line;
}

// Its points are in the row above, so they stay out of the column that adds up.
GradeLine reason_line(const std::string& text, Points points) {
    return {fmt::format("Includes {}: {}", signed_points(points), text), "", {}, true};
}

// `start` is what the column holds before any item, and `given` what it holds in the end.
void add_reasons(std::vector<GradeLine>& lines, const Marks& marks, const std::string& column,
                 Points start, Points given) {
    Points by_items = start;
    bool has_items = false;
    for (const Annotation& item : marks.annotations) {
        if (item.column != column) continue;
        lines.push_back(reason_line(item.text, item.points));
        by_items += item.points;
        has_items = true;
    }
    if (by_items == given || !has_items) return;
    const bool is_mark = column != adjust_column;
    const char* why =
        is_mark && by_items < Points{} && given == Points{} ? "A mark is never below 0"
        : is_mark && by_items > start && given == start     ? "A mark is never above its maximum"
                                                            : "By the marker's judgement";
    lines.push_back(reason_line(why, given - by_items));
}

std::string readable_time(const std::string& written) {
    constexpr std::size_t clock_end = std::string_view("2026-10-05T23:59:00").size();
    std::string text = replace_all(written, "T", " ");
    if (text.size() > clock_end)
        text = fmt::format("{} (UTC{})", text.substr(0, clock_end), text.substr(clock_end));
    return text;
}

std::string days(int count) {
    return counted(static_cast<std::size_t>(count), "day");
}

std::string late_rule(const LatePolicy& late, int days_late) {
    if (late.max_days == 0) return "Late work earns nothing.";
    if (late.max_days && days_late > *late.max_days)
        return fmt::format("Work that is more than {} late earns nothing.", days(*late.max_days));
    return fmt::format("Each day begun costs {}% of the points earned.",
                       to_string(late.percent_per_day));
}

GradeLine late_line(const StudentGrade& grade, const std::optional<LatePolicy>& late) {
    GradeLine line{days(grade.days_late) + " late", signed_points(Points{} - grade.penalty)};
    if (!grade.due.empty()) {
        line.details = {fmt::format("It was due at {}.", readable_time(grade.due)),
                        fmt::format("It was handed in at {}.", readable_time(grade.submitted))};
    }
    if (late && !grade.override) {
        line.details.push_back(late_rule(*late, grade.days_late));
        if (!grade.score) line.amount.clear();
    } else if (grade.penalty == Points{}) {
        line.amount = "no penalty";
    }
    return line;
}

// What comes after the exercises and the manual marks, whose sum is `earned`.
void add_final_steps(std::vector<GradeLine>& lines, const Feedback& feedback, Points earned) {
    const StudentGrade& grade = feedback.grade;
    if (grade.days_late > 0) lines.push_back(late_line(grade, feedback.late));
    if (grade.override) {
        lines.push_back({"Total set by your instructor", to_string(grade.override->score)});
        return;
    }
    const Points sum = earned - grade.penalty;
    const Points adjust = grade.marks.adjust.value_or(Points{});
    if (grade.marks.adjust) {
        lines.push_back({"Adjustment by your instructor", signed_points(adjust)});
        add_reasons(lines, grade.marks, adjust_column, {}, adjust);
    }
    if (grade.score && sum + adjust < Points{})
        lines.push_back({"A total is never below 0", signed_points(Points{} - sum - adjust)});
}

}  // namespace

std::string signed_points(Points points) {
    return replace_all(with_sign(points), "-", "−");
}

std::vector<GradeLine> grade_lines(const Feedback& feedback) {
    const StudentGrade& grade = feedback.grade;
    if (grade.status == Status::missing) return {};
    std::vector<GradeLine> lines;
    Points earned = grade.marks.manual_score();
    for (const ShownWork& work : feedback.work) {
        const ExerciseGrade& part = work.grade;
        earned += part.kept ? part.kept->of(part.weight) : part.earned.value_or(Points{});
        lines.push_back(exercise_line(work));
    }
    for (const auto& [part, score] : grade.marks.manual) {
        const bool is_awaited = !grade.override && !feedback.withholds_total;
        if (!score && !is_awaited) continue;
        lines.push_back({part.id, score ? out_of(*score, part.max_score) : "not marked yet"});
        if (score) add_reasons(lines, grade.marks, part.id, part.max_score, *score);
    }
    if (!feedback.withholds_total) add_final_steps(lines, feedback, earned);
    if (lines.size() == 1 && lines[0].details.empty()) lines.clear();
    return lines;
}

std::string why_no_total(const Feedback& feedback) {
    if (feedback.withholds_total) return "Your own total is in the gradebook";
    if (feedback.grade.status == Status::pending) return "Not marked yet";
    return feedback.grade.status == Status::missing ? "No code to grade" : "Not graded yet";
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

std::string PlacedAnnotation::text() const {
    if (annotation->column.empty()) return annotation->text;
    return fmt::format("{} ({})", annotation->text, signed_points(annotation->points));
}

std::vector<PlacedAnnotation> annotations_on(const ShownWork& work, const Marks& marks) {
    std::vector<PlacedAnnotation> placed;
    for (const Annotation& annotation : marks.annotations) {
        if (annotation.line && annotation.line->exercise == work.grade.exercise)
            placed.push_back({&annotation, find_line(*annotation.line, work)});
    }
    std::ranges::stable_sort(placed, {}, [](const PlacedAnnotation& one) {
        return std::tie(one.annotation->line->file, one.number);
    });
    return placed;
}

}  // namespace grader::render
