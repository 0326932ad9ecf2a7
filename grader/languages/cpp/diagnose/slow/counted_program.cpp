#include "languages/cpp/diagnose/slow/counted_program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/finding_at.hpp"

namespace grader::cpp {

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

CountedRun CountedProgram::run(const judge::CaseRun& plain, Count steps, bool watches_heap) const {
    const Limits& limits = plain.invocation.limits;
    Invocation invocation = with_budget(plain.invocation, steps);
    invocation.limits.output = std::max(limits.output, most_counted_bytes);
    invocation.environment.insert(
        invocation.environment.end(),
        {fmt::format("GRADER_HEAP={}",
                     watches_heap ? std::min(limits.memory, most_counted_bytes).count : 0),
         fmt::format("GRADER_FLUSHES={}", amount_in(limits.time / 2, Cost::output)),
         fmt::format("GRADER_CHARACTERS={}", amount_in(limits.time / 2, Cost::input))});
    CountedRun counted{program_.run(invocation, plain.input.open_copy())};
    counted.report = read_probe_report(counted.run.log);

    const std::vector<ProbeReport::Block>& blocks = counted.report.blocks;
    std::vector<Count> addresses(blocks.size());
    std::ranges::transform(blocks, addresses.begin(), &ProbeReport::Block::address);
    const std::vector<LineTable::Code> code = lines_.look_up(addresses);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (code[i].line && counted.runs_of(*code[i].line) == 0)
            counted.lines.push_back({*code[i].line, blocks[i].runs, code[i].function});
    }
    std::ranges::sort(counted.lines, [](const LineCount& a, const LineCount& b) {
        return std::tie(b.runs, a.where.file, a.where.line) <
               std::tie(a.runs, b.where.file, b.where.line);
    });
    return counted;
}

std::vector<CostlyLine> CountedProgram::costly_lines(const ProbeReport& report, Cost cost) const {
    constexpr Count least_share = 5;  // One in so many.
    std::vector<ProbeReport::Frame> frames = report.frames;
    std::erase_if(frames, [&](const ProbeReport::Frame& frame) { return frame.cost != cost; });
    std::ranges::sort(frames, {}, [](const ProbeReport::Frame& frame) {
        return std::tuple(frame.depth, frame.weight, frame.address);
    });
    std::vector<Count> addresses(frames.size());
    std::ranges::transform(frames, addresses.begin(), &ProbeReport::Frame::address);
    std::vector<CostlyLine> lines;
    std::string callee;
    const std::vector<LineTable::Code> code = lines_.look_up(addresses);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const bool is_heavy = frames[i].weight * least_share >= report.costs[cost];
        if (code[i].line) lines.push_back({*code[i].line, code[i].function, callee, is_heavy});
        if (is_heavy) callee = code[i].function;
    }
    return lines;
}

}  // namespace grader::cpp
