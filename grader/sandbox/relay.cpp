#include "sandbox/relay.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace grader::sandbox {
namespace {

constexpr std::size_t first_lines = 6;
constexpr std::size_t last_lines = 12;
constexpr std::size_t longest_line = 400;

// As much as Kattis's pipes hold, so that a side may write that far ahead of the other's reading.
constexpr Bytes most_waiting = mib(1);

}  // namespace

void Transcript::add(char mark, std::string_view bytes) {
    // A flood of short lines must cost no more than one long line.
    const auto ends = static_cast<std::size_t>(std::ranges::count(bytes, '\n'));
    if (lines_.size() == first_lines + last_lines && ends > last_lines + 1) {
        std::size_t cut = bytes.size();
        for (std::size_t i = 0; i <= last_lines; ++i) cut = bytes.rfind('\n', cut - 1);
        left_out_ += ends - last_lines - (unfinished_ == mark ? 1 : 0);
        unfinished_ = '\0';
        bytes.remove_prefix(cut + 1);
    }
    while (!bytes.empty()) {
        if (unfinished_ != mark) lines_.push_back({mark, ' '});
        if (lines_.size() > first_lines + last_lines) {
            lines_.erase(lines_.begin() + first_lines);
            ++left_out_;
        }
        const std::size_t end = std::min(bytes.find('\n'), bytes.size());
        lines_.back() += bytes.substr(0, std::min(end, longest_line - lines_.back().size()));
        unfinished_ = end == bytes.size() ? mark : '\0';
        bytes.remove_prefix(std::min(end + 1, bytes.size()));
    }
}

std::string Transcript::text() const {
    std::string text;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        if (i == first_lines && left_out_ > 0)
            text += fmt::format("... {} ...\n", counted(left_out_, "more line"));
        text += lines_[i] + '\n';
    }
    return text;
}

Relay::Relay(char mark, Transcript& transcript) : mark_(mark), transcript_(transcript) {
    // A program under another uid may open /dev/stdin or /dev/stdout anew.
    for (const Pipe* pipe : {&from_, &to_}) fchmod(pipe->reader.get(), 0666);
}

bool Relay::can_read() const {
    return from_.reader && waiting_.size() < most_waiting.count;
}

pollfd Relay::wait_to_read() const {
    return {can_read() ? from_.reader.get() : -1, POLLIN, 0};
}

pollfd Relay::wait_to_write() const {
    return {waiting_.empty() ? -1 : to_.writer.get(), POLLOUT, 0};
}

bool Relay::carry() {
    std::array<char, 65536> block;
    const ssize_t count = can_read() ? read(from_.reader.get(), block.data(), block.size()) : -1;
    if (count == 0) from_.reader = {};
    if (count > 0) {
        const std::string_view bytes(block.data(), static_cast<std::size_t>(count));
        written_.count += bytes.size();
        transcript_.add(mark_, bytes);
        if (to_.writer) waiting_ += bytes;
    }
    const ssize_t sent =
        waiting_.empty() ? -1 : write(to_.writer.get(), waiting_.data(), waiting_.size());
    if (sent > 0) waiting_.erase(0, static_cast<std::size_t>(sent));
    return count >= 0 || sent > 0;
}

void Relay::drop_listener() {
    end_input();
    waiting_.clear();
}

}  // namespace grader::sandbox
