#include "sandbox/command.hpp"

#include <fmt/format.h>

#include <csignal>

#include "base/text.hpp"

namespace grader::sandbox {
namespace {

std::string describe_signal(int number) {
    switch (number) {
        case SIGSEGV:
        case SIGBUS:
            return "crashed on memory that is not its own (segmentation fault): look for an index "
                   "out of range, a null pointer or endless recursion";
        case SIGFPE:
            return "crashed on an integer division or remainder by zero";
        case SIGABRT:
            return "aborted: an assertion failed, an exception was not caught, or the heap was "
                   "overwritten";
        case SIGILL:
        case SIGTRAP:
            return "crashed on an illegal instruction: look for a function that ends without "
                   "returning its value, or a null pointer";
        default:
            return fmt::format("was stopped by signal {}", number);
    }
}

}  // namespace

std::string describe_ending(const Usage& usage, const Limits& limits) {
    switch (usage.ending) {
        case Ending::exited:
            return fmt::format("exited with code {}", usage.code);
        case Ending::signalled:
            return describe_signal(usage.code);
        case Ending::cpu_limit:
            return fmt::format("used more than {} of CPU time", to_string(limits.time));
        case Ending::wall_limit:
            return fmt::format("was still asleep or waiting after {}",
                               to_string(wall_limit_for(limits.time)));
        case Ending::memory_limit:
            return fmt::format("needed more than {} of memory", to_string(limits.memory));
        case Ending::output_limit:
            if (!usage.passed_quota) return "wrote more than " + to_string(limits.output);
            return fmt::format(
                "filled its working folder, which holds {} in up to {} files and {} levels of "
                "folders",
                to_string(disk_quota_for(limits)), with_commas(most_files), deepest_folders);
        case Ending::thread_limit:
            return fmt::format(
                "had more than {} threads running at once, or {} that were not joined",
                with_commas(most_threads), with_commas(most_unjoined_threads));
        case Ending::process_limit:
            return fmt::format("started more than {} processes", most_processes);
        case Ending::starved:
            return "got too little of the machine's time to finish";
        case Ending::deadlock:
            return "and the interactor were each waiting for the other";
        case Ending::jammed:
            return "and the interactor were both writing, and neither was reading";
        case Ending::stopped:
            return "was stopped, since the other side of the conversation had failed";
    }
    return {};
}

}  // namespace grader::sandbox
