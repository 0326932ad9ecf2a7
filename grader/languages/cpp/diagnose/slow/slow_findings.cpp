#include "languages/cpp/diagnose/slow/slow_findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/build/elf_file.hpp"
#include "languages/cpp/harness/undefined_symbols.hpp"
#include "languages/cpp/syntax/token_list.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

constexpr const char* answered_hint =
    "Its answer is already right. Leave the loop, or return from main, once you have printed it.";

Finding worded(FindingKind kind, const Location& where, const std::vector<SourceFile>& sources,
               std::string message, std::string hint, std::string detail = {}) {
    Finding finding = finding_at(kind, where, sources);
    finding.message = std::move(message);
    finding.hint = std::move(hint);
    finding.detail = std::move(detail);
    return finding;
}

std::string in_mib(Count bytes) {
    return bytes < mib(1).count ? "under 1 MiB" : with_commas(bytes / mib(1).count) + " MiB";
}

std::string counts_in_words(const LineCount& line, bool has_ended, std::optional<Count> reference,
                            std::string_view on) {
    return fmt::format(
        "On {}, line {} {} {} times{}.{}", on, line.where.line, has_ended ? "runs" : "had run",
        with_commas(line.runs), has_ended ? "" : " when the program was stopped",
        reference ? fmt::format(" No line of the reference runs more than {} time{}.",
                                with_commas(*reference), *reference == 1 ? "" : "s")
                  : "");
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
    const char* message = stop == Stop::spins ? "the program never ends: it spins here"
                          : stop == Stop::sleeps
                              ? "the program does not end in time: it sleeps here"
                              : "the program never ends: it waits here";
    const char* hint =
        has_answered ? "Its answer is already right. Remove this, so that the program can end."
        : stop == Stop::spins ? "What would have to change for this loop to end? A semicolon right "
                                "after its head leaves it empty."
                              : "Nobody is watching, and all of the input is there from the start, "
                                "so there is nothing to wait for.";
    return worded(FindingKind::never_ends, where, sources, message, hint);
}

Finding endless_finding(const LineCount& loop, Stop stop, Verdict verdict, bool has_answered,
                        const std::vector<SourceFile>& sources, std::optional<Count> reference) {
    const bool circles = stop == Stop::circles;
    const char* message =
        circles        ? "the program never ends: it goes round here, and nothing changes"
        : has_answered ? "the program prints the right answer, but then goes on here"
        : verdict == Verdict::mle
            ? "the program does not stop here, and fills the memory as it goes"
            : "the program does not end, even on a small input: it keeps running here";
    const char* hint = has_answered ? answered_hint
                       : circles
                           ? "What would have to change for the loop to end? Has the input run out?"
                           : "Either it never ends, or it does far more than this input needs. Can "
                             "the condition that ends it ever hold? "
                             "Does it keep coming back to what it has already done?";
    return worded(FindingKind::never_ends, loop.where, sources, message, hint,
                  counts_in_words(loop, false, reference, "the input shown"));
}

Finding repeated_finding(const LineCount& line, bool has_ended, std::optional<Count> reference,
                         std::string_view on, const std::vector<SourceFile>& sources) {
    return worded(FindingKind::repeated_work, line.where, sources,
                  reference ? "this line runs far more often than it needs to"
                            : "the program spends its time here",
                  fmt::format("{}Is the same work done again and again? Look for something that is "
                              "handled more than once, or "
                              "for a whole search or scan inside a loop.",
                              has_ended ? "" : "Does the loop around it ever end? "),
                  counts_in_words(line, has_ended, reference, on));
}

Finding costly_finding(Cost cost, const CostlyLine& line, const CountedRun& counted,
                       const std::optional<ReferenceWork>& reference,
                       const std::vector<SourceFile>& sources) {
    const std::string amount =
        (counted.has_ended() ? "" : "over ") + with_commas(counted.report.costs[cost]);
    const auto against = [&](const char* verb, auto in_words) {
        return reference
                   ? fmt::format(" The reference {} {}.", verb, in_words(reference->costs[cost]))
                   : "";
    };
    if (cost == Cost::output) {
        return worded(FindingKind::slow_streams, line.where, sources,
                      "the time goes on flushing the output here, and not on the method",
                      "Write '\\n' in place of endl, call cin.tie(nullptr) first, and take out "
                      "what you print to cerr.",
                      fmt::format("On this case, the output is flushed {} times.", amount));
    }
    if (cost == Cost::input) {
        return worded(
            FindingKind::slow_streams, line.where, sources,
            "the time goes on reading the input here, and not on the method",
            "Start main with ios::sync_with_stdio(false); and cin.tie(nullptr);.",
            fmt::format("On this case, cin asks for a single character {} times.", amount));
    }
    const std::string detail =
        cost == Cost::copying
            ? fmt::format("On this case, the program goes through {}{} in this way.{}",
                          counted.has_ended() ? "" : "over ", in_mib(counted.report.costs[cost]),
                          against("goes through", in_mib))
            : fmt::format("On this case, the program takes {} steps.{}", amount,
                          against("takes", with_commas));
    if (copies_data(cost, line.callee)) {
        return worded(FindingKind::slow_copying, line.where, sources,
                      "the time goes on copying, filling or moving data here",
                      "Pass a container by reference, keep an index in place of a copy, and do not "
                      "rebuild or shift a large one in each round.",
                      detail);
    }
    return worded(FindingKind::repeated_work, line.where, sources,
                  "much of the program's time goes on this line",
                  "What it calls can hide a loop, as find, count, erase, sort and strlen do. Could "
                  "a table or another container answer at once?",
                  detail);
}

Finding large_heap_finding(const CostlyLine& line, const CountedRun& counted,
                           const std::optional<ReferenceWork>& reference,
                           const std::vector<SourceFile>& sources) {
    const bool is_whole = counted.has_ended() || counted.report.stop == Stop::heap;
    return worded(FindingKind::large_memory, line.where, sources,
                  "much of the program's memory is allocated here",
                  "Multiply the number of items by the size of one. Could each be smaller, or "
                  "could you keep fewer?",
                  is_whole ? fmt::format("On this case, the program asks for {} or more.{}",
                                         in_mib(counted.report.costs[Cost::heap]),
                                         reference ? " The reference allocates " +
                                                         in_mib(reference->costs[Cost::heap]) + "."
                                                   : "")
                           : "");
}

Finding deep_recursion_finding(const Location& where, const std::vector<SourceFile>& sources) {
    return worded(FindingKind::large_memory, where, sources,
                  "the recursion goes very deep here, and each level holds on to its memory",
                  "Could a loop take the place of the call?");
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
            return worded(
                FindingKind::large_memory, tokens.place_of(i), sources,
                fmt::format("`{}` takes much of the program's memory", name),
                "Does it need a place for every possible value, or only for those that occur?",
                fmt::format("It takes {}, and the limit is {}.", in_mib(size.count),
                            to_string(limit)));
        }
    }
    return std::nullopt;
}

}  // namespace grader::cpp
