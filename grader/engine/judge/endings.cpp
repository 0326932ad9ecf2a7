#include "engine/judge/endings.hpp"

#include <csignal>

namespace grader::judge {
namespace {

Message signal_message(int number) {
    switch (number) {
        case SIGSEGV:
        case SIGBUS:
            return Message("ending.segfault");
        case SIGFPE:
            return Message("ending.division");
        case SIGABRT:
            return Message("ending.aborted");
        case SIGILL:
        case SIGTRAP:
            return Message("ending.illegal_instruction");
        default:
            return Message("ending.signal", {{"signal", number}});
    }
}

}  // namespace

Message ending_message(const sandbox::Usage& usage, const Limits& limits) {
    using namespace sandbox;
    switch (usage.ending) {
        case Ending::exited:
            return Message("ending.exited", {{"code", usage.code}});
        case Ending::signalled:
            return signal_message(usage.code);
        case Ending::cpu_limit:
            return Message("ending.cpu", {{"limit", to_string(limits.time)}});
        case Ending::wall_limit:
            return Message("ending.asleep", {{"limit", to_string(wall_limit_for(limits.time))}});
        case Ending::memory_limit:
            return Message("ending.memory", {{"limit", to_string(limits.memory)}});
        case Ending::output_limit:
            if (!usage.passed_quota)
                return Message("ending.output", {{"limit", to_string(limits.output)}});
            return Message("ending.folder", {{"size", to_string(disk_quota_for(limits))},
                                             {"files", most_files},
                                             {"levels", deepest_folders}});
        case Ending::thread_limit:
            return Message("ending.threads",
                           {{"running", most_threads}, {"unjoined", most_unjoined_threads}});
        case Ending::process_limit:
            return Message("ending.processes", {{"limit", most_processes}});
        case Ending::starved:
            return Message("ending.starved");
        case Ending::deadlock:
            return Message("ending.deadlock");
        case Ending::jammed:
            return Message("ending.jammed");
        case Ending::stopped:
            return Message("ending.stopped");
    }
    return {};
}

}  // namespace grader::judge
