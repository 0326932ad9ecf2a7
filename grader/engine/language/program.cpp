#include "engine/language/program.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "engine/language/working_folder.hpp"

namespace grader {
namespace {

constexpr const char* program_name = "program";
constexpr std::string_view stream_prefix = "/dev/std";

}  // namespace

Program::Program(const Workshop& workshop, Runnable runnable)
    : workshop_(workshop),
      runnable_(std::move(runnable)),
      own_folder_(workshop.sandbox().make_read_only_folder()) {
    const bool has_jail = workshop.sandbox().containment() == Containment::uid;
    const auto put = [&](const std::string& name, const store::Blob& content) {
        content.path().empty() ? own_folder_->put(name, content.read())
                               : own_folder_->put_file(name, content.path());
        names_streams_ |= has_jail && contains(content.read(), stream_prefix);
    };
    put(program_name, runnable_.entry);
    for (const auto& [name, content] : runnable_.files) put(name, content);
}

// Making and removing a folder is a good part of a short run.
std::unique_ptr<sandbox::Folder> Program::take_workspace() const {
    const std::lock_guard lock(*mutex_);
    if (untouched_.empty()) return workshop_.sandbox().make_workspace();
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
        .arguments = followed_by(invocation.wrapper, runnable_.interpreter),
        .folder = folder->path(),
        .readable = *runnable_.readable,
        .environment = followed_by(invocation.environment, runnable_.environment),
        .limits = invocation.limits,
        .overtime = invocation.conditions.overtime,
        .role = invocation.role,
        .channel = invocation.channel,
        .may_fork = invocation.may_fork,
        .subfolder = start,
        .opens_streams =
            names_streams_ || contains(join(invocation.arguments, " "), stream_prefix)};
    command.arguments.push_back(way_up / own_folder_->from_sibling(program_name));
    std::ranges::copy(followed_by(runnable_.arguments, invocation.arguments),
                      std::back_inserter(command.arguments));
    std::ranges::copy(invocation.readable, std::back_inserter(command.readable));
    command.readable.push_back(own_folder_->path());
    return {std::move(folder), std::move(stamp), std::move(command)};
}

void Program::collect(Launch launch, const Invocation& invocation, sandbox::Run& run) const {
    const sandbox::Folder& folder = *launch.folder;
    runnable_.language->read_ending(run, runnable_, invocation.limits);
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
        run = workshop_.sandbox().converse(
            own.command, {other.command, interaction->rejections, interaction->words_of_score},
            concurrency);
        interaction->interactor.collect(std::move(other), with_input, *run.interactor);
    } else {
        run = workshop_.sandbox().run(own.command, input, concurrency);
    }
    watch.report();
    collect(std::move(own), invocation, run);
    if (!run.may_have_lacked_room()) return run;
    Invocation alone = invocation;
    alone.conditions.concurrency = sandbox::Concurrency::alone;
    return this->run(alone, input.copy_in_memory());
}

}  // namespace grader
