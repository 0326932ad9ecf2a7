#include "judge/public_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/suite_sources.hpp"
#include "judge/unit_tests/test_settings.hpp"

namespace grader::judge {
namespace {

std::set<fs::path> hidden_code(const Exercise& exercise) {
    std::vector<std::string> sources;
    for (const Group& group : exercise.suite.groups) {
        if (!group.hidden) continue;
        if (const auto* tests = std::any_cast<TestSettings>(&group.settings))
            sources.insert(sources.end(), tests->sources.begin(), tests->sources.end());
        const auto* cases = std::any_cast<spec::CaseListSettings>(&group.settings);
        if (cases != nullptr && !cases->main.empty()) sources.push_back(cases->main);
    }
    std::set<fs::path> paths;
    if (sources.empty()) return paths;
    for (const SourceFile& file : suite_files_for(exercise, sources))
        paths.insert(fs::weakly_canonical(exercise.testcase_folder /
                                          file.name.substr(toolchain::tests_prefix.size())));
    return paths;
}

// What the hidden groups, or the public ones, name or expect: files, and folders as a whole.
std::set<fs::path> named_data(const Exercise& exercise, bool hidden) {
    std::set<fs::path> paths;
    const auto add_data = [&](const TestData* data) {
        if (const auto* path = std::get_if<fs::path>(data))
            paths.insert(fs::weakly_canonical(*path));
    };
    const auto add_named = [&](const std::vector<DataFile>& files) {
        for (const DataFile& file : files)
            paths.insert(file.is_from_folder() ? file.folder : fs::weakly_canonical(file.path));
    };
    for (const Group& group : exercise.suite.groups) {
        if (group.hidden != hidden) continue;
        if (const auto* tests = std::any_cast<TestSettings>(&group.settings))
            add_named(tests->files);
        for (const Case& item : group.cases) {
            add_data(std::get_if<TestData>(&item.input));
            if (item.expected) add_data(&*item.expected);
            add_named(item.command.files);
            for (const DataFile& file : item.command.expected_files)
                paths.insert(fs::weakly_canonical(file.path));
        }
    }
    return paths;
}

}  // namespace

std::vector<DataFile> data_files_for(const Exercise& exercise, const Group& group,
                                     std::vector<DataFile> files) {
    if (group.hidden || std::ranges::none_of(files, &DataFile::is_from_folder)) return files;
    const std::set<fs::path> code = hidden_code(exercise);
    std::erase_if(files, [&](const DataFile& file) {
        return file.is_from_folder() && code.contains(file.path);
    });
    // The program may well read a data file, so leaving one out could change the answers.
    const std::set<fs::path> hidden = named_data(exercise, true);
    const std::set<fs::path> shown = named_data(exercise, false);
    for (const DataFile& file : files) {
        // Whoever names it most closely decides, and a public group wins a tie.
        fs::path named = file.path;
        while (!hidden.contains(named) && !shown.contains(named) && named.has_relative_path())
            named = named.parent_path();
        if (!hidden.contains(named) || shown.contains(named)) continue;
        throw InputError(
            group.where,
            fmt::format(
                "a folder under `files` of the public group {} holds a file of a hidden group",
                group.name),
            fmt::format("Move {} to another folder, or name it in a public group too if students "
                        "may see it.",
                        file.path.native()));
    }
    return files;
}

}  // namespace grader::judge
