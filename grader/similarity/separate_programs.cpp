#include "similarity/separate_programs.hpp"

#include <algorithm>

#include "model/submission.hpp"
#include "toolchain/source/lexer.hpp"

namespace grader::similarity {

std::vector<SeparateProgram> separate_programs(const std::vector<SourceFile>& files,
                                               const Exercise& exercise, bool prefers_named) {
    std::vector<SeparateProgram> programs;
    std::vector<SourceFile> starts;
    std::vector<SourceFile> shared;
    for (const SourceFile& file : files) {
        const auto is_for = [&](const Group& group) {
            return folded_file_name(group.student_file) == folded_file_name(file.name);
        };
        const bool is_start = is_source_name(file.name) &&
                              (toolchain::defines_function(file.text, "main") ||
                               (exercise.function &&
                                toolchain::defines_function(file.text, exercise.function->name)));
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

}  // namespace grader::similarity
