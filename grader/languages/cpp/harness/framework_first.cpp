#include "languages/cpp/harness/framework_first.hpp"

#include <algorithm>

#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {

StepResult compile_with_framework_first(BuildSteps& steps, const Unit& unit,
                                        const StepSettings& settings) {
    const std::string framework = "gtest/gtest.h";
    const std::string& text = unit.files[0].text;
    // Not for the course's own copy, nor where options put something else first.
    const bool may_move = steps.is_gcc() && !unit.leading_includes.contains(framework) &&
                          std::ranges::count(unit.include_options, "-include") == 0 &&
                          std::ranges::none_of(unit.files, is_framework_file, &StagedFile::path);
    for (const Token& token : may_move ? tokenize(text) : std::vector<Token>()) {
        const std::vector<Include> includes = includes_in(token.text);
        if (token.kind != TokenKind::directive || includes.empty()) break;
        if (includes[0].name != framework) continue;
        Unit above = unit;
        above.files[0].text.resize(static_cast<std::size_t>(token.text.data() - text.data()));
        if (!steps.compile(above, settings).product) break;
        Unit moved = unit;
        moved.include_options.insert(moved.include_options.begin(), {"-include", framework});
        moved.leading_includes = {framework};
        if (StepResult result = steps.compile(moved, settings); result.product) return result;
        break;
    }
    return steps.compile(unit, settings);
}

}  // namespace grader::cpp
