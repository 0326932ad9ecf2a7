#include "languages/cpp/harness/harness_step.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/harness/harness.hpp"
#include "languages/cpp/harness/macro_guard.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/token_list.hpp"

namespace grader::cpp {
namespace {

// Each exit() of the instructor's counts as a driver's end, as a return from main() does (see
// engine/judge/driver_end.hpp). `exit(1)` becomes `exit(GraderEnd() = 1)`, which takes the whole
// argument.
Unit with_exits_marked(const Unit& unit) {
    const StagedFile header{
        "grader-end.h",
        "extern \"C\" int grader_end(int);\n"
        "struct GraderEnd { int operator=(int c) { return grader_end(c); } };\n"};
    return unit.edited(header, [](const StagedFile& file) {
        if (file.origin == Origin::student) return file.text;
        const TokenList tokens(file.text, tokens_with_macros(file.text));
        std::map<std::size_t, std::string> added;
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const bool is_another = tokens.is_one_of(i - 1, ". -> void int bool auto define") ||
                                    (tokens[i - 1] == "::" && tokens.is(i - 2, TokenKind::word) &&
                                     tokens[i - 2] != "std" && !is_keyword(tokens[i - 2]));
            if (tokens.is_one_of(i, "exit _exit _Exit quick_exit") && tokens[i + 1] == "(" &&
                tokens[i + 2] != ")" && !is_another)
                added[tokens.offset_of(i + 1) + 1] = "GraderEnd() = ";
        }
        return with_insertions(file.text, added);
    });
}

// Optimising assertions is much of the time that g++ takes over a test. The student's code, which
// is included above the first test, keeps the exercise's flags.
StepResult compile_with_tests_unoptimised(const CompileStep& compile, const Unit& unit) {
    const TokenList tokens(unit.files[0].text);
    std::size_t first = 0;
    while (first < tokens.size() && !tokens.is_one_of(first, test_macros)) ++first;
    if (first == tokens.size()) return compile(unit);
    Unit quick = unit;
    std::string& text = quick.files[0].text;
    if (!includes_in(text.substr(tokens.offset_of(first))).empty()) return compile(unit);
    text.insert(tokens.offset_of(first), R"pragma(_Pragma("GCC optimize(\"O0\")") )pragma");
    text += "\n\n#pragma GCC reset_options\n";
    const StepResult result = compile(quick);
    const bool shows = contains(result.log, "GCC optimize") || contains(result.log, "GCC reset_");
    return shows ? compile(unit) : result;
}

// GoogleTest can be precompiled only if it is read first. So it is, where only other #include lines
// stand above it, and they compile without it.
StepResult compile_with_framework_first(const CompileStep& compile, const Unit& unit) {
    const std::string framework = "gtest/gtest.h";
    // Not for the course's own copy, nor where the prelude comes first.
    if (unit.leading_includes.contains(framework) || unit.has_prelude ||
        std::ranges::any_of(unit.files, is_framework_file, &StagedFile::path))
        return compile(unit);
    const TokenList tokens(unit.files[0].text);
    for (std::size_t i = 0; i < tokens.size() && include_at(tokens.at(i)); ++i) {
        if (include_at(tokens.at(i))->name != framework) continue;
        Unit above = unit;
        above.files[0].text.resize(tokens.offset_of(i));
        if (!compile(above).product) break;
        Unit moved = unit;
        moved.include_options.insert(moved.include_options.end(), {"-include", framework});
        moved.leading_includes = {framework};
        if (StepResult result = compile(moved); result.product) return result;
        break;
    }
    return compile(unit);
}

bool is_optimised(const Flags& flags) {
    const auto last = std::find_if(flags.rbegin(), flags.rend(),
                                   [](const std::string& flag) { return flag.starts_with("-O"); });
    return last != flags.rend() && *last != "-O0";
}

// Each layer edits the unit, and hands it to the one before it.
StepResult compile_instructors(Toolchain& toolchain, const Unit& unit, const StepSettings& settings,
                               const BuildRequest& request, const Harness& harness,
                               bool is_shared) {
    CompileStep compile = [&](const Unit& last) {
        return is_shared ? toolchain.compile_once(last, settings)
                         : toolchain.compile(last, settings);
    };
    const auto add_layer = [&](const auto& layer) { compile = std::bind_front(layer, compile); };
    const StagedFile& source = unit.files[0];
    if (toolchain.compiler().is_gcc && !is_shared) add_layer(&compile_with_framework_first);
    if (toolchain.compiler().is_gcc && harness.has_default_main && harness.is_trusted &&
        source.origin == Origin::tests && !is_framework_file(source.path))
        add_layer(&compile_with_tests_unoptimised);
    if (!is_shared) {
        add_layer([&](const CompileStep& next, const Unit& edited) {
            return compile_guarded(toolchain, next, edited, settings);
        });
        add_layer([&](const CompileStep& next, const Unit& edited) {
            return compile_filled(next, edited, request);
        });
    }
    if (harness.has_default_main) return compile(unit);
    return compile_edited(compile, unit, with_exits_marked(unit), "GraderEnd");
}

}  // namespace

StepResult compile_for_harness(Toolchain& toolchain, const Unit& unit, const BuildRequest& request,
                               const Harness& harness) {
    const Origin origin = unit.files[0].origin;
    const bool is_framework = origin != Origin::student && is_framework_file(unit.files[0].path);
    StepSettings settings = settings_for(toolchain, request);
    // A framework takes long to optimise, and no time to run.
    if (is_framework) settings.flags = followed_by(request.flags, {"-O0", "-fno-lto"});
    if (origin == Origin::tests || is_framework) {
        settings.flags = followed_by(settings.flags, harness.compile_options);
        if (!unit.has_students_code()) settings.flags.emplace_back("-w");
    }
    // The whole class shares the object, and no student can make it slow.
    const bool is_shared = !unit.has_students_code() &&
                           (origin != Origin::tests || harness.is_trusted || is_framework);
    if (is_shared) settings.limits.time *= 10;
    const auto compile = [&] {
        if (origin == Origin::student) return compile_solution(toolchain, unit, settings, request);
        const auto make = [&] {
            return compile_instructors(toolchain, unit, settings, request, harness, is_shared);
        };
        if (is_shared) return make();
        const Flags recipe = {harness.has_default_main ? "tests" : "driver",
                              harness.is_trusted ? "trusted" : "",
                              request.fills_memory ? "filled" : ""};
        return toolchain.remembered(toolchain.key_of(unit, settings, recipe), make);
    };
    StepResult result = compile();
    if (is_shared || !result.product || !contains(result.log, "-Wreturn-type") ||
        !is_optimised(settings.flags))
        return result;
    // A function that ends without a return would run on into whatever follows it, and that can
    // be the end of a test that passes.
    settings.flags =
        followed_by(settings.flags, {"-fsanitize=return", "-fsanitize-undefined-trap-on-error"});
    return compile();
}

}  // namespace grader::cpp
