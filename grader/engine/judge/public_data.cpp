#include "engine/judge/public_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "engine/judge/harnesses.hpp"
#include "spec/solutions.hpp"

namespace grader::judge {
namespace {

std::set<fs::path> hidden_code(const Exercise& exercise) {
    std::set<fs::path> paths;
    for (const SourceFile& file : suite_code(exercise, true))
        paths.insert(fs::weakly_canonical(path_in_suite(exercise, file.name)));
    return paths;
}

std::vector<DataFile> given_files(const Group& group) {
    std::vector<DataFile> files = group.files;
    for (const Case& item : group.cases)
        files.insert(files.end(), item.command.files.begin(), item.command.files.end());
    return files;
}

// What the hidden groups, or the public ones, name or expect: files, and folders as a whole.
std::set<fs::path> named_data(const Exercise& exercise, bool hidden) {
    std::set<fs::path> paths;
    const auto add_data = [&](const TestData* data) {
        if (const auto* path = std::get_if<fs::path>(data))
            paths.insert(fs::weakly_canonical(*path));
    };
    for (const Group& group : exercise.suite.groups) {
        if (group.hidden != hidden) continue;
        for (const DataFile& file : given_files(group))
            paths.insert(file.is_from_folder() ? file.folder : fs::weakly_canonical(file.path));
        for (const Case& item : group.cases) {
            add_data(std::get_if<TestData>(&item.input));
            if (item.expected) add_data(&*item.expected);
            for (const DataFile& file : item.command.expected_files)
                paths.insert(fs::weakly_canonical(file.path));
        }
    }
    return paths;
}

// Whoever names a file most closely decides whose it is.
fs::path closest_named(fs::path file, const std::set<fs::path>& hidden,
                       const std::set<fs::path>& shown) {
    while (!hidden.contains(file) && !shown.contains(file) && file.has_relative_path())
        file = file.parent_path();
    return file;
}

}  // namespace

fs::path path_in_suite(const Exercise& exercise, const std::string& name) {
    return exercise.testcase_folder / name.substr(tests_prefix.size());
}

std::vector<SourceFile> suite_code(const Exercise& exercise, bool hidden) {
    std::vector<std::string> sources;
    for (const Group& group : exercise.suite.groups) {
        if (group.hidden == hidden) std::ranges::copy(group.sources, std::back_inserter(sources));
    }
    if (sources.empty()) return {};
    std::vector<SourceFile> files = exercise.language->harnesses()->suite_files(exercise, sources);
    std::erase_if(files, [](const SourceFile& file) {
        return syntax_of(file.name)->is_framework_file(file.name);
    });
    return files;
}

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
        const fs::path named = closest_named(file.path, hidden, shown);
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

std::vector<DataFile> shared_files(const Exercise& exercise, const Group& group,
                                   std::vector<DataFile> files) {
    if (group.hidden || std::ranges::none_of(files, &DataFile::is_from_folder)) return {};
    const std::set<fs::path> code = hidden_code(exercise);
    const std::set<fs::path> hidden = named_data(exercise, true);
    const std::set<fs::path> shown = named_data(exercise, false);
    std::erase_if(files, [&](const DataFile& file) {
        if (!file.is_from_folder() || code.contains(file.path)) return true;
        const fs::path named = closest_named(file.path, hidden, shown);
        return named == file.path || !hidden.contains(named);
    });
    return files;
}

void require_public_data(const Exercise& exercise) {
    for (const Group& group : exercise.suite.groups) {
        const std::vector<DataFile> shared = shared_files(exercise, group, given_files(group));
        if (shared.empty()) continue;
        const fs::path named =
            closest_named(shared[0].path, named_data(exercise, true), named_data(exercise, false));
        throw InputError(
            group.where,
            fmt::format("the public group {} and a hidden group both name the folder {}, so a "
                        "handout would hold the hidden group's data",
                        group.name, named.native()),
            fmt::format("Split it: copy what students may see to a folder of its own, and give "
                        "the public group `files: {{{0}: public-{0}}}`. Or name those files "
                        "one by one there.",
                        named.filename().native()));
    }
}

}  // namespace grader::judge
