// Reading what the sanitizers and valgrind report.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "languages/cpp/memory/sanitizer_report.hpp"
#include "languages/cpp/memory/valgrind_report.hpp"

namespace grader::cpp::report_tables {
namespace {

const std::vector<SourceFile> sources = {{"a.cpp",
                                          "struct Song { int notes; };\nint deep(int n) {\nreturn "
                                          "deep(n + 1);\n}\nint main() { deep(0); }\n"}};

std::string kinds_and_lines(const std::vector<Finding>& findings) {
    std::vector<std::string> each;
    each.reserve(findings.size());
    for (const Finding& one : findings)
        each.push_back(fmt::format("{}:{}", name_of(one.kind), one.where.line));
    return join(each, " ");
}

TEST(SanitizerReports, GiveAKindAtTheStudentsLine) {
    const std::string asan = "==7==ERROR: AddressSanitizer: ";
    const std::string abort = asan + "ABRT on unknown address 0x1\n#0\n#1 a.cpp:5\n";
    const std::string overflow =
        "a.cpp:3:9: runtime error: signed integer overflow: 2 * 9 cannot be represented in type "
        "'int'\n";
    for (const auto& [log, expected] : std::vector<std::pair<std::string, std::string>>{
             {overflow, "signed-overflow:3"},
             {"/usr/include/c++/12/array:9:1: runtime error: index 4 out of bounds for type 'int "
              "[4]'\n#0\n#1 a.cpp:3\n#2 a.cpp:5\n",
              "out-of-bounds:3"},
             {asan + "heap-use-after-free on address 0x6\nREAD of size 4\n#0 a.cpp:3\n\nfreed by "
                     "thread T0 here:\n#0 a.cpp:5\n",
              "freed-memory:3"},
             {asan + "SEGV on unknown address 0x000000000008\n#0 a.cpp:3\n", "null-pointer:3"},
             {asan + "SEGV on unknown address 0x7f0000000008\n#0 a.cpp:3\n", "invalid-access:3"},
             // The call that repeats, and not the line that happened to be running.
             {asan + "stack-overflow on address 0x7\n#0 a.cpp:2\n#1 a.cpp:3\n#2 a.cpp:3\n",
              "stack-overflow:3"},
             // A member that the compiler wrote stands at its class's name.
             {asan + "heap-buffer-overflow on address 0x6\n#0 a.cpp:1\n#1 a.cpp:5\n",
              "out-of-bounds:5"},
             {"stl_queue.h:9: Assertion '!this->empty()' failed.\n" + abort, "empty-container:5"},
             {"terminate called after throwing an instance of 'std::out_of_range'\n  what():  "
              "at\n" +
                  abort,
              "uncaught-exception:5"},
             {abort, ""},
             {overflow + asan + "FPE on unknown address 0x4\n#0 a.cpp:5\n",
              "signed-overflow:3 division-by-zero:5"},
             // A report without a line of the student's does not borrow the next one's.
             {"/usr/include/x.h:9:1: runtime error: division by zero\n#0\n" + overflow +
                  "#0 a.cpp:3\n",
              "signed-overflow:3"},
             {"a.cpp:73556:1: runtime error: division by zero\n", ""},
             {"other.cpp:3:1: runtime error: division by zero\n", ""}})
        EXPECT_EQ(kinds_and_lines(read_reports(log, sources)), expected) << log;
}

TEST(SanitizerReports, KeepTheRunsValuesInTheDetail) {
    const Finding found = read_reports(
                              "a.cpp:3:9: runtime error: signed integer overflow: 73556 + 9 cannot "
                              "be represented in type 'int'\n",
                              sources)
                              .at(0);
    EXPECT_EQ(found.message, Message("finding.sum_overflows", {{"type", verbatim("int")}}));
    EXPECT_EQ(found.detail, verbatim("73556 + 9 cannot be represented in type 'int'"));
}

TEST(ValgrindReports, SayWhatTheSanitizerWould) {
    using Outcome = MemoryReport::Outcome;
    const std::string stack = "==1==    at 0x3: f\n==1==    by 0x5: main\n";
    const std::string read = "==1== Invalid read of size 4\n" + stack + "==1==  Address ";
    const std::string no_errors = "==1== ERROR SUMMARY: 0 errors from 0 contexts\n";
    struct Row {
        std::string log;
        int exit_code;
        Outcome outcome;
        std::string findings = {};
    };
    for (const Row& row : std::vector<Row>{
             {no_errors, 0, Outcome::clean},
             {no_errors, 86, Outcome::bad_access},  // Only the program can have printed that.
             {"", 0, Outcome::unfinished},
             {read + "0x4d8 is 0 bytes after a block of size 8 alloc'd\n", 86, Outcome::bad_access,
              "out-of-bounds:3"},
             {read + "0x4d8 is 0 bytes inside a block of size 8 free'd\n", 86, Outcome::bad_access,
              "freed-memory:3"},
             {read + "0x8 is not stack'd, malloc'd or (recently) free'd\n", 86, Outcome::bad_access,
              "null-pointer:3"},
             {read + "0x7f0008 is not stack'd, malloc'd or (recently) free'd\n", 86,
              Outcome::bad_access, "invalid-access:3"},
             {"==1== Mismatched free() / delete / delete []\n" + stack, 86, Outcome::bad_access,
              "invalid-access:3"},
             {"==1== 8 bytes in 1 blocks are definitely lost in loss record 1 of 1\n" + stack +
                  "==1== definitely lost: 1,024 bytes in 2 blocks\n",
              86, Outcome::leak, "memory-leak:3"}}) {
        sandbox::Run run;
        run.ending = sandbox::Ending::exited;
        run.code = row.exit_code;
        run.log = row.log;
        const MemoryReport report = read_valgrind_report(run, sources, [](std::string_view frames) {
            return replace_all(frames, "0x", "a.cpp:");
        });
        EXPECT_EQ(report.outcome, row.outcome) << row.log;
        EXPECT_EQ(kinds_and_lines(report.findings), row.findings) << row.log;
    }
}

}  // namespace
}  // namespace grader::cpp::report_tables
