#include "toolchain/program.hpp"

#include <link.h>

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "base/text.hpp"
#include "sandbox/machine.hpp"

namespace grader::toolchain {
namespace {

constexpr const char* program_name = "program";

template <class Record>
Record record_at(const Descriptor& file, std::uint64_t offset) {
    const std::string bytes = file.read_at(offset, Bytes{sizeof(Record)});
    Record record{};
    std::memcpy(&record, bytes.data(), bytes.size());
    return record;
}

// Globals that the kernel cannot map end the program with SIGSEGV before it starts.
Bytes loaded_size(const fs::path& binary) {
    const Descriptor file = open_file(binary);
    const auto header = record_at<ElfW(Ehdr)>(file, 0);
    Bytes size;
    for (std::uint64_t i = 0; i < header.e_phnum; ++i) {
        const auto segment = record_at<ElfW(Phdr)>(file, header.e_phoff + i * header.e_phentsize);
        if (segment.p_type == PT_LOAD) size = size + Bytes{segment.p_memsz};
    }
    return size;
}

// Tells a lack of memory from a plain crash, and the student's lack from this machine's.
void classify_crash(sandbox::Run& run, const Limits& limits, const fs::path& binary) {
    const Bytes installed{static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * getpagesize())};
    const Bytes promised = limits.memory + sandbox::spare_address_space;
    const Bytes space = sandbox::inherited_address_space();
    const Bytes stack = sandbox::inherited_stack();
    const bool refused =
        (run.died_of(SIGABRT) && contains(run.log, "instance of 'std::bad_alloc'")) ||
        (run.died_of(SIGSEGV) && loaded_size(binary) > std::min({installed, promised, space}));
    if ((refused && space < promised) ||
        (run.died_of(SIGSEGV) && stack < limits.stack && run.memory > stack)) {
        throw Fault(FaultKind::sandbox, std::string("the program may have crashed only because the "
                                                    "grader inherited a low hard limit; raise ") +
                                            (refused ? "ulimit -Hv" : "ulimit -Hs"));
    }
    if (refused) run.ending = sandbox::Ending::memory_limit;
}

}  // namespace

Program::Program(const Toolchain& toolchain, const store::Blob& binary)
    : toolchain_(toolchain), shelf_(toolchain.furnished_sandbox().make_shelf()) {
    shelf_->put_file(program_name, binary.path());
}

// Making and removing a folder is a good part of a short run.
std::unique_ptr<sandbox::Folder> Program::take_workspace() const {
    const std::lock_guard lock(*mutex_);
    if (untouched_.empty()) return toolchain_.sandbox().make_workspace();
    std::unique_ptr<sandbox::Folder> folder = std::move(untouched_.back());
    untouched_.pop_back();
    return folder;
}

sandbox::Run Program::run(const Invocation& invocation, const Descriptor& input) const {
    std::unique_ptr<sandbox::Folder> folder = take_workspace();
    const std::string stamp = file_stamp(folder->path());
    for (const auto& [name, content] : invocation.files) {
        write_atomically(folder->path() / name, *content);
        chmod((folder->path() / name).c_str(), 0644);
    }
    sandbox::Command command{.arguments = {shelf_->from_sibling(program_name)},
                             .folder = folder->path(),
                             .readable = toolchain_.compiler().readable_to_programs,
                             .environment = invocation.environment,
                             .limits = invocation.limits,
                             .overtime = invocation.overtime,
                             .role = invocation.role,
                             .channel = invocation.channel};
    command.arguments.insert(command.arguments.end(), invocation.arguments.begin(),
                             invocation.arguments.end());
    command.readable.push_back(shelf_->path());

    sandbox::Run run = toolchain_.sandbox().run(command, input, invocation.company);
    if (run.ending == sandbox::Ending::signalled)
        classify_crash(run, invocation.limits, shelf_->path() / program_name);
    for (const std::string& name : invocation.log_files) {
        const fs::path file = folder->path() / name;
        if (fs::is_regular_file(fs::symlink_status(file)))
            run.log += open_file(file).read_at(0, kib(4));
    }
    if (file_stamp(folder->path()) == stamp && fs::is_empty(folder->path())) {
        const std::lock_guard lock(*mutex_);
        untouched_.push_back(std::move(folder));
    }
    return run;
}

}  // namespace grader::toolchain
