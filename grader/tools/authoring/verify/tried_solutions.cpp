#include "tools/authoring/verify/tried_solutions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/messages/catalogue.hpp"
#include "spec/solutions.hpp"
#include "tools/authoring/verify/expectation.hpp"

namespace grader::authoring {
namespace {

// Load may have stretched a time, so one that would be a flaw is taken again alone.
Duration slowest_run(const pipeline::Pipeline& pipeline, const TriedSolution& solution) {
    const judge::PreparedSuite& suite = pipeline.prepared().suite();
    const Duration allowed = solution.result.record->limits.time / 2;
    Duration slowest{};
    for (const CaseIndex index : case_indexes(suite.listed())) {
        // Under a memory checker, another limit holds.
        if (suite.group_of(index).run_of(index.item).invocation.limits.time !=
            pipeline.exercise().limits.time)
            continue;
        Duration time =
            solution.result.groups[index.group].cases[index.item].cpu.value_or(Duration{});
        if (time > allowed && slowest <= allowed) {
            const Result again =
                pipeline.grade({.files = solution.files},
                               {.only = index, .runs_alone = true, .wants_times = true});
            if (again.score) time = std::min(time, again.groups[0].cases[0].cpu.value_or(time));
        }
        slowest = std::max(slowest, time);
    }
    return slowest;
}

std::string first_error_of(const TriedSolution& solution) {
    return spec::language_at(solution.path).first_error(solution.result.compile_log, {}).text;
}

std::string first_failure_of(const TriedSolution& solution) {
    const Result& result = solution.result;
    for (const GroupResult& group : result.groups) {
        const auto failed = std::ranges::find_if(group.cases, is_failure, &CaseResult::verdict);
        if (failed != group.cases.end())
            return fmt::format("{} on {}/{}. {}", name_of(failed->verdict), group.name,
                               failed->name, english(failed->message));
    }
    return "CE: " + first_error_of(solution);
}

// A starter need not define all that the tests call, but it has to compile.
bool has_compile_error(const Result& result) {
    return failed_to_build(result) ||
           std::ranges::any_of(split_lines(result.compile_log), [](const std::string& line) {
               return contains(line, "error: ") && !contains(line, "undefined reference");
           });
}

// Grading stops at a group's first failure, so the cases that it skipped are run here.
bool has_verdict_somewhere(const pipeline::Pipeline& pipeline, const TriedSolution& solution,
                           const std::vector<Verdict>& verdicts) {
    if (failed_to_build(solution.result)) return false;
    const auto is_declared = [&](Verdict verdict) {
        return std::ranges::count(verdicts, verdict) > 0;
    };
    const auto verdict_at = [&](CaseIndex index) {
        return solution.result.groups[index.group].cases[index.item].verdict;
    };
    const std::vector<CaseIndex> indexes = case_indexes(pipeline.prepared().suite().listed());
    if (std::ranges::any_of(indexes, is_declared, verdict_at)) return true;
    return std::ranges::any_of(indexes, [&](CaseIndex index) {
        if (verdict_at(index) != Verdict::skip) return false;
        return is_declared(pipeline.grade({.files = solution.files}, {.only = index})
                               .verdict.value_or(Verdict::skip));
    });
}

void verify_solution(const pipeline::Pipeline& pipeline, const TriedSolution& solution,
                     Verification& verification) {
    const Result& result = solution.result;
    const auto flaw = [&](std::string cause, std::string remedy = {}) {
        verification.flaws.push_back({{solution.path}, std::move(cause), std::move(remedy)});
    };
    if (solution.purpose == Purpose::starter) {
        if (result.verdict == Verdict::ac) flaw("the starter passes every case");
        if (has_compile_error(result)) flaw("the starter gets CE: " + first_error_of(solution));
    } else if (solution.purpose == Purpose::wrong) {
        const std::optional<Expectation> expectation =
            read_expectation(solution.path, pipeline.exercise().suite);
        if (!expectation)
            return flaw("this wrong solution declares no verdict",
                        fmt::format("Begin it with a line such as `{} expect: WA in samples`.",
                                    spec::language_at(solution.path).comment));
        if (expectation->somewhere &&
            has_verdict_somewhere(pipeline, solution, expectation->verdicts))
            return;
        if (const auto cause = departure(*expectation, result))
            verification.flaws.push_back({expectation->where, *cause,
                                          result.verdict == Verdict::ac
                                              ? "Add a case that catches it."
                                              : "It first gets " + first_failure_of(solution)});
    } else if (result.verdict != Verdict::ac) {
        flaw("this right solution gets " + first_failure_of(solution));
    } else {
        for (const Finding& finding : result.findings) {
            if (!finding.also_seen) continue;
            verification.notes.push_back(
                {{solution.path},
                 fmt::format("this right solution misuses memory at {}:{}", finding.where.file,
                             finding.where.line),
                 "Mend it. If a test of yours is the cause, every student is told the same."});
        }
        const Duration time = slowest_run(pipeline, solution);
        const Duration limit = result.record->limits.time;
        if (limit == verification.time_limit)
            verification.slowest = std::max(verification.slowest, time);
        if (time > limit / 2)
            flaw(fmt::format("this right solution takes {}, over half the limit of {}",
                             to_string(time), to_string(limit)),
                 "Raise limits.time.");
    }
}

// An author need not write the tests that students have to, and their solutions then lose nothing.
void pass_groups_without_their_file(const judge::PreparedExercise& prepared,
                                    TriedSolution& solution) {
    Result& result = solution.result;
    if (!result.score || failed_to_build(result) || solution.purpose == Purpose::starter) return;
    for (std::size_t index = 0; index < result.groups.size(); ++index) {
        const std::string& file = prepared.exercise().suite.groups[index].student_file;
        if (file.empty() || spec::has_file(solution.files, file)) continue;
        for (CaseResult& item : result.groups[index].cases) item = {item.name, Verdict::ac};
        result.groups[index].score = result.groups[index].max_score;
    }
    result.score = total_score(result.groups);
    result.verdict = verdict_of(result.groups);
}

}  // namespace

std::vector<TriedSolution> list_solutions(const Exercise& exercise) {
    const fs::path reference = spec::reference_path(exercise);
    std::vector<TriedSolution> solutions = {{reference, reference.filename()}};
    for (const auto& [folder, purpose] :
         {std::pair{"accepted", Purpose::right}, {"wrong", Purpose::wrong}}) {
        for (const fs::path& path : spec::solutions_in(exercise, folder))
            solutions.push_back({path, folder / path.filename(), purpose});
    }
    const fs::path starter = spec::starter_path(exercise);
    if (fs::exists(starter)) solutions.push_back({starter, starter.filename(), Purpose::starter});
    for (TriedSolution& solution : solutions)
        solution.files = spec::read_solution(exercise, solution.path);
    return solutions;
}

void verify_solutions(const pipeline::Pipeline& fresh, const pipeline::Pipeline& usual,
                      Verification& verification) {
    const judge::PreparedExercise& prepared = fresh.prepared();
    const auto pipeline_for = [&](const TriedSolution& solution) -> const pipeline::Pipeline& {
        return solution.purpose == Purpose::right ? fresh : usual;
    };
    verification.solutions = list_solutions(prepared.exercise());
    parallel_for(verification.solutions.size(), prepared.workshop().jobs(), [&](std::size_t i) {
        TriedSolution& solution = verification.solutions[i];
        solution.result = pipeline_for(solution).grade(
            {.files = solution.files}, {.wants_times = solution.purpose == Purpose::right});
    });
    for (TriedSolution& solution : verification.solutions) {
        pass_groups_without_their_file(prepared, solution);
        const Result& result = solution.result;
        if (result.status != Status::graded) {
            throw Fault(
                result.reason == Reason::checker ? FaultKind::checker : FaultKind::system,
                fmt::format("{} was not graded: {}", solution.label, english(result.message)));
        }
        verify_solution(pipeline_for(solution), solution, verification);
    }
    // Three times the slowest leaves room for a slower machine; rounded up to half a second.
    constexpr std::chrono::milliseconds step(500);
    verification.suggested_limit = (3 * verification.slowest / step + 1) * step;
}

}  // namespace grader::authoring
