#include "languages/cpp/diagnose/slow/slow_findings.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/build/elf_file.hpp"
#include "languages/cpp/harness/undefined_symbols.hpp"
#include "languages/cpp/syntax/token_list.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

Finding worded(FindingKind kind, const Location& where, const std::vector<SourceFile>& sources,
               Message message, Message hint, Message detail = {}) {
    Finding finding = finding_at(kind, where, sources);
    finding.message = std::move(message);
    finding.hint = std::move(hint);
    finding.detail = std::move(detail);
    return finding;
}

Message in_mib(Count bytes) {
    return bytes < mib(1).count ? Message("size.under_mib")
                                : Message("size.mib", {{"mib", bytes / mib(1).count}});
}

Message busiest_of_reference(std::optional<Count> runs) {
    return runs ? Message("detail.reference_runs", {{"count", *runs}}) : Message();
}

// Constructors, destructors and assignments, as the linker knows them, and plain moves of bytes.
bool copies_data(Cost cost, const std::string& callee) {
    if (cost == Cost::copying) return callee != "strlen";
    return callee.starts_with("_Z") &&
           std::ranges::any_of(
               std::array{"C1E", "C2E", "C1I", "C2I", "D1Ev", "D2Ev", "aSE", "4fill", "6assign"},
               [&](const char* part) { return contains(callee, part); });
}

}  // namespace

Finding stuck_finding(Stop stop, const Location& where, bool has_answered,
                      const std::vector<SourceFile>& sources) {
    const Message message = stop == Stop::spins    ? Message("finding.spins")
                            : stop == Stop::sleeps ? Message("finding.sleeps")
                                                   : Message("finding.waits");
    const Message hint = has_answered          ? Message("hint.remove_wait")
                         : stop == Stop::spins ? Message("hint.spins")
                                               : Message("hint.nothing_to_wait_for");
    return worded(FindingKind::never_ends, where, sources, message, hint);
}

Finding endless_finding(const LineCount& loop, Stop stop, Verdict verdict, bool has_answered,
                        const std::vector<SourceFile>& sources, std::optional<Count> reference) {
    const bool circles = stop == Stop::circles;
    const Message message = circles                   ? Message("finding.circles")
                            : has_answered            ? Message("finding.goes_on")
                            : verdict == Verdict::mle ? Message("finding.fills_memory")
                                                      : Message("finding.keeps_running");
    const Message hint = has_answered ? Message("hint.leave_loop")
                         : circles    ? Message("hint.circles")
                                      : Message("hint.keeps_running");
    return worded(
        FindingKind::never_ends, loop.where, sources, message, hint,
        Message("detail.had_run_on_shown", {{"line", loop.where.line}, {"runs", loop.runs}}) +
            busiest_of_reference(reference));
}

Finding repeated_finding(const LineCount& line, bool has_ended, std::optional<Count> reference,
                         CountedOn on, const std::vector<SourceFile>& sources) {
    const bool is_small = on == CountedOn::small_input;
    const auto runs = Message(has_ended && is_small ? "detail.runs_on_input"
                              : has_ended           ? "detail.runs_on_case"
                              : is_small            ? "detail.had_run_on_input"
                                                    : "detail.had_run_on_case",
                              {{"line", line.where.line}, {"runs", line.runs}});
    return worded(
        FindingKind::repeated_work, line.where, sources,
        reference ? Message("finding.runs_too_often") : Message("finding.spends_time"),
        (has_ended ? Message() : Message("hint.does_loop_end")) + Message("hint.repeated_work"),
        runs + busiest_of_reference(reference));
}

Finding costly_finding(Cost cost, const CostlyLine& line, const CountedRun& counted,
                       const std::optional<ReferenceWork>& reference,
                       const std::vector<SourceFile>& sources) {
    const Count amount = counted.report.costs[cost];
    const bool is_all = counted.has_ended();
    if (cost == Cost::output) {
        return worded(
            FindingKind::slow_streams, line.where, sources, Message("finding.flushing"),
            Message("hint.flushing"),
            Message(is_all ? "detail.flushes" : "detail.flushes_over", {{"amount", amount}}));
    }
    if (cost == Cost::input) {
        return worded(FindingKind::slow_streams, line.where, sources, Message("finding.slow_input"),
                      Message("hint.slow_input"),
                      Message(is_all ? "detail.reads" : "detail.reads_over", {{"amount", amount}}));
    }
    Message detail =
        cost == Cost::copying
            ? Message(is_all ? "detail.copies" : "detail.copies_over", {{"amount", in_mib(amount)}})
            : Message(is_all ? "detail.steps" : "detail.steps_over", {{"amount", amount}});
    if (reference && cost == Cost::copying) {
        detail += Message("detail.reference_copies", {{"amount", in_mib(reference->costs[cost])}});
    } else if (reference) {
        detail += Message("detail.reference_steps", {{"amount", reference->costs[cost]}});
    }
    if (copies_data(cost, line.callee)) {
        return worded(FindingKind::slow_copying, line.where, sources, Message("finding.copying"),
                      Message("hint.copying"), detail);
    }
    return worded(FindingKind::repeated_work, line.where, sources, Message("finding.costly_line"),
                  Message("hint.hidden_loop"), detail);
}

Finding large_heap_finding(const CostlyLine& line, const CountedRun& counted,
                           const std::optional<ReferenceWork>& reference,
                           const std::vector<SourceFile>& sources) {
    const bool is_whole = counted.has_ended() || counted.report.stop == Stop::heap;
    auto detail = Message("detail.heap", {{"amount", in_mib(counted.report.costs[Cost::heap])}});
    if (reference)
        detail +=
            Message("detail.reference_heap", {{"amount", in_mib(reference->costs[Cost::heap])}});
    return worded(FindingKind::large_memory, line.where, sources, Message("finding.large_heap"),
                  Message("hint.large_heap"), is_whole ? detail : Message());
}

Finding deep_recursion_finding(const Location& where, const std::vector<SourceFile>& sources) {
    return worded(FindingKind::large_memory, where, sources, Message("finding.deep_recursion"),
                  Message("hint.loop_for_call"));
}

std::optional<Finding> large_variable_finding(const store::Blob& program, Bytes limit,
                                              const std::vector<SourceFile>& sources) {
    if (loaded_size(program.open()) < limit) return std::nullopt;
    const auto [symbol, size] = largest_variable(program.open());
    std::string name = demangled(symbol);
    name = name.substr(0, name.find('['));  // An ABI tag.
    name.erase(0, name.rfind(':') + 1);
    for (const SourceFile& source : sources) {
        const TokenList tokens(source);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (tokens[i] != name) continue;
            return worded(FindingKind::large_memory, tokens.place_of(i), sources,
                          Message("finding.large_variable", {{"name", name}}),
                          Message("hint.large_variable"),
                          Message("detail.variable_size",
                                  {{"size", in_mib(size.count)}, {"limit", to_string(limit)}}));
        }
    }
    return std::nullopt;
}

}  // namespace grader::cpp
