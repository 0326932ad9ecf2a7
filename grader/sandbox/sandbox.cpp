#include "sandbox/sandbox.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <csignal>

#include "base/errors.hpp"
#include "base/interrupt.hpp"
#include "sandbox/disk_watch.hpp"
#include "sandbox/jail.hpp"

namespace grader::sandbox {

Folder::Folder(const fs::path& parent) : scratch_(parent, "") {
    chmod(path().c_str(), 0755);
}

std::string Folder::from_sibling(const fs::path& file) const {
    return ".." / path().filename() / file;
}

void Folder::put(const fs::path& name, std::string_view bytes) const {
    write_file(path() / name, bytes);
    open_up(name);
}

void Folder::put_file(const fs::path& name, const fs::path& source) const {
    make_folders((path() / name).parent_path());
    link_or_copy(source, path() / name);
    open_up(name);
}

void Folder::require_room(Bytes size) const {
    require_room_in(path(), size);
}

// Whatever the umask, since commands may run under another uid.
void Folder::open_up(const fs::path& name) const {
    for (fs::path part = name; !part.empty(); part = part.parent_path()) {
        chmod((path() / part).c_str(), 0755);
    }
}

Sandbox::Sandbox(std::size_t jobs) : jail_(area_.path() / "root"), jobs_(jobs), admission_(jobs) {
    struct statvfs volume {};
    if (statvfs(area_.path().c_str(), &volume) == 0 && (volume.f_flag & ST_NOEXEC) != 0) {
        throw Fault(FaultKind::sandbox,
                    area_.path().parent_path().string() +
                        " is mounted noexec; set TMPDIR to a folder where programs can run");
    }
    lay_out();

    std::optional<std::string> problem;
    for (const Mechanisms& candidate : {
             Mechanisms{.landlock = true, .seccomp = true, .drop_uid = true},
             Mechanisms{.landlock = true, .seccomp = true},
             Mechanisms{.jail = true, .seccomp = true, .drop_uid = true},
             Mechanisms{.seccomp = true, .drop_uid = true},
             Mechanisms{.seccomp = true},
             Mechanisms{},
         }) {
        problem = probe(candidate);
        if (problem) continue;
        if (candidate.jail) add_devices(jail_);
        return;
    }
    throw Fault(FaultKind::sandbox, "cannot run anything here: " + *problem);
}

void Sandbox::lay_out() const {
    // So that a program can reach its own folder by its whole path, as current_path() gives it.
    if (geteuid() == 0 && chown(area_.path().c_str(), 0, unprivileged_id) == 0)
        chmod(area_.path().c_str(), 0710);
    make_folders(jail_ / "scratch");
    chmod(jail_.c_str(), 0755);
    chmod((jail_ / "scratch").c_str(), 0711);  // Passable but not listable.
}

void Sandbox::tidy() {
    {
        const std::lock_guard lock(filling_jail_);
        area_.restore();
        lay_out();
        if (mechanisms_.jail) add_devices(jail_);
        for (const fs::path& path : mirrored_) mirror_into(jail_, path);
        for (const auto& [path, text] : written_) put_in_jail(path, text);
    }
    const std::lock_guard lock(mutex_);
    while (idle_.size() < jobs_) idle_.push_back(std::make_unique<SupervisorLink>());
}

std::optional<std::string> Sandbox::probe(const Mechanisms& mechanisms) {
    if (mechanisms.drop_uid && geteuid() != 0) return "not root";
    mechanisms_ = mechanisms;
    const auto folder = make_workspace();
    // An output limit of zero is within any limit that was inherited.
    const Command command{.folder = folder->path(), .limits = {.output = {}}};
    try {
        if (run(command, Descriptor::in_memory()).succeeded()) return std::nullopt;
        return "the scratch folder cannot be written; set TMPDIR to a folder with free space";
    } catch (const Fault& fault) {
        return fault.what();
    }
}

Containment Sandbox::containment() const {
    if (mechanisms_.landlock) return Containment::full;
    return mechanisms_.jail ? Containment::uid : Containment::limits;
}

std::unique_ptr<Folder> Sandbox::make_read_only_folder() const {
    return std::make_unique<Folder>(jail_ / "scratch");
}

std::unique_ptr<Folder> Sandbox::make_workspace() const {
    auto folder = make_read_only_folder();
    if (mechanisms_.drop_uid) {  // If this fails, so does the probe of these mechanisms.
        std::ignore = chown(folder->path().c_str(), unprivileged_id, unprivileged_id);
    }
    return folder;
}

void Sandbox::add_to_jail(const std::vector<fs::path>& paths) {
    if (!mechanisms_.jail) return;
    const std::lock_guard lock(filling_jail_);
    for (const fs::path& path : paths) {
        throw_if_interrupted();
        mirror_into(jail_, path);
        mirrored_.insert(path);
    }
}

void Sandbox::write_in_jail(const fs::path& path, std::string_view text) {
    const std::lock_guard lock(filling_jail_);
    put_in_jail(path, text);
    written_[path] = text;
}

void Sandbox::put_in_jail(const fs::path& path, std::string_view text) const {
    make_folders(jail_ / path.relative_path().parent_path());
    write_if_changed(jail_ / path.relative_path(), text);
    for (fs::path part = path.relative_path(); !part.empty(); part = part.parent_path())
        chmod((jail_ / part).c_str(), 0755);
}

bool Sandbox::hides(const fs::path& path) const {
    return mechanisms_.jail && fs::exists(path) && !fs::exists(jail_ / path.relative_path());
}

// A link that throws is not handed back, and one that was killed while idle is passed over.
Reply Sandbox::run_on_supervisor(const Request& request, const Descriptor& input,
                                 const Descriptor& output) {
    std::unique_lock lock(mutex_);
    std::unique_ptr<SupervisorLink> link;
    for (; !link && !idle_.empty(); idle_.pop_back()) {
        if (idle_.back()->is_alive()) link = std::move(idle_.back());
    }
    lock.unlock();
    if (!link) link = std::make_unique<SupervisorLink>();
    Reply reply = link->run(request, input, output);
    lock.lock();
    idle_.push_back(std::move(link));
    return reply;
}

Run Sandbox::exchange(const Request& request, const Descriptor& input, Concurrency concurrency) {
    const bool needs_streams = request.mechanisms.jail && request.command.opens_streams;
    if (needs_streams && request.interactor) {
        throw Fault(FaultKind::sandbox,
                    "without Landlock, a program cannot talk to an interactor through /dev/stdin "
                    "or /dev/stdout; grade it on a machine that has Landlock");
    }
    const Admission::Turn turn(admission_, needs_streams ? Concurrency::alone : concurrency,
                               request.command.role != Role::toolchain);
    throw_if_interrupted();
    std::optional<StreamFiles> streams;
    if (needs_streams) streams.emplace(jail_, input);
    Descriptor output = Descriptor::in_memory();
    Reply reply = run_on_supervisor(request, input, output);
    if (streams) streams->collect(output, reply.log, request.command.channel);
    if (!reply.setup_error.empty()) throw Fault(FaultKind::sandbox, reply.setup_error);
    if (request.mechanisms.seccomp &&
        (reply.usage.died_of(SIGKILL) || reply.interactor_usage.died_of(SIGKILL))) {
        throw Fault(FaultKind::system,
                    "the system killed a run, probably for lack of memory; try fewer --jobs");
    }
    if (reply.usage.ending == Ending::starved || reply.interactor_usage.ending == Ending::starved)
        throw Fault(FaultKind::system, "the machine is too busy for a run to finish; grade again");
    const bool ran_beside_others = turn.ran_beside_others();
    reply.usage.room = std::max(reply.usage.room, reply.interactor_usage.room);
    if (reply.usage.room == Room::lacking && !ran_beside_others) {
        throw Fault(FaultKind::disk_full,
                    "TMPDIR had too little room for the files that a program may write; free some, "
                    "or set TMPDIR to another folder");
    }
    const double own_cpus = ran_beside_others && concurrency != Concurrency::nearly_alone
                                ? static_cast<double>(jobs_ - 1)
                                : 0;
    const bool was_crowded =
        reply.usage.waited > reply.usage.cpu / 5 + std::chrono::milliseconds(10) ||
        reply.usage.other_cpus > own_cpus + 0.5;
    Run run{reply.usage, std::move(output), std::move(reply.log), ran_beside_others, was_crowded};
    run.overlap = turn.overlap();
    if (request.interactor)
        run.interactor =
            std::make_unique<Run>(Run{reply.interactor_usage, {}, std::move(reply.interactor_log)});
    return run;
}

Run Sandbox::converse(const Command& program, const Interactor& interactor,
                      Concurrency concurrency) {
    return exchange({program, mechanisms_, interactor}, Descriptor::in_memory(), concurrency);
}

Run Sandbox::run(const Command& command, const Descriptor& input, Concurrency concurrency) {
    return exchange({command, mechanisms_}, input, concurrency);
}

Run Sandbox::run_trusted(const std::vector<std::string>& arguments, std::string_view input) {
    const auto folder = make_read_only_folder();
    const Command command{.arguments = arguments,
                          .folder = folder->path(),
                          .limits = toolchain_limits,
                          .role = Role::toolchain};
    return exchange({command, {}}, Descriptor::in_memory(input), Concurrency::shared);
}

}  // namespace grader::sandbox
