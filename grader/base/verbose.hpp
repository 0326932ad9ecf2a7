// The log that --verbose prints: why each file, layout, encoding and stored verdict was chosen.
#pragma once

#include <functional>
#include <string>

namespace grader {

/// Turns the log on for the whole process, before any thread starts. `print` gets one line at a
/// time, from any thread.
void start_verbose_log(std::function<void(const std::string&)> print);

/// For skipping the work of putting a sentence together.
bool is_verbose();

/// Does nothing unless the log is on. Students read it too, so it may hold nothing of a hidden
/// case.
void log_choice(const std::string& sentence);

/// While it lives, this thread's lines start with `subject`, such as a student and an exercise.
class LogSubject {
public:
    explicit LogSubject(const std::string& subject);
    LogSubject(const LogSubject&) = delete;
    LogSubject& operator=(const LogSubject&) = delete;
    ~LogSubject();

private:
    std::string outer_prefix_;
};

/// While it lives, this thread logs nothing: for work that only looks ahead.
class LogPause {
public:
    LogPause();
    LogPause(const LogPause&) = delete;
    LogPause& operator=(const LogPause&) = delete;
    ~LogPause();
};

}  // namespace grader
