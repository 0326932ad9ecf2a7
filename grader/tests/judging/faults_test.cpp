// Our own failures are never a student's zero, and an interrupted run leaves nothing behind.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

TEST(Faults, AMissingCompilerGradesNobodyAndIsNotRemembered) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", right_sum);
    const Launch lacking{.env = {{"GRADER_CXX", "no-such-compiler"}}};

    const Outcome checked = space.check("sum", "class/kim.cpp", {"--format", "json"}, lacking);
    EXPECT_EQ(checked.exit_code, 3);
    EXPECT_EQ(summary_of(checked.json()), "not_graded compiler");
    EXPECT_THAT(text_of(checked.json(), "message"), HasSubstr("no-such-compiler"));
    EXPECT_EQ(space.check("sum", "class/kim.cpp", {"--pass-at", "0"}, lacking).exit_code, 3);
    EXPECT_EQ(space.grade("sum", {}, lacking).exit_code, 3);
    EXPECT_THAT(space.sheet({"student", "score", "status"}), ElementsAre("kim,,not_graded"));

    EXPECT_EQ(space.grade("sum").exit_code, 0);
    EXPECT_EQ(space.summaries("sum").at("kim"), "AC 100");
}

TEST(Faults, ACompilerThatAlwaysFailsIsNotACompileError) {
    const Workspace space;
    space.add_sum();
    space.write("kim.cpp", right_sum);
    const Launch broken{.env = {{"GRADER_CXX", "/bin/false"}}};
    EXPECT_EQ(summary_of(space.result("sum", "kim.cpp", {}, broken)), "not_graded compiler");
}

/// TMPDIR becomes a small disk that only the launched program sees.
Launch on_disk_of(Bytes size) {
    const char* script = R"(mount -t tmpfs -o "size=$0" none "$TMPDIR" && exec "$@")";
    return {.wrapper = {"unshare", "--mount", "sh", "-c", script, std::to_string(size.count)}};
}

TEST(Faults, AFullDiskIsNeverAZeroAndIsNotRemembered) {
    const Workspace space;
    if (space.start_program({"true"}, on_disk_of(kib(4))).wait().exit_code != 0) {
        GTEST_SKIP() << "needs the right to mount";
    }
    space.add_sum();
    space.write("kim.cpp", "char table[200000] = {1};\n" + std::string(right_sum));
    // The disk fills under the compiler, the assembler and the linker.
    for (const Bytes size : {kib(4), kib(100), kib(300)}) {
        const Outcome full = space.check("sum", "kim.cpp", {"--format", "json"}, on_disk_of(size));
        EXPECT_EQ(full.exit_code, 3);
        EXPECT_EQ(summary_of(full.json()), "not_graded disk_full") << to_string(size);
    }
    EXPECT_EQ(summary_of(space.result("sum", "kim.cpp")), "AC 100");
}

TEST(Faults, ALimitThatTheGraderInheritsIsNotTheStudents) {
    const Workspace space;
    space.add_exercise("roomy", suite_of({{"only", "-", "1000000"}}));
    // Within the exercise's limits, it needs a deep stack, much address space and a long output.
    space.write("kim.cpp", R"(#include <cstdio>
volatile char sparse[1500 << 20];
int dive(int depth) {
    volatile char frame[32];
    frame[0] = 1;
    return depth == 0 ? sparse[0] : dive(depth - 1) * frame[0] + frame[0];
}
int main() { printf("%9000000d\n", dive(1000000)); })");
    ASSERT_EQ(summary_of(space.result("roomy", "kim.cpp")), "AC 100");
    for (const char* limit : {"--fsize=8000000", "--stack=8388608", "--as=1200000000"}) {
        const Json result = space.result("roomy", "kim.cpp", {}, {.wrapper = {"prlimit", limit}});
        EXPECT_THAT(summary_of(result), AnyOf("AC 100", testing::StartsWith("not_graded")))
            << limit;
    }
}

TEST(Faults, ALimitThatStarvesTheCompilerIsNoCompileError) {
    const Workspace space;
    space.add_sum();
    space.write("kim.cpp",
                "#include <bits/stdc++.h>\nstd::regex pattern(\"a\");\n" + std::string(right_sum));
    EXPECT_THAT(
        summary_of(space.result("sum", "kim.cpp", {}, {.wrapper = {"prlimit", "--as=280000000"}})),
        testing::StartsWith("not_graded"));
}

TEST(Faults, ASourceCannotPoseAsOne) {
    const Workspace space;
    space.add_sum();
    space.write("class/full.cpp",
                "#define S \"No space left \" \"on device\"\nstatic_assert(0, S);\n");
    space.write("class/killed.cpp", "#error fatal error: Killed signal\n");
    space.write(
        "class/own-line.cpp",
        R"(static_assert(false, "\ng++: fatal error: Killed signal terminated program cc1plus\n");)");
    space.write("class/assembler.cpp",
                R"(asm(".error \"No space left on device\""); int main() {})");
    space.write("class/memory.cpp", "#error virtual memory exhausted: Cannot allocate memory\n");
    EXPECT_EQ(space.grade("sum", {}, {.wrapper = {"prlimit", "--as=1500000000"}}).exit_code, 0);
    EXPECT_THAT(space.summaries("sum"), AllOf(testing::SizeIs(5), Each(Pair(testing::_, "CE 0"))));
}

/// g++, but where the source holds the word FLAKY, `first` runs first.
Launch compiler_that(const Workspace& space, std::string_view first) {
    space.write(
        "cxx",
        fmt::format("#!/bin/sh\nif grep -qs FLAKY grader-src/*; then {}; fi\nexec g++ \"$@\"\n",
                    first));
    fs::permissions(space.path("cxx"), fs::perms{0755});
    return {.env = {{"GRADER_CXX", space.path("cxx")}}};
}

TEST(Faults, ACompilerThatFailsOnItsOwnIsTriedAgainAndIsNeverACompileError) {
    if (!has_landlock()) GTEST_SKIP() << "a script cannot be the compiler in the jail";
    const Workspace space;
    space.add_sum();
    space.write("kim.cpp", "// FLAKY\n" + std::string(right_sum));
    const std::string fail =
        "echo 'g++: fatal error: vfork: Resource temporarily unavailable' >&2; exit 1";
    const auto summary = [&](const std::string& first) {
        return summary_of(
            space.result("sum", "kim.cpp", {"--jobs", "1"}, compiler_that(space, first)));
    };
    EXPECT_EQ(summary(fail), "not_graded compiler");
    EXPECT_EQ(summary(fmt::format("exit {}", 64 + 128 + SIGKILL)), "not_graded compiler");

    // It fails until the grader has started it once, which this test sees by a file in its folder.
    const Launch once = compiler_that(space, "if [ ! -e " + space.path("healed").native() +
                                                 " ]; then : >started; sleep 1; " + fail + "; fi");
    Process checking = space.start({"check", "sum", "kim.cpp", "--jobs", "1"}, once);
    ASSERT_TRUE(eventually(
        [&] { return contains(join(files_under(space.temporary()), " "), "/started"); }));
    space.write("healed", "");
    EXPECT_EQ(checking.wait().exit_code, 0);
}

TEST(Faults, ALargeArrayWithAnInitialValueCompiles) {
    const Workspace space;
    space.add_sum();
    space.write("kim.cpp", "int memo[20000000] = {-1};\n" + std::string(right_sum));
    EXPECT_EQ(summary_of(space.result("sum", "kim.cpp")), "AC 100");
}

constexpr std::string_view scratch_file_sum = R"(#include <cstdio>
int main() {
    long long a, b;
    FILE* file = tmpfile();
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    fprintf(file, "%1000000lld", a + b);
    rewind(file);
    a = 0;
    fscanf(file, "%lld", &a);
    printf("%lld\n", a);
}
)";

TEST(Faults, ATemporaryFileWorksAndALackOfRoomForItIsNotTheStudents) {
    const Workspace space;
    space.add_sum();
    space.write("kim.cpp", scratch_file_sum);
    EXPECT_EQ(summary_of(space.result("sum", "kim.cpp")), "AC 100");
    if (space.start_program({"true"}, on_disk_of(kib(4))).wait().exit_code != 0) {
        GTEST_SKIP() << "needs the right to mount";
    }
    EXPECT_EQ(summary_of(space.result("sum", "kim.cpp", {"--fresh"}, on_disk_of(kib(500)))),
              "not_graded disk_full");
    EXPECT_EQ(summary_of(space.result("sum", "kim.cpp")), "AC 100");

    // Room for a small program says nothing about a large one, and a mistake is still a mistake.
    space.write("class/large.cpp", "int table[5000000] = {1};\n" + std::string(right_sum));
    space.write("class/narrow.cpp", narrow_sum);
    space.write("class/no-main.cpp", "int a;");
    space.write("class/typo.cpp", "int main() { oops }");
    space.grade("sum", {"--jobs", "1"}, on_disk_of(mib(30)));
    EXPECT_THAT(space.summaries("sum"),
                ElementsAre(Pair("large", "not_graded disk_full"), Pair("narrow", "WA 40"),
                            Pair("no-main", "CE 0"), Pair("typo", "CE 0")));
}

/// Keeps a number in a file for a while, and is wrong if a write fails meanwhile.
constexpr std::string_view patient_writer = R"(#include <unistd.h>
#include <cstdio>
char block[1 << 16];
int main() {
    bool is_whole = true;
    for (int i = 0; i < 150; ++i, usleep(10000)) {
        FILE* file = fopen("notes", "a");
        is_whole &= file && fwrite(block, 1, sizeof block, file) == sizeof block && fclose(file) == 0;
    }
    puts(is_whole ? "ok" : "lost");
}
)";

/// Writes up to 100 MiB, keeps it for a moment, and leaves no trace.
constexpr std::string_view disk_hog = R"(#include <unistd.h>
#include <cstdio>
char block[1 << 20];
int main() {
    usleep(300000);
    for (int i = 0; i < 10; ++i) {
        FILE* file = tmpfile();
        for (int n = 0; file && n < 10; ++n) fwrite(block, 1, sizeof block, file);
    }
    usleep(300000);
}
)";

TEST(Faults, AClassmateWhoFillsTheDiskForAMomentCostsNobodyElse) {
    const Workspace space;
    if (space.start_program({"true"}, on_disk_of(kib(4))).wait().exit_code != 0) {
        GTEST_SKIP() << "needs the right to mount";
    }
    space.add_exercise("files", suite_of({{"only", "-", "ok"}}));
    space.write("class/hog.cpp", disk_hog);
    space.write("class/kim.cpp", patient_writer);
    space.grade("files", {"--jobs", "2"}, on_disk_of(mib(40)));
    EXPECT_THAT(space.summaries("files"),
                ElementsAre(Pair("hog", "not_graded disk_full"), Pair("kim", "AC 100")));
    space.grade("files");
    EXPECT_THAT(space.summaries("files"), ElementsAre(Pair("hog", "OLE 0"), Pair("kim", "AC 100")));
}

/// Starts so many threads, which end at once or else stay, and then joins them.
constexpr std::string_view thread_starter = R"(#include <unistd.h>
#include <cstdio>
#include <thread>
#include <vector>
int main() {
    int count, stays;
    if (scanf("%d %d", &count, &stays) != 2) return 1;
    std::vector<std::thread> threads;
    for (int i = 0; i < count; ++i) {
        threads.emplace_back([=] { if (stays) sleep(stays); });
        if (i % 200 == 0) usleep(5000);
    }
    for (std::thread& thread : threads) thread.join();
    puts("ok");
}
)";

TEST(Faults, ManyThreadsWorkAndALimitOnThemIsNamed) {
    const Workspace space({.ordinary_user = true});
    space.write("kim.cpp", thread_starter);
    space.add_exercise("crowd",
                       suite_of({{"brief", "400 0", "ok"},
                                 {"together", "1000 1", "ok"},
                                 {"running", "1500 20", "ok"},
                                 {"unjoined", "20000 0", "ok"}}),
                       "limits: {time: 20s, memory: 1GiB, stack: 256MiB}");
    const auto cases = cases_of(space.result("crowd", "kim.cpp"));
    for (const char* name : {"brief", "together"})
        EXPECT_EQ(cases.at(name).at("verdict"), "AC") << cases.at(name);
    for (const char* name : {"running", "unjoined"}) {
        EXPECT_THAT(text_of(cases.at(name), "message"),
                    HasSubstr("more than 1,024 threads running at once, or 16,384 that"));
    }

    // Address space for about a hundred stacks.
    space.add_exercise("crowd", suite_of({{"brief", "401 0", "ok"}}));
    const Launch cramped{.wrapper = {"prlimit", "--as=30000000000"}};
    EXPECT_EQ(summary_of(space.result("crowd", "kim.cpp", {}, cramped)), "not_graded sandbox");
}

TEST(Faults, AnAuthorsFlagCostsNoPoints) {
    const Workspace space;
    space.write("kim.cpp", right_sum);
    space.add_exercise("sum", sum_cases,
                       "compile: {flags: [-fsanitize=address]}\nlimits: {memory: 4MiB}");
    EXPECT_EQ(summary_of(space.result("sum", "kim.cpp")),
              has_landlock() ? "AC 100" : "not_graded sandbox");
    space.add_exercise("sum", sum_cases, "compile: {flags: ['-Wl,--entry=0']}");
    EXPECT_EQ(summary_of(space.result("sum", "kim.cpp")), "not_graded sandbox");

    space.add_exercise("sum", sum_cases, "compile: {flags: [-flto]}");
    space.write("kim.cpp",
                replace_all(right_sum, "long long a, b;",
                            "long long a, b; char word[9]; sscanf(\"x\", \"%1s\", word);"));
    EXPECT_EQ(summary_of(space.result("sum", "kim.cpp")), "AC 100");

    space.write("common/course.h", "");
    space.write("kim.cpp", "#include <course.h>\n" + std::string(right_sum));
    space.add_exercise("sum", sum_cases,
                       "compile: {flags: [-I" + space.path("common").native() + "]}");
    const Outcome refused = space.check("sum", "kim.cpp");
    EXPECT_EQ(refused.exit_code, 2) << refused;
    EXPECT_THAT(refused.err, AllOf(HasSubstr("compile.flags"), HasSubstr("/common")));

    space.write("class/kim.cpp", right_sum);
    space.write("class/lee.cpp", "int main() { oops }");
    EXPECT_THAT(space.grade("sum").out, Not(HasSubstr("attention"))) << "a typo stops nobody";
    EXPECT_THAT(space.summaries("sum"), ElementsAre(Pair("kim", "AC 100"), Pair("lee", "CE 0")));

    space.add_exercise("sum", sum_cases, "compile: {flags: [-Icommon]}");
    EXPECT_EQ(space.check("sum", "kim.cpp").exit_code, 2);
    space.add_exercise("sum", sum_cases, "compile: {flags: [-I/no/such/folder]}");
    EXPECT_THAT(space.check("sum", "kim.cpp").err, HasSubstr("which this machine lacks"));
}

/// Marks its working folder, so that a test knows when it runs, and then waits.
constexpr std::string_view lingering_program = R"(#include <unistd.h>
#include <cstdio>
int main() {
    fclose(fopen("lingering", "w"));
    sleep(60);
}
)";

/// Keeps the compiler busy for some seconds.
constexpr std::string_view slow_to_compile = R"(
template <int N> constexpr long count() {
    long sum = 0;
    for (int i = 0; i < 1000; ++i) for (int j = 0; j < 500; ++j) sum += N;
    return sum;
}
static_assert(count<1>() + count<2>() + count<3>() + count<4>() + count<5>() + count<6>());
int main() {}
)";

class Interrupts : public testing::Test {
protected:
    Interrupts() {
        space.add_exercise("sum", sum_cases, "limits: {time: 30s}");
        space.write("class/kim.cpp", right_sum);
        space.write("class/lee.cpp", lingering_program);
    }

    Process start_grading() const {
        return space.start({"grade", "sum", "class", "--out", "out", "--no-explain"});
    }

    bool program_is_running() const {
        return contains(join(files_under(space.temporary()), " "), "/lingering");
    }

    Workspace space;  // Its destructor looks for processes and scratch folders.
};

TEST_F(Interrupts, CtrlCLeavesNoPartOfAGradingAndTheNextOneFinishes) {
    Process grading = start_grading();
    ASSERT_TRUE(eventually([&] { return program_is_running(); }));
    grading.press_ctrl_c();
    EXPECT_EQ(grading.wait().signal, SIGINT);
    EXPECT_FALSE(fs::exists(space.path("out/results/lee")));
    EXPECT_FALSE(fs::exists(space.path("out/grades.csv")));

    space.write("class/lee.cpp", narrow_sum);
    ASSERT_EQ(space.grade("sum").exit_code, 0);
    EXPECT_THAT(space.summaries("sum"), ElementsAre(Pair("kim", "AC 100"), Pair("lee", "WA 40")));
}

TEST_F(Interrupts, TerminationKeepsTheSheetOfAnEarlierRun) {
    space.write("class/lee.cpp", narrow_sum);
    ASSERT_EQ(space.grade("sum").exit_code, 0);
    const std::string sheet = space.read("out/grades.csv");

    space.write("class/lee.cpp", lingering_program);
    Process grading = start_grading();
    ASSERT_TRUE(eventually([&] { return program_is_running(); }));
    grading.signal(SIGTERM);
    EXPECT_EQ(grading.wait().signal, SIGTERM);
    EXPECT_EQ(space.read("out/grades.csv"), sheet);
    EXPECT_EQ(space.summaries("sum").at("lee"), "WA 40");
}

TEST_F(Interrupts, CtrlCStopsTheCompiler) {
    space.write("slow.cpp", slow_to_compile);
    Process checking = space.start({"check", "sum", "slow.cpp", "--no-explain"});
    ASSERT_TRUE(eventually(
        [] { return testing::Matches(Contains(Pair(testing::_, "cc1plus")))(descendants()); }));
    checking.press_ctrl_c();
    const Outcome outcome = checking.wait();
    EXPECT_EQ(outcome.signal, SIGINT);
    EXPECT_EQ(outcome.out, "");
}

TEST_F(Interrupts, NoProgramOutlivesAKilledGrader) {
    Process checking = space.start({"check", "sum", "class/lee.cpp", "--no-explain"});
    ASSERT_TRUE(eventually([&] { return program_is_running(); }));
    checking.signal(SIGKILL);
    checking.wait();
    EXPECT_TRUE(eventually([] { return descendants().empty(); }, std::chrono::seconds(20)));
    remove_tree(space.temporary());  // A killed program cannot tidy up.
}

}  // namespace
}  // namespace grader::e2e
