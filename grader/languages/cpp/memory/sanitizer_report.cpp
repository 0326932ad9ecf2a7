#include "languages/cpp/memory/sanitizer_report.hpp"

#include <fmt/format.h>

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
    std::string_view message;
    std::string_view hint;
};

constexpr std::string_view check_the_index =
    "Check the index before you use it, and compare the size with the largest input.";
constexpr std::string_view check_emptiness =
    "Test empty() first. Can everything have been taken out by now?";
constexpr std::string_view stale_reference =
    "A reference or an iterator goes stale when its item is popped or its vector grows. Take a "
    "copy.";
constexpr std::string_view check_the_pointer = "Where is it set, and is that always reached?";
constexpr std::string_view lacks_return = "this function ends without returning a value";
constexpr std::string_view add_a_return =
    "Every path through it needs a return. Optimised code can crash or loop without one.";

// The first that matches wins.
constexpr std::array report_patterns = {
    ReportPattern{"signed integer overflow", Kind::signed_overflow, "", ""},
    ReportPattern{"negation of", Kind::signed_overflow, "this negation overflows its type", ""},
    ReportPattern{"division by zero", Kind::division_by_zero, "this divides by zero", ""},
    ReportPattern{"without returning a value", Kind::missing_return, lacks_return, add_a_return},
    // No other check is built as a trap.
    ReportPattern{"Sanitizer: ILL", Kind::missing_return, lacks_return, add_a_return},
    ReportPattern{"out of bounds for type", Kind::out_of_bounds, "this index is outside the array",
                  check_the_index},
    ReportPattern{"with insufficient space", Kind::out_of_bounds,
                  "this access is outside the object", check_the_index},
    ReportPattern{"null pointer", Kind::null_pointer, "this uses a null pointer",
                  check_the_pointer},
    ReportPattern{"shift exponent", Kind::undefined_behaviour,
                  "this shift count is negative or too large for the type", ""},
    ReportPattern{"is not a valid value for type", Kind::undefined_behaviour,
                  "this reads a value that its type cannot hold", "Was it initialised?"},
    ReportPattern{"runtime error", Kind::undefined_behaviour,
                  "this does something that C++ leaves undefined", ""},
    ReportPattern{"Assertion `", Kind::failed_assertion, "this assert failed", ""},
    ReportPattern{"empty()' failed", Kind::empty_container,
                  "this reads or removes an item of an empty container", check_emptiness},
    ReportPattern{"size()' failed", Kind::out_of_bounds, "this index is outside the container",
                  check_the_index},
    ReportPattern{"Assertion '", Kind::failed_assertion,
                  "this breaks a rule of the standard library", ""},
    ReportPattern{
        "instance of 'std::out_of_range'", Kind::uncaught_exception,
        "this throws std::out_of_range, and nothing catches it",
        "at() throws it for an index outside the container, and stoi for a number too large "
        "for an int."},
    ReportPattern{"instance of 'std::invalid_argument'", Kind::uncaught_exception,
                  "this throws std::invalid_argument, and nothing catches it",
                  "stoi throws it for text that is no number."},
    ReportPattern{"instance of 'std::length_error'", Kind::uncaught_exception,
                  "this throws std::length_error, and nothing catches it",
                  "Is the size negative, or not yet read?"},
    ReportPattern{"terminate called after throwing", Kind::uncaught_exception,
                  "this throws an exception, and nothing catches it", ""},
    ReportPattern{"Sanitizer: stack-overflow", Kind::stack_overflow, "the stack runs out here",
                  "Does the recursion always end? A large local array also lives on the stack."},
    ReportPattern{"buffer-overflow", Kind::out_of_bounds, "this reads or writes outside an array",
                  check_the_index},
    ReportPattern{"buffer-underflow", Kind::out_of_bounds, "this reads or writes outside an array",
                  check_the_index},
    ReportPattern{"-use-after-", Kind::freed_memory, "this uses memory that has been released",
                  stale_reference},
    ReportPattern{"attempting double-free", Kind::freed_memory,
                  "this releases memory a second time", ""},
    ReportPattern{"alloc-dealloc-mismatch", Kind::invalid_access,
                  "this releases memory in the wrong way",
                  "new goes with delete, new[] with delete[], and malloc with free."},
    ReportPattern{"not malloc()-ed", Kind::invalid_access,
                  "this releases memory that new did not give", check_the_pointer},
    ReportPattern{"Sanitizer: FPE", Kind::division_by_zero, "this divides by zero", ""},
    ReportPattern{"SEGV on unknown address 0x000000000", Kind::null_pointer,
                  "this uses a null pointer", check_the_pointer},
    ReportPattern{"SEGV on unknown address", Kind::invalid_access,
                  "this touches memory that is not the program's",
                  "Look for an index far out of range, or a pointer that was never set."},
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

std::string describe_overflow(std::string_view headline) {
    const char* operation = contains(headline, " * ")   ? "multiplication"
                            : contains(headline, " + ") ? "addition"
                                                        : "subtraction";
    return fmt::format("this {} overflows {}", operation,
                       contains(headline, "'int'")        ? "int"
                       : contains(headline, "'long long") ? "long long"
                                                          : "its type");
}

// Addresses would differ from run to run, and tell a student nothing.
std::string detail_of(std::string_view headline) {
    for (const std::string_view label :
         {"signed integer overflow: ", "what():", "runtime error: index", "runtime error: shift"}) {
        const std::size_t at = headline.find(label);
        if (at == std::string_view::npos) continue;
        const std::size_t start = headline.find(':', at) + 1;
        const std::string said = shorten(printable_line(trim(headline.substr(start))), 200);
        return label == "what():" ? fmt::format("the exception says \"{}\"", said) : said;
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
    finding.message = pattern->message.empty() ? describe_overflow(headline->text)
                                               : std::string(pattern->message);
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
