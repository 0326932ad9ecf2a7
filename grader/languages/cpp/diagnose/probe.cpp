#include "languages/cpp/diagnose/probe.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/memory/memory_checker.hpp"

namespace grader::cpp {
namespace {

// Small enough that no sum or product here overflows.
std::vector<Count> numbers_in(const std::vector<std::string>& words) {
    constexpr std::int64_t largest = std::int64_t{1} << 48;
    std::vector<Count> numbers;
    for (const std::string& word : words) {
        if (const auto number = parse_integer(word))
            numbers.push_back(static_cast<Count>(std::clamp<std::int64_t>(*number, 0, largest)));
    }
    return numbers;
}

// On an ordinary x86 server, by Cost. Only their order of magnitude matters.
constexpr std::array<Count, 4> in_a_millisecond = {3'000'000, 16'000'000, 700, 80'000};

}  // namespace

Count amount_in(Duration time, Cost cost) {
    return static_cast<Count>(time.count()) * in_a_millisecond.at(static_cast<std::size_t>(cost)) /
           1000;
}

Duration Costs::time_of(Cost cost) const {
    return Duration((*this)[cost] * 1000 / in_a_millisecond.at(static_cast<std::size_t>(cost)));
}

Cost Costs::dearest() const {
    return std::ranges::max(std::array{Cost::steps, Cost::copying, Cost::output, Cost::input}, {},
                            [&](Cost one) { return time_of(one); });
}

Count Costs::work() const {
    constexpr Count bytes_in_a_step = 48;  // As in assets/steps.cpp.
    return (*this)[Cost::steps] + (*this)[Cost::copying] / bytes_in_a_step;
}

BuildRequest with_probe(BuildRequest request, const Compiler& compiler, std::string_view part) {
    request = with_exact_lines(std::move(request));
    // Left to itself, clang counts only the blocks from which the others can be worked out.
    request.check_flags.emplace_back(compiler.is_gcc ? "-fsanitize-coverage=trace-pc"
                                                     : "-fsanitize-coverage=bb,no-prune,trace-pc");
    request.runtime = {{"grader-probe.cpp", fmt::format("{}{}", asset("cpp/steps.cpp"),
                                                        asset(fmt::format("cpp/{}", part)))}};
    return request;
}

Invocation with_budget(Invocation invocation, Count steps) {
    Limits& limits = invocation.limits;
    std::erase_if(invocation.environment,
                  [](const std::string& setting) { return contains(setting, "SAN_OPTIONS="); });
    invocation.environment.push_back(fmt::format("GRADER_STEPS={}", steps));
    invocation.environment.push_back(fmt::format("GRADER_SLEEP_MS={}", limits.time.count() / 1000));
    invocation.role = sandbox::Role::sanitized;
    constexpr Count slowest_steps_in_a_microsecond = 25;
    constexpr auto start_up = std::chrono::seconds(3);
    constexpr Bytes beside_the_stack = mib(192);
    limits.time = start_up + Duration(steps / slowest_steps_in_a_microsecond);
    limits.memory = std::max(limits.memory, probe_memory);
    limits.stack = std::clamp(limits.stack, smallest_sanitized_stack,
                              Bytes{limits.memory.count - beside_the_stack.count});
    return invocation;
}

ProbeReport read_probe_report(std::string_view log) {
    const std::size_t start = log.rfind("\ngrader-probe ");
    if (start == std::string_view::npos) return {};
    const std::vector<std::string> lines = split_lines(log.substr(start + 1));
    const std::vector<std::string> heading = split_words(lines[0]);
    const std::vector<Count> amounts = numbers_in(heading);
    ProbeReport report;
    const std::optional<Stop> stop = parse_name<Stop>(heading.size() > 1 ? heading[1] : "");
    if (!stop || amounts.size() != report.costs.amounts.size()) return {};
    report.stop = *stop;
    std::ranges::copy(amounts, report.costs.amounts.begin());
    for (const std::string& line : lines) {
        const std::vector<Count> row = numbers_in(split_words(line));
        if (row.size() == 2) report.blocks.push_back({row[0], row[1]});
        if (row.size() == 4 && row[2] < amounts.size())
            report.frames.push_back({row[0], row[1], static_cast<Cost>(row[2]), row[3]});
    }
    return report;
}

}  // namespace grader::cpp
