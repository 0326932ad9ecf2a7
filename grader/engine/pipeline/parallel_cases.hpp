// Running one submission's cases side by side, before scoring asks for them.
//
// Scoring skips the cases after a failure, and a run cannot be called back. So each case first gets
// a short try, which is enough for nearly all, and a full run only once it is sure to count.
#pragma once

#include <condition_variable>
#include <thread>

#include "model/scoring.hpp"

namespace grader::pipeline {

/// Both are called on another thread.
struct CaseJob {
    /// Absent if the program needed longer.
    std::function<std::optional<CaseResult>()> short_try;
    std::function<CaseResult()> full_run;
};

/// One thread calls its methods. It changes when cases run, but never which of them count.
class ParallelCases {
public:
    /// The suite must outlive it.
    ParallelCases(const Suite& suite, std::size_t jobs);
    ParallelCases(const ParallelCases&) = delete;
    ParallelCases& operator=(const ParallelCases&) = delete;
    /// Waits for the runs that have started.
    ~ParallelCases();

    void offer(CaseIndex index, CaseJob job);
    /// Tells of a case that was judged elsewhere.
    void note(CaseIndex index, Verdict verdict);
    /// Waits for an offered case, and throws what its job threw.
    CaseResult take(CaseIndex index);

private:
    enum class Stage { unknown, waiting, running, done };
    struct Entry {
        Stage stage = Stage::unknown;
        bool needs_longer = false;
        bool is_asked_for = false;
        bool has_passed = false;
        CaseJob job;
        std::optional<CaseResult> outcome;
        std::exception_ptr error;
    };

    Entry* next_to_run();
    void work();

    const Suite& suite_;
    std::vector<std::vector<Entry>> entries_;  // By group and case.
    std::mutex mutex_;
    std::condition_variable changed_;
    bool is_over_ = false;
    std::vector<std::jthread> workers_;  // Last, so that they end first.
};

}  // namespace grader::pipeline
