// `grader review` serves the marking page.
#include <fmt/format.h>
#include <unistd.h>

#include "apps/cli/streams.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/interrupt.hpp"

namespace grader::cli {
namespace {

Exit run_review(const Arguments& arguments) {
    const fs::path site = own_executable().parent_path().parent_path() / "lib/grader/site";
    const std::string port = std::to_string(arguments.number("--port", 0, 65535).value_or(0));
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
