#include "languages/cpp/memory/sanitizer_report.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

using Kind = FindingKind;

struct ReportPattern {
    std::string_view phrase;  // In the line that names the error.
    Kind kind;
    Message message;
    Message hint;
};

// The first that matches wins.
const std::array report_patterns = {
    ReportPattern{"signed integer overflow", Kind::signed_overflow},
    ReportPattern{"negation of", Kind::signed_overflow, Message("finding.negation_overflows")},
    ReportPattern{"division by zero", Kind::division_by_zero, Message("finding.division_by_zero")},
    ReportPattern{"without returning a value", Kind::missing_return,
                  Message("finding.path_without_return"), Message("hint.add_return")},
    // No other check is built as a trap.
    ReportPattern{"Sanitizer: ILL", Kind::missing_return, Message("finding.path_without_return"),
                  Message("hint.add_return")},
    ReportPattern{"out of bounds for type", Kind::out_of_bounds, Message("finding.outside_array"),
                  Message("hint.check_index")},
    ReportPattern{"with insufficient space", Kind::out_of_bounds, Message("finding.outside_object"),
                  Message("hint.check_index")},
    ReportPattern{"null pointer", Kind::null_pointer, Message("finding.null_pointer"),
                  Message("hint.check_pointer")},
    ReportPattern{"shift exponent", Kind::undefined_behaviour, Message("finding.bad_shift")},
    ReportPattern{"is not a valid value for type", Kind::undefined_behaviour,
                  Message("finding.invalid_value"), Message("hint.initialised")},
    ReportPattern{"runtime error", Kind::undefined_behaviour, Message("finding.undefined")},
    ReportPattern{"Assertion `", Kind::failed_assertion, Message("finding.assert")},
    ReportPattern{"empty()' failed", Kind::empty_container, Message("finding.empty_container"),
                  Message("hint.check_empty")},
    ReportPattern{"size()' failed", Kind::out_of_bounds, Message("finding.outside_container"),
                  Message("hint.check_index")},
    ReportPattern{"Assertion '", Kind::failed_assertion, Message("finding.library_rule")},
    ReportPattern{"instance of 'std::out_of_range'", Kind::uncaught_exception,
                  Message("finding.out_of_range"), Message("hint.out_of_range")},
    ReportPattern{"instance of 'std::invalid_argument'", Kind::uncaught_exception,
                  Message("finding.invalid_argument"), Message("hint.invalid_argument")},
    ReportPattern{"instance of 'std::length_error'", Kind::uncaught_exception,
                  Message("finding.length_error"), Message("hint.length_error")},
    ReportPattern{"terminate called after throwing", Kind::uncaught_exception,
                  Message("finding.exception")},
    ReportPattern{"Sanitizer: stack-overflow", Kind::stack_overflow,
                  Message("finding.stack_overflow"), Message("hint.stack_overflow")},
    ReportPattern{"buffer-overflow", Kind::out_of_bounds, Message("finding.buffer_overflow"),
                  Message("hint.check_index")},
    ReportPattern{"container-overflow", Kind::out_of_bounds, Message("finding.buffer_overflow"),
                  Message("hint.check_index")},
    ReportPattern{"buffer-underflow", Kind::out_of_bounds, Message("finding.buffer_overflow"),
                  Message("hint.check_index")},
    ReportPattern{"-use-after-", Kind::freed_memory, Message("finding.use_after_free"),
                  Message("hint.stale_reference")},
    ReportPattern{"attempting double-free", Kind::freed_memory, Message("finding.double_free")},
    ReportPattern{"alloc-dealloc-mismatch", Kind::invalid_access,
                  Message("finding.mismatched_free"), Message("hint.mismatched_free")},
    ReportPattern{"not malloc()-ed", Kind::invalid_access, Message("finding.invalid_free"),
                  Message("hint.invalid_free")},
    ReportPattern{"Sanitizer: FPE", Kind::division_by_zero, Message("finding.division_by_zero")},
    ReportPattern{"SEGV on unknown address 0x000000000", Kind::null_pointer,
                  Message("finding.null_pointer"), Message("hint.check_pointer")},
    ReportPattern{"SEGV on unknown address", Kind::invalid_access, Message("finding.wild_access"),
                  Message("hint.wild_access")},
};

bool starts_report(std::string_view line) {
    return contains(line, ": runtime error: ") || contains(line, "==ERROR: ");
}

// The places of the sources in a report's own line and its first stack, innermost first.
std::vector<Location> places_in(std::span<const std::string> report,
                                const std::vector<SourceFile>& sources) {
    std::vector<Location> places;
    for (const std::string& line : report) {
        if (&line != report.data() && !trim(line).starts_with('#')) {
            if (starts_report(line) || (trim(line).empty() && !places.empty())) break;
        } else if (const auto place = place_in_sources(line, sources)) {
            places.push_back(*place);
        }
    }
    return places;
}

// The members that the compiler writes for a class, such as its assignment, are placed at its name.
Location innermost_written(const std::vector<Location>& places,
                           const std::vector<SourceFile>& sources) {
    const auto written = std::ranges::find_if(places, [&](const Location& place) {
        const std::string line = finding_at({}, place, sources).source_line;
        const std::vector<std::string> words = split_words(line);
        return words.empty() || (words[0] != "struct" && words[0] != "class") ||
               contains(line, "(") || contains(line, "=");
    });
    return written != places.end() ? *written : places[0];
}

// In a recursion, that is the recursive call.
Location most_frequent(const std::vector<Location>& places) {
    return std::ranges::max(places, {}, [&](const Location& place) {
        return std::ranges::count_if(
            places, [&](const Location& other) { return is_same_line(place, other); });
    });
}

Message describe_overflow(std::string_view headline) {
    const auto type = contains(headline, "'int'")        ? verbatim("int")
                      : contains(headline, "'long long") ? verbatim("long long")
                                                         : Message("finding.its_type");
    return Message(contains(headline, " * ")   ? "finding.product_overflows"
                   : contains(headline, " + ") ? "finding.sum_overflows"
                                               : "finding.difference_overflows",
                   {{"type", type}});
}

// Addresses would differ from run to run, and tell a student nothing.
Message detail_of(std::string_view headline) {
    for (const std::string_view label :
         {"signed integer overflow: ", "what():", "runtime error: index", "runtime error: shift"}) {
        const std::size_t at = headline.find(label);
        if (at == std::string_view::npos) continue;
        const std::size_t start = headline.find(':', at) + 1;
        const std::string said =
            shorten(printable_line(trim(headline.substr(start))), widest_quotation);
        return label == "what():" ? Message("detail.exception", {{"said", said}}) : verbatim(said);
    }
    return {};
}

std::optional<Finding> finding_of(std::string_view headline, const std::vector<Location>& places,
                                  const std::vector<SourceFile>& sources) {
    const auto* pattern = std::ranges::find_if(report_patterns, [&](const ReportPattern& known) {
        return contains(headline, known.phrase);
    });
    if (pattern == report_patterns.end() || places.empty()) return std::nullopt;
    Finding finding = finding_at(
        pattern->kind,
        pattern->kind == Kind::stack_overflow ? most_frequent(places)
                                              : innermost_written(places, sources),
        sources, pattern->message.empty() ? describe_overflow(headline) : pattern->message,
        pattern->hint, detail_of(headline));
    if (finding.where.line == 0 || contains(finding.source_line, "__builtin_trap"))
        return std::nullopt;
    return finding;
}

}  // namespace

std::vector<Finding> read_reports(std::string_view log, const std::vector<SourceFile>& sources) {
    constexpr int most_reports = 12;  // A program may forge any number.
    const std::vector<std::string> lines = split_lines(log);
    std::vector<Finding> findings;
    std::string last_words;  // An abort is reported without its cause, which stands above it.
    int reports = 0;
    for (auto line = lines.begin(); line != lines.end() && reports < most_reports; ++line) {
        if (contains(*line, "Assertion ") || contains(*line, "terminate called "))
            last_words = *line;
        if (trim(*line).starts_with("what():")) last_words += *line;
        if (!starts_report(*line)) continue;
        ++reports;
        if (auto finding = finding_of(contains(*line, "Sanitizer: ABRT") ? last_words : *line,
                                      places_in({line, lines.end()}, sources), sources))
            findings.push_back(std::move(*finding));
    }
    return findings;
}

Finding leak_finding(std::string_view stacks, std::size_t blocks, Bytes lost,
                     const std::vector<SourceFile>& sources) {
    const std::optional<Location> place = place_in_sources(stacks, sources);
    return finding_at(
        Kind::memory_leak, place.value_or(Location()), sources,
        place ? Message("finding.leak") : Message("finding.leak_from_test"), Message("hint.leak"),
        Message("detail.leak",
                {{"size", Message("size.bytes", {{"count", lost.count}})}, {"count", blocks}}));
}

}  // namespace grader::cpp
