#include "engine/pipeline/attention.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engine/judge/prepared_suite.hpp"
#include "engine/language/language.hpp"
#include "model/scoring.hpp"
#include "spec/solutions.hpp"

namespace grader::pipeline {
namespace {

bool lost_points(const Result& result) {
    return result.verdict != Verdict::ac;
}

std::size_t cases_with(bool CaseResult::*mark, const Result& result) {
    std::size_t count = 0;
    for (const GroupResult& group : result.groups)
        count += static_cast<std::size_t>(std::ranges::count_if(group.cases, mark));
    return count;
}

}  // namespace

std::vector<Message> attention_for(const Submission& submission, const Build& build,
                                   const Result& result) {
    std::vector<Message> lines;
    if (result.status == Status::missing && !submission.problem) return {result.message};
    if (result.status != Status::graded) return lines;
    const auto entry = std::ranges::find_if(build.sources, &SourceFile::is_named);
    if (submission.match == Match::by_elimination && entry != build.sources.end()) {
        lines.push_back(
            Message("attention.only_program_left",
                    {{"name", submission.asked_name}, {"file", printable_line(entry->name)}}));
    }
    lines.insert(lines.end(), build.doubts.begin(), build.doubts.end());
    if (const std::size_t count = cases_with(&CaseResult::is_by_chance, result))
        lines.push_back(Message("attention.by_chance", {{"count", count}}));
    if (!lost_points(result)) return lines;

    lines.insert(lines.end(), submission.doubts.begin(), submission.doubts.end());
    if (!submission.missing.empty()) lines.push_back(not_handed_in(submission.missing));
    if (build.passed_limit) lines.push_back(Message("attention.compile_limit"));
    for (const FileProblem& flaw : submission.unusable_files) lines.push_back(flaw.message);
    // One line will do, since one setting settles them all.
    const auto doubted = std::ranges::find_if(
        build.sources, [](const SourceFile& file) { return !file.encoding_doubt.empty(); });
    if (doubted != build.sources.end()) lines.push_back(doubted->encoding_doubt);
    if (const std::size_t count = cases_with(&CaseResult::near_limit, result))
        lines.push_back(Message("attention.near_limit", {{"count", count}}));
    return lines;
}

std::optional<Message> replaced_files_doubt(const Exercise& exercise, const Submission& submission,
                                            const Result& result) {
    std::vector<std::string> changed;
    for (const SourceFile& own : submission.files) {
        const auto is_its_original = [&](const SourceFile& file) {
            return folded_file_name(file.name) == folded_file_name(own.name);
        };
        const auto is_the_same = [&](const SourceFile& file) {
            return is_its_original(file) && split_words(file.text) == split_words(own.text);
        };
        if (std::ranges::any_of(exercise.provided, is_its_original) &&
            std::ranges::none_of(exercise.provided, is_the_same))
            changed.push_back(own.name);
    }
    if (changed.empty() || !result.score || !lost_points(result)) return std::nullopt;
    return Message("attention.provided_changed", {{"files", changed}});
}

std::optional<Message> unproved_harness_doubt(const Exercise& exercise, const Result& result) {
    const auto does_not_compile = [&](const GroupResult& group) {
        const auto written = std::ranges::find(exercise.suite.groups, group.name, &Group::name);
        return verdict_of(group) == Verdict::ce && written != exercise.suite.groups.end() &&
               judge::runs_instructors_program(exercise, *written);
    };
    if (exercise.suite.scope == Scope::public_only ||
        std::ranges::none_of(result.groups, does_not_compile) ||
        fs::exists(spec::reference_path(exercise)))
        return std::nullopt;
    return Message("attention.no_reference");
}

std::optional<Message> hidden_error_doubt(const Build& build, const Result& result) {
    const auto does_not_compile = [](const GroupResult& group) {
        return verdict_of(group) == Verdict::ce;
    };
    const auto first = std::ranges::find_if(result.groups, does_not_compile);
    if (first == result.groups.end() || !first->hidden || !result.attention.empty() ||
        contains(build.log, "error"))
        return std::nullopt;
    return Message("attention.hidden_error", {{"group", first->name}});
}

std::optional<UnusedSources> unused_sources(const std::vector<Submission>& submissions,
                                            const std::vector<Result>& results) {
    GRADER_ASSERT(results.size() == submissions.size());
    std::set<std::string> used;
    for (const Result& result : results) used.insert(result.files.begin(), result.files.end());
    std::set<std::string_view> used_texts;  // A copy of one of those is not worth a word.
    std::map<std::string, std::string_view> sources;
    for (const Submission& submission : submissions) {
        for (const SourceFile& file : submission.files) {
            if (used.contains(file.name)) used_texts.insert(file.text);
            if (is_source_name(file.name)) sources.emplace(file.name, file.text);
        }
    }
    std::vector<std::string> unused;
    for (const auto& [name, text] : sources) {
        if (!used_texts.contains(text) && !trim(text).empty()) unused.push_back(name);
    }
    if (unused.empty()) return std::nullopt;
    const bool lost = std::ranges::any_of(results, lost_points);
    return UnusedSources{Message(lost ? "attention.unused" : "note.unused", {{"files", unused}}),
                         lost};
}

}  // namespace grader::pipeline
