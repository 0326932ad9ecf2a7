// A built program, ready to run confined any number of times.
#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "engine/language/build.hpp"
#include "engine/language/workshop.hpp"

namespace grader {

struct Interaction;

struct Invocation {
    Limits limits;
    sandbox::Channel channel = sandbox::Channel::standard_output;
    std::vector<std::string> arguments;
    /// Put in its working folder first.
    std::vector<std::pair<std::string, const Descriptor*>> files;
    std::vector<std::string> environment;
    sandbox::Role role = sandbox::Role::program;
    sandbox::RunConditions conditions;
    /// A student's program may change these. A name may have folders, and may start with `../`.
    NamedFiles data_files;
    std::vector<std::string> output_files;  // To be collected in Run::files.
    std::vector<std::string> wrapper;       // The command that runs the program, such as valgrind.
    std::vector<fs::path> readable;         // What the wrapper needs.
    bool may_fork = false;
    std::set<std::string>* opened = nullptr;  // Gets the names of the data files that it opens.
    /// With one, the run's input goes to the interactor as the file `input`.
    std::shared_ptr<const Interaction> interaction;
};

class Program {
public:
    Program(const Workshop& workshop, Runnable runnable);

    /// Each run has a folder that no run has touched, so that none can pass anything on to the
    /// next. An allocation that was refused ends it as `memory_limit`. Where a lack of room or an
    /// inherited limit may have decided the run, it throws Fault.
    sandbox::Run run(const Invocation& invocation, const Descriptor& input) const;

private:
    /// A working folder with its files in place, and the command that runs there.
    struct Launch {
        std::unique_ptr<sandbox::Folder> folder;
        std::string stamp;  // Of the folder while it was empty.
        sandbox::Command command;
    };

    std::unique_ptr<sandbox::Folder> take_workspace() const;
    Launch prepare(const Invocation& invocation) const;
    void collect(Launch launch, const Invocation& invocation, sandbox::Run& run) const;

    const Workshop& workshop_;
    Runnable runnable_;
    std::unique_ptr<sandbox::Folder> own_folder_;
    bool names_streams_ = false;  // Looked for only where it matters; see Command::opens_streams.
    std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();
    mutable std::vector<std::unique_ptr<sandbox::Folder>> untouched_;
};

struct Interaction {
    const Program& interactor;
    Invocation invocation;
    // As in sandbox::Interactor.
    std::vector<int> rejections;
    std::string words_of_score;
};

}  // namespace grader
