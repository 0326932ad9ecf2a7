// The entry point of bin/grader.
#include "apps/cli/subcommand.hpp"
#include "base/entry.hpp"
#include "sandbox/supervisor.hpp"

int main(int argc, char** argv) {
    using namespace grader;
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 1 && words[0] == sandbox::supervisor_argument) return sandbox::supervise();
    return run_as_main([&] { return static_cast<int>(cli::dispatch(cli::all_commands(), words)); });
}
