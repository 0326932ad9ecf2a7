#include "render/ci/github.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "model/scoring.hpp"
#include "render/ci/group_reports.hpp"
#include "render/formats.hpp"
#include "render/messages/catalogue.hpp"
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
    const auto place = [](const std::string& path) {
        return "file=" + command_property(path) + ",";
    };
    if (finding != nullptr && finding->where.line > 0 &&
        exercise.paths.contains(finding->where.file))
        return place(exercise.paths.at(finding->where.file)) +
               fmt::format("line={},", finding->where.line);
    for (const auto& [name, path] : exercise.paths) {
        if (is_source_name(name) && !contains(to_lower(name), "test")) return place(path);
    }
    return exercise.paths.empty() ? "" : place(exercise.paths.begin()->second);
}

std::string markdown_text(std::string_view text) {
    std::string out;
    for (const char c : printable_line(text)) {
        if (contains("\\`*_[]<>|~&$@#!", {&c, 1})) out += '\\';
        out += c;
    }
    return out;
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

// The text report with commands stopped, then the annotations.
std::string render_github(const Scorecard& card, const TextStyle& /*style*/) {
    std::string out = fmt::format("::stop-commands::{0}\n{1}::{0}::\n",
                                  random_name() + random_name(), printable(render_text(card, {})));
    std::size_t count = 0;
    for (const ScoredExercise& exercise : card.exercises) {
        for (const GroupReport& group : group_reports(exercise.view, exercise.grade.weight)) {
            if (!is_failure(group.verdict) || ++count > most_annotations) continue;
            const std::string title = exercise.view->exercise + (group.name.empty() ? "" : "/") +
                                      group.name + ": " + group.outcome;
            out += fmt::format("::error {}title={}::{}\n", annotation_place(exercise, group.cause),
                               command_property(title),
                               command_data(shorten(trim(group.explanation), widest_annotation)));
        }
    }
    for (const ScoredExercise& exercise : card.exercises) {
        for (const Finding& finding : exercise.view->findings) {
            if (!finding.is_of_passing_case()) continue;
            out += fmt::format("::warning {}title={}::{}\n", annotation_place(exercise, &finding),
                               command_property(exercise.view->exercise),
                               command_data(say(finding.message)));
        }
    }
    std::vector<std::string> total = total_in_words(card);
    if (count > most_annotations)
        total.push_back(say("log.more_failures", {{"count", count - most_annotations}}));
    return out + fmt::format("::notice title={}::{}\n", command_property(say("label.score")),
                             command_data(join(total, "\n")));
}

}  // namespace

std::string render_step_summary(const Scorecard& card, Bytes room) {
    const std::string cut = "\n" + say("log.has_the_rest") + "\n";
    std::string out = "\n### ";
    for (const std::string& line : total_in_words(card)) out += markdown_text(line) + "\n\n";
    out += fmt::format("| {} | {} | {} | {} |\n|---|---|---|--:|\n", say("label.exercise"),
                       say("label.group"), say("label.result"), say("label.score"));
    if (out.size() + cut.size() > room.count) return {};
    for (const auto& [view, part, rerun, paths] : card.exercises) {
        for (const GroupReport& group : group_reports(view, part.weight)) {
            const std::string row = fmt::format(
                "| {} | {} | {} | {} |\n", markdown_text(view->exercise), markdown_text(group.name),
                markdown_text(group.outcome),
                view->score ? score_in_words(view->status, group.score, group.max_score) : "");
            if (out.size() + row.size() + cut.size() > room.count) return out.append(cut);
            out += row;
        }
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
    return {"github", render_github, append_step_summary};
}

}  // namespace grader::render
