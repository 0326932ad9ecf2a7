// Holding one run to its quota of disk, and noticing a disk that fills for some other reason.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <limits>

#include "sandbox/command.hpp"
#include "sandbox/wire.hpp"

namespace grader::sandbox {

/// It counts what the working folder holds, since a quota of the kernel's would need root.
class DiskWatch {
public:
    /// Before the run starts: its data files are not charged to it. The request must outlive it.
    explicit DiskWatch(const Request& request);

    /// While the run's processes are alive. A large folder is not counted at every call.
    bool has_passed_quota(const std::vector<pid_t>& processes);

    /// Once they are gone. Sets `passed_quota` and `room`, and empties a folder that is in the way.
    void finish(Usage& usage);

    struct Amount {
        std::int64_t bytes = 0;
        std::int64_t entries = 0;
    };

private:
    static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

    void note_free_space();
    void look(const std::vector<pid_t>& processes);
    Room room() const;

    const Request& request_;
    bool is_on_;
    Amount given_;
    std::uint64_t first_stamp_ = 0;
    Amount now_;  // This and the next are beyond what it was given.
    Amount peak_;
    Amount least_free_{unlimited, unlimited};
    Amount least_room_{unlimited, unlimited};  // What was free, and what the run held then.
    bool has_written_ = false;
    bool has_passed_quota_ = false;
    std::chrono::steady_clock::time_point next_look_;
};

/// Throws the Fault of a full disk unless this much more can be written in the folder.
void require_room_in(const std::filesystem::path& folder, Bytes size);

}  // namespace grader::sandbox
