#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

#include "base/interrupt.hpp"

namespace grader {

void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::map<std::size_t, std::exception_ptr> failures;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                throw_if_interrupted();
                work(index);
            } catch (...) {
                next = count;
                const std::lock_guard lock(mutex);
                failures[index] = std::current_exception();
            }
        }
    };
    {
        std::vector<std::jthread> helpers;
        for (std::size_t i = 1; i < std::min(jobs, count); ++i) helpers.emplace_back(drain);
        drain();
    }
    throw_if_interrupted();
    if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

}  // namespace grader
