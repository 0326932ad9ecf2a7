#include "languages/cpp/program.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/text.hpp"
#include "languages/cpp/build/elf_file.hpp"
#include "languages/cpp/working_folder.hpp"
#include "sandbox/machine.hpp"

namespace grader::cpp {
namespace {

constexpr const char* program_name = "program";
constexpr std::string_view stream_prefix = "/dev/std";

// Tells a lack of memory from a plain crash, and the student's lack from this machine's.
void classify_crash(sandbox::Run& run, const Limits& limits, const fs::path& binary) {
    const Bytes installed{static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * getpagesize())};
    const Bytes promised = limits.memory + sandbox::spare_address_space;
    const Bytes space = sandbox::inherited_address_space();
    const Bytes stack = sandbox::inherited_stack();
    // Globals that the kernel cannot map end the program with SIGSEGV before it starts.
    const Bytes globals = run.died_of(SIGSEGV) ? loaded_size(open_file(binary)) : Bytes{};
    const bool did_not_load = globals > std::min({installed, promised, space});
    // A refused `new` aborts. A refused malloc gives a null pointer, but one that a right program
    // can meet takes a limit near the exercise's own.
    const bool is_tight = space < globals + limits.memory * 2 + limits.stack;
    const bool lacked_space =
        space < promised && (run.died_of(SIGABRT) || (run.died_of(SIGSEGV) && is_tight));
    if (lacked_space || (run.died_of(SIGSEGV) && stack < limits.stack && run.memory > stack)) {
        throw Fault(FaultKind::sandbox, std::string("the program may have crashed only because the "
                                                    "grader inherited a low hard limit; raise ") +
                                            (lacked_space ? "ulimit -Hv" : "ulimit -Hs"));
    }
    // The log only chooses between two verdicts that cost the same.
    if (did_not_load || (run.died_of(SIGABRT) && contains(run.log, "instance of 'std::bad_alloc'")))
        run.ending = sandbox::Ending::memory_limit;
}

}  // namespace

Program::Program(const Toolchain& toolchain, const store::Blob& binary)
    : toolchain_(toolchain),
      binary_folder_(toolchain.sandbox_with_compiler().make_read_only_folder()) {
    binary_folder_->put_file(program_name, binary.path());
    names_streams_ = toolchain.sandbox().containment() == Containment::uid &&
                     contains(binary.read(), stream_prefix);
}

Program::Program(const Toolchain& toolchain, std::string_view script, Interpreter interpreter)
    : toolchain_(toolchain),
      binary_folder_(toolchain.sandbox_with_compiler().make_read_only_folder()),
      interpreter_(std::move(interpreter)) {
    binary_folder_->put(program_name, script);
}

bool Program::opens_locales() const {
    return contains(read_file(binary_folder_->path() / program_name), other_locale);
}

bool Program::starts_threads() const {
    return std::ranges::any_of(symbols_of(open_file(binary_folder_->path() / program_name)).needed,
                               [](const std::string& name) {
                                   return name.starts_with("pthread_create") ||
                                          contains(name, "_M_start_thread");
                               });
}

// Making and removing a folder is a good part of a short run.
std::unique_ptr<sandbox::Folder> Program::take_workspace() const {
    const std::lock_guard lock(*mutex_);
    if (untouched_.empty()) return toolchain_.sandbox().make_workspace();
    std::unique_ptr<sandbox::Folder> folder = std::move(untouched_.back());
    untouched_.pop_back();
    return folder;
}

Program::Launch Program::prepare(const Invocation& invocation) const {
    std::unique_ptr<sandbox::Folder> folder = take_workspace();
    std::string stamp = file_stamp(folder->path());
    for (const auto& [name, content] : invocation.files) {
        write_atomically(folder->path() / name, *content);
        chmod((folder->path() / name).c_str(), 0644);
    }
    const fs::path start = lay_out_files(*folder, invocation);
    fs::path way_up;
    for (auto part = start.begin(); part != start.end(); ++part) way_up /= "..";
    sandbox::Command command{
        .arguments = interpreter_.command.empty() ? invocation.wrapper : interpreter_.command,
        .folder = folder->path(),
        .readable = toolchain_.compiler().readable_to_programs,
        .environment = invocation.environment,
        .limits = invocation.limits,
        .overtime = invocation.conditions.overtime,
        .role = invocation.role,
        .channel = invocation.channel,
        .may_fork = invocation.may_fork,
        .subfolder = start,
        .opens_streams =
            names_streams_ || contains(join(invocation.arguments, " "), stream_prefix)};
    command.arguments.push_back(way_up / binary_folder_->from_sibling(program_name));
    for (const auto* more : {&invocation.readable, &interpreter_.readable})
        command.readable.insert(command.readable.end(), more->begin(), more->end());
    command.arguments.insert(command.arguments.end(), invocation.arguments.begin(),
                             invocation.arguments.end());
    command.readable.push_back(binary_folder_->path());
    return {std::move(folder), std::move(stamp), std::move(command)};
}

void Program::collect(Launch launch, const Invocation& invocation, sandbox::Run& run) const {
    const sandbox::Folder& folder = *launch.folder;
    if (run.ending == sandbox::Ending::signalled)
        classify_crash(run, invocation.limits, binary_folder_->path() / program_name);
    for (const std::string& name : invocation.output_files) {
        if (auto file = read_output_file(folder, launch.command.subfolder / name))
            run.files[name] = std::move(*file);
    }
    if (file_stamp(folder.path()) == launch.stamp && fs::is_empty(folder.path())) {
        const std::lock_guard lock(*mutex_);
        untouched_.push_back(std::move(launch.folder));
    }
}

sandbox::Run Program::run(const Invocation& invocation, const Descriptor& input) const {
    Launch own = prepare(invocation);
    const sandbox::Concurrency concurrency = invocation.conditions.concurrency;
    const OpenedFiles watch(own.folder->path() / own.command.subfolder, invocation);
    sandbox::Run run;
    if (const Interaction* interaction = invocation.interaction.get()) {
        Invocation with_input = interaction->invocation;
        with_input.files.emplace_back("input", &input);
        Launch other = interaction->interactor.prepare(with_input);
        run = toolchain_.sandbox().converse(
            own.command, {other.command, interaction->rejections, interaction->words_of_score},
            concurrency);
        interaction->interactor.collect(std::move(other), with_input, *run.interactor);
    } else {
        run = toolchain_.sandbox().run(own.command, input, concurrency);
    }
    watch.report();
    collect(std::move(own), invocation, run);
    if (!run.may_have_lacked_room()) return run;
    Invocation alone = invocation;
    alone.conditions.concurrency = sandbox::Concurrency::alone;
    return this->run(alone, input.copy_in_memory());
}

}  // namespace grader::cpp
