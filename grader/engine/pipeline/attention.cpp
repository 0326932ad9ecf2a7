#include "engine/pipeline/attention.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engine/judge/prepared_suite.hpp"
#include "engine/language/language.hpp"
#include "model/scoring.hpp"
#include "render/messages/catalogue.hpp"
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

std::vector<std::string> attention_for(const Submission& submission, const Build& build,
                                       const Result& result) {
    std::vector<std::string> lines;
    if (result.status == Status::missing && !submission.problem) return {english(result.message)};
    if (result.status != Status::graded) return lines;
    constexpr std::string_view remedy = "If that is wrong, remove it and grade again.";
    const auto entry = std::ranges::find_if(build.sources, &SourceFile::is_named);
    if (submission.match == Match::by_elimination && entry != build.sources.end()) {
        lines.push_back(
            fmt::format("there is no {}, so {} was graded, as the only program left. {}",
                        submission.asked_name, printable_line(entry->name), remedy));
    }
    lines.insert(lines.end(), build.doubts.begin(), build.doubts.end());
    if (const std::size_t count = cases_with(&CaseResult::is_by_chance, result)) {
        lines.push_back(fmt::format(
            "{} passed in one run and failed in another. The outcome depends on the clock or on "
            "the order of threads, so the score may differ at the next grading.",
            counted(count, "case")));
    }
    if (!lost_points(result)) return lines;

    lines.insert(lines.end(), submission.doubts.begin(), submission.doubts.end());
    if (!submission.missing.empty()) lines.push_back(english(not_handed_in(submission.missing)));
    if (build.passed_limit) {
        lines.emplace_back(
            "it passed a limit on compiling, which counts as a compile error. If the program "
            "deserves points, give them under `overrides`.");
    }
    for (const FileProblem& flaw : submission.unusable_files)
        lines.push_back(english(flaw.message));
    // One line will do, since one setting settles them all.
    const auto doubted = std::ranges::find_if(
        build.sources, [](const SourceFile& file) { return !file.encoding_doubt.empty(); });
    if (doubted != build.sources.end())
        lines.push_back("it lost points, and " + doubted->encoding_doubt);
    if (const std::size_t count = cases_with(&CaseResult::near_limit, result)) {
        lines.push_back(fmt::format(
            "{} timed out close to the limit, also when run again. If this machine is busy, grade "
            "again when it is quiet; if it is slow, use --time-scale.",
            counted(count, "case")));
    }
    return lines;
}

std::optional<std::string> replaced_files_doubt(const Exercise& exercise,
                                                const Submission& submission,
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
    return fmt::format(
        "it lost points, and the changes in {} did not count, because the provided copy replaces "
        "the student's.",
        listed(changed));
}

std::optional<std::string> unproved_harness_doubt(const Exercise& exercise, const Result& result) {
    const auto does_not_compile = [&](const GroupResult& group) {
        const auto written = std::ranges::find(exercise.suite.groups, group.name, &Group::name);
        return verdict_of(group) == Verdict::ce && written != exercise.suite.groups.end() &&
               judge::runs_instructors_program(exercise, *written);
    };
    if (exercise.suite.scope == Scope::public_only ||
        std::ranges::none_of(result.groups, does_not_compile) ||
        fs::exists(spec::reference_path(exercise)))
        return std::nullopt;
    return "it does not compile with the instructor's sources, and there is no reference to show "
           "that those are sound. Add one.";
}

std::optional<std::string> hidden_error_doubt(const Build& build, const Result& result) {
    const auto does_not_compile = [](const GroupResult& group) {
        return verdict_of(group) == Verdict::ce;
    };
    const auto first = std::ranges::find_if(result.groups, does_not_compile);
    if (first == result.groups.end() || !first->hidden || !result.attention.empty() ||
        contains(build.log, "error"))
        return std::nullopt;
    return fmt::format(
        "it compiles by itself, but not with the hidden group {}, and the student cannot see why. "
        "`check --reveal` shows the error.",
        first->name);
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
    const std::string sentence = fmt::format("No exercise took {}.", listed(unused));
    if (std::ranges::none_of(results, lost_points)) return UnusedSources{sentence};
    return UnusedSources{sentence + " To have a file graded, give it the name that was asked for.",
                         true};
}

}  // namespace grader::pipeline
