// Fuzz targets for students' sources, and for what compilers and sanitizers say about them.
#include <algorithm>

#include "base/text.hpp"
#include "fuzz/target.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/diagnose/probe.hpp"
#include "languages/cpp/diagnose/source/compile_errors.hpp"
#include "languages/cpp/diagnose/source/habits.hpp"
#include "languages/cpp/diagnose/source/warned_slips.hpp"
#include "languages/cpp/diagnose/wrong/unset_values.hpp"
#include "languages/cpp/frameworks/source_parts.hpp"
#include "languages/cpp/harness/name_clash.hpp"
#include "languages/cpp/harness/own_symbols.hpp"
#include "languages/cpp/memory/sanitizer_report.hpp"
#include "languages/cpp/memory/valgrind_report.hpp"
#include "languages/cpp/rules/own_units.hpp"
#include "languages/cpp/rules/preprocessed.hpp"
#include "languages/cpp/syntax/filling.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "languages/cpp/syntax/luck_signs.hpp"
#include "languages/cpp/syntax/mutation.hpp"
#include "languages/cpp/syntax/standard_headers.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::fuzz {
namespace {

const std::string sample_source = R"cpp(#include <vector>
#include "a.h"  // One.
#include "render/messages/catalogue.hpp"
#if 0
#define A(x) x
#endif
                                        int main() { /* Two. */
                                            freopen("in.txt", "r", stdin);
                                            auto s =
                                                u8R"x(a")x"
                                                "\"";
                                            for (int i = 0; i <= 1'000 && s[i] != '\''; ++i) system("pause");
                                            return 0x1p-3 < .5e+1;
                                        }
)cpp";

const std::vector<SourceFile> sample_sources{{"a.h", "int f();\n"}, {"main.cpp", sample_source}};

// A finding points at a line that the student has, or at none.
void require_placed(const Finding& finding, const std::vector<SourceFile>& sources) {
    if (finding.where.line == 0) return;
    const auto source = std::ranges::find(sources, finding.where.file, &SourceFile::name);
    REQUIRE(source != sources.end());
    const std::vector<std::string> lines = split(source->text, '\n');
    REQUIRE(finding.where.line >= 1 && finding.where.line <= std::ssize(lines));
    REQUIRE(contains(lines[static_cast<std::size_t>(finding.where.line - 1)], finding.source_line));
}

void fuzz_source(std::string_view source) {
    const char* end = source.data();
    for (const Token& token : cpp::tokenize(source)) {
        REQUIRE(!token.text.empty() && token.text.data() >= end);
        REQUIRE(token.line == 1 + std::count(source.data(), token.text.data(), '\n'));
        end = token.text.data() + token.text.size();
        cpp::condition_step(token);
    }
    REQUIRE(end <= source.data() + source.size());
    for (const std::string& header : cpp::leading_includes(source))
        REQUIRE(contains(source, header));
    const std::vector<SourceFile> sources{{"main.cpp", std::string(source)}};
    for (const Finding& finding : cpp::find_habits("", sources)) require_placed(finding, sources);
    const cpp::RewrittenSources rewritten(sources);
    REQUIRE(std::ranges::count(rewritten.files()[0].text, '\n') ==
            std::ranges::count(source, '\n'));
}

const Target source_target("source", fuzz_source, {sample_source});

// Whatever is done to a student's header before it is compiled leaves its lines where they were.
void fuzz_header(std::string_view text) {
    std::vector<SourceFile> files = cpp::without_disguises({{"src/a.h", std::string(text), true}});
    REQUIRE(std::ranges::count(files[0].text, '\n') == std::ranges::count(text, '\n'));
    files.push_back({"grader-tests/a_test.cpp", "#include <a.h>\n"});
    files.push_back({"grader-tests/secret.h", "int secret;\n"});
    const std::string filled = cpp::with_unset_filled(files[0].text, cpp::unset_members_in({text}));
    REQUIRE(std::ranges::count(filled, '\n') == std::ranges::count(text, '\n'));
    cpp::luck_signs_in({files[0]});
    const cpp::Staging staging(files);
    cpp::find_name_clash(
        "src/a.h:1:9: error: redefinition\ngrader-tests/a_test.cpp:1:1: note: here\n", staging);
    cpp::names_in_both({}, staging, {0});
    for (const cpp::Declaration& one : cpp::parts_of(text).declarations)
        REQUIRE(contains(text, one.text));
    REQUIRE(staging.with_includes(0) == cpp::FileSet{0});
    REQUIRE(staging.unit(1).files.size() == 2);
    cpp::read_preprocessed(std::string(text), staging);
}

const Target header_target(
    "header", fuzz_header,
    {"#include \"secret.h\"\n#define CHECK(x) _Pragma(\"GCC diagnostic push\") x\n%:line 4\n"
     "# 1 \"grader-src/src/../a\\303.h\" 1\nint a;\n"});

void fuzz_valgrind_report(std::string_view log) {
    const cpp::MemoryReport report = cpp::read_valgrind_report(
        {.log = std::string(log)}, sample_sources, [](std::string_view) { return "#0 a.h:1\n"; });
    for (const Finding& finding : report.findings) require_placed(finding, sample_sources);
}

const Target valgrind_target(
    "valgrind-report", fuzz_valgrind_report,
    {"==1== Invalid read of size 4\n==1==    at 0x1: f\n==1==  Address 0x0 is not stack'd\n",
     "==1== 4 bytes in 1 blocks are definitely lost in loss record 1 of 1\n==1==    at 0x1: f\n"
     "==1== definitely lost: 4 bytes in 1 blocks\n"});

void fuzz_mutants(std::string_view source) {
    for (const Mutant& mutant : cpp::mutants_of(source)) {
        REQUIRE(std::ranges::count(mutant.source, '\n') == std::ranges::count(source, '\n'));
        REQUIRE(!diff_of(source, mutant).empty());
    }
}

const Target mutants_target("mutants", fuzz_mutants,
                            {"long long f(int n) {\n  if (n < 2 || !g(n)) return 1;\n"
                             "  while (n-- >= 0) { s[n] = true; break; }\n}\n"});

void fuzz_compile_log(std::string_view log) {
    require_placed(cpp::explain_compile_error(log, sample_sources, {}), sample_sources);
    for (const Finding& finding : cpp::find_habits(log, sample_sources))
        require_placed(finding, sample_sources);
    for (const cpp::WarnedSlip& slip : cpp::slips_in(log, cpp::RewrittenSources(sample_sources)))
        require_placed(slip.finding, sample_sources);
    for (const auto& warning : cpp::warnings_in(log, sample_sources))
        REQUIRE(contains(log, warning.text) && warning.where.line > 0);
}

const Target compile_log_target(
    "compile-log", fuzz_compile_log,
    {("In file included from main.cpp:2:\na.h:1:5: error: 'sort' was not declared in this scope\n"
      "    1 | int f();\n      |     ^\n"),
     ("main.cpp:12:1: warning: no return statement in function returning non-void [-Wreturn-type]\n"
      "main.cpp:1:10: fatal error: conio.h: No such file or directory\n"),
     "main.cpp:9:5: error: expected ';' before 'for'\nmain.cpp:7:1: note: here\n",
     ("main.cpp:7:5: warning: format [-Wformat=]\nfix-it:\"main.cpp\":{7:4-7:6}:\"%d\"\n"
      "main.cpp:11:5: warning: empty [-Wempty-body]\n"),
     "/usr/bin/ld: main.cpp:(.text+0x5): undefined reference to `f()'\n"});

void fuzz_probe_report(std::string_view log) {
    const cpp::Costs costs = cpp::read_probe_report(log).costs;
    REQUIRE(costs.time_of(costs.dearest()) >= Duration{});
}

const Target probe_report_target("probe-report", fuzz_probe_report,
                                 {"\ngrader-probe budget 9 8 7 6 5 1\n4096 7\n4100 200 0 3\n"});

void fuzz_sanitizer_report(std::string_view log) {
    for (const Finding& finding : cpp::read_reports(log, sample_sources)) {
        require_placed(finding, sample_sources);
        REQUIRE(is_printable(english(finding.message + finding.hint + finding.detail)));
    }
}

const Target sanitizer_report_target(
    "sanitizer-report", fuzz_sanitizer_report,
    {"main.cpp:10:22: runtime error: signed integer overflow: 5 * 9 cannot be represented in type "
     "'int'\n    #0 0x1 in main main.cpp:10\n",
     "terminate called after throwing an instance of 'std::out_of_range'\n  what():  at\n"
     "==1==ERROR: AddressSanitizer: ABRT on unknown address\n    #0 0x1 in f a.h:1\n\n",
     "==1==ERROR: AddressSanitizer: stack-overflow on address\n    #0 0x1 in f a.h:1\n"
     "    #1 0x2 in main main.cpp:7:3\n    #2 0x2 in main main.cpp:7:3\n"});

}  // namespace
}  // namespace grader::fuzz
