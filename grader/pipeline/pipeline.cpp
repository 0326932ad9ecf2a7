// Grading::run names the steps, which then follow in order: choose files and build, run and
// assess, explain, store.
#include "pipeline/pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/verbose.hpp"
#include "judge/timeouts.hpp"
#include "judge/verdict_cache.hpp"
#include "pipeline/attention.hpp"
#include "pipeline/build_problems.hpp"
#include "pipeline/case_findings.hpp"
#include "pipeline/include_folders.hpp"
#include "sandbox/machine.hpp"

namespace grader::pipeline {
namespace {

// One submission on its way.
class Grading {
public:
    Grading(const judge::PreparedExercise& prepared, const explain::Explainer* explainer,
            const Submission& submission, const GradeRequest& request)
        : prepared_(prepared),
          exercise_(prepared.exercise()),
          explainer_(explainer),
          submission_(submission),
          request_(request),
          result_{.exercise = exercise_.id,
                  .student = submission.student,
                  .name = submission.name,
                  .files = names_of(submission.files),
                  .scope = exercise_.suite.scope,
                  .max_score = max_score(exercise_.suite)} {
        if (request.only) one_case_ = narrowed_to(prepared.suite().listed(), *request.only);
        if (request.only) result_.max_score = max_score(one_case_);
    }

    Result run() && {
        if (std::optional<Result> stored = stored_result()) return std::move(*stored);
        try {
            if (choose_files_and_build()) run_and_assess();
        } catch (const InputError&) {
            throw;
        } catch (const Fault& fault) {
            withhold_score(reason_for(fault.kind()), fault.what());
        } catch (const std::exception& error) {
            withhold_score(Reason::system, error.what());
        }
        explain();
        if (request_.store != nullptr) request_.store->put_result(result_);
        return std::move(result_);
    }

private:
    // What is scored. It waits until the suite has been prepared.
    const Suite& suite() const { return request_.only ? one_case_ : prepared_.suite().listed(); }

    std::optional<Result> stored_result() const {
        if (request_.store == nullptr) return std::nullopt;
        std::optional<Result> stored =
            request_.store->stored_result(submission_.student, exercise_.id);
        if (!stored) return std::nullopt;
        const std::optional<std::string> reason =
            request_.reuses_stored
                ? reason_to_grade_again(*stored, submission_, prepared_, explainer_ != nullptr)
                : "--fresh was given";
        log_choice(
            reason ? "the stored result is not used, because " + *reason + "."
                   : "the stored result is used, because nothing that it depends on has changed.");
        return reason ? std::nullopt : stored;
    }

    // The compiler and the linker choose among the files. False if that leaves nothing to run.
    // Programs that start in the instructor's code are built as their cases come up.
    bool choose_files_and_build() {
        std::optional<FileProblem> problem = submission_.problem;
        if (!problem) {
            if (judge::needs_whole_program(exercise_)) {
                build_ = build_program(toolchain::Linking::needed_sources);
                if (!build_.program)
                    check_include_folders(exercise_, prepared_.toolchain(), build_);
            }
            problem = problem_after(build_, submission_);
            if (!problem) result_.files = names_of(build_.sources);
            if (problem && problem->reason == Reason::not_submitted) result_.files.clear();
        }
        if (problem && problem->reason) {
            withhold_score(*problem->reason, problem->message);
            return false;
        }
        result_.record = prepared_.record_for(submission_);
        result_.compile_log = build_.log;
        if (!submission_.missing.empty()) result_.message = not_handed_in(submission_.missing);
        if (build_.program || (!submission_.problem && !judge::is_one_program(exercise_)))
            return true;
        if (problem || result_.message.empty())
            result_.message = problem ? problem->message : compile_message(exercise_, build_);
        give_score(skip_groups(suite()), Verdict::ce);
        return false;
    }

    toolchain::Build build_program(toolchain::Linking linking) const {
        toolchain::BuildRequest request = judge::request_for(exercise_, submission_.files);
        request.spare_sources = submission_.spare_files;
        request.linking = linking;
        request.logs_choices = linking == toolchain::Linking::needed_sources;
        return prepared_.toolchain().build(request);
    }

    void run_and_assess() {
        solution_ = solution_with(build_);
        std::vector<GroupResult> groups = run_groups(*solution_);
        // A source that nothing calls may be part of the program or a stray. Trying both is no
        // guess.
        for (const auto linking :
             {toolchain::Linking::related_sources, toolchain::Linking::all_sources}) {
            if (!build_.has_uncalled || verdict_of(groups) == Verdict::ac) break;
            toolchain::Build larger = build_program(linking);
            std::unique_ptr<judge::Solution> other = solution_with(larger);
            std::vector<GroupResult> others = larger.program ? run_groups(*other) : groups;
            const bool is_better = total_score(others) > total_score(groups);
            log_choice(fmt::format("the program lost points, so it was tried as {}, which {}.",
                                   listed(names_of(larger.sources)),
                                   is_better        ? "scores higher and counts"
                                   : larger.program ? "scores no higher"
                                                    : "does not link"));
            if (!is_better) continue;
            groups = std::move(others);
            build_ = std::move(larger);
            solution_ = std::move(other);
        }
        take_notes_on_builds();
        if (!build_.ambiguity.empty())
            return withhold_score(Reason::ambiguous, problem_after(build_, submission_)->message);
        result_.findings = take_findings(groups, solution_->files());
        give_score(groups, verdict_of(groups));
    }

    std::unique_ptr<judge::Solution> solution_with(const toolchain::Build& whole) const {
        return std::make_unique<judge::Solution>(prepared_.tools(), submission_.files, whole);
    }

    void take_notes_on_builds() {
        if (!judge::is_one_program(exercise_)) {
            const judge::BuildNotes notes = solution_->notes();
            build_.log = contains(notes.log, build_.log) ? notes.log : build_.log + notes.log;
            build_.ambiguity = notes.ambiguity;
            build_.passed_limit |= notes.passed_limit;
            for (const SourceFile& file : submission_.files) {
                const bool is_used = notes.sources.contains(file.name) ||
                                     (file.is_named && !exercise_.submit.empty());
                if (is_used &&
                    std::ranges::count(build_.sources, file.name, &SourceFile::name) == 0)
                    build_.sources.push_back(file);
            }
        }
        result_.files = names_of(build_.sources);
        result_.compile_log = build_.log;
    }

    // A built program. It is put in the sandbox only once some case has to run.
    struct TestedProgram {
        TestedProgram(const judge::PreparedExercise& prepared, const store::Blob& binary)
            : verdicts(prepared, binary), program([&prepared, binary] {
                  return toolchain::Program(prepared.toolchain(), binary);
              }) {}

        judge::VerdictCache verdicts;
        Lazy<toolchain::Program> program;
    };

    std::vector<GroupResult> run_groups(judge::Solution& solution) const {
        const judge::PreparedSuite& groups = prepared_.suite();
        std::map<Digest, TestedProgram> programs;
        std::map<std::pair<std::size_t, std::size_t>, CaseResult> results;
        solution.build_all = [&] {
            for (const CaseIndex index : case_indexes(groups.listed())) {
                const judge::PreparedGroup& group = groups.group_of(index);
                if (group.data_of(index.item) != nullptr || !group.harnesses().empty())
                    group.build(solution, index.item, nullptr);
            }
        };
        solution.result_of = [&](CaseIndex index) {
            const std::pair key(index.group, index.item);
            if (results.contains(key)) return results[key];
            const judge::CaseBuild built =
                groups.group_of(index).build(solution, index.item, nullptr);
            if (!built.program) return results[key] = built.result;
            TestedProgram& tested =
                programs.try_emplace(built.program->digest(), prepared_, *built.program)
                    .first->second;
            return results[key] = result_of_case(tested, built, index);
        };
        bool has_failed = false;
        std::vector<GroupResult> scored = score_groups(suite(), [&](CaseIndex place) {
            const CaseIndex index = request_.only.value_or(place);
            if (request_.stops_at_failure &&
                (has_failed || !groups.group_of(index).tests_behaviour()))
                return CaseResult{.verdict = has_failed ? Verdict::skip : Verdict::ac};
            CaseResult result = solution.result_of(index);
            has_failed |= is_failure(result.verdict);
            return result;
        });
        solution.build_all = nullptr;
        solution.result_of = nullptr;
        for (const auto& [digest, tested] : programs) tested.verdicts.save();
        return scored;
    }

    CaseResult result_of_case(TestedProgram& tested, const judge::CaseBuild& built,
                              CaseIndex index) const {
        const judge::PreparedGroup& group = prepared_.suite().group_of(index);
        std::vector<Digest> identity = group.identify(index.item);
        // A finding names a file, and two students' programs can be the same but for that.
        if (group.data_of(index.item) == nullptr)
            identity.push_back(hash_of_parts(names_of(built.sources)));
        if (std::optional<CaseResult> known = tested.verdicts.find(identity)) {
            log_case(index, "its verdict is stored for this program, case and limits.");
            return std::move(*known);
        }
        log_case(index,
                 prepared_.options().fresh
                     ? "it runs, because stored verdicts are ignored."
                     : "it runs, because no verdict is stored for this program, case and limits.");
        judge::CaseRun run = group.run_of(index.item);
        const judge::SettledRun settled = judge::run_until_settled(
            [&](sandbox::RunConditions conditions) {
                run.invocation.conditions = conditions;
                if (request_.runs_alone)
                    run.invocation.conditions.concurrency = sandbox::Concurrency::alone;
                return tested.program->run(run.invocation, run.input.open_copy());
            },
            run.invocation.limits.time, sandbox::cpus_share_cores());

        CaseResult result = group.assess(settled.run, built, index.item);
        result.near_limit |= settled.near_limit;
        if (result.verdict == Verdict::re || result.verdict == Verdict::mle)
            prepared_.tools().require_runnable(tested.program->starts_threads());
        if (settled.is_final) tested.verdicts.add(identity, result);
        return result;
    }

    // With the build that was judged.
    void explain() {
        result_.attention = attention_for(submission_, build_, result_);
        for (const auto& doubt : {replaced_files_doubt(exercise_, submission_, result_),
                                  unproved_harness_doubt(exercise_, result_)}) {
            if (doubt) result_.attention.push_back(*doubt);
        }
        const bool failed_a_case =
            result_.score && !failed_to_build(result_) && result_.verdict != Verdict::ac;
        if (failed_a_case && !prepared_.suite().encoding_doubt().empty())
            result_.attention.push_back("it lost points, and " +
                                        prepared_.suite().encoding_doubt());
        if (explainer_ != nullptr) explainer_->explain(result_, build_, solution_.get());
        if (result_.record) result_.record->explained = explainer_ != nullptr;
    }

    // This comes last, so that a fault on the way leaves no score.
    void give_score(std::vector<GroupResult> groups, Verdict verdict) {
        result_.groups = std::move(groups);
        result_.verdict = verdict;
        result_.score = total_score(result_.groups);
    }

    void withhold_score(Reason reason, std::string_view message) {
        result_.status = reason == Reason::not_submitted ? Status::missing : Status::not_graded;
        result_.reason = reason;
        result_.message = printable(message);
    }

    // That a hidden case's verdict is stored could tell that it repeats a public one.
    void log_case(CaseIndex index, std::string_view why) const {
        const Group& group = exercise_.suite.groups[index.group];
        if (!is_verbose() || (group.hidden && index.item > 0)) return;
        log_choice(group.hidden
                       ? group.name + " is hidden: each case runs unless its verdict is stored."
                       : fmt::format("case {} of {}: {}", index.item + 1, group.name, why));
    }

    const judge::PreparedExercise& prepared_;
    const Exercise& exercise_;
    const explain::Explainer* explainer_;  // Null if nothing is to be explained.
    const Submission& submission_;
    const GradeRequest& request_;
    Suite one_case_;
    toolchain::Build
        build_;  // Of the program with the student's main(), then with notes on the others.
    std::unique_ptr<judge::Solution> solution_;
    Result result_;
};

}  // namespace

Pipeline::Pipeline(toolchain::Toolchain& toolchain, const Exercise& exercise,
                   const PipelineOptions& options)
    : prepared_(toolchain, exercise, options.judging) {
    if (options.explain) explainer_.emplace(prepared_, options.notify);
}

Result Pipeline::grade(const Submission& submission, const GradeRequest& request) const {
    const LogSubject subject(exercise().id);
    return Grading(prepared_, explainer_ ? &*explainer_ : nullptr, submission, request).run();
}

}  // namespace grader::pipeline
