// Limits, crashes and which verdict wins.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

/// Does what each word of its input says, then prints "ok". Every action is bounded.
constexpr std::string_view actor = R"(#include <unistd.h>
#include <pthread.h>
#include <sys/resource.h>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
char* volatile kept;
volatile int zero;
void* spin(void* ms) {
    while (clock() < (long)ms * 1000) for (volatile int i = 0; i < 9999; i = i + 1) {}
    return nullptr;
}
void* rest(void*) { return sleep(5), nullptr; }
int dive(long depth) {
    volatile char frame[32];
    frame[0] = 1;
    return depth == 0 ? 0 : dive(depth - 1) * frame[0] + frame[0];
}
int main() {
    char word[20];
    for (long n; scanf("%19s %ld", word, &n) == 2;) {
        auto is = [&](const char* name) { return strcmp(word, name) == 0; };
        if (is("spin")) spin((void*)n);
        if (is("sleep")) sleep(n);
        if (is("fill")) memset(kept = new char[n << 20], 1, n << 20);
        if (is("free")) delete[] kept;
        if (is("reserve")) kept = (char*)malloc(n << 20), kept[0] = 1;
        if (is("dive")) zero = dive(n) * 0;
        if (is("print")) for (long i = 0; i < n * 1024; ++i) putchar(' ');
        if (is("log")) for (long i = 0; i < n; ++i) fprintf(stderr, "%1023d\n", 0);
        if (is("say")) printf("%ld\n", n), fflush(stdout);
        if (is("exit")) puts("ok"), exit(n);
        if (is("null")) *(volatile char*)(long)zero = 1;
        if (is("divide")) zero = n / zero;
        if (is("assert")) assert(n == 0);
        if (is("throw")) throw n;
        if (is("crowd")) for (pthread_t idle; n-- > 0;) if (pthread_create(&idle, nullptr, rest, nullptr)) return 1;
        if (rlimit none{}; is("disown")) setrlimit(RLIMIT_CPU, &none);
        if (is("thread")) {
            pthread_t thread;
            if (pthread_create(&thread, nullptr, spin, (void*)n)) return 1;
            pthread_join(thread, nullptr);
        }
    }
    puts("ok");
}
)";

struct Act {
    std::string script;
    std::string verdict;
    std::string words;  // Part of the case's message.
};

/// Grades `actor` with one case for each act, and returns the result.
Json expect_verdicts(std::string_view limits, const std::vector<Act>& acts,
                     const Args& options = {}) {
    std::vector<Row> rows;
    rows.reserve(acts.size());
    for (const Act& act : acts) rows.push_back({std::to_string(rows.size()), act.script, "ok"});
    const Workspace space;
    space.add_exercise("act", suite_of(rows), fmt::format("limits: {{{}}}", limits));
    space.write("actor.cpp", actor);
    Json result = space.result("act", "actor.cpp", options);
    for (std::size_t i = 0; i < acts.size(); ++i) {
        const Json& one = result.at("groups").at(0).at("cases").at(i);
        EXPECT_EQ(one.at("verdict"), acts[i].verdict) << acts[i].script << '\n' << one;
        EXPECT_THAT(to_lower(text_of(one, "message")), HasSubstr(acts[i].words)) << acts[i].script;
    }
    return result;
}

TEST(Verdicts, ACrashIsPutInPlainWords) {
    std::vector<Act> acts{{"exit 0", "AC"},
                          {"say 5", "WA"},
                          {"exit 11", "RE", "11"},
                          {"null 0", "RE", "memory"},
                          {"assert 1", "RE", "assert"},
                          {"throw 1", "RE", "exception"},
                          {"dive 1000000", "RE", "recursion"},
                          {"say 5 null 0", "RE"}};
#ifdef __x86_64__  // Other processors divide by zero without a trap.
    acts.push_back({"divide 1", "RE", "zero"});
#endif
    EXPECT_EQ(expect_verdicts("stack: 8MiB", acts).at("verdict"), "WA") << "the first failure's";
}

TEST(Verdicts, TimeIsOfTheProcessorWithAWallLimitBehindIt) {
    const Json result = expect_verdicts("time: 200ms", {{"spin 100", "AC"},
                                                        {"spin 5000", "TLE"},
                                                        {"thread 5000", "TLE"},
                                                        {"thread 1", "AC"},
                                                        {"crowd 80", "AC"},
                                                        {"disown 0 spin 5000", "TLE"},
                                                        {"spin 230 null 0", "TLE"},
                                                        {"say 5 spin 5000", "TLE"},
                                                        {"sleep 20", "TLE"}});
    EXPECT_GE(cases_of(result).at("0").at("cpu_ms"), 100);
}

TEST(Verdicts, TheTimeScaleStretchesTheLimitAndIsRecorded) {
    const Json result = expect_verdicts("time: 50ms", {{"spin 100", "AC"}}, {"--time-scale", "4"});
    EXPECT_EQ(result.at("record").at("time_scale"), 4);
}

TEST(Verdicts, MemoryOverTheLimitIsNeverACrash) {
    const Json result = expect_verdicts("memory: 64MiB", {{"fill 56", "AC"},
                                                          {"fill 66", "MLE"},
                                                          {"fill 66 free 0", "MLE"},
                                                          {"fill 500", "MLE"},
                                                          {"fill 100000000", "MLE"},
                                                          {"reserve 200", "AC"},
                                                          {"reserve 1000000", "MLE"},
                                                          {"fill 66 null 0", "MLE"},
                                                          {"dive 1000000", "AC"},
                                                          {"dive 10000000", "MLE"},
                                                          {"exit 0", "AC"}});
    const auto cases = cases_of(result);
    EXPECT_GE(cases.at("0").at("memory_kb"), 56 * 1024);
    EXPECT_LT(cases.at("10").at("memory_kb"), 8 * 1024) << "the grader's own memory was counted";
}

TEST(Verdicts, AHugeStaticArrayIsOverTheMemoryLimit) {
    const Workspace space;
    space.add_sum();
    space.write("kim.cpp", "volatile int edge[100001][100001];\nint main() { edge[1][1] = 1; }\n");
    EXPECT_EQ(summary_of(space.result("sum", "kim.cpp")), "MLE 0");
}

TEST(Verdicts, OutputIsLimitedAndStandardErrorNeverDecides) {
    expect_verdicts("output: 1MiB", {{"print 1023", "AC"},
                                     {"print 1024", "OLE"},
                                     {"print 100000", "OLE"},
                                     {"print 1100 null 0", "OLE"},
                                     {"log 20000", "AC"}});
}

TEST(Verdicts, AProgramNeedNotReadItsInput) {
    expect_verdicts("time: 2s", {{"exit 0 " + std::string(kib(512).count, 'x'), "AC"}});
}

}  // namespace
}  // namespace grader::e2e
