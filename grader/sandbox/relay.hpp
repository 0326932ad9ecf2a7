// Carrying what one side of a conversation writes to the other, and keeping a record of it.
#pragma once

#include <poll.h>

#include <deque>

#include "sandbox/child_process.hpp"

namespace grader::sandbox {

/// The first and the last lines, each behind the mark of whoever wrote it.
class Transcript {
public:
    void add(char mark, std::string_view bytes);
    std::string text() const;

private:
    std::deque<std::string> lines_;
    std::size_t left_out_ = 0;
    char unfinished_ = 0;  // The mark of the last line, if that has no end yet.
};

/// One direction. The listener sees the end of its input only once `end_input` is called, so that
/// neither side can react to the other's end before the supervisor has seen it.
class Relay {
public:
    Relay(char mark, Transcript& transcript);

    /// To be closed here once the speaker has started.
    Descriptor take_speakers_end() { return std::move(from_.writer); }
    /// To be kept open here too, so that no write raises SIGPIPE.
    Descriptor take_listeners_end() { return std::move(to_.reader); }

    pollfd wait_to_read() const;
    pollfd wait_to_write() const;
    /// Reads and writes once, without waiting. False if there was nothing to do.
    bool carry();

    /// From now on, what the speaker writes is only counted.
    void drop_listener();
    void end_input() { to_.writer = {}; }

    Bytes written() const { return written_; }
    /// The speaker has closed its output, and all of it has been passed on.
    bool is_drained() const { return !from_.reader && waiting_.empty(); }
    /// The speaker has to wait until the listener reads.
    bool is_full() const { return from_.reader && !can_read(); }
    bool has_ended_input() const { return !to_.writer; }

private:
    bool can_read() const;

    char mark_;
    Transcript& transcript_;
    Pipe from_;
    Pipe to_{Pipe::OwnEnd::writer};
    std::string waiting_;
    Bytes written_;
};

}  // namespace grader::sandbox
