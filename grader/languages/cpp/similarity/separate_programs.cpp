#include "languages/cpp/similarity/separate_programs.hpp"

#include <algorithm>

#include "engine/language/language.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "languages/cpp/syntax/outline.hpp"

namespace grader::cpp::reading {

std::vector<SeparateProgram> separate_programs(const std::vector<SourceFile>& files,
                                               const Exercise& exercise, bool prefers_named) {
    std::vector<SeparateProgram> programs;
    std::vector<SourceFile> starts;
    std::vector<SourceFile> shared;
    for (const SourceFile& file : files) {
        const auto is_for = [&](const Group& group) {
            return folded_file_name(group.student_file) == folded_file_name(file.name);
        };
        const bool is_start =
            is_source_name(file.name) &&
            (defines_function(file.text, "main") ||
             (exercise.function && defines_function(file.text, exercise.function->name)));
        if (std::ranges::any_of(exercise.suite.groups, is_for)) {
            programs.push_back({file.name, {file}});
        } else if (!is_start) {
            shared.push_back(file);
        } else if (file.is_named || std::ranges::count(starts, file.text, &SourceFile::text) == 0) {
            starts.push_back(file);
        }
    }
    if (prefers_named && std::ranges::any_of(starts, &SourceFile::is_named))
        std::erase_if(starts, [](const SourceFile& file) { return !file.is_named; });
    if (starts.empty() && !shared.empty()) programs.push_back({"", shared});
    for (const SourceFile& start : starts) {
        programs.push_back({starts.size() > 1 ? start.name : "", shared});
        programs.back().files.insert(programs.back().files.begin(), start);
    }
    return programs;
}

std::vector<SourceFile> helpers_among(std::vector<SourceFile> spares,
                                      const std::vector<SourceFile>& files) {
    std::vector<SourceFile> helpers;
    if (spares.empty()) return helpers;
    std::set<std::string> used;
    std::set<std::string> defined;
    std::set<std::string> included;
    const auto take = [&](const SourceFile& file) {
        for (const Token& token : tokens_with_macros(file.text)) used.emplace(token.text);
        defined.merge(names_defined_in(file.text));
        included.merge(names_in_directives(file.text));
    };
    const auto is_needed = [&](const SourceFile& file) {
        if (!is_source_name(file.name)) return included.contains(folded_file_name(file.name));
        const std::set<std::string> own = names_defined_in(file.text);
        return !own.contains("main") && std::ranges::any_of(own, [&](const std::string& name) {
            return used.contains(name) && !defined.contains(name);
        });
    };
    std::ranges::for_each(files, take);
    for (auto next = std::ranges::find_if(spares, is_needed); next != spares.end();
         next = std::ranges::find_if(spares, is_needed)) {
        take(helpers.emplace_back(std::move(*next)));
        spares.erase(next);
    }
    return helpers;
}

}  // namespace grader::cpp::reading
