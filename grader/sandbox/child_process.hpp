// A program that the supervisor has started, with its log and its monitor.
#pragma once

#include "sandbox/call_filter.hpp"
#include "sandbox/run_monitor.hpp"

namespace grader::sandbox {

/// The supervisor's end never blocks.
struct Pipe {
    enum class OwnEnd { reader, writer };
    explicit Pipe(OwnEnd own = OwnEnd::reader);

    Descriptor reader;
    Descriptor writer;
};

/// Keeps the start, where a compiler's first error is, and the end, where a crash report is.
class LogReader {
public:
    int descriptor() const { return pipe_.reader.get(); }
    int writing_end() const { return pipe_.writer.get(); }

    /// One read; false when nothing was waiting.
    bool pull();
    std::string finish();

private:
    Pipe pipe_;
    std::string text_;
    bool cut_ = false;
};

class ChildProcess {
public:
    /// The job must outlive it. `filter` is null without seccomp.
    ChildProcess(const Job& job, CallFilter* filter);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    LogReader& log() { return log_; }
    RunMonitor& monitor() { return monitor_; }

    /// Kills whatever is left of it.
    Reply finish(std::optional<Ending> broken);

private:
    LogReader log_;
    LogReader setup_errors_;
    DiskWatch disk_;
    RunMonitor monitor_;
    bool is_finished_ = false;
};

}  // namespace grader::sandbox
