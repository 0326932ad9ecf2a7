#include "languages/cpp/frameworks/test_records.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/harness/undefined_symbols.hpp"

namespace grader::cpp {
namespace {

struct TestRecord {
    std::string kind;
    std::vector<std::string> fields;  // Always at least four.
};

std::string unescaped(std::string_view field) {
    std::string text;
    for (std::size_t at = 0; at < field.size(); ++at) {
        const bool is_escape = field[at] == '\\' && at + 1 < field.size();
        at += is_escape ? 1 : 0;
        text += is_escape && field[at] == 'n'   ? '\n'
                : is_escape && field[at] == 't' ? '\t'
                                                : field[at];
    }
    return text;
}

std::vector<TestRecord> records_of(const sandbox::Run& run) {
    std::vector<TestRecord> records;
    for (const std::string& line : split_lines(run.output.read_at(0, mib(16)))) {
        const std::vector<std::string> parts = split(line, '\t');
        // This one can only harm the program, and comes from a death test's child, which has no
        // token.
        if (parts.size() < 2 || (parts[0] != record_token() && parts[1] != "undefined")) continue;
        TestRecord& record = records.emplace_back(TestRecord{parts[1]});
        std::transform(parts.begin() + 2, parts.end(), std::back_inserter(record.fields),
                       unescaped);
        record.fields.resize(4);
    }
    return records;
}

Location place_in(const std::string& file, const std::string& line) {
    return {Staging({}).with_real_names(file), static_cast<int>(parse_integer(line).value_or(0))};
}

std::string first_lines(std::string_view text, std::size_t most) {
    std::vector<std::string> lines = split_lines(printable(trim(text)));
    if (lines.size() > most) {
        lines.resize(most);
        lines.emplace_back("…");
    }
    for (std::string& line : lines) line = shorten(line, 300);
    return join(lines, "\n");
}

std::string failures_in(const std::vector<TestRecord>& records) {
    constexpr std::size_t most_failures = 3;
    std::vector<std::string> shown;
    for (const TestRecord& record : records) {
        if (record.kind != "failure" || shown.size() == most_failures) continue;
        // That is how a framework tells of a crash, which the verdict does better.
        if (contains(record.fields[2], "\nSIG") || contains(record.fields[2], "exception: SIG"))
            continue;
        const Location where = place_in(record.fields[0], record.fields[1]);
        const std::string name = printable_line(fs::path(where.file).filename().native());
        shown.push_back((where.line > 0 ? fmt::format("{}:{}:\n", name, where.line) : "") +
                        first_lines(shown_log(Staging({}).with_real_names(record.fields[2])), 14));
    }
    return join(shown, "\n");
}

}  // namespace

const std::string& record_token() {
    static const std::string token = random_name() + random_name();
    return token;
}

std::optional<std::vector<UnitTest>> read_listing(const sandbox::Run& run) {
    const std::vector<TestRecord> records = records_of(run);
    if (records.empty() || records.back().kind != "listed") return std::nullopt;
    std::vector<UnitTest> tests;
    std::set<std::string> names;
    for (const TestRecord& record : records) {
        if (record.kind != "test" ||
            !names.insert(record.fields[0] + "\n" + record.fields[3]).second)
            continue;
        std::vector<std::string> tags = split(replace_all(record.fields[3], "[", ""), ']');
        std::erase(tags, "");
        tests.push_back({record.fields[0], "", tags, place_in(record.fields[1], record.fields[2])});
    }
    std::ranges::stable_sort(tests, {}, [](const UnitTest& test) {
        return std::pair(test.where.file, test.where.line);
    });
    return tests;
}

std::set<std::string> read_passing_tests(const sandbox::Run& run) {
    std::set<std::string> passing;
    std::set<std::string> failing;  // Two tests may have one name.
    for (const TestRecord& record : records_of(run)) {
        if (record.kind == "ran")
            (record.fields[1] == "well" ? passing : failing).insert(record.fields[0]);
    }
    std::erase_if(passing, [&](const std::string& name) { return failing.contains(name); });
    return passing;
}

CaseResult read_test_run(const sandbox::Run& run, const std::string& test, const Limits& limits,
                         const judge::CaseBuild& build) {
    const std::vector<TestRecord> records = records_of(run);
    const auto find = [&](std::string_view kind) {
        return std::ranges::find(records, kind, &TestRecord::kind);
    };
    const auto has = [&](std::string_view kind) { return find(kind) != records.end(); };
    const bool has_run = std::ranges::any_of(records, [&](const TestRecord& record) {
        return record.kind == "ran" && record.fields[0] == test;
    });
    if (has("undefined")) return undefined_call(demangled(find("undefined")->fields[0]));

    CaseResult result{.verdict = Verdict::ac, .cpu = run.cpu, .memory = run.memory};
    const bool has_passed = has_run && has("passed");
    // Catch2 exits with 4 if every test has skipped itself.
    if (has_passed && has("skipped") && run.ending == sandbox::Ending::exited) {
        result.verdict = Verdict::skip;
        return result;
    }
    if (has("deaf") || (has("cut short") && !has("failure") && has_passed)) {
        result.verdict = Verdict::wa;
        result.message = Message("tests.unheard");
        return result;
    }
    if (run.succeeded() && has_passed) return result;
    if (run.ending != sandbox::Ending::exited || has_passed) {
        result = judge::result_of_ending(run, limits);
        if (result.verdict == Verdict::re && !build.undefined.empty())
            result.message += Message("tests.undefined", {{"names", build.undefined}});
    } else if (has_run) {
        result.verdict = Verdict::wa;
    } else {
        result.verdict = Verdict::re;
        result.message = Message("tests.exited_early", {{"code", run.code}});
    }
    result.report = verbatim(failures_in(records));
    if (trim(run.log).empty()) return result;
    // A failed assert names its file.
    const std::string log = Staging(build.sources).with_real_names(first_lines(run.log, 6));
    const auto printed = Message("tests.printed", {{"lines", shown_log(log)}});
    result.report = result.report.empty()
                        ? printed
                        : Message("lines", {{"lines", std::vector{result.report, printed}}});
    return result;
}

}  // namespace grader::cpp
