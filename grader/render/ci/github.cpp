#include "render/ci/github.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "model/scoring.hpp"
#include "render/formats.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/explanation.hpp"
#include "render/text/group_text.hpp"
#include "render/text/text_report.hpp"

namespace grader::render {
namespace {

constexpr std::size_t most_annotations = 10;  // GitHub drops the rest of a step's.
constexpr std::size_t widest_annotation = 3000;

std::string command_data(std::string_view text) {
    return replace_all(replace_all(without_commands(text), "%", "%25"), "\n", "%0A");
}

std::string command_property(std::string_view text) {
    return replace_all(replace_all(command_data(printable_line(text)), ":", "%3A"), ",", "%2C");
}

// The finding's line, else the first source that is no test, else the first file.
std::string annotation_place(const ScoredExercise& exercise, const Finding* finding) {
    if (finding != nullptr && finding->where.line > 0) {
        const auto path = exercise.paths.find(finding->where.file);
        if (path != exercise.paths.end())
            return fmt::format("file={},line={},", command_property(path->second),
                               finding->where.line);
    }
    for (const auto& [name, path] : exercise.paths) {
        if (is_source_name(name) && !contains(to_lower(name), "test"))
            return fmt::format("file={},", command_property(path));
    }
    return exercise.paths.empty()
               ? ""
               : fmt::format("file={},", command_property(exercise.paths.begin()->second));
}

std::vector<std::string> annotations_of(const ScoredExercise& exercise) {
    const View& view = exercise.view;
    std::vector<std::string> lines;
    const auto add = [&](const Finding* finding, const std::string& title, std::string_view text) {
        lines.push_back(fmt::format("::error {}title={}::{}\n", annotation_place(exercise, finding),
                                    command_property(title),
                                    command_data(shorten(trim(text), widest_annotation))));
    };
    if (!has_run(view)) {
        add(view->findings.empty() ? nullptr : &view->findings.front(),
            view->exercise + ": " + why_not_run(view), explanation_text(view, {}));
        return lines;
    }
    for (const GroupResult& group : view->groups) {
        if (!is_failure(verdict_of(group))) continue;
        add(cause_for(view, group),
            fmt::format("{}/{}: {}", view->exercise, group.name, group_outcome(group)),
            group_explanation(view, group));
    }
    return lines;
}

std::string markdown_text(std::string_view text) {
    std::string out;
    for (const char c : printable_line(text)) {
        if (contains("\\`*_[]<>|~&$@#!", {&c, 1})) out += '\\';
        out += c;
    }
    return out;
}

std::vector<std::string> summary_rows(const Scorecard& card) {
    std::vector<std::string> rows;
    for (const ScoredExercise& exercise : card.exercises) {
        const View& view = exercise.view;
        const auto add = [&](std::string_view group, std::string_view outcome,
                             std::string_view score) {
            rows.push_back(fmt::format("| {} | {} | {} | {} |\n", markdown_text(view->exercise),
                                       markdown_text(group), markdown_text(outcome), score));
        };
        if (!has_run(view)) {
            add("", why_not_run(view), view->score ? score_in_words(*view) : "");
            continue;
        }
        for (const GroupResult& group : view->groups) {
            add(group.name, group_outcome(group),
                score_in_words({.score = group.score, .max_score = group.max_score}));
        }
    }
    return rows;
}

// The table is on each exercise's own scale, so this says what each adds to the total.
std::string summary_weights(const Scorecard& card) {
    std::string out;
    for (const ScoredExercise& exercise : card.exercises) {
        const ExerciseGrade& part = exercise.grade;
        out += fmt::format(
            "- {}: {}\n", markdown_text(part.exercise),
            score_in_words(
                {.status = part.status, .score = part.earned, .max_score = part.weight}));
    }
    return out + "\n";
}

// A failure is only a warning, since the format must not change the exit code.
std::optional<std::string> append_step_summary(const Scorecard& card) {
    const char* path = std::getenv("GITHUB_STEP_SUMMARY");
    if (path == nullptr || *path == '\0') return std::nullopt;
    constexpr Bytes most{mib(1).count - 1};
    std::error_code error;
    const std::uint64_t size = fs::file_size(path, error);
    const Bytes room{most.count - (error ? 0 : std::min(size, most.count))};
    const std::string summary = render_step_summary(card, room);
    std::ofstream file(path, std::ios::app);
    file << summary << std::flush;
    if (file && !summary.empty()) return std::nullopt;
    return "cannot add the score table to the file that GITHUB_STEP_SUMMARY names";
}

}  // namespace

std::string render_github(const Scorecard& card, std::string_view token) {
    std::string out =
        fmt::format("::stop-commands::{0}\n{1}::{0}::\n", token, printable(render_text(card, {})));
    std::size_t count = 0;
    for (const ScoredExercise& exercise : card.exercises) {
        for (const std::string& line : annotations_of(exercise)) {
            if (++count <= most_annotations) out += line;
        }
    }
    std::vector<std::string> total = total_in_words(card);
    if (count > most_annotations)
        total.push_back(say("log.more_failures", {{"count", count - most_annotations}}));
    return out + fmt::format("::notice title={}::{}\n", command_property(say("label.score")),
                             command_data(join(total, "\n")));
}

std::string render_step_summary(const Scorecard& card, Bytes room) {
    const std::string cut = "\n" + say("log.has_the_rest") + "\n";
    std::string out = "\n### ";
    for (const std::string& line : total_in_words(card)) out += markdown_text(line) + "\n\n";
    if (card.is_assignment) out += summary_weights(card);
    out += fmt::format("| {} | {} | {} | {} |\n|---|---|---|--:|\n", say("label.exercise"),
                       say("label.group"), say("label.result"), say("label.score"));
    if (out.size() + cut.size() > room.count) return {};
    for (const std::string& row : summary_rows(card)) {
        if (out.size() + row.size() + cut.size() > room.count) return out.append(cut);
        out += row;
    }
    return out;
}

std::string without_commands(std::string_view text) {
    std::vector<std::string> lines = split(replace_all(printable(text), "##[", "##\\x5b"), '\n');
    for (std::string& line : lines) {
        // The runner skips Unicode spaces too, so only visible ASCII is sure to begin a line.
        const auto first = std::ranges::find_if(line, [](char c) { return c > ' ' && c <= '~'; });
        const auto at = static_cast<std::size_t>(first - line.begin());
        if (line.compare(at, 2, "::") == 0) line.replace(at, 1, "\\x3a");
    }
    return join(lines, "\n");
}

ReportFormat github_format() {
    return {.name = "github",
            .render =
                [](const Scorecard& card, const TextStyle&) {
                    return render_github(card, random_name() + random_name());
                },
            .after_writing = append_step_summary,
            .escape_error = without_commands};
}

}  // namespace grader::render
