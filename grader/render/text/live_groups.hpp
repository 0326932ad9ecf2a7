// Showing each group on a terminal as it ends, until the report takes their place.
#pragma once

#include <mutex>

#include "model/result.hpp"

namespace grader::render {

/// It writes to stderr. Safe to use from many threads.
class LiveGroups {
public:
    LiveGroups() = default;
    LiveGroups(const LiveGroups&) = delete;
    LiveGroups& operator=(const LiveGroups&) = delete;
    ~LiveGroups() { erase(); }

    /// Does nothing unless stderr is a terminal that can take the line back.
    void show(const GroupResult& group);
    /// The same, while a failure is being explained.
    void show_score(const Result& result);
    /// Call it before writing anything else.
    void erase();

private:
    void show_line(const std::string& line);

    std::mutex mutex_;
    std::size_t lines_ = 0;
};

}  // namespace grader::render
