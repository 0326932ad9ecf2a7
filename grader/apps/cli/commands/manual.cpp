// `grader manual` prints the man page.
#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/common.hpp"
#include "base/embedded.hpp"
#include "base/text.hpp"

namespace grader::cli {
namespace {

std::string roff(std::string_view text) {
    // \& keeps a leading dot or quote from being read as a request.
    return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
}

std::string roff_term(const OptionSpec& parameter) {
    if (!parameter.name.starts_with('-')) return "\\fI" + roff(parameter.name) + "\\fR";
    return "\\fB" + roff(replace_all(parameter.name, ",", ", ")) + "\\fR" +
           (parameter.value.empty() ? "" : " \\fI" + roff(parameter.value) + "\\fR");
}

std::string roff_entry(const OptionSpec& parameter) {
    return fmt::format(".TP\n{}\n{}.\n", roff_term(parameter), roff(parameter.help));
}

std::string roff_synopsis(const Subcommand& command) {
    std::string line = "\\fBgrader " + roff(command.name) + "\\fR";
    for (const OptionSpec& parameter : command.parameters) {
        if (parameter.presence == Presence::required) {
            line += " " + roff_term(parameter);
        } else if (!parameter.name.starts_with('-')) {
            const char* more = parameter.presence == Presence::repeated ? "..." : "";
            line += " [" + roff_term(parameter) + more + "]";
        }
    }
    return line + (command.parameters.empty() ? "" : " [\\fIoptions\\fR]") + "\n.br\n";
}

std::string manual_page(const std::vector<Subcommand>& commands) {
    const std::vector<OptionSpec> common = with_common({});
    std::string synopsis;
    std::string sections;
    for (const Subcommand& command : commands) {
        synopsis += roff_synopsis(command);
        sections += fmt::format(".SS {}\n{}.\n", roff(command.name), roff(command.summary));
        std::vector<std::string> shared;
        for (const OptionSpec& parameter : command.parameters) {
            if (std::ranges::count(common, roff_entry(parameter), roff_entry) > 0) {
                shared.push_back(split(parameter.name, ',').back());
            } else {
                sections += roff_entry(parameter);
            }
        }
        if (!shared.empty()) sections += ".PP\nAlso takes " + roff(join(shared, ", ")) + ".\n";
    }
    std::string options;
    for (const OptionSpec& parameter : common) options += roff_entry(parameter);

    std::string page = replace_all(asset("cli/grader.1"), "@VERSION@", version());
    page = replace_all(page, "@SYNOPSIS@\n", synopsis);
    page = replace_all(page, "@COMMANDS@\n", sections);
    return replace_all(page, "@COMMON@\n", options);
}

}  // namespace

Subcommand manual_command() {
    return {"manual", "Print the man page, for `man -l -`", {}, [](const Arguments&) {
                print(manual_page(all_commands()));
                return Exit::success;
            }};
}

}  // namespace grader::cli
