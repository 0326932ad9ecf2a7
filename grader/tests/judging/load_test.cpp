// A busy machine costs nobody points.
#include "tests/load.hpp"

#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

/// Uses as many milliseconds of CPU as its input says, in a thread that it waits for. It logs the
/// time, so that two runs can be told apart. `number` makes it a program of its own.
std::string spinner(int number = 0) {
    return fmt::format(R"(#include <pthread.h>
#include <cstdio>
#include <ctime>
long ms;
int number = {};
void* spin(void*) {{
    while (clock() < ms * 1000) for (volatile int i = 0; i < 9999; i = i + 1) {{}}
    return nullptr;
}}
int main() {{
    timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    fprintf(stderr, "%ld.%ld\n", now.tv_sec, now.tv_nsec);
    pthread_t thread;
    if (scanf("%ld", &ms) != 1 || pthread_create(&thread, nullptr, spin, nullptr)) return 1;
    pthread_join(thread, nullptr);
    puts("ok");
}})",
                       number);
}

TEST(Load, CostsNobodyPoints) {
    const Workspace space;
    constexpr int students = 24;
    space.add_exercise("spin", suite_of({{"idle", "0", "ok"}}));
    for (int i = 0; i < students; ++i) space.write(fmt::format("class/s{}.cpp", i), spinner(i));
    ASSERT_EQ(space.grade("spin").exit_code, 0);  // Built now, so that the runs start together.

    // Side by side they take over 1.8 s on one processor, and the wall limit is 1.3 s.
    space.add_exercise("spin", suite_of({{"busy", "75", "ok"}}), "limits: {time: 100ms}");
    const BusyProcessor busy(2);
    const Outcome outcome = space.grade("spin", {"--jobs", std::to_string(students)});
    EXPECT_THAT(space.summaries("spin"),
                AllOf(testing::SizeIs(students), Each(Pair(testing::_, "AC 100"))));
    EXPECT_THAT(outcome.out, Not(HasSubstr("Needs attention")));
}

TEST(Load, ATimeoutAmidOtherProcessesIsListedAndRunAgainAtTheNextGrading) {
    const Workspace space;
    space.add_exercise("spin", suite_of({{"slow", "110", "ok"}}), "limits: {time: 100ms}");
    space.write("class/kim.cpp", spinner());
    ASSERT_EQ(summary_of(space.result("spin", "class/kim.cpp", {"--time-scale", "9"})), "AC 100");

    const BusyProcessor busy(2);
    const auto graded = [&] {
        EXPECT_THAT(
            space.grade("spin", {"--jobs", "1"}).out,
            ContainsRegex("Needs attention:\n  kim: spin: 1 case timed out close to the limit"));
        return cases_of(space.results("spin").at("kim")).at("slow");
    };
    const Json first = graded();
    EXPECT_EQ(first.at("verdict"), "TLE");
    EXPECT_NE(graded().at("evidence"), first.at("evidence"));
}

}  // namespace
}  // namespace grader::e2e
