// Whose run starts next, where more are asked for than there are jobs.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <utility>

#include "base/units.hpp"

namespace grader::sandbox {

enum class Concurrency {
    shared,
    nearly_alone,  // It starts alone, but prompt work may join it.
    alone,
};

enum class Priority {
    sole,        // All work is one user's, as in a command: first come, first served.
    prompt,      // Someone waits for it. Once it has taken long, it leaves a job to others.
    background,  // It always leaves a job to others, and goes last.
};

/// One piece of work, such as a grading, with the time that its runs have taken.
struct Account {
    Priority priority = Priority::sole;
    // Only an Admission touches these.
    Duration used{};
    std::size_t running = 0;
};

/// While it lives, this thread's runs are charged to the account. Without one, they are `sole`.
class Charging {
public:
    explicit Charging(std::shared_ptr<Account> account);
    explicit Charging(Priority priority);
    Charging(const Charging&) = delete;
    Charging& operator=(const Charging&) = delete;
    ~Charging();

    static std::shared_ptr<Account> current();

private:
    std::shared_ptr<Account> outer_;
};

/// Whether this thread's runs can delay other people's, as on a site.
inline bool others_may_wait() {
    return Charging::current()->priority != Priority::sole;
}

/// For work that this thread hands to another: its runs are charged as this thread's are.
template <class Work>
auto charged(Work work) {
    return [account = Charging::current(), work = std::move(work)](auto... arguments) {
        const Charging charging(account);
        return work(arguments...);
    };
}

struct AdmissionTimes {
    /// Prompt work that has taken this much no longer gets the last job.
    Duration long_work = std::chrono::seconds(5);
    /// Prompt work that has had no run for so long is over, and not between two of its runs.
    Duration lull = std::chrono::milliseconds(100);
};

/// Safe to use from many threads. A run cannot be called back, so work that may wait is kept from
/// the last job beforehand. Nor does anybody know which runs will be long, so there are up to two
/// spare jobs, for prompt work that would otherwise stand still. It then shares a CPU.
class Admission {
    using Clock = std::chrono::steady_clock;

public:
    explicit Admission(std::size_t jobs, AdmissionTimes times = {}) : jobs_(jobs), times_(times) {}

    /// The right to run: one job, or all of them.
    class Turn {
    public:
        /// Waits for it. Nothing ever joins a run that is alone and `is_timed`.
        Turn(Admission& admission, Concurrency concurrency, bool is_timed);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn();

        bool ran_beside_others() const;
        /// For how long a spare job has been in use since it started.
        Duration overlap() const;

    private:
        bool has_room() const;
        bool may_take_a_spare() const;

        Admission& admission_;
        std::shared_ptr<Account> account_ = Charging::current();
        std::size_t jobs_;
        bool bars_others_;
        bool gives_way_ = false;
        bool joined_others_ = false;
        std::size_t number_ = 0;
        Clock::time_point start_;
        Clock::duration overfull_before_{};
    };

    std::size_t waiting() const;

private:
    /// For how long spare jobs have been in use, all told. Call it before `taken_` changes.
    Clock::duration count_overfull(Clock::time_point now);

    std::size_t jobs_;
    AdmissionTimes times_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::set<std::pair<int, std::size_t>> queue_;  // By rank, and then by arrival.
    std::size_t arrived_ = 0;
    std::size_t started_ = 0;
    std::size_t taken_ = 0;
    Clock::duration overfull_{};
    Clock::time_point counted_until_;
    bool is_barred_ = false;
    Clock::time_point lull_begins_;
};

}  // namespace grader::sandbox
