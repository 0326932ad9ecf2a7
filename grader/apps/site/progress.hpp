// The groups that have finished in the gradings that are under way, for those who watch them.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>

#include "model/result.hpp"
#include "store/json.hpp"

namespace grader::site {

/// By the id of an attempt or a run. Safe to use from many threads.
class Progress {
public:
    using Clock = std::chrono::steady_clock;

    /// `wake` is told the id of whatever has changed.
    explicit Progress(std::function<void(const std::string&)> wake) : wake_(std::move(wake)) {}

    /// Groups are shown only once the grading, which `began` then, has taken a moment. A quick one
    /// has its score sooner if nobody fetches and draws its steps.
    void add(const std::string& id, Scope scope, Clock::time_point began,
             const std::string& exercise, const GroupResult& group);
    /// Forgets its groups, as when a step of it begins or ends.
    void reset(const std::string& id);

    /// None if it is being graded in another scope.
    store::Json groups_of(const std::string& id, Scope scope) const;

private:
    struct Finished {
        Clock::time_point shown_from;
        std::vector<store::Json> groups;
    };

    std::function<void(const std::string&)> wake_;
    mutable std::mutex mutex_;
    std::map<std::pair<std::string, Scope>, Finished> groups_;
};

}  // namespace grader::site
