// Owned file descriptors. Failures throw Fault.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/units.hpp"

namespace grader {

class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int fd) : fd_(fd) {}
    Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(fd_, other.fd_);
        return *this;
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    /// A nameless file in memory, positioned at its start. A full disk cannot cut it short.
    static Descriptor in_memory(std::string_view content = {});

    int get() const { return fd_; }
    explicit operator bool() const { return fd_ >= 0; }

    Bytes size() const;
    /// Up to `most` bytes from `offset`; does not move the file position.
    std::string read_at(std::uint64_t offset, Bytes most) const;
    std::string read_all() const { return read_at(0, size()); }
    /// With a position of its own, at the start.
    Descriptor copy_in_memory() const;
    /// `what` names the file in an error.
    void write_all(std::string_view bytes, const std::string& what) const;
    /// Writes all of `source` here, in constant memory.
    void write_copy_of(const Descriptor& source, const std::string& what) const;

private:
    int fd_ = -1;
};

}  // namespace grader
