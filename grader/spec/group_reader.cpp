#include "spec/group_reader.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "spec/exercise_files.hpp"

namespace grader::spec {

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

void UniqueNames::claim(const std::string& name, const yaml::Value& node) {
    const auto [first, is_new] = lines_.emplace(name, node.where().line);
    if (is_new) return;
    node.fail(fmt::format("the {} on line {} is already named {}", noun_, first->second,
                          yaml::cite(name)),
              "Rename one of the two.");
}

}  // namespace grader::spec
