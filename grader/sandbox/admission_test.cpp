#include "sandbox/admission.hpp"

#include <gmock/gmock.h>

#include <future>
#include <list>
#include <optional>
#include <thread>

namespace grader::sandbox {
namespace {

using Turn = Admission::Turn;

class TwoJobs : public testing::Test {
protected:
    static constexpr Duration never = std::chrono::hours(1);

    /// Returns once the work has had its turn, or waits for it. It then adds `name` to the order.
    void ask(Admission& jobs, char name, Account account,
             Concurrency concurrency = Concurrency::shared) {
        const std::size_t waiting = jobs.waiting();
        const Charging charging(std::make_shared<Account>(account));
        asked.push_back(std::async(std::launch::async, charged([&, name, concurrency] {
                                       const Turn turn(jobs, concurrency, true);
                                       const std::lock_guard lock(mutex);
                                       order += name;
                                   })));
        while (jobs.waiting() == waiting &&
               asked.back().wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
        }
    }

    std::mutex mutex;
    std::string order;
    std::vector<std::future<void>> asked;
};

TEST_F(TwoJobs, TheLastOneIsLeftToPromptWorkThatHasTakenLittle) {
    Admission jobs(2, {.lull = {}});
    std::optional<Turn> running(std::in_place, jobs, Concurrency::shared, true);
    ask(jobs, 'b', {Priority::background}, Concurrency::alone);
    ask(jobs, 'a', {Priority::prompt}, Concurrency::alone);
    ask(jobs, 's', {Priority::prompt, never});
    EXPECT_EQ(jobs.waiting(), 3U);
    ask(jobs, 'p', {Priority::prompt});
    asked.back().wait();
    running.reset();
    asked.clear();
    EXPECT_EQ(order, "pasb");
}

TEST_F(TwoJobs, TheSpareOnesAreForPromptWorkThatHasNoRunGoing) {
    Admission jobs(2);
    std::list<Turn> running;
    const auto hold = [&](std::size_t runs) {
        const Charging charging(Priority::prompt);
        while (runs-- > 0) running.emplace_back(jobs, Concurrency::shared, true);
    };
    hold(2);
    ask(jobs, 's', {.priority = Priority::prompt, .running = 1});
    hold(1);
    ask(jobs, 'p', {Priority::prompt});
    asked.back().wait();
    EXPECT_EQ(order, "p") << "it passes one that came before it";
    hold(1);
    ask(jobs, 'q', {Priority::prompt});
    EXPECT_EQ(jobs.waiting(), 2U) << "there are only two";
    running.pop_back();
    asked.back().wait();
    running.clear();
    asked.clear();
    EXPECT_EQ(order, "pqs");
}

TEST_F(TwoJobs, PromptWorkJoinsARunThatIsAloneUnlessThatIsTimed) {
    Admission jobs(2);
    for (const bool is_timed : {false, true}) {
        std::optional<Turn> running(std::in_place, jobs, Concurrency::alone, is_timed);
        ask(jobs, 'p', {Priority::prompt});
        EXPECT_EQ(jobs.waiting(), is_timed ? 1U : 0U);
        EXPECT_EQ(running->ran_beside_others(), !is_timed);
        running.reset();
        asked.clear();
    }
}

TEST_F(TwoJobs, ARunThatIsNearlyAloneLearnsOfItsCompany) {
    Admission jobs(2);
    std::optional<Turn> running(std::in_place, jobs, Concurrency::nearly_alone, true);
    ask(jobs, 'b', {Priority::background});
    EXPECT_EQ(running->overlap(), Duration{});
    ask(jobs, 'p', {Priority::prompt});
    asked.back().wait();
    const Duration overlap = running->overlap();
    EXPECT_GT(overlap, Duration{});
    EXPECT_EQ(running->overlap(), overlap);
    running.reset();
    asked.clear();
    EXPECT_EQ(order, "pb");
}

}  // namespace
}  // namespace grader::sandbox
