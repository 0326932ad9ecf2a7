// A busy machine, for tests.
#pragma once

#include <sched.h>

#include <thread>
#include <vector>

namespace grader::e2e {

/// While it lives, this process and all that it starts share one processor with `count` busy loops.
class BusyProcessor {
public:
    explicit BusyProcessor(int count) {
        sched_getaffinity(0, sizeof all_, &all_);
        cpu_set_t one{};
        CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
        sched_setaffinity(0, sizeof one, &one);
        for (int i = 0; i < count; ++i) {
            loops_.emplace_back([](const std::stop_token& stop) {
                while (!stop.stop_requested()) continue;
            });
        }
    }
    BusyProcessor(const BusyProcessor&) = delete;
    BusyProcessor& operator=(const BusyProcessor&) = delete;
    ~BusyProcessor() { sched_setaffinity(0, sizeof all_, &all_); }

private:
    cpu_set_t all_{};
    std::vector<std::jthread> loops_;
};

}  // namespace grader::e2e
