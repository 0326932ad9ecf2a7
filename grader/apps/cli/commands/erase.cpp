// `grader erase` erases one student from an output folder.
#include "course/classroom/erase.hpp"

#include <fmt/format.h>

#include "apps/cli/common.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "render/text/table.hpp"
#include "store/cache.hpp"

namespace grader::cli {
namespace {

Exit run_erase(const Arguments& arguments) {
    const classroom::Erasure erasure =
        classroom::erase_student(arguments.at("OUT"), to_nfc(arguments.at("STUDENT")));
    print(fmt::format("Erased {}, who had {} in the ledger.\n", printable_line(erasure.who),
                      counted(erasure.entries, "record")));
    print(render::render_list("Removed", erasure.removed));
    print(render::render_list("Written again without them", erasure.rewritten));
    print(render::render_list(
        "Look at these, which still have their key or name, or cannot be read", erasure.left));
    print(render::render_list("These teammates keep the work that they shared", erasure.teammates));
    print(render::render_list(
        "These earlier keys had the same name or files. If one was theirs, erase it too",
        {erasure.former_keys.begin(), erasure.former_keys.end()}));

    // Its entries go by hashes, so it cannot tell whose they are.
    const fs::path cache = arguments.find("--cache-dir").value_or(store::default_cache_folder());
    const std::string shown = printable_line(cache.native());
    print(store::empty_cache(cache)
              ? "\nEmptied the cache " + shown + ", which has programs and their output.\n"
              : "\nA grader is using the cache " + shown + ". Delete it once that has ended.\n");
    print(
        "\nOut of reach: the submissions, the assignment file and your gradebook, from which the "
        "next\ngrading would bring them back; other output folders and shards; what `return`, "
        "`term` and\n`similar` wrote elsewhere; the caches and the private copies of other "
        "accounts; backups.\n");
    return Exit::success;
}

}  // namespace

Subcommand erase_command() {
    return {"erase",
            "Erase one student from a class's results, for good",
            {{"OUT", "", "The folder that `grade` wrote", Presence::required},
             {"STUDENT", "", "Their key, as in grades.csv", Presence::required},
             {"--cache-dir", "DIR", "The cache to empty, if the grading had one of its own"}},
            run_erase};
}

}  // namespace grader::cli
