// `grader start` writes an exercise's starter code.
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>

#include "authoring/scaffold/scaffold.hpp"
#include "base/text.hpp"
#include "cli/common.hpp"
#include "cli/open_exercise.hpp"

namespace grader::cli {
namespace {

// False if the name is taken. O_EXCL also refuses a link, even one that leads nowhere.
bool write_if_absent(const fs::path& path, std::string_view text) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file && errno == EEXIST) return false;
    if (!file) throw_errno("write " + path.string());
    try {
        file.write_all(text, path);
    } catch (const Fault&) {
        unlink(path.c_str());  // Half a starter would pass for work the next time.
        throw;
    }
    return true;
}

std::string watch_command_line(const Arguments& arguments, const fs::path& file) {
    const std::string operand = (file.native().starts_with('-') ? "./" : "") + file.native();
    std::string line = fmt::format("grader check {} {} --watch", shell_quote(arguments.at("ID")),
                                   shell_quote(operand));
    if (const auto course = arguments.find("--course")) line += " --course " + shell_quote(*course);
    return line;
}

Exit run_start(const Arguments& arguments) {
    const Exercise exercise = open_exercise(open_course(arguments), arguments.at("ID"));
    if (!fs::exists(exercise.exercise_folder / "starter.cpp"))
        tell(fmt::format("note: {} has no starter.cpp, so you start from scratch", exercise.id));
    const fs::path folder = arguments.find("DIR").value_or("");
    const fs::path file = folder / (exercise.id + ".cpp");
    if (is_source_name(folder.native()) || (fs::exists(folder) && !fs::is_directory(folder))) {
        throw InputError({folder}, "this names a file, not a folder",
                         fmt::format("Give the folder in which to write {}.cpp.", exercise.id));
    }
    const std::string text = authoring::starter_text(exercise);
    const std::string next = watch_command_line(arguments, file);
    if (!folder.empty()) make_folders(folder);
    if (!write_if_absent(file, text)) {
        throw InputError(
            {file}, "this already exists, and was left as it is",
            "For a fresh starter, give another folder. To go on with this one: " + next);
    }
    print(printable(fmt::format("Wrote {}. To grade it whenever you save it, run:\n  {}\n",
                                file.native(), next)));
    return Exit::success;
}

}  // namespace

Subcommand start_command() {
    return {"start", "Write an exercise's starter file",
            with_common({{"ID", "", "The exercise", Presence::required},
                         {"DIR", "", "Where to write ID.cpp (default: the current folder)"}}),
            run_start};
}

}  // namespace grader::cli
