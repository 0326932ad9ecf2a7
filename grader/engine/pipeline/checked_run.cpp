#include "engine/pipeline/checked_run.hpp"

namespace grader::pipeline {

CaseOutcome run_checked(const judge::PreparedExercise& prepared, CaseIndex index,
                        const judge::CaseBuild& build, TestedProgram& tested) {
    const judge::Checks& checks = *prepared.checks();
    const judge::PreparedGroup& group = prepared.suite().group_of(index);
    const judge::Luck& luck = *build.luck;
    const judge::CaseRun plan = group.run_of(index.item);
    const Limits& limits = plan.invocation.limits;
    const auto filled = [&](const Invocation& invocation, unsigned char fill) {
        const auto trial = luck.is_filled ? judge::Trial{fill} : judge::Trial();
        return checks.watched(judge::for_trial(*build.program->language, invocation, trial));
    };
    const auto run_with = [&](unsigned char fill) -> CaseOutcome {
        const sandbox::Run run =
            tested.program->run(filled(plan.invocation, fill), plan.input.open_copy());
        judge::CheckReport report = checks.read(run, build);
        CaseResult result;
        // Runs that depend on chance or on time are repeated, and held to the plain build's pace.
        if (report.is_like_plain && !luck.has_chance && !luck.is_timed &&
            run.cpu <= limits.time / 2 && run.memory.count <= limits.memory.count / 4 * 3)
            result = group.assess(run, build, index.item);
        if (result.verdict != Verdict::ac) result = {};
        result.checked = report.checked;
        result.findings = std::move(report.findings);
        return {result, report.is_final};
    };

    CaseOutcome outcome = run_with(judge::first_fill);
    if (outcome.result.verdict != Verdict::ac || !judge::needs_other_fills(luck, plan.input.size()))
        return outcome;
    for (const unsigned char fill : judge::other_fills) {
        const auto for_joint_run = [&](const Invocation& all) { return filled(all, fill); };
        if (tested.passes_with_the_rest(group, index, fill, for_joint_run) ||
            run_with(fill).result.verdict == Verdict::ac)
            continue;
        outcome.result = {.checked = outcome.result.checked};
        break;
    }
    return outcome;
}

}  // namespace grader::pipeline
