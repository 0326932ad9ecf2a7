#include "languages/cpp/build/include_folders.hpp"

#include <fmt/format.h>

#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

bool compiler_can_read(const Toolchain& toolchain, const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    return path.is_absolute() &&
           std::ranges::any_of(toolchain.compiler().readable_to_compiler,
                               [&](const fs::path& root) { return is_within(real, root); }) &&
           !toolchain.sandbox_with_compiler().hides(path);
}

// Those that the submission does not hold itself.
std::vector<std::string> foreign_includes(const Staging& files) {
    std::vector<std::string> names;
    for (const std::size_t file : files.all()) {
        for (const Include& include : includes_in(files[file].text)) {
            const fs::path name = fs::path(include.name).lexically_normal();
            if (name.is_relative() && !name.native().starts_with("..") &&
                !files.meant_by(include.name, file))
                names.push_back(name);
        }
    }
    return names;
}

}  // namespace

void check_include_folders(const Exercise& exercise, const Toolchain& toolchain, Build& build) {
    const fs::path course = exercise.exercise_folder.parent_path().parent_path();
    for (const fs::path& folder : include_folders_in(exercise.compile.flags)) {
        if (compiler_can_read(toolchain, folder)) continue;
        std::error_code absent;
        for (const std::string& name : foreign_includes(Staging(build.sources))) {
            // A relative folder may be meant from either of these.
            for (const fs::path& start : {exercise.exercise_folder, course}) {
                if (!fs::is_regular_file(start / folder / name, absent)) continue;
                throw InputError(
                    {exercise.exercise_folder / "exercise.yaml"},
                    fmt::format("a submission includes {} from {}, which `compile.flags` names "
                                "but the confined compiler cannot read",
                                name, folder.native()),
                    "Install those headers under /usr/local/include, or hand them to students.");
            }
        }
        if (folder.is_relative() || fs::exists(folder, absent)) continue;
        build.doubts.push_back(Message("attention.include_folder", {{"folder", folder.native()}}));
    }
}

}  // namespace grader::cpp
