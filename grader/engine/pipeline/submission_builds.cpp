#include "engine/pipeline/submission_builds.hpp"

#include <algorithm>
#include <future>

#include "base/text.hpp"
#include "base/verbose.hpp"

namespace grader::pipeline {

void SubmissionBuilds::build_whole(bool is_awaited) {
    if (!judge::needs_whole_program(exercise_)) return;
    const Workshop& workshop = prepared_.workshop();
    const auto build_plainly = [&] {
        if (checks() != nullptr && has_large_case())
            exercise_.language->build(workshop, plain_request(Linking::needed_sources));
    };
    // It only fills the cache. Whatever it throws is thrown again where that build is needed.
    std::future<void> ahead;
    if (is_awaited && workshop.jobs() > 1 && !is_verbose())
        ahead = std::async(std::launch::async, sandbox::charged(build_plainly));
    whole = build_program(Linking::needed_sources);
}

// Hardly a program gets through so much input within the steps that the checks allow.
bool SubmissionBuilds::has_large_case() const {
    const judge::PreparedSuite& suite = prepared_.suite();
    return std::ranges::any_of(suite.plain_cases(), [&](CaseIndex index) {
        return judge::is_in_scope(suite.group_of(index).group(), scope_) &&
               suite.at(index).input.size() > kib(512);
    });
}

BuildRequest SubmissionBuilds::plain_request(Linking linking) const {
    BuildRequest request = judge::request_for(exercise_, submission_.files);
    request.spare_sources = submission_.spare_files;
    request.linking = linking;
    return request;
}

Build SubmissionBuilds::build_program(Linking linking) const {
    BuildRequest request = plain_request(linking);
    if (linking == Linking::needed_sources) request.graded_for = &exercise_;
    if (checks() != nullptr) {
        Build checked = judge::unless_checks_fail<Build>(prepared_.workshop(), [&] {
            return exercise_.language->build(prepared_.workshop(), checks()->watched(request));
        });
        // A source that passed a limit has passed it without the checks too.
        if (checked.program || (checked.passed_limit && !checked.failed_to_link)) return checked;
    }
    return exercise_.language->build(prepared_.workshop(), request);
}

void SubmissionBuilds::make_solution() {
    solution = solution_with(whole);
    offers_spares_ = !is_one_program() && needs_spares();
    if (offers_spares_) solution = solution_with(whole);
}

// Whether a program of the instructor's lacks something that a spare source may define.
bool SubmissionBuilds::needs_spares() const {
    if (std::ranges::none_of(submission_.spare_files, is_source_name, &SourceFile::name))
        return false;
    prepared_.suite().context().build_programs(*solution);
    return solution->notes().lacks_definitions;
}

// A spare file counts once a program needs it, also for the rules.
std::unique_ptr<judge::Solution> SubmissionBuilds::solution_with(const Build& program) const {
    std::vector<SourceFile> files = submission_.files;
    std::ranges::copy_if(
        submission_.spare_files, std::back_inserter(files), [&](const SourceFile& file) {
            return offers_spares_ ||
                   std::ranges::count(program.sources, file.name, &SourceFile::name) > 0;
        });
    return std::make_unique<judge::Solution>(prepared_.tools(), std::move(files), program, scope_,
                                             checks());
}

void SubmissionBuilds::build_as_judged(const std::vector<std::string>& used) {
    const auto was_used = [&](const SourceFile& file) {
        return std::ranges::count(used, file.name) > 0;
    };
    if (submission_.problem) return;
    build_whole(false);
    make_solution();
    for (const auto linking : {Linking::related_sources, Linking::all_sources}) {
        if (!whole.has_uncalled || whole.sources.size() == used.size()) break;
        Build larger = build_program(linking);
        if (!larger.program || !std::ranges::all_of(larger.sources, was_used)) continue;
        whole = std::move(larger);
        solution = solution_with(whole);
    }
    add_to_sources(was_used);
}

void SubmissionBuilds::take_notes() {
    const judge::BuildNotes notes = solution->notes();
    whole.log = contains(notes.log, whole.log) ? notes.log : whole.log + notes.log;
    whole.passed_limit |= notes.passed_limit;
    if (is_one_program()) return;
    whole.ambiguity = notes.ambiguity;
    std::ranges::copy(notes.doubts, std::back_inserter(whole.doubts));
    add_to_sources([&](const SourceFile& file) {
        return notes.sources.contains(file.name) || (file.is_named && !exercise_.submit.empty());
    });
}

void SubmissionBuilds::add_to_sources(const std::function<bool(const SourceFile&)>& is_used) {
    for (const SourceFile& file : solution->files()) {
        if (is_used(file) && std::ranges::count(whole.sources, file.name, &SourceFile::name) == 0)
            whole.sources.push_back(file);
    }
}

}  // namespace grader::pipeline
