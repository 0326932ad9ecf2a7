#include "languages/cpp/build/include_folders.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

// Those that the submission does not hold itself.
std::vector<std::string> foreign_includes(const std::vector<SourceFile>& sources) {
    std::vector<std::string> names;
    for (const SourceFile& source : sources) {
        for (const Include& include : includes_in(source.text)) {
            const fs::path name = fs::path(include.name).lexically_normal();
            const auto is_it = [&](const SourceFile& file) {
                return fs::path(file.name).filename() == name.filename();
            };
            if (name.is_relative() && !name.native().starts_with("..") &&
                std::ranges::none_of(sources, is_it))
                names.push_back(name);
        }
    }
    return names;
}

}  // namespace

void check_include_folders(const Exercise& exercise, const Toolchain& toolchain, Build& build) {
    const fs::path course = exercise.exercise_folder.parent_path().parent_path();
    for (const fs::path& folder : include_folders_in(exercise.compile.flags)) {
        if (toolchain.compiler_can_read(folder)) continue;
        std::error_code absent;
        for (const std::string& name : foreign_includes(build.sources)) {
            // A relative folder may be meant from either of these.
            for (const fs::path& start : {exercise.exercise_folder, course}) {
                if (!fs::is_regular_file(start / folder / name, absent)) continue;
                throw InputError(
                    {exercise.exercise_folder / "exercise.yaml"},
                    fmt::format(
                        "a submission includes {} from {}, which `compile.flags` names but the "
                        "confined compiler cannot read",
                        name, folder.native()),
                    "Install those headers under /usr/local/include, or hand them to the "
                    "students.");
            }
        }
        if (folder.is_absolute() && !fs::exists(folder, absent)) {
            build.doubts.push_back(
                fmt::format("it does not compile, and `compile.flags` names {}, which this machine "
                            "lacks. Remove "
                            "the flag, or install its headers under /usr/local/include.",
                            folder.native()));
        }
    }
}

}  // namespace grader::cpp
