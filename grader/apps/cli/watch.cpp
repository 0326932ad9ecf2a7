#include "apps/cli/watch.hpp"

#include <fmt/chrono.h>
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <ctime>

#include "apps/cli/common.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "course/intake/submission_files.hpp"
#include "engine/language/language.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::cli {
namespace {

using std::chrono::milliseconds;

// inotify can be missing, out of watches, or silent, as on WSL's Windows drives. So it only ends
// a wait early, and the content alone decides whether to grade.
constexpr milliseconds poll_interval{1000};
// A save is over when two readings this far apart agree.
constexpr milliseconds settle_time{100};
// An editor may delete or empty the file before it writes, so that state must last longer.
constexpr milliseconds settle_time_if_absent{1000};

// Ends early once `descriptor` is readable; a negative one never is.
void pause_for(milliseconds time, int descriptor = -1) {
    std::array<pollfd, 2> waits{{{interrupt_descriptor(), POLLIN}, {descriptor, POLLIN}}};
    poll(waits.data(), waits.size(), static_cast<int>(time.count()));
    throw_if_interrupted();
}

class ChangeAlarm {
public:
    /// Forgets past events and takes in new folders. Folders are watched, never files, since an
    /// editor may put another file in a file's place.
    void arm(const fs::path& path) const {
        std::array<char, 4096> events{};
        while (::read(inotify_.get(), events.data(), events.size()) > 0) throw_if_interrupted();
        const fs::path real = spec::resolved(path);
        add(real.parent_path());
        add_tree(real);
    }

    void wait() const { pause_for(poll_interval, inotify_.get()); }

private:
    bool add(const fs::path& folder) const {
        constexpr auto mask =
            IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ONLYDIR | IN_DONT_FOLLOW;
        return inotify_add_watch(inotify_.get(), folder.c_str(), mask) >= 0;
    }

    void add_tree(const fs::path& folder) const {
        if (!add(folder)) return;
        for (const fs::path& entry : list_folder(folder)) {
            if (!intake::is_tool_file(entry.filename())) add_tree(entry);
        }
    }

    Descriptor inotify_{inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
};

// The message of what `work` throws, if it does.
std::optional<std::string> error_of(const std::function<void()>& work) {
    try {
        work();
        return std::nullopt;
    } catch (const InputError& error) {
        return error.what();
    } catch (const std::exception& error) {
        return to_string(Diagnostic{{}, error.what()});
    }
}

struct WatchedFiles {
    explicit WatchedFiles(const std::function<Submission()>& read) {
        error = error_of([&] { work = read(); });
    }

    std::string fingerprint() const {
        if (error) return *error;
        return hash_of_sources(work.files) + (work.problem ? english(work.problem->message) : "");
    }

    Submission work;
    std::optional<std::string> error;
};

}  // namespace

void watch(const fs::path& path, const std::function<Submission()>& read,
           const std::function<void(const Submission&)>& grade) {
    const ChangeAlarm alarm;
    std::optional<std::string> graded;
    for (;;) {
        alarm.arm(path);
        const WatchedFiles now(read);
        if (now.fingerprint() == graded) {
            pause_for(settle_time);  // A busy folder must not keep us spinning.
            alarm.wait();
            continue;
        }
        if (graded) {
            pause_for(now.error || now.work.problem ? settle_time_if_absent : settle_time);
            if (WatchedFiles(read).fingerprint() != now.fingerprint()) continue;
            const std::time_t instant = std::time(nullptr);
            std::tm wall{};
            tell("\n" + render::say(
                            "watch.changed",
                            {{"time", fmt::format("{:%H:%M:%S}", *localtime_r(&instant, &wall))}}));
        }
        // The very text that is graded is remembered, so a save meanwhile shows as a difference.
        graded = now.fingerprint();
        const auto error = now.error ? now.error : error_of([&] { grade(now.work); });
        if (error) tell(*error);
        tell("\n" + render::say("watch.waiting", {{"path", printable_line(path.native())}}));
    }
}

}  // namespace grader::cli
