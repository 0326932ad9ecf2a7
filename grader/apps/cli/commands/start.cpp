// `grader start` writes an exercise's starter code.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>

#include "apps/cli/common.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "render/messages/catalogue.hpp"
#include "spec/solutions.hpp"
#include "tools/authoring/scaffold/scaffold.hpp"

namespace grader::cli {
namespace {

// False if the name is taken. O_EXCL also refuses a link, even one that leads nowhere.
bool write_if_absent(const fs::path& path, std::string_view text) {
    if (path.has_parent_path()) make_folders(path.parent_path());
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

Exit run_start(const Arguments& arguments) {
    const Exercise exercise = open_exercise(open_course(arguments), arguments.at("ID"));
    if (!fs::exists(spec::starter_path(exercise)))
        tell_note(Message("start.no_starter",
                          {{"exercise", exercise.id},
                           {"file", spec::starter_path(exercise).filename().native()}}));
    const fs::path folder = arguments.find("DIR").value_or("");
    const std::vector<SourceFile> files = authoring::starter_files(exercise);
    if (is_source_name(folder.native()) || (fs::exists(folder) && !fs::is_directory(folder))) {
        throw InputError(
            {folder}, "this names a file, not a folder",
            fmt::format("Give the folder in which to write {}.", listed(names_of(files))));
    }
    const fs::path work = files.size() == 1 ? folder / files[0].name
                          : folder.empty()  ? "."
                                            : folder;
    const std::string next =
        check_command_line(exercise.id, work, arguments.find("--course")) + " --watch";
    const auto refuse = [&](const fs::path& file) {
        throw InputError(
            {file}, "this already exists, and was left as it is",
            "For a fresh starter, give another folder. To go on with this one: " + next);
    };
    std::vector<std::string> written;
    for (const SourceFile& file : files) {
        written.push_back(folder / file.name);
        if (fs::exists(fs::symlink_status(written.back()))) refuse(written.back());
    }
    for (const SourceFile& file : files) {
        if (!write_if_absent(folder / file.name, file.text)) refuse(folder / file.name);
    }
    // A provided file that is there already is left as it is, since grading replaces it anyway.
    for (const SourceFile& file :
         authoring::all_files_in(exercise.exercise_folder / "provided", exercise.encoding))
        write_if_absent(folder / file.name, file.text);
    const std::string done = render::say(
        exercise.provided.empty() ? "start.wrote" : "start.wrote_beside", {{"files", written}});
    print(printable(done + "\n  " + next + "\n"));
    return Exit::success;
}

}  // namespace

Subcommand start_command() {
    return {"start", "Write an exercise's starter files",
            with_common({{"ID", "", "The exercise", Presence::required},
                         {"DIR", "", "Where to write them (default: the current folder)"}}),
            run_start};
}

}  // namespace grader::cli
