// `grader completion` prints the completion script for bash.
#include <fmt/format.h>

#include "apps/cli/streams.hpp"
#include "base/embedded.hpp"
#include "base/text.hpp"

namespace grader::cli {
namespace {

// One branch of the `case` in assets/completion.bash, which says what the variables mean.
std::string completion_branch(const Subcommand& command) {
    std::string operands;
    std::string options;
    bool repeats = false;
    for (const OptionSpec& parameter : command.parameters) {
        if (parameter.name.starts_with('-')) {
            for (const std::string& name : split(parameter.name, ','))
                options += fmt::format(" [{}]={}", name, shell_quote(parameter.value));
        } else {
            const bool or_file = parameter.name == "ID" && contains(parameter.help, "assignment");
            operands += " " + shell_quote(or_file ? "ID_OR_ASSIGNMENT" : parameter.name);
            repeats = parameter.presence == Presence::repeated;
        }
    }
    return fmt::format("        {}) operands=({} ) repeats={} options+=({} ) ;;\n", command.name,
                       operands, repeats, options);
}

std::string completion_script(const std::vector<Subcommand>& commands) {
    std::vector<std::string> names;
    std::string branches;
    for (const Subcommand& command : commands) {
        names.push_back(command.name);
        branches += completion_branch(command);
    }
    const std::string script =
        replace_all(asset("cli/completion.bash"), "@NAMES@", join(names, " "));
    return replace_all(script, "        # @BRANCHES@\n", branches);
}

}  // namespace

Subcommand completion_command() {
    return {"completion", "Print the completion script for bash", {}, [](const Arguments&) {
                print(completion_script(all_commands()));
                return Exit::success;
            }};
}

}  // namespace grader::cli
