#include "languages/cpp/diagnose/wrong/sanitizer.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/judge/groups/near_miss.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "languages/cpp/memory/memory_checker.hpp"
#include "languages/cpp/memory/sanitizer_report.hpp"
#include "languages/cpp/memory/stack_lines.hpp"
#include "languages/cpp/toolchain.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

// A program that ran into a limit would use up any budget.
Count steps_for(Verdict verdict) {
    return is_runaway(verdict) ? 40'000'000 : 400'000'000;
}

BuildRequest with_checks(BuildRequest request, const Compiler& compiler,
                         const std::string& checks) {
    request = with_probe(std::move(request), compiler, "checks.cpp");
    std::erase_if(request.flags, [](const std::string& flag) {
        return (flag.starts_with("-W") && !flag.starts_with("-Wl,")) || flag == "-w" ||
               flag == "-pedantic-errors";
    });
    std::erase(request.check_flags, "-w");
    request.check_flags.insert(
        request.check_flags.end(),
        {"-Wall", "-Wempty-body", "-Wno-sign-compare", "-Wno-unused-variable",
         "-Wno-char-subscripts", "-fdiagnostics-parseable-fixits", "-fsanitize=" + checks,
         "-fno-sanitize=vptr,alignment,pointer-overflow", "-D_GLIBCXX_ASSERTIONS",
         "-Wl,--wrap=memset"});
    if (contains(checks, "address")) request.check_flags.emplace_back("-fsanitize-recover=address");
    return request;
}

bool can_run_with(const judge::AuthorTools& tools, const std::string& checks) {
    const BuildRequest probe{{{"probe.cpp", "int main() {}\n"}}};
    try {
        if (contains(checks, "address"))
            prepare_for_address_sanitizer(toolchain_of(tools.workshop()));
        const Build build =
            toolchain_of(tools.workshop())
                .build(with_checks(probe, toolchain_of(tools.workshop()).compiler(), checks));
        return build.program &&
               read_probe_report(
                   Program(tools.workshop(), *build.program)
                       .run(with_budget(judge::invocation_for(tools.exercise()), 1000),
                            Descriptor::in_memory())
                       .log);
    } catch (const Fault&) {
        return false;
    }
}

std::optional<std::string> find_checks(const judge::AuthorTools& tools,
                                       const std::function<void(const std::string&)>& notify) {
    if (can_run_with(tools, "address,undefined")) return "address,undefined";
    if (can_run_with(tools, "undefined")) {
        notify(
            "note: the address sanitizer is unavailable here, so fewer failures are traced to a "
            "line");
        return "undefined";
    }
    notify("note: sanitizers are unavailable here, so failures are not traced to a line");
    return std::nullopt;
}

}  // namespace

struct CheckedProgram::CheckedRun {
    sandbox::Run run;
    bool is_right = false;
    std::string behaviour;  // Differs between two runs only if the program did something else.
};

CheckedProgram::CheckedProgram(const judge::AuthorTools& tools, std::vector<SourceFile> sources,
                               std::optional<RewrittenSources> rewritten, const Build& build)
    : tools_(tools),
      sources_(std::move(sources)),
      rewritten_(std::move(rewritten)),
      binary_(build.program->entry),
      program_(tools.workshop(), *build.program),
      compile_log_(build.log) {}

Location CheckedProgram::original(const Location& where) const {
    return rewritten_ ? rewritten_->original(where) : where;
}

sandbox::Run CheckedProgram::run(const store::Blob& input, Count steps,
                                 std::size_t sites_with_garbage) const {
    Invocation invocation = with_budget(judge::invocation_for(tools_.exercise()), steps);
    // Of one length, so that the stack lies at the same place in each run.
    invocation.environment.push_back(fmt::format("GRADER_GARBAGE={:04}", sites_with_garbage));
    return program_.run(invocation, input.open_copy());
}

CheckedProgram::CheckedRun CheckedProgram::checked_run(const judge::PreparedCase& data, Count steps,
                                                       std::size_t sites_with_garbage) const {
    CheckedRun checked{run(data.input, steps, sites_with_garbage)};
    const std::optional<ProbeReport> report = read_probe_report(checked.run.log);
    const bool has_ended = report && report->stop == Stop::ended;
    checked.is_right =
        has_ended && judge::assess_case(tools_, checked.run, data).verdict == Verdict::ac;
    checked.behaviour =
        checked.is_right ? "right"
        : has_ended ? fmt::format("{} {}", checked.run.code, checked.run.output.read_at(0, mib(1)))
                    : "no end";
    return checked;
}

std::vector<Finding> CheckedProgram::reports_of(const CheckedRun& checked) const {
    const std::string log = Staging(sources_).with_real_names(
        with_source_lines(toolchain_of(tools_.workshop()), binary_, checked.run.log));
    std::vector<Finding> findings = read_reports(log, rewritten_ ? rewritten_->files() : sources_);
    for (Finding& finding : findings) {
        const Finding placed = finding_at(finding.kind, original(finding.where), sources_);
        finding.where = placed.where;
        finding.source_line = placed.source_line;
    }
    return findings;
}

// Two runs that differ only in one site's bytes behave alike unless the program reads those.
std::optional<Finding> CheckedProgram::find_unset_value(const judge::PreparedCase& data,
                                                        Count steps,
                                                        const CheckedRun& with_zeros) const {
    if (!rewritten_ || rewritten_->sites().empty()) return std::nullopt;
    std::size_t alike = 0;
    std::size_t differing = rewritten_->sites().size();
    const CheckedRun with_garbage = checked_run(data, steps, differing);
    // A program that reads the clock differs from itself.
    if (with_garbage.behaviour == with_zeros.behaviour ||
        checked_run(data, steps, 0).behaviour != with_zeros.behaviour)
        return std::nullopt;
    while (differing - alike > 1) {
        const std::size_t middle = (alike + differing) / 2;
        (checked_run(data, steps, middle).behaviour == with_zeros.behaviour ? alike : differing) =
            middle;
    }
    const UnsetSite& site = rewritten_->sites()[differing - 1];
    Finding finding = finding_at(FindingKind::uninitialised, site.where, sources_);
    finding.also_seen = !with_zeros.is_right && !with_garbage.is_right;
    if (site.variable.empty()) {
        finding.message = Message("finding.unset_memory");
        finding.hint = Message("hint.set_memory");
    } else {
        finding.message = Message("finding.unset_variable", {{"name", site.variable}});
        finding.hint = Message("hint.set_variable");
    }
    if (with_zeros.is_right) finding.detail = Message("detail.right_with_zero");
    return finding;
}

std::vector<Finding> CheckedProgram::faults_on(const FailingInput& failure) const {
    const Count steps = steps_for(failure.verdict);
    const CheckedRun with_zeros = checked_run(failure.data, steps, 0);
    std::vector<Finding> faults = reports_of(with_zeros);
    // Checked frames are larger, so this build can overflow where the graded one ran to its end.
    if (failure.verdict == Verdict::wa)
        std::erase_if(
            faults, [](const Finding& fault) { return fault.kind == FindingKind::stack_overflow; });
    if (auto unset = find_unset_value(failure.data, steps, with_zeros))
        faults.insert(faults.begin(), std::move(*unset));
    // Then it is the form of the output that fails, whatever happened on the way.
    const bool has_answer =
        failure.verdict == Verdict::wa && !with_zeros.is_right &&
        judge::is_near_miss(failure.data.expected.open(), with_zeros.run.output);
    for (Finding& fault : faults) {
        fault.also_seen |= has_answer;
        fault.from_hidden = failure.is_hidden;
        fault.verdict = failure.verdict;
    }
    return faults;
}

std::vector<Finding> CheckedProgram::faults_on_passing(const judge::PreparedCase& data) const {
    return reports_of({run(data.input, steps_for(Verdict::tle), 0)});
}

bool CheckedProgram::prints_the_same(const FailingInput& failure) const {
    return failure.output &&
           split_words(
               run(failure.data.input, steps_for(failure.verdict), 0).output.read_at(0, kib(64))) ==
               split_words(*failure.output);
}

Count CheckedProgram::work_on(const store::Blob& input, Count most) const {
    const std::optional<ProbeReport> report = read_probe_report(run(input, most, 0).log);
    if (!report) return 0;
    return report->stop == Stop::ended ? report->costs.work() : most;
}

Sanitizer::Sanitizer(const judge::AuthorTools& tools,
                     std::function<void(const std::string&)> notify)
    : tools_(tools), checks_([this, tell = std::move(notify)] {
          return find_checks(tools_, [&](const std::string& remark) {
              is_complete_ = false;
              tell(remark);
          });
      }) {}

std::shared_ptr<const CheckedProgram> Sanitizer::build(
    const std::vector<SourceFile>& sources) const {
    if (!*checks_) return nullptr;
    const auto build_from = [&](const std::vector<SourceFile>& files) {
        BuildRequest request = judge::request_for(tools_.exercise(), files);
        request.linking = Linking::all_sources;
        return toolchain_of(tools_.workshop())
            .build(with_checks(request, toolchain_of(tools_.workshop()).compiler(), **checks_));
    };
    std::optional<RewrittenSources> rewritten(sources);
    Build build = build_from(rewritten->files());
    if (!build.program) {
        rewritten.reset();
        build = build_from(sources);
    }
    if (!build.program) return nullptr;
    return std::make_shared<CheckedProgram>(tools_, sources, std::move(rewritten), build);
}

}  // namespace grader::cpp
