#include "engine/language/working_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace grader {

// The program may run under another uid. Nobody else can find the folder.
static void make_open_folders(const sandbox::Folder& folder, const fs::path& name) {
    make_folders(folder.path() / name);
    for (fs::path part = name; !part.empty(); part = part.parent_path())
        chmod((folder.path() / part).c_str(), 0777);
}

fs::path lay_out_files(const sandbox::Folder& folder, const Invocation& invocation) {
    std::vector<std::string> names = invocation.output_files;
    for (const auto& [name, content] : invocation.data_files) names.push_back(name);
    std::ptrdiff_t depth = 0;
    for (const fs::path name : names)
        depth = std::max(depth, std::count(name.begin(), name.end(), ".."));
    fs::path start;
    while (depth-- > 0) start /= "grader-run";

    make_open_folders(folder, start);
    for (const std::string& name : names)
        make_open_folders(folder, (start / name).lexically_normal().parent_path());
    for (const auto& [name, content] : invocation.data_files) {
        write_atomically(folder.path() / start / name, content.open());
        chmod((folder.path() / start / name).c_str(), 0666);
    }
    return start;
}

OpenedFiles::OpenedFiles(const fs::path& start, const Invocation& invocation)
    : opened_(invocation.opened) {
    if (opened_ == nullptr) return;
    const auto checked = [](int result) {
        if (result >= 0) return result;
        throw Fault(FaultKind::system,
                    fmt::format("data files cannot be watched with inotify: {}", strerror(errno)));
    };
    events_ = Descriptor(checked(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)));
    for (const auto& [name, content] : invocation.data_files)
        names_[checked(
            inotify_add_watch(events_.get(), (start / name).c_str(), IN_OPEN | IN_ONESHOT))] = name;
}

void OpenedFiles::report() const {
    // An event of a watched file has no name after it.
    for (inotify_event event{}; events_ && read(events_.get(), &event, sizeof event) > 0;) {
        if ((event.mask & IN_Q_OVERFLOW) != 0)
            throw Fault(FaultKind::system, "too many data files were opened to be watched");
        if ((event.mask & IN_OPEN) != 0) opened_->insert(names_.at(event.wd));
    }
}

std::optional<Descriptor> read_output_file(const sandbox::Folder& folder, const fs::path& name) {
    Descriptor at(open(folder.path().c_str(), O_RDONLY | O_CLOEXEC));
    for (const fs::path& part : name.lexically_normal())
        at = Descriptor(
            openat(at.get(), part.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat status {};
    if (fstat(at.get(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_nlink != 1)
        return std::nullopt;
    return at.copy_in_memory();
}

}  // namespace grader
