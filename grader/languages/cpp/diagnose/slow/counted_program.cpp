#include "languages/cpp/diagnose/slow/counted_program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"

namespace grader::cpp {
namespace {

bool is_same_line(const Location& a, const Location& b) {
    return a.line == b.line && a.file == b.file;
}

// How many of a cost take that long.
Count amount_for(Cost cost, Duration time) {
    constexpr Count million = 1'000'000;
    Costs costs;
    costs.amounts.fill(million);
    return static_cast<Count>(time.count()) * million /
           static_cast<Count>(costs.time_of(cost).count());
}

}  // namespace

BuildRequest WorkCounter::watched(BuildRequest request) const {
    request = with_probe(std::move(request), toolchain_.compiler(), "costs.cpp");
    // Otherwise clang links a sanitizer, which replaces the same functions as the probe.
    if (!toolchain_.compiler().is_gcc)
        request.check_flags.emplace_back("-fno-sanitize-link-runtime");
    return request;
}

Count CountedRun::runs_of(const Location& line) const {
    const auto found = std::ranges::find_if(
        lines, [&](const LineCount& one) { return is_same_line(one.where, line); });
    return found == lines.end() ? 0 : found->runs;
}

CountedProgram::CountedProgram(const Toolchain& toolchain, judge::CaseBuild build)
    : toolchain_(toolchain),
      build_(std::move(build)),
      program_(toolchain.workshop(), *build_.program) {}

std::vector<CountedProgram::Code> CountedProgram::code_at(
    const std::vector<Count>& addresses) const {
    const std::lock_guard lock(mutex_);
    std::vector<Count> unknown = addresses;
    std::erase_if(unknown, [&](Count address) { return known_.contains(address); });
    std::vector<std::string> written(unknown.size());
    std::ranges::transform(unknown, written.begin(),
                           [](Count address) { return fmt::format("{:#x}", address); });
    const std::vector<CodeAddress> found =
        look_up_addresses(toolchain_, build_.program->entry, written);
    if (!found.empty()) {
        const Staging staging(build_.sources);
        for (std::size_t i = 0; i < unknown.size(); ++i) {
            known_[unknown[i]] = {
                place_in_sources(staging.with_real_names(found[i].place), build_.sources),
                found[i].function};
        }
    }
    std::vector<Code> code(addresses.size());
    std::ranges::transform(addresses, code.begin(),
                           [&](Count address) { return known_.at(address); });
    return code;
}

std::optional<CountedRun> CountedProgram::run(const judge::CaseRun& plain, Count steps,
                                              bool watches_heap) const {
    const Limits& limits = plain.invocation.limits;
    Invocation invocation = with_budget(plain.invocation, steps);
    invocation.limits.output = std::max(limits.output, mib(256));
    invocation.environment.insert(
        invocation.environment.end(),
        {fmt::format("GRADER_HEAP={}", watches_heap ? std::min(limits.memory, mib(256)).count : 0),
         fmt::format("GRADER_FLUSHES={}", amount_for(Cost::output, limits.time / 2)),
         fmt::format("GRADER_CHARACTERS={}", amount_for(Cost::input, limits.time / 2))});
    CountedRun counted{program_.run(invocation, plain.input.open_copy())};
    std::optional<ProbeReport> report = read_probe_report(counted.run.log);
    if (!report) return std::nullopt;
    counted.report = std::move(*report);

    const std::vector<ProbeReport::Block>& blocks = counted.report.blocks;
    std::vector<Count> addresses(blocks.size());
    std::ranges::transform(blocks, addresses.begin(), &ProbeReport::Block::address);
    const std::vector<Code> code = code_at(addresses);
    // A line runs as often as the busiest block that starts on it.
    std::map<std::pair<std::string, int>, Count> runs;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (!code[i].line) continue;
        Count& most = runs[{code[i].line->file, code[i].line->line}];
        most = std::max(most, blocks[i].runs);
    }
    for (const auto& [line, count] : runs)
        counted.lines.push_back({{line.first, line.second}, count});
    std::ranges::stable_sort(counted.lines, std::greater(), &LineCount::runs);
    return counted;
}

std::optional<CostlyLine> CountedProgram::costly_line(const ProbeReport& report, Cost cost) const {
    std::vector<ProbeReport::Frame> frames = report.frames;
    std::erase_if(frames, [&](const ProbeReport::Frame& frame) {
        return frame.cost != cost || frame.weight * 5 < report.costs[cost];
    });
    std::ranges::sort(frames, {}, [](const ProbeReport::Frame& frame) {
        return std::tuple(frame.depth, frame.weight, frame.address);
    });
    std::vector<Count> addresses(frames.size());
    std::ranges::transform(frames, addresses.begin(), &ProbeReport::Frame::address);
    std::string callee;
    for (const Code& code : code_at(addresses)) {
        if (code.line) return CostlyLine{{code.line->file, code.line->line}, callee};
        callee = code.function;
    }
    return std::nullopt;
}

std::optional<Location> CountedProgram::caller_of(const ProbeReport& report,
                                                  const Location& line) const {
    std::vector<Count> addresses(report.blocks.size());
    std::ranges::transform(report.blocks, addresses.begin(), &ProbeReport::Block::address);
    const std::vector<Code> blocks = code_at(addresses);
    const auto own = std::ranges::find_if(
        blocks, [&](const Code& code) { return code.line && is_same_line(*code.line, line); });
    if (own == blocks.end()) return std::nullopt;

    std::vector<ProbeReport::Frame> frames = report.frames;
    std::erase_if(frames,
                  [](const ProbeReport::Frame& frame) { return frame.cost != Cost::steps; });
    std::ranges::sort(frames, {}, [](const ProbeReport::Frame& frame) {
        return std::pair(frame.depth, frame.address);
    });
    addresses.resize(frames.size());
    std::ranges::transform(frames, addresses.begin(), &ProbeReport::Frame::address);
    const std::vector<Code> code = code_at(addresses);
    bool is_past_function = false;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (code[i].function == own->function) {
            is_past_function = true;
        } else if (is_past_function && code[i].line && own->function != "main" &&
                   frames[i].weight * 3 >= report.costs[Cost::steps]) {
            return code[i].line;
        }
    }
    return std::nullopt;
}

}  // namespace grader::cpp
