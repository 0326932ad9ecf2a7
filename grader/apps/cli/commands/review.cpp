// `grader review` serves the marking page.
#include <fmt/format.h>
#include <unistd.h>

#include "apps/cli/common.hpp"
#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"

namespace grader::cli {
namespace {

int port_option(const Arguments& arguments) {
    const std::string text = arguments.find("--port").value_or("0");
    const std::int64_t port = parse_integer(text).value_or(-1);
    if (port >= 0 && port <= 65535) return static_cast<int>(port);
    throw InputError({}, fmt::format("--port cannot be \"{}\"", text),
                     "Give a whole number up to 65535.");
}

Exit run_review(const Arguments& arguments) {
    const fs::path site = own_executable().parent_path().parent_path() / "lib/grader/site";
    const std::string port = std::to_string(port_option(arguments));
    throw_if_interrupted();
    execl(site.c_str(), site.c_str(), "review", arguments.at("OUT").c_str(), port.c_str(), nullptr);
    throw_errno(fmt::format("start {}, which an installed grader has and a handout's lacks",
                            site.native()));
}

}  // namespace

Subcommand review_command() {
    return {"review",
            "Mark a class by hand, in a browser",
            {{"OUT", "", "The folder that `grade` wrote", Presence::required},
             {"--port", "N", "The port on this machine (default: a free one)"}},
            run_review};
}

}  // namespace grader::cli
