// Sharing work among threads.
#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <string>

namespace grader {

/// Calls `work` for 0 to count - 1 on up to `jobs` threads. After an exception no new index
/// starts, and that of the lowest index is rethrown, so that errors do not depend on timing.
void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t)>& work);

/// Computes each key's value once, however many threads ask. An exception is kept like a value.
template <class Value>
class Memo {
public:
    template <class Compute>
    const Value& get(const std::string& key, Compute compute) {
        std::packaged_task<Value()> task(std::move(compute));
        std::unique_lock lock(mutex_);
        const auto [entry, is_new] = values_.try_emplace(key, task.get_future());
        lock.unlock();
        if (is_new) task();
        return entry->second.get();
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::shared_future<Value>> values_;
};

/// A value that is computed when it is first needed, by one thread.
template <class Value>
class Lazy {
public:
    template <class Compute>
    explicit Lazy(Compute compute)
        : value_(std::async(std::launch::deferred, std::move(compute))) {}

    const Value& operator*() const { return value_.get(); }
    const Value* operator->() const { return &value_.get(); }

private:
    std::shared_future<Value> value_;
};

}  // namespace grader
