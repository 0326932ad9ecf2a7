#include "report/text/class_tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/text/table.hpp"

namespace grader::report {
namespace {

std::string points_or(const std::optional<Points>& points, const char* otherwise) {
    return points ? to_string(*points) : otherwise;
}

std::string status_in_words(Status status) {
    return replace_all(name_of(status), "_", " ");
}

std::string part_cell(const Part& part, bool is_only_part) {
    if (!part.verdict) return is_only_part ? "" : status_in_words(part.status);
    if (is_only_part) return in_words(*part.verdict);
    return fmt::format("{} {}", to_string(*part.earned), pad_right(name_of(*part.verdict), 3));
}

std::string adjustment_of(const Standing& standing) {
    std::vector<std::string> words;
    if (!standing.team.empty()) words.push_back("with " + shorten(standing.team, 24));
    if (standing.kept_score) words.emplace_back("earlier score kept");
    if (standing.override) {
        words.emplace_back("overridden");
    } else if (standing.days_late > 0) {
        words.push_back(fmt::format("{} late: -{}",
                                    counted(static_cast<std::size_t>(standing.days_late), "day"),
                                    to_string(standing.penalty)));
    }
    return join(words, ", ");
}

std::string score_table(const std::vector<Standing>& standings) {
    const bool has_names = std::ranges::any_of(
        standings, [](const Standing& standing) { return standing.name != standing.student; });
    const std::vector<Part>& columns = standings.at(0).parts;
    std::vector<Row> rows = {{"student", "score"}};
    std::set<std::size_t> right = {has_names ? 2U : 1U};
    if (has_names) rows[0].insert(rows[0].begin() + 1, "name");
    for (const Part& part : columns) {
        if (columns.size() > 1) right.insert(rows[0].size());
        rows[0].push_back(columns.size() == 1 ? "verdict" : part.exercise);
    }
    for (const Standing& standing : standings) {
        Row& row = rows.emplace_back(Row{shorten(standing.student, 32)});
        if (has_names) row.push_back(shorten(standing.name, 24));
        row.push_back(standing.score
                          ? to_string(*standing.score) + " / " + to_string(standing.max_score)
                          : status_in_words(standing.status));
        for (const Part& part : standing.parts) row.push_back(part_cell(part, columns.size() == 1));
        row.push_back(adjustment_of(standing));
    }
    return render_table(rows, right);
}

std::string section(std::string_view heading, const std::vector<std::string>& lines) {
    std::string text = lines.empty() ? "" : fmt::format("\n{}:\n", heading);
    for (const std::string& line : lines) text += "  " + printable_line(line) + "\n";
    return text;
}

std::string changes_text(const std::vector<Change>& changes) {
    if (changes.empty()) return "\nNo score moved since the last grading.\n";
    std::vector<std::string> lines;
    bool any_fell = false;
    for (const Change& change : changes) {
        lines.push_back(fmt::format("{}: {} -> {}: {}", change.student,
                                    points_or(change.before, "none"),
                                    points_or(change.after, "none"), change.why));
        any_fell = any_fell || change.can_be_kept;
    }
    return section("Scores that moved", lines) +
           (any_fell ? "To keep the higher scores, run this again with --never-lower.\n" : "");
}

}  // namespace

std::string grades_csv(const std::vector<Standing>& standings) {
    std::vector<Row> rows = {{"student", "score", "max_score", "status", "name",
                                      "raw_score", "days_late", "penalty", "override", "kept_score",
                                      "reason"}};
    for (std::size_t i = 0; !standings.empty() && i < standings[0].parts.size(); ++i)
        rows[0].push_back("score:" + standings[0].parts[i].exercise);
    const bool has_teams = std::ranges::any_of(
        standings, [](const Standing& standing) { return !standing.team.empty(); });
    if (has_teams) rows[0].emplace_back("team");
    for (const Standing& standing : standings) {
        const auto cause = std::ranges::find(standing.parts, standing.status, &Part::status);
        const bool has_reason = cause != standing.parts.end() && cause->reason;
        Row& row = rows.emplace_back(Row{
            standing.student, points_or(standing.score, ""), to_string(standing.max_score),
            name_of(standing.status), standing.name, points_or(standing.raw_score, ""),
            std::to_string(standing.days_late), to_string(standing.penalty),
            standing.override ? to_string(standing.override->score) : "",
            points_or(standing.kept_score, ""), has_reason ? name_of(*cause->reason) : ""});
        for (const Part& part : standing.parts) row.push_back(points_or(part.earned, ""));
        if (has_teams) row.push_back(standing.team);
    }
    return render_csv(rows);
}

std::string summary_text(const ClassSummary& summary, bool is_regrade,
                         const std::vector<std::string>& replaced_in_gradebook) {
    std::vector<std::string> notes;
    std::vector<std::string> attention = summary.attention;
    for (const Standing& standing : summary.standings) {
        for (const std::string& line : standing.notes)
            notes.push_back(standing.student + ": " + line);
        for (const std::string& line : standing.attention)
            attention.push_back(standing.student + ": " + line);
    }
    return (summary.standings.empty() ? "" : score_table(summary.standings)) +
           (is_regrade ? changes_text(summary.changes) : "") +
           section("Replaced in the gradebook", replaced_in_gradebook) + section("Notes", notes) +
           section("Needs attention", attention);
}

}  // namespace grader::report
