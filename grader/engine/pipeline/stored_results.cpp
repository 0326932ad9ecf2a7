#include "engine/pipeline/stored_results.hpp"

#include <algorithm>

namespace grader::pipeline {
namespace {

// Such a result is worked out again. The cache has whatever is settled, and answers at once.
std::optional<std::string> what_its_record_leaves_out(const Result& stored,
                                                      const Submission& submission) {
    const auto has = [&](Verdict verdict) {
        return std::ranges::any_of(stored.groups, [&](const GroupResult& group) {
            return std::ranges::count(group.cases, verdict, &CaseResult::verdict) > 0;
        });
    };
    const auto is_own = [&](const std::string& name) {
        return std::ranges::count(submission.files, name, &SourceFile::name) > 0;
    };
    const auto is_sure = [](const SourceFile& file) { return file.encoding_doubt.empty(); };
    if (has(Verdict::tle)) return "it has a timeout";
    if (has(Verdict::ce) && !submission.spare_files.empty())
        return "a spare file may now define what it lacked";
    if (!std::ranges::all_of(stored.files, is_own))
        return "it used a file that is gone, or is another exercise's";
    if (!stored.attention.empty() || submission.match != Match::direct ||
        !submission.unusable_files.empty() ||
        (stored.verdict != Verdict::ac && !submission.doubts.empty()) ||
        (stored.verdict != Verdict::ac && !std::ranges::all_of(submission.files, is_sure)))
        return "it may need attention";
    return std::nullopt;
}

std::optional<std::string> what_changed(const Record& stored, Record now) {
    if (now.source_hash != stored.source_hash) return "the submission changed";
    if (now.suite_hash != stored.suite_hash) return "the tests changed";
    if (now.grader_build != stored.grader_build) return "another build of the grader wrote it";
    now.explained = stored.explained;
    now.course = stored.course;  // A course may move.
    if (now != stored) return "the compiler, the flags, the limits or the containment changed";
    return std::nullopt;
}

bool is_outdated(const Result& stored, const judge::PreparedSuite& suite) {
    const std::vector<Group>& groups = suite.listed().groups;
    return std::ranges::any_of(stored.groups, [&](const GroupResult& group) {
        const auto written = std::ranges::find(groups, group.name, &Group::name);
        return written != groups.end() &&
               suite.group_of({static_cast<std::size_t>(written - groups.begin())}).outdates(group);
    });
}

}  // namespace

std::optional<std::string> change_since(const Result& stored, const Submission& submission,
                                        const judge::PreparedExercise& prepared) {
    if (!stored.score || !stored.record) return "it has no score";
    try {
        if (auto change =
                what_changed(*stored.record, prepared.record_for(submission, stored.files)))
            return change;
        if (is_outdated(stored, prepared.suite()))
            return "what it left unchecked can now be checked";
        return std::nullopt;
    } catch (const Fault& fault) {
        return std::string("it cannot be checked: ") + name_of(reason_for(fault.kind()));
    }
}

std::optional<std::string> reason_to_grade_again(const Result& stored, const Submission& submission,
                                                 const judge::PreparedExercise& prepared,
                                                 bool wants_explanation) {
    if (!stored.score || !stored.record) return "it has no score";
    if (stored.scope != prepared.exercise().suite.scope) return "it is of the public cases alone";
    if (stored.verdict == Verdict::ce) return "it did not compile";
    if (submission.problem) return "the files can no longer be built";
    if (stored.name != submission.name || stored.student != submission.student ||
        stored.exercise != prepared.exercise().id)
        return "it bears another name";
    if (auto reason = what_its_record_leaves_out(stored, submission)) return reason;
    const bool failed = stored.verdict != Verdict::ac;
    if (wants_explanation && failed && !stored.record->explained) return "it lacks an explanation";
    if (auto reason = change_since(stored, submission, prepared)) return reason;
    if (failed && !prepared.suite().encoding_doubt().empty()) return "it may need attention";
    if (!adds_up(stored, prepared.suite().listed())) return "its scores do not add up";
    return std::nullopt;
}

}  // namespace grader::pipeline
