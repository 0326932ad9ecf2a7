// `grader merge` joins the shards of a grading.
#include "apps/cli/common.hpp"
#include "apps/cli/finish_grading.hpp"

namespace grader::cli {
namespace {

Exit run_merge(const Arguments& arguments) {
    const std::vector<std::string> folders = arguments.all("DIR");
    return finish_merge(arguments, {folders.begin(), folders.end()});
}

}  // namespace

Subcommand merge_command() {
    return {"merge",
            "Join the shards of a grading",
            {{"DIR", "", "The folders that `grade --shard` wrote", Presence::repeated},
             {"--out", "DIR", "Where to write the results; an earlier grading there is updated",
              Presence::required},
             {"--gradebook", "FILE", "The gradebook export that the shards had, to fill in"},
             {"--column", "NAME", "The gradebook's column (default: the one with the title)"},
             {"--marks", "FILE", "The marks file (default: the one that the assignment names)"},
             text_or_json()},
            run_merge};
}

}  // namespace grader::cli
