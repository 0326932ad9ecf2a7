// Grading::run names the steps, which then follow in order: choose files and build, run and
// assess, explain.
#include "engine/pipeline/pipeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "engine/judge/harnesses.hpp"
#include "engine/language/language.hpp"
#include "engine/pipeline/attention.hpp"
#include "engine/pipeline/build_problems.hpp"
#include "engine/pipeline/case_findings.hpp"
#include "engine/pipeline/case_runs.hpp"
#include "engine/pipeline/stored_results.hpp"
#include "engine/pipeline/submission_builds.hpp"
#include "spec/solutions.hpp"

namespace grader::pipeline {
namespace {

Suite groups_in_scope(Suite suite, Scope scope) {
    std::erase_if(suite.groups, [&](const Group& one) { return !judge::is_in_scope(one, scope); });
    return suite;
}

bool has_failed_run(const Result& result) {
    return std::ranges::any_of(result.groups, [](const GroupResult& group) {
        return runs_solution(group.style) &&
               std::ranges::any_of(group.cases, is_failure, &CaseResult::verdict);
    });
}

// One submission on its way.
class Grading {
public:
    Grading(const judge::PreparedExercise& prepared, const explain::Explainer* explainer,
            const Submission& submission, const GradeRequest& request, bool wants_checks = true)
        : prepared_(prepared),
          exercise_(prepared.exercise()),
          explainer_(explainer),
          submission_(submission),
          request_(request),
          builds_(prepared, submission, request.scope, wants_checks),
          result_{.exercise = exercise_.id,
                  .student = submission.student,
                  .name = submission.name,
                  .files = names_of(submission.files),
                  .scope = request.scope == Scope::full ? exercise_.suite.scope : request.scope} {
        for (std::size_t group = 0; group < exercise_.suite.groups.size(); ++group) {
            if (!judge::is_in_scope(exercise_.suite.groups[group], request.scope)) continue;
            scored_groups_.push_back(group);
            result_.max_score += exercise_.suite.groups[group].points;
        }
        if (request.only) result_.max_score = max_score(suite());
    }

    Result run() && {
        guarded([&] {
            if (choose_files_and_build()) run_and_assess();
        });
        draw_attention();
        if (request_.explains || result_.verdict == Verdict::ac) explain();
        return std::move(result_);
    }

    Result explain_later(Result scored) && {
        result_ = std::move(scored);
        builds_.build_as_judged(result_.files);
        explain();
        return std::move(result_);
    }

    OwnRun run_on(std::string_view input) && {
        std::optional<OwnRun> made;
        guarded([&] {
            if (!choose_files_and_build()) return;
            builds_.make_solution();
            const std::optional<CaseIndex> like = case_like_own_input(exercise_);
            const judge::CaseBuild built = like ? prepared_.suite().group_of(*like).build(
                                                      *builds_.solution, like->item, nullptr)
                                                : builds_.solution->whole_program(nullptr);
            if (built.program) {
                made = run_on_own_input(prepared_, *built.program, input);
                return;
            }
            take_notes_on_builds();
            result_.message = built.result.message;
            give_score(skip_groups(suite()), Verdict::ce);
        });
        if (made) return std::move(*made);
        explain();
        return {std::move(result_)};
    }

private:
    void guarded(const std::function<void()>& steps) {
        try {
            steps();
        } catch (const InputError&) {
            throw;
        } catch (const Fault& fault) {
            withhold_score(reason_for(fault.kind()), verbatim(printable(fault.what())));
        } catch (const std::exception& error) {
            withhold_score(Reason::system, verbatim(printable(error.what())));
        }
    }

    // What is scored. It waits until the suite has been prepared.
    const Suite& suite() {
        const Suite& listed = prepared_.suite().listed();
        if (!request_.only && request_.scope == Scope::full) return listed;
        if (!part_)
            part_ = request_.only ? narrowed_to(listed, *request_.only)
                                  : groups_in_scope(listed, request_.scope);
        return *part_;
    }

    // Where a case of suite() stands among all of the exercise's.
    CaseIndex in_exercise(CaseIndex place) const {
        return request_.only.value_or(CaseIndex{scored_groups_[place.group], place.item});
    }

    // False if that leaves nothing to run.
    bool choose_files_and_build() {
        std::optional<FileProblem> problem = submission_.problem;
        if (!problem) problem = problem_of_languages(submission_);
        if (!problem) {
            builds_.build_whole(request_.is_awaited && !request_.only);
            problem = problem_after(builds_.whole, submission_);
            if (!problem) result_.files = names_of(builds_.whole.sources);
            if (problem && problem->reason == Reason::not_submitted) result_.files.clear();
        }
        if (problem && problem->reason) {
            withhold_score(*problem->reason, problem->message);
            return false;
        }
        result_.record = prepared_.record_for(submission_, result_.files);
        result_.compile_log = builds_.whole.log;
        if (!submission_.missing.empty()) result_.message = not_handed_in(submission_.missing);
        if (builds_.whole.program || (!submission_.problem && !builds_.is_one_program()))
            return true;
        if (problem || result_.message.empty())
            result_.message =
                problem ? problem->message : compile_message(exercise_, builds_.whole);
        give_score(skip_groups(suite()), Verdict::ce);
        return false;
    }

    void run_and_assess() {
        builds_.make_solution();
        std::vector<GroupResult> groups = run_groups(*builds_.solution);
        // A source that nothing calls may be part of the program or a stray. Trying both is no
        // guess.
        for (const auto linking : {Linking::related_sources, Linking::all_sources}) {
            if (!builds_.whole.has_uncalled || verdict_of(groups) == Verdict::ac) break;
            Build larger = builds_.build_program(linking);
            std::unique_ptr<judge::Solution> other = builds_.solution_with(larger);
            std::vector<GroupResult> others = larger.program ? run_groups(*other) : groups;
            const bool is_better = total_score(others) > total_score(groups);
            log_choice(fmt::format("the program lost points, so it was tried as {}, which {}.",
                                   listed(names_of(larger.sources)),
                                   is_better        ? "scores higher and counts"
                                   : larger.program ? "scores no higher"
                                                    : "does not link"));
            if (!is_better) continue;
            groups = std::move(others);
            builds_.whole = std::move(larger);
            builds_.solution = std::move(other);
        }
        const bool has_own_errors = note_errors_that_no_group_shows();
        take_notes_on_builds();
        if (has_own_errors) {
            result_.message = Message("build.does_not_compile");
            return give_score(skip_groups(suite()), Verdict::ce);
        }
        if (!builds_.whole.ambiguity.empty())
            return withhold_score(Reason::ambiguous,
                                  problem_after(builds_.whole, submission_)->message);
        result_.findings = take_findings(groups, builds_.solution->files());
        give_score(groups, verdict_of(groups));
        // A file that could not be used may be why it lost points.
        if (result_.verdict != Verdict::ac && !submission_.unusable_files.empty())
            result_.message += submission_.unusable_files[0].message;
    }

    // Where every group that builds the files is hidden, and no points are at stake.
    bool note_errors_that_no_group_shows() {
        const judge::Harnesses* harnesses = exercise_.language->harnesses();
        if (request_.scope == Scope::full || harnesses == nullptr || builds_.whole.program ||
            result_.max_score > Points{} ||
            !prepared_.suite().context().running_cases(request_.scope).empty())
            return false;
        const std::string log = harnesses->own_errors(*builds_.solution);
        builds_.solution->note_use(builds_.solution->files(), log);
        return !log.empty();
    }

    void take_notes_on_builds() {
        builds_.take_notes();
        result_.files = names_of(builds_.whole.sources);
        result_.record->source_hash = hash_of_code(submission_, result_.files);
        result_.compile_log = builds_.whole.log;
    }

    std::vector<GroupResult> run_groups(const judge::Solution& solution) {
        RunOptions options{.runs_alone = request_.runs_alone,
                           .wants_times = request_.wants_times,
                           .in_parallel = request_.is_awaited && !request_.only};
        if (explainer_ != nullptr && request_.explains && request_.is_awaited) {
            options.on_failure = [this](CaseIndex index, Verdict verdict) {
                std::call_once(first_failure_, [&] {
                    diagnostic_build_ = explainer_->diagnosis().build_ahead(
                        submission_.files, builds_.whole, index, verdict);
                });
            };
        }
        CaseRuns runs(prepared_, solution, options);
        bool has_failed = false;
        const auto judge = [&](CaseIndex place) {
            const CaseIndex index = in_exercise(place);
            if (request_.stops_at_failure &&
                (has_failed ||
                 prepared_.suite().group_of(index).group().style == CaseStyle::reviews))
                return CaseResult{.verdict = has_failed ? Verdict::skip : Verdict::ac};
            CaseResult result = runs.scored(index);
            has_failed |= is_failure(result.verdict);
            return result;
        };
        // Where another choice of files may yet score higher, no group has ended.
        std::vector<GroupResult> scored =
            score_groups(suite(), judge, builds_.whole.has_uncalled ? nullptr : request_.on_group);
        runs.programs().save_verdicts();
        if (runs.programs().needed_unfilled() && builds_.whole.program &&
            &solution == builds_.solution.get())
            prepared_.workshop().cache().keep_note(key_of_unfilled(), "");
        return scored;
    }

    std::optional<Message> doubt_of_groups() const {
        for (std::size_t i = 0; i < result_.groups.size(); ++i) {
            const judge::PreparedGroup& group = prepared_.suite().group_of(in_exercise({i}));
            if (auto doubt = group.doubt(result_.groups[i], builds_.whole.sources)) return doubt;
        }
        return std::nullopt;
    }

    // Of a note that some case met a limit only with filled memory, which no result records.
    Digest key_of_unfilled() const {
        return store::cache_key("needs unfilled",
                                {prepared_.conditions(), prepared_.suite().hash(),
                                 name_of(request_.scope), builds_.whole.program->digest()});
    }

    void draw_attention() {
        result_.attention = attention_for(submission_, builds_.whole, result_);
        for (const auto& doubt : {replaced_files_doubt(exercise_, submission_, result_),
                                  unproved_harness_doubt(exercise_, result_), doubt_of_groups()}) {
            if (doubt) result_.attention.push_back(*doubt);
        }
        if (const auto doubt = hidden_error_doubt(builds_.whole, result_))
            result_.attention.push_back(*doubt);
        const bool failed_a_case =
            result_.score && !failed_to_build(result_) && result_.verdict != Verdict::ac;
        if (failed_a_case && request_.scope == Scope::full &&
            !prepared_.suite().encoding_doubt().empty())
            result_.attention.push_back(prepared_.suite().encoding_doubt());
    }

    // With the build that failed.
    void explain() {
        if (explainer_ == nullptr) return;
        if (request_.on_score && needs_explanation(result_)) request_.on_score(result_);
        if (needs_explanation(result_) && builds_.solution && builds_.whole.program &&
            has_failed_run(result_)) {
            // Or else the program could be blamed for a limit that only our filling meets.
            const bool is_unfilled =
                prepared_.workshop().cache().find_note(key_of_unfilled()).has_value();
            builds_.whole.program =
                builds_.solution
                    ->whole_program(is_unfilled ? &judge::unfilled() : builds_.solution->plain())
                    .program;
        }
        explainer_->explain(result_, builds_.whole, builds_.solution.get(), diagnostic_build_);
        if (result_.record) result_.record->explained = true;
    }

    // This comes last, so that a fault on the way leaves no score.
    void give_score(std::vector<GroupResult> groups, Verdict verdict) {
        result_.groups = std::move(groups);
        result_.verdict = verdict;
        result_.score = total_score(result_.groups);
    }

    void withhold_score(Reason reason, const Message& message) {
        result_.status = reason == Reason::not_submitted ? Status::missing : Status::not_graded;
        result_.reason = reason;
        result_.message = message;
    }

    const judge::PreparedExercise& prepared_;
    const Exercise& exercise_;
    const explain::Explainer* explainer_;  // Null if nothing is to be explained.
    const Submission& submission_;
    const GradeRequest& request_;
    SubmissionBuilds builds_;
    std::vector<std::size_t> scored_groups_;
    std::optional<Suite> part_;
    std::once_flag first_failure_;
    std::shared_future<void> diagnostic_build_;
    Result result_;
};

}  // namespace

bool needs_explanation(const Result& result) {
    return result.score && result.verdict != Verdict::ac && result.record &&
           !result.record->explained;
}

Pipeline::Lane::Lane(const Pipeline& pipeline, const Workshop& workshop, const Language& language)
    : prepared(workshop, spec::in_language(pipeline.written_, language),
               pipeline.options_.judging) {
    if (pipeline.options_.explain)
        explainer = std::make_unique<explain::Explainer>(prepared, pipeline.options_.notify);
}

Pipeline::Pipeline(const Workshop& workshop, const Exercise& exercise,
                   const PipelineOptions& options)
    : written_(exercise), options_(options), first_(*this, workshop, *exercise.language) {}

const Pipeline::Lane& Pipeline::lane_for(const Submission& submission) const {
    return submission.problem ? first_ : lane_of(*languages_of(submission.files)[0]);
}

const Pipeline::Lane& Pipeline::lane_of(const Language& language) const {
    if (&language == written_.language) return first_;
    return *others_.get(language.id, [&] {
        first_.prepared.wait_for_suite();  // What it works out is then in the cache.
        return std::make_unique<Lane>(*this, workshop(), language);
    });
}

Result Pipeline::grade(const Submission& submission, const GradeRequest& request) const {
    const LogSubject subject(exercise().id);
    const sandbox::Charging charging(request.priority);
    const Lane& lane = lane_for(submission);
    return Grading(lane.prepared, lane.explainer.get(), submission, request).run();
}

Result Pipeline::explain(const Submission& submission, Result scored) const {
    const LogSubject subject(exercise().id);
    const sandbox::Charging charging(sandbox::Priority::background);
    const Lane& lane = lane_for(submission);
    if (!lane.explainer || !needs_explanation(scored)) return scored;
    try {
        if (scored.record->suite_hash != lane.prepared.suite().hash() ||
            scored.record->source_hash != hash_of_code(submission, scored.files))
            return scored;
        const GradeRequest request{.scope = scored.scope};
        return Grading(lane.prepared, lane.explainer.get(), submission, request)
            .explain_later(scored);
    } catch (const Fault& fault) {
        if (options_.notify)
            options_.notify(Message("note.unexplained", {{"cause", fault.what()}}));
        return scored;
    }
}

OwnRun Pipeline::run_on(const Submission& submission, std::string_view input) const {
    GRADER_ASSERT(takes_own_input(written_));
    const sandbox::Charging charging(sandbox::Priority::prompt);
    const Lane& lane = lane_for(submission);
    const GradeRequest request{.scope = Scope::public_only};
    return Grading(lane.prepared, lane.explainer.get(), submission, request, /*wants_checks=*/false)
        .run_on(input);
}

void Pipeline::warm_up() const {
    const sandbox::Charging charging(sandbox::Priority::background);
    std::vector<SourceFile> starter;
    if (const fs::path path = spec::starter_path(written_); fs::exists(path))
        starter = spec::read_solution(written_, path);
    for (const Language* language : written_.languages) {
        const judge::PreparedExercise& ready = lane_of(*language).prepared;
        ready.suite();
        ready.tools().require_runnable(0);
        if (language != languages_of(starter)[0]) continue;
        language->warm_up(workshop(), ready.first_request(starter));
        language->warm_up(workshop(), judge::request_for(ready.exercise(), starter));
    }
    if (first_.explainer) first_.explainer->warm_up();
}

bool Pipeline::still_holds(const Result& stored, const Submission& submission) const {
    const LogSubject subject(exercise().id);
    const std::optional<std::string> reason =
        reason_to_grade_again(stored, submission, lane_for(submission).prepared, options_.explain);
    log_choice(reason
                   ? "the stored result is not used, because " + *reason + "."
                   : "the stored result is used, because nothing that it depends on has changed.");
    return !reason;
}

bool Pipeline::is_current(const Result& stored, const Submission& submission) const {
    return !change_since(stored, submission, lane_for(submission).prepared);
}

}  // namespace grader::pipeline
