#include "spec/group_reader.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "spec/exercise_files.hpp"
#include "spec/solutions.hpp"

namespace grader::spec {

Languages read_languages(const yaml::Value& node) {
    Languages languages;
    for (const yaml::Value& item : node.one_or_more()) {
        const Language* language = all_languages()[item.one_of(ids_of(all_languages()))];
        if (std::ranges::count(languages, language) == 0) languages.push_back(language);
    }
    if (languages.empty()) node.fail("this names no language", "Name one, or remove the key.");
    return languages;
}

void require_languages(const yaml::Fields& fields, std::string_view key, const Exercise& exercise,
                       const std::function<bool(const Language&)>& fits) {
    if (!fields.find(key)) return;
    for (const Language* language : solution_languages(exercise)) {
        if (fits(*language)) continue;
        fields.forbid(
            key, "is not for " + language->title,
            "Remove it, or have no " + language->title + " in `languages` and in the reference.");
    }
}

void require_tool(const yaml::Value& node, const fs::path& source) {
    if (is_file(source)) return;
    node.fail(fmt::format("there is no {}: {} is missing", source.stem().native(), source.native()),
              "Add that file.");
}

static bool has_harnesses(const fs::path& file) {
    const Language* language = language_of(file.native());
    return language != nullptr && language->harnesses() != nullptr;
}

// Names appear in tables, in `--case` and as parts of paths.
std::string read_name(const yaml::Value& node) {
    constexpr std::size_t longest_name = 100;
    std::string name = to_nfc(node.text());
    if (name.empty() || name != trim(name) || display_width(name) > longest_name ||
        contains(name, "/") || name != printable_line(name)) {
        node.fail_type(fmt::format("one line of 1 to {} characters without `/`", longest_name),
                       "Use a short name like `large-grid`.");
    }
    return name;
}

fs::path read_suite_file(const yaml::Value& node, const Exercise& exercise) {
    const fs::path& folder = exercise.testcase_folder;
    const std::string name = replace_all(node.text(), "\\", "/");
    fs::path path = (folder / name).lexically_normal();
    std::error_code error;
    const bool exists = !contains(name, std::string(1, '\0')) && is_file(path);
    // Links are followed too, or a course could have any file of the machine shown or packed.
    if (!is_within(path, folder) ||
        (exists && !is_within(fs::canonical(path, error), fs::canonical(folder, error)))) {
        node.fail(fmt::format("{} leads outside {}", yaml::cite(name), folder.string()),
                  "Copy the file into that folder, and give its path from there.");
    }
    if (!exists) {
        std::vector<std::string> present;
        for (const fs::path& entry : list_folder(path.parent_path())) {
            if (is_file(entry)) present.push_back(entry.lexically_relative(folder).string());
        }
        node.fail(fmt::format("there is no file {} in {}", yaml::cite(name), folder.string()),
                  yaml::suggestion(name, present, "Add the file, or correct its name."));
    }
    if (access(path.c_str(), R_OK) != 0) {
        node.fail("cannot read " + path.string(), "Give yourself permission to read it.");
    }
    return path;
}

std::vector<std::string> read_command_words(const yaml::Value& node) {
    if (node.is_scalar()) return split_words(node.data());
    std::vector<std::string> words;
    for (const yaml::Value& item : node.items()) words.push_back(item.data());
    return words;
}

std::vector<std::string> read_flags(const yaml::Value& node) {
    std::vector<std::string> flags = read_command_words(node);
    if (!flags.empty() && !flags.front().starts_with('-')) {
        node.fail(yaml::cite(flags.front()) + " is not a compiler flag",
                  "Start it with a dash, as in `flags: [-Wall]`.");
    }
    return flags;
}

std::string read_code_name(const yaml::Value& node) {
    const fs::path name = fs::path(replace_all(to_nfc(node.text()), "\\", "/")).lexically_normal();
    if (!has_harnesses(name) || name.is_absolute() || *name.begin() == ".." ||
        name.native() != printable_line(name.native()) || contains(name.native(), "\""))
        node.fail_type("the name of a " + default_language().title + " source or header",
                       "Write it with its ending, and any folder before it.");
    return name;
}

std::string read_suite_source(const yaml::Value& node, const Exercise& exercise) {
    const fs::path path = read_suite_file(node, exercise);
    if (!is_source_name(path.native()) || !has_harnesses(path))
        node.fail_type("a " + default_language().title + " source",
                       "The headers that it includes are found by themselves.");
    return path.lexically_relative(exercise.testcase_folder);
}

static std::string read_working_name(const yaml::Value& node) {
    constexpr std::ptrdiff_t most_steps_up = 3;
    const fs::path name = fs::path(replace_all(node.text(), "\\", "/")).lexically_normal();
    const auto is_too_long = [](const fs::path& part) { return part.native().size() > 200; };
    if (name.empty() || name.is_absolute() || name.filename() == ".." ||
        name.native() != printable_line(name.native()) ||
        std::count(name.begin(), name.end(), "..") > most_steps_up ||
        std::any_of(name.begin(), name.end(), is_too_long))
        node.fail_type("a name in the program's working folder",
                       "Write it like map.txt or data/map.txt.");
    return name;
}

static void add_data_files(std::vector<DataFile>& files, const yaml::Value& name,
                           const yaml::Value& source, const Exercise& exercise) {
    const fs::path target = read_working_name(name);
    const fs::path folder =
        (exercise.testcase_folder / replace_all(source.text(), "\\", "/")).lexically_normal();
    if (!is_folder(folder)) {
        if (target == "." || !target.has_filename())
            name.fail_type("a file's name", "Write it like map.txt.");
        return files.push_back({target, read_suite_file(source, exercise)});
    }
    const fs::path real = fs::canonical(folder);
    const fs::path suite = fs::canonical(exercise.testcase_folder);
    if (real == suite || !is_within(real, suite)) {
        source.fail(
            fmt::format("{} is not a folder inside {}", yaml::cite(source.text()), suite.native()),
            "Put the data in a folder of its own there, so that no test comes with it.");
    }
    std::set<fs::path> inside;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(real)) {
        if (entry.is_regular_file() && !entry.is_symlink()) inside.insert(entry.path());
    }
    if (inside.empty())
        source.fail(yaml::cite(source.text()) + " holds no file",
                    "Add the data, or remove it here.");
    for (const fs::path& file : inside)
        files.push_back({(target / file.lexically_relative(real)).lexically_normal(), file, real});
}

std::vector<DataFile> read_data_files(const yaml::Value& node, const Exercise& exercise) {
    std::vector<DataFile> files;
    if (node.is_map()) {
        for (const auto& [name, source] : node.entries())
            add_data_files(files, name, source, exercise);
    } else {
        for (const yaml::Value& item : node.one_or_more())
            add_data_files(files, item, item, exercise);
    }
    std::multiset<std::string> names;
    for (const DataFile& file : files) names.insert(file.name);
    for (const std::string& name : names) {
        const auto inner = names.upper_bound(name + "/");
        if (names.count(name) > 1 || (inner != names.end() && inner->starts_with(name + "/")))
            node.fail("two files or folders would be named " + yaml::cite(name), "Rename one.");
    }
    return files;
}

void UniqueNames::claim(const std::string& name, const yaml::Value& node) {
    const auto [first, is_new] = lines_.emplace(name, node.where().line);
    if (is_new) return;
    node.fail(fmt::format("the {} on line {} is already named {}", noun_, first->second,
                          yaml::cite(name)),
              "Rename one of the two.");
}

}  // namespace grader::spec
