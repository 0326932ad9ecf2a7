// `grader review` serves the marking page.
#include <fmt/format.h>

#include "apps/cli/common.hpp"
#include "apps/review/review_server.hpp"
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
    review::serve_marking(
        arguments.at("OUT"), port_option(arguments),
        [](const std::string& address, const fs::path& marks_file) {
            print(address + "\n");
            tell(fmt::format(
                "Open that address in a browser. The marks go into {}. Ctrl-C stops the page.",
                printable_line(fs::proximate(marks_file).native())));
        },
        // Scripts take the first line of the standard output for the address.
        [](const std::string& news) {
            if (!news.empty()) tell(trim(news));
        });
    return Exit::success;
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
