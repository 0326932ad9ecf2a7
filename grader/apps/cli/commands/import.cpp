// `grader import` makes an exercise from a Kattis problem package.
#include "tools/authoring/kattis/import.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/common.hpp"
#include "base/text.hpp"
#include "model/scoring.hpp"

namespace grader::cli {
namespace {

Exit run_import(const Arguments& arguments) {
    const std::string& id = arguments.at("--id");
    const spec::Course course =
        authoring::course_to_write(arguments.find("--course"), fs::current_path());
    tell("course: " + course.root.native());
    Workshop workshop = open_workshop(arguments, authoring::typical_package_memory);
    warn_if_unconfined(workshop, {});
    const authoring::Imported imported =
        authoring::import_package(arguments.at("PACKAGE"), course, id, workshop);

    const Exercise& exercise = imported.exercise;
    std::vector<std::string> lines = {fmt::format(
        "Imported {} as {}: {} in {}, {} points, {}, {}.", exercise.title, id,
        counted(case_indexes(exercise.suite).size(), "case"),
        counted(exercise.suite.groups.size(), "group"), to_string(max_score(exercise.suite)),
        to_string(exercise.limits.time), to_string(exercise.limits.memory))};
    for (const std::string& note : imported.notes) lines.push_back("note: " + note);
    for (const std::string& name : imported.left_out) lines.push_back("left out: " + name);
    lines.push_back("Next, in the course's folder: grader verify " + id);
    for (const std::string& line : lines) print(printable_line(line) + "\n");
    return Exit::success;
}

}  // namespace

Subcommand import_command() {
    std::vector<OptionSpec> parameters =
        with_common({{"PACKAGE", "", "A folder, zip or tar", Presence::required},
                     {"--id", "ID", "The new exercise", Presence::required}});
    std::erase_if(parameters, [](const OptionSpec& parameter) {
        return parameter.name == "--time-scale" || parameter.name == "--no-explain";
    });
    std::ranges::find(parameters, "--course", &OptionSpec::name)->help =
        "The course (default: the nearest one, else the current folder)";
    return {"import", "Turn a Kattis package into an exercise", parameters, run_import};
}

}  // namespace grader::cli
