// Precompiled headers, stored builds and stored verdicts save time, and never change a grade.
#include <sqlite3.h>

#include "tests/harness.hpp"
#include "tests/intruder.hpp"

namespace grader::e2e {
namespace {

/// g++, but the log says which process compiled, and whether it loaded a precompiled header.
Launch telling_compiler(const Workspace& space) {
    space.write("cxx", R"(#!/bin/sh
case "$*" in *"-o product"*) echo "compiled by $$" >&2 ;; esac
case "$*" in *-include*) ;; *) exec g++ "$@" ;; esac
g++ -H "$@" 2>opened || exit
while read -r mark rest; do
    if [ "$mark" = '!' ]; then echo precompiled >&2; fi
done <opened
)");
    fs::permissions(space.path("cxx"), fs::perms{0755});
    return {.env = {{"GRADER_CXX", space.path("cxx")}}};
}

bool used_header(const Json& result) {
    return contains(text_of(result, "compile_log"), "precompiled");
}

/// A right answer to `sum` that starts with `head`. Each `number` gives another program.
std::string sum_after(std::string_view head, int number = 0) {
    return fmt::format("{}\n{}int number = {};\n", head, right_sum, number);
}

constexpr std::string_view cached_includes = "#include <queue>\n#include <cstdio>\n";

/// A student's loop, at the point where a header for `cached_includes` has been built.
class CacheWithHeader : public testing::Test {
protected:
    void SetUp() override {
        space.add_sum();
        ASSERT_FALSE(used_header(checked(sum_after(cached_includes, 1))));
        ASSERT_TRUE(used_header(checked(sum_after(cached_includes, 2))));
    }

    Json checked(std::string_view source) const {
        space.write("kim.cpp", source);
        return space.result("sum", "kim.cpp", {}, compiler);
    }

    std::vector<fs::path> cache_files() const {
        std::vector<fs::path> files;
        for (const std::string& file : files_under(space.cache()))
            files.push_back(space.cache() / file);
        return files;
    }

    Workspace space;
    Launch compiler = telling_compiler(space);
};

TEST_F(CacheWithHeader, AFileMeansWhatItMeansWithoutOne) {
    const std::string includes(cached_includes);
    const Json missing = checked(sum_after("std::queue<int> waiting;"));
    EXPECT_EQ(summary_of(missing), "CE 0");
    EXPECT_EQ(summary_of(checked(sum_after("#include <cstdio>\nstd::queue<int> waiting;"))),
              "CE 0");
    const Json beyond = checked(sum_after(includes + "std::map<int, int> seen;"));
    EXPECT_EQ(summary_of(beyond), "CE 0");
    EXPECT_THAT(text_of(beyond, "compile_log"), HasSubstr("kim.cpp:3:"));

    // Each of these is ambiguous once <variant> or <map> has been read.
    const Json globals = checked(sum_after(
        includes +
        "using namespace std;\nint visit[9], map[9];\nint f() { return visit[0] + map[0]; }"));
    EXPECT_EQ(summary_of(globals), "AC 100");
    EXPECT_TRUE(used_header(globals));

    // The macro renames the class only if the header is read after it.
    const std::string renaming =
        "#define priority_queue heap\n#include <queue>\n#undef priority_queue\nstd::heap<int>* h;";
    for (const std::string& head : {renaming, "#include <cstdio>\n" + renaming})
        EXPECT_EQ(summary_of(checked(sum_after(head))), "AC 100") << head;

    // An error would send the file to a plain compile, so here only the answer tells.
    const std::string silent =
        replace_all(sum_after("#define _GLIBCXX_DEBUG\n" + includes), "a + b",
                    "a + b + (sizeof(std::vector<int>) == 3 * sizeof(int*))");
    EXPECT_EQ(summary_of(checked(silent)), "AC 100");
}

TEST_F(CacheWithHeader, EveryDamagedFileIsRebuilt) {
    const std::string source = sum_after(cached_includes, 2);
    int number = 2;
    for (const bool truncate : {true, false}) {
        const std::string before = text_of(checked(source), "compile_log");
        for (const fs::path& file : cache_files()) {
            std::string bytes = read_file(file);
            if (truncate) bytes.resize(bytes.size() / 2);
            if (!truncate && !bytes.empty()) bytes[bytes.size() / 2] ^= 1;
            write_file(file, bytes);
        }
        const Json rebuilt = checked(source);
        EXPECT_EQ(summary_of(rebuilt), "AC 100");
        EXPECT_NE(text_of(rebuilt, "compile_log"), before);
        EXPECT_EQ(checked(source).at("compile_log"), rebuilt.at("compile_log"));
        EXPECT_TRUE(used_header(checked(sum_after(cached_includes, ++number))));
    }
}

TEST_F(CacheWithHeader, FilesThatAreDamagedBehindSoundNotesAreRebuilt) {
    for (const char* part : {"grader/files", "grader/large"}) {
        for (const fs::path& file : list_folder(space.cache() / part))
            fs::resize_file(file, fs::file_size(file) / 2);
    }
    for (const int number : {2, 3, 4})
        EXPECT_EQ(summary_of(checked(sum_after(cached_includes, number))), "AC 100");
    EXPECT_TRUE(used_header(checked(sum_after(cached_includes, 5))));
}

TEST_F(CacheWithHeader, ASubmissionCannotWriteToIt) {
    if (!is_root() && !has_landlock()) GTEST_SKIP() << "needs root or Landlock";
    std::map<fs::path, std::string> before;
    std::vector<Row> rows{{"honest", "use-own-folder -", "worked"}};
    const auto refuse = [&](const char* action, const fs::path& target) {
        rows.push_back({std::to_string(rows.size()), join({action, target}, " "), "refused"});
    };
    for (const char* part : {"grader/files", "grader/large", "grader/notes"}) {
        refuse("create", space.cache() / part / "planted");
        for (const fs::path& file : list_folder(space.cache() / part)) {
            for (const char* action : {"append", "truncate", "remove"}) refuse(action, file);
            before[file] = read_file(file);
        }
    }
    space.add_exercise("escape", suite_of(rows));
    space.write("intruder.cpp", intruder);
    EXPECT_EQ(summary_of(space.result("escape", "intruder.cpp")), "AC 100");
    for (const auto& [file, bytes] : before) EXPECT_TRUE(read_file(file) == bytes) << file;
}

TEST_F(CacheWithHeader, ItsSizeIsCapped) {
    const auto size = [&] {
        Bytes total;
        for (const fs::path& file : cache_files()) total.count += fs::file_size(file);
        return total;
    };
    ASSERT_GT(size(), mib(2));
    compiler.env["GRADER_CACHE_SIZE"] = "2MiB";
    for (const int number : {3, 4}) {
        EXPECT_EQ(summary_of(checked(sum_after(cached_includes, number))), "AC 100");
        EXPECT_LE(size(), mib(2));
    }

    compiler.env["GRADER_CACHE_SIZE"] = "plenty";
    const Outcome refused = space.check("sum", "kim.cpp", {}, compiler);
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("GRADER_CACHE_SIZE"));
}

TEST(Cache, TwoGradersShareOneWhileItsHeadersAreBuilt) {
    const Workspace space;
    space.add_sum();
    std::map<std::string, std::string> expected{{"narrow", "WA 40"}, {"forgetful", "CE 0"}};
    space.write("class/narrow.cpp", std::string(cached_includes).append(narrow_sum));
    space.write("class/forgetful.cpp", sum_after("#include <cstdio>\nstd::queue<int> waiting;"));
    for (int number = 0; number < 5; ++number) {
        space.write(fmt::format("class/s{}.cpp", number), sum_after(cached_includes, number));
        expected[fmt::format("s{}", number)] = "AC 100";
    }
    const Launch compiler = telling_compiler(space);
    Process other =
        space.start({"grade", "sum", "class", "--out", "other", "--no-explain"}, compiler);
    EXPECT_EQ(space.grade("sum", {}, compiler).exit_code, 0);
    EXPECT_EQ(other.wait().exit_code, 0);
    EXPECT_EQ(space.summaries("sum"), expected);
    EXPECT_TRUE(used_header(space.results("sum").at("s4")));
    EXPECT_EQ(space.read("other/grades.csv"), space.read("out/grades.csv"));
}

TEST(Cache, NothingOutlivesWhatItDependsOn) {
    const Workspace space;
    const auto graded = [&](const Row& row, std::string_view settings = {}) {
        space.add_exercise("add", suite_of({row}), settings);
        return summary_of(space.result("add", "kim.cpp"));
    };
    // It fills 32 MiB, and prints 2 KiB of blanks after its answer.
    const std::string source = R"(#include <cstdio>
#ifndef STEP
#define STEP 1
#endif
volatile char filled[32 << 20];
int main() {
    int n;
    for (int i = 0; i < 32 << 20; i += 4096) filled[i] = 1;
    if (scanf("%d", &n) == 1) printf("%d%2048s\n", n + STEP, "");
})";
    const Row row{"one", "1", "2"};
    space.write("kim.cpp", source);
    EXPECT_EQ(graded(row), "AC 100");
    EXPECT_EQ(graded({"one", "5", "2"}), "WA 0");
    EXPECT_EQ(graded({"one", "1", "3"}), "WA 0");
    EXPECT_EQ(graded(row, "compile: {flags: [-DSTEP=2]}"), "WA 0");
    EXPECT_EQ(graded(row, "limits: {memory: 16MiB}"), "MLE 0");
    EXPECT_EQ(graded(row, "limits: {output: 1KiB}"), "OLE 0");
    EXPECT_EQ(graded(row, "compare: exact"), "WA 0");
    EXPECT_EQ(graded({"one", "1", "3"}, "compare: {tolerance: 0.9}"), "AC 100");
    EXPECT_EQ(graded({"one", "1", "3"}, "compare: {tolerance: 0.1}"), "WA 0");

    space.write("testcases/add/checker.cpp",
                "int main(int n, char**) { return n == 4 ? 42 : 43; }");
    EXPECT_EQ(graded(row, "compare: checker"), "AC 100");
    EXPECT_EQ(graded(row, "compare: {mode: checker, args: [strict]}"), "WA 0");
    space.write("testcases/add/checker.cpp", "int main() { return 43; }");
    EXPECT_EQ(graded(row, "compare: checker"), "WA 0");
    fs::remove(space.path("testcases/add/checker.cpp"));

    EXPECT_EQ(graded(row), "AC 100");
    space.write("kim.cpp", replace_all(source, "STEP 1", "STEP 3"));
    EXPECT_EQ(graded(row), "WA 0");
}

/// Prints the time, so the results of two runs are never equal, and then runs `rest`.
std::string clock_program(std::string_view rest = {}) {
    return fmt::format(R"(#include <time.h>
#include <cstdio>
int main() {{
    timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    printf("%ld.%ld\n", now.tv_sec, now.tv_nsec);
    fflush(stdout);
    {}
}})",
                       rest);
}

TEST(Cache, AVerdictIsReusedUntilItsCaseChangesOrFreshIsGiven) {
    const Workspace space;
    space.add_exercise("clock", suite_of({{"kept", "1", "never"}, {"edited", "2", "never"}}));
    space.write("class/kim.cpp", clock_program());
    const auto checked = [&](const Args& options = {}) {
        return cases_of(space.result("clock", "class/kim.cpp", options));
    };
    const auto first = checked();
    EXPECT_EQ(checked(), first) << "cpu_ms and the output are those of the first run";

    space.add_exercise("clock", suite_of({{"kept", "1", "never"}, {"edited", "3", "never"}}));
    const auto edited = checked();
    EXPECT_EQ(edited.at("kept"), first.at("kept"));
    EXPECT_NE(edited.at("edited"), first.at("edited"));

    const auto fresh = checked({"--fresh"});
    EXPECT_NE(fresh.at("kept"), first.at("kept"));
    ASSERT_EQ(space.grade("clock").exit_code, 0);
    EXPECT_EQ(cases_of(space.results("clock").at("kim")), fresh);
    ASSERT_EQ(space.grade("clock", {"--fresh"}).exit_code, 0);
    EXPECT_NE(cases_of(space.results("clock").at("kim")).at("kept"), fresh.at("kept"));
}

TEST(Cache, ATimeoutThatNoLoadCanCauseIsStored) {
    const Workspace space;
    space.add_exercise("spin", suite_of({{"spin", "1", "never"}}), "limits: {time: 100ms}");
    space.write("class/kim.cpp", clock_program("now = {60, 0}; nanosleep(&now, 0);"));
    space.write("class/lee.cpp", clock_program("for (volatile int i = 0;;) i = 2;"));
    ASSERT_EQ(space.grade("spin", {"--jobs", "2"}).exit_code, 0);
    const Json graded = cases_of(space.results("spin").at("kim")).at("spin");
    EXPECT_EQ(graded.at("verdict"), "TLE");
    EXPECT_EQ(cases_of(space.results("spin").at("lee")).at("spin").at("near_limit"), false);
    EXPECT_EQ(cases_of(space.result("spin", "class/kim.cpp")).at("spin"), graded);
    EXPECT_NE(cases_of(space.result("spin", "class/kim.cpp", {"--time-scale", "2"})).at("spin"),
              graded);
}

// Under the name of the latest result, so that it holds in that one's place.
void add_result_to_ledger(const fs::path& file, const Json& result) {
    sqlite3* ledger = nullptr;
    ASSERT_EQ(sqlite3_open(file.c_str(), &ledger), SQLITE_OK);
    const std::string insert = fmt::format(
        "INSERT INTO entries (kind, student, name, author, body) SELECT kind, student, name, "
        "author, '{}' "
        "FROM entries WHERE kind = 'result' ORDER BY id DESC LIMIT 1",
        replace_all(result.dump(), "'", "''"));
    EXPECT_EQ(sqlite3_exec(ledger, insert.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(ledger);
}

TEST(Cache, AStoredResultIsTrustedOnlyIfItAddsUpAndIsOfThisBuild) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", narrow_sum);
    ASSERT_EQ(space.grade("sum").exit_code, 0);
    const Json honest = space.results("sum").at("kim");
    const auto after_editing = [&](const std::map<std::string, Json>& edits) {
        Json edited = honest;
        edited["message"] = "reused";
        for (const auto& [field, value] : edits) edited[Json::json_pointer(field)] = value;
        add_result_to_ledger(space.path("out/ledger.sqlite"), edited);
        EXPECT_EQ(space.grade("sum").exit_code, 0);
        EXPECT_THAT(space.sheet({"score"}), ElementsAre("40"));
        return text_of(space.results("sum").at("kim"), "message");
    };
    space.write("out/results/kim/sum.json", "{}");
    EXPECT_EQ(space.grade("sum").exit_code, 0);
    EXPECT_EQ(space.results("sum").at("kim"), honest);
    EXPECT_EQ(after_editing({}), "reused");
    EXPECT_EQ(after_editing({{"/score", 10}}), "");
    EXPECT_EQ(after_editing({{"/max_score", 50}}), "");
    EXPECT_EQ(after_editing({{"/score", 100}, {"/groups/1/score", 60}}), "");
    EXPECT_EQ(after_editing({{"/groups/1/cases/0/verdict", "AC"}}), "");
    EXPECT_EQ(after_editing({{"/record/grader_build", "another"}}), "");
}

}  // namespace
}  // namespace grader::e2e
