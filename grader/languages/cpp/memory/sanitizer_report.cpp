#include "languages/cpp/memory/sanitizer_report.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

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
    ReportPattern{"buffer-underflow", Kind::out_of_bounds, Message("finding.buffer_overflow"),
                  Message("hint.check_index")},
    ReportPattern{"-use-after-", Kind::freed_memory, Message("finding.use_after_free"),
                  Message("hint.stale_reference")},
    ReportPattern{"attempting double-free", Kind::freed_memory, Message("finding.double_free")},
    ReportPattern{"alloc-dealloc-mismatch", Kind::invalid_access,
                  Message("finding.mismatched_free"), Message("hint.mismatched_free")},
    ReportPattern{"not malloc()-ed", Kind::invalid_access, Message("finding.invalid_free"),
                  Message("hint.check_pointer")},
    ReportPattern{"Sanitizer: FPE", Kind::division_by_zero, Message("finding.division_by_zero")},
    ReportPattern{"SEGV on unknown address 0x000000000", Kind::null_pointer,
                  Message("finding.null_pointer"), Message("hint.check_pointer")},
    ReportPattern{"SEGV on unknown address", Kind::invalid_access, Message("finding.wild_access"),
                  Message("hint.wild_access")},
};

struct Headline {
    std::size_t index;  // Among the lines.
    std::string text;
};

std::optional<std::size_t> last_line_with(const std::vector<std::string>& lines,
                                          std::initializer_list<std::string_view> phrases) {
    for (std::size_t i = lines.size(); i-- > 0;) {
        if (std::ranges::any_of(
                phrases, [&](std::string_view phrase) { return contains(lines[i], phrase); }))
            return i;
    }
    return std::nullopt;
}

// The last report counts, since the run ends with it. An abort has its cause just above.
std::optional<Headline> find_headline(const std::vector<std::string>& lines) {
    const auto report = last_line_with(lines, {": runtime error: ", "==ERROR: "});
    if (!report) return std::nullopt;
    if (!contains(lines[*report], "Sanitizer: ABRT")) return Headline{*report, lines[*report]};
    const std::vector<std::string> above(lines.begin(),
                                         lines.begin() + static_cast<std::ptrdiff_t>(*report));
    const auto cause = last_line_with(above, {"Assertion ", "terminate called "});
    if (!cause) return std::nullopt;
    const std::string& next = lines[*cause + 1];
    return Headline{*report, lines[*cause] + (trim(next).starts_with("what():") ? next : "")};
}

// The places of the sources in the report's own line and its first stack, innermost first.
std::vector<Location> places_from(const std::vector<std::string>& lines, std::size_t start,
                                  const std::vector<SourceFile>& sources) {
    std::vector<Location> places;
    for (std::size_t i = start; i < lines.size() && !(trim(lines[i]).empty() && !places.empty());
         ++i) {
        if (i > start && !trim(lines[i]).starts_with('#')) continue;
        if (const auto place = place_in_sources(lines[i], sources)) places.push_back(*place);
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
    std::map<std::pair<std::string, int>, int> counts;
    for (const Location& place : places) ++counts[{place.file, place.line}];
    return *std::ranges::max_element(places, {}, [&](const Location& place) {
        return counts[{place.file, place.line}];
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
        const std::string said = shorten(printable_line(trim(headline.substr(start))), 200);
        return label == "what():" ? Message("detail.exception", {{"said", said}}) : verbatim(said);
    }
    return {};
}

}  // namespace

std::optional<Finding> read_report(std::string_view log, const std::vector<SourceFile>& sources) {
    const std::vector<std::string> lines = split_lines(log);
    const std::optional<Headline> headline = find_headline(lines);
    if (!headline) return std::nullopt;
    const auto* pattern = std::ranges::find_if(report_patterns, [&](const ReportPattern& known) {
        return contains(headline->text, known.phrase);
    });
    const std::vector<Location> places = places_from(lines, headline->index, sources);
    if (pattern == report_patterns.end() || places.empty()) return std::nullopt;

    Finding finding =
        finding_at(pattern->kind,
                   pattern->kind == Kind::stack_overflow ? most_frequent(places)
                                                         : innermost_written(places, sources),
                   sources);
    if (finding.where.line == 0 || contains(finding.source_line, "__builtin_trap"))
        return std::nullopt;
    finding.message =
        pattern->message.empty() ? describe_overflow(headline->text) : pattern->message;
    finding.hint = pattern->hint;
    finding.detail = detail_of(headline->text);
    return finding;
}

std::vector<Finding> read_reports(std::string_view log, const std::vector<SourceFile>& sources) {
    constexpr std::size_t most_reports = 12;
    const std::vector<std::string> lines = split_lines(log);
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i < lines.size() && starts.size() <= most_reports; ++i) {
        if (contains(lines[i], ": runtime error: ") || contains(lines[i], "==ERROR: "))
            starts.push_back(i);
    }
    if (starts.size() <= most_reports) starts.push_back(lines.size());
    std::vector<Finding> findings;
    for (std::size_t i = 1; i < starts.size(); ++i) {
        const auto end = lines.begin() + static_cast<std::ptrdiff_t>(starts[i]);
        if (auto finding = read_report(join({lines.begin(), end}, "\n"), sources))
            findings.push_back(std::move(*finding));
    }
    return findings;
}

}  // namespace grader::cpp
