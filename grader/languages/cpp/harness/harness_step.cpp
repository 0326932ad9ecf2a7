#include "languages/cpp/harness/harness_step.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/harness/harness.hpp"
#include "languages/cpp/harness/macro_guard.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/preamble.hpp"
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

constexpr const char* gtest_header = "gtest/gtest.h";

// Ends the unit where it first includes GoogleTest, in `file` or in a header of the tests. False if
// anything but #include lines and guards stands above that.
bool cut_at_framework(Unit& unit, std::size_t file, int depth = 0) {
    constexpr int deepest = 3;
    const StagedFile& from = unit.files[file];
    const Preamble preamble = preamble_of(from.text, file != 0);
    for (const auto& [include, line] : preamble.includes) {
        bool is_reached = include.name == gtest_header;
        const char* end = is_reached ? line.begin() : line.end();
        for (std::size_t other = 1; other < unit.files.size() && depth < deepest; ++other) {
            is_reached =
                is_reached || (unit.files[other].origin == Origin::tests && other != file &&
                               leads_to(include, from, unit.files[other]) &&
                               cut_at_framework(unit, other, depth + 1));
        }
        if (!is_reached) continue;
        unit.files[file].text =
            std::string(from.text.data(), end) + (preamble.is_guarded ? "\n#endif\n" : "\n");
        return true;
    }
    return false;
}

// GoogleTest can be precompiled only if it is read first. So it is, where what stands above it
// passes `probe` without it.
StepResult compile_with_framework_first(const CompileStep& compile, const Unit& unit,
                                        const CompileStep& probe) {
    Unit above = unit;
    // Not for the course's own copy, nor where the prelude comes first.
    if (unit.leading_includes.contains(gtest_header) || unit.has_prelude ||
        std::ranges::any_of(unit.files, is_framework_file, &StagedFile::path) ||
        !cut_at_framework(above, 0) || !probe(above).product)
        return compile(unit);
    Unit moved = unit;
    moved.include_options.insert(moved.include_options.end(), {"-include", gtest_header});
    moved.leading_includes = {gtest_header};
    const StepResult result = compile(moved);
    return result.product ? result : compile(unit);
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
    CompileStep compile = [&](const Unit& last) { return toolchain.compile_once(last, settings); };
    const auto add_layer = [&](const auto& layer) { compile = std::bind_front(layer, compile); };
    const StagedFile& source = unit.files[0];
    if (toolchain.compiler().is_gcc && !is_shared) {
        // Without a checker's flags, so that one answer serves every build. The list of headers
        // is written only because a step has to make a file.
        const auto probe = [&](const Unit& above) {
            BuildRequest plain = request;
            plain.check_flags.clear();
            return toolchain.compile_once(
                above, {.flags = followed_by(settings_for(toolchain, plain).flags,
                                             harness.compile_options),
                        .own_options = {"-fsyntax-only", "-w", "-MD", "-MF", "product"},
                        .is_tentative = true});
        };
        add_layer([probe](const CompileStep& next, const Unit& edited) {
            return compile_with_framework_first(next, edited, probe);
        });
    }
    if (toolchain.compiler().is_gcc && harness.has_default_main && harness.is_trusted &&
        is_optimised(settings.flags) && source.origin == Origin::tests &&
        !is_framework_file(source.path))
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
