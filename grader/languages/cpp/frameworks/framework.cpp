#include "languages/cpp/frameworks/framework.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/frameworks/test_records.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/installed_library.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "languages/cpp/toolchain.hpp"
#include "spec/solutions.hpp"

namespace grader::cpp {
namespace {

// One way in which a framework comes.
struct Edition {
    std::string title;
    Framework framework;
    std::string sign;                      // In an #include of the tests that are written for it.
    std::string header;                    // As it is installed.
    std::vector<std::string> own_headers;  // What a course's copy of that may be called.
    std::vector<std::string> libraries;
    std::string package;
    std::string macros;         // For the runner.
    std::string library_macro;  // Has a header define the framework itself, without a main().
};

// The first of a framework whose sign fits is taken, and else its last.
const std::vector<Edition>& editions() {
    static const std::vector<Edition> all = {
        {"GoogleMock",
         Framework::gtest,
         "gmock",
         "gmock/gmock.h",
         {"gmock.h"},
         {"gmock", "gtest"},
         "libgmock-dev",
         "#define GRADER_WITH_GMOCK\n"},
        {"GoogleTest",
         Framework::gtest,
         "gtest",
         "gtest/gtest.h",
         {"gtest.h"},
         {"gtest"},
         "libgtest-dev"},
        {"Catch2 3",
         Framework::catch2,
         "catch_",
         "catch2/catch_all.hpp",
         {"catch_amalgamated.hpp", "catch_all.hpp"},
         {"Catch2"},
         "libcatch2-dev",
         "#define GRADER_CATCH_3\n"},
        {"Catch2 2",
         Framework::catch2,
         "catch.hpp",
         "catch2/catch.hpp",
         {"catch.hpp"},
         {},
         "catch2",
         "",
         "CATCH_CONFIG_RUNNER"},
        {"doctest",
         Framework::doctest,
         "doctest",
         "doctest/doctest.h",
         {"doctest.h"},
         {},
         "doctest-dev",
         "",
         "DOCTEST_CONFIG_IMPLEMENT"},
    };
    return all;
}

bool has_directive(const std::vector<SourceFile>& files,
                   const std::function<bool(const Token&)>& fits) {
    return std::ranges::any_of(files, [&](const SourceFile& file) {
        return !is_framework_file(file.name) &&
               std::ranges::any_of(tokenize(file.text), [&](const Token& token) {
                   return token.kind == TokenKind::directive && fits(token);
               });
    });
}

std::string macro_defined_by(const Token& directive) {
    const std::vector<std::string> words = words_of(directive);
    return words.size() > 1 && words[0] == "define" ? words[1] : "";
}

const Edition& edition_for(Framework framework, const std::vector<SourceFile>& files) {
    const Edition* last = nullptr;
    for (const Edition& edition : editions()) {
        if (edition.framework != framework) continue;
        last = &edition;
        const auto names_it = [&](const Token& token) {
            const std::vector<Include> includes = includes_in(token.text);
            return !includes.empty() && contains(includes[0].name, edition.sign) &&
                   is_framework_file(includes[0].name);
        };
        if (has_directive(files, names_it)) break;
    }
    return *last;
}

bool needs_fork(const std::vector<SourceFile>& files) {
    return std::ranges::any_of(files, [](const SourceFile& file) {
        return !is_framework_file(file.name) &&
               std::ranges::any_of(std::array{"_DEATH", "EXPECT_EXIT", "ASSERT_EXIT", "fork("},
                                   [&](const char* sign) { return contains(file.text, sign); });
    });
}

// The framework is compiled in the runner, which must be set up as the tests are.
std::string framework_settings_in(const std::vector<SourceFile>& files) {
    std::string lines;
    has_directive(files, [&](const Token& token) {
        if (contains(token.text, "gtest-spi.h")) lines += "#define GRADER_EXPECTS_FAILURES\n";
        const std::string macro = macro_defined_by(token);
        if ((macro.starts_with("CATCH_CONFIG_") || macro.starts_with("DOCTEST_CONFIG_")) &&
            !contains(macro, "_MAIN") && !contains(macro, "_RUNNER") &&
            !contains(macro, "_IMPLEMENT") && !contains(macro, "_DISABLE"))
            lines += fmt::format("{}\n", token.text);
        return false;
    });
    return lines;
}

std::string runner_text(const Edition& edition, const std::string& header, bool has_own_library,
                        bool may_fork) {
    const std::string library = edition.library_macro.empty() ? ""
                                : has_own_library ? "#define CATCH_CONFIG_EXTERNAL_INTERFACES\n"
                                                  : "#define " + edition.library_macro + "\n";
    return fmt::format("{}{}{}{}#include {}\n{}\n{}\n{}", edition.macros, library,
                       has_own_library ? "" : "#define GRADER_WITH_MAIN\n",
                       may_fork ? "#define GRADER_MAY_FORK\n" : "", header, asset("cpp/start.hpp"),
                       asset("cpp/test_records.hpp"),
                       asset(fmt::format("cpp/{}_runner.cpp", name_of(edition.framework))));
}

// A copy among the test cases brings its sources. Those of a provided one are linked anyway.
void add_copy_in_suite(Harness& harness, const Exercise& exercise) {
    const std::vector<SourceFile> all =
        with_prefix(tests_prefix, spec::read_code_in(exercise.testcase_folder, exercise.encoding));
    std::vector<SourceFile> copy;
    std::ranges::copy_if(all, std::back_inserter(copy), is_framework_file, &SourceFile::name);
    const Staging staging(copy);
    FileSet included;
    for (std::size_t file = 0; file < copy.size(); ++file) {
        FileSet others = staging.with_includes(file);
        others.erase(file);
        included.merge(others);
    }
    for (std::size_t file = 0; file < copy.size(); ++file) {
        const std::string& name = copy[file].name;
        if (is_source_name(name) && !included.contains(file) && !contains(name, "_main."))
            harness.required.push_back(name);
    }
    harness.files = std::move(copy);
}

void add_installed(Harness& harness, const judge::AuthorTools& tools, const Edition& edition,
                   const Location& where) {
    const auto library =
        find_library(toolchain_of(tools.workshop()), edition.header, edition.libraries);
    if (!library) {
        const bool is_missing_in_debian_12 = edition.package == "libcatch2-dev";
        throw InputError(
            where, fmt::format("these tests need {}, which is not installed", edition.title),
            is_missing_in_debian_12
                ? "Install libcatch2-dev (Debian 13, Ubuntu 24.04). Elsewhere, install "
                  "conda-forge's catch2 and set "
                  "GRADER_LIBRARIES to its prefix, or put catch_amalgamated.hpp and .cpp in "
                  "provided/."
                : fmt::format("Install the package {}, or put the course's copy in provided/.",
                              edition.package));
    }
    harness.compile_options = library->compile_options;
    harness.archives = library->archives;
    harness.link_options = library->link_options;
}

std::string with_backslashes(const std::string& name, std::string_view signs) {
    std::string text;
    for (const char c : name)
        text += contains(signs, {&c, 1}) ? std::string{'\\', c} : std::string{c};
    return text;
}

}  // namespace

Invocation runner_invocation(const Exercise& exercise, Framework framework) {
    Invocation invocation = judge::invocation_for(exercise);
    invocation.channel = sandbox::Channel::descriptor_3;
    invocation.environment.push_back("GRADER_TEST_TOKEN=" + record_token());
    // The framework's own report is not the program's output.
    if (framework == Framework::catch2)
        invocation.arguments = {"--rng-seed", "1", "--out", "grader-catch.log"};
    if (framework == Framework::doctest)
        invocation.arguments = {"--dt-case-sensitive=true", "--dt-out=grader-doctest.log"};
    return invocation;
}

FrameworkSetup set_up_framework(const judge::AuthorTools& tools, Framework framework,
                                const std::vector<SourceFile>& files, const Location& where,
                                bool are_students) {
    const Exercise& exercise = tools.exercise();
    std::vector<SourceFile> known = with_prefix(provided_prefix, exercise.provided);
    known.insert(known.end(), files.begin(), files.end());
    const std::vector<SourceFile> used = with_includes(known, names_of(files));
    const Edition& edition = edition_for(framework, used);

    FrameworkSetup setup{.harness = {.has_default_main = true}, .may_fork = needs_fork(used)};
    const auto is_copy = [&](const SourceFile& file) {
        return std::ranges::count(edition.own_headers, folded_file_name(file.name)) > 0;
    };
    if (are_students || std::ranges::any_of(files, is_framework_file, &SourceFile::name)) {
        add_copy_in_suite(setup.harness, exercise);
        known.insert(known.end(), setup.harness.files.begin(), setup.harness.files.end());
    }
    std::string header = "<" + edition.header + ">";
    if (const auto copy = std::ranges::find_if(known, is_copy); copy != known.end()) {
        header = "\"../" + copy->name + "\"";
    } else {
        setup.harness = {.has_default_main = true};
        add_installed(setup.harness, tools, edition, where);
        setup.package = edition.package;
        // For tests that were written for a copy beside them.
        const auto includes_a_copy = [&](const Token& token) {
            const std::vector<Include> includes = includes_in(token.text);
            return !includes.empty() && includes[0].name != edition.header &&
                   folded_file_name(includes[0].name) == edition.own_headers[0];
        };
        if (has_directive(used, includes_a_copy))
            setup.harness.files.push_back(
                {std::string(tests_prefix) + edition.own_headers[0], "#include " + header + "\n"});
    }
    const bool has_own_library =
        !edition.library_macro.empty() && has_directive(used, [&](const Token& token) {
            return macro_defined_by(token) == edition.library_macro;
        });
    const std::string runner = std::string(tests_prefix) + "grader-runner.cpp";
    setup.harness.files.push_back(
        {runner, framework_settings_in(used) +
                     runner_text(edition, header, has_own_library, setup.may_fork)});
    setup.harness.required.push_back(runner);
    setup.harness.link_options.emplace_back("-pthread");
    setup.harness.own_link_options = {"-Wl,--wrap=__cxa_throw"};
    if (framework == Framework::gtest)
        setup.harness.own_link_options.emplace_back(
            "-Wl,--wrap=_ZNK7testing8internal12AssertHelperaSERKNS_7MessageE");
    // The verdict tells of a crash, and old versions' handlers do not compile with a new C library.
    if (!edition.library_macro.empty()) {
        setup.harness.compile_options.push_back(framework == Framework::catch2
                                                    ? "-DCATCH_CONFIG_NO_POSIX_SIGNALS="
                                                    : "-DDOCTEST_CONFIG_NO_POSIX_SIGNALS=");
    }
    return setup;
}

std::string without_own_main(std::string text) {
    for (const Token& token : tokenize(text)) {
        const std::string macro = token.kind == TokenKind::directive ? macro_defined_by(token) : "";
        if (macro == "CATCH_CONFIG_MAIN" || macro == "DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN")
            blank_out(text, token.text);
    }
    return text;
}

Invocation listing_invocation(const Exercise& exercise, Framework framework,
                              const std::string& filter) {
    Invocation invocation = runner_invocation(exercise, framework);
    invocation.limits = judge::roomy(invocation.limits);
    invocation.environment.emplace_back("GRADER_LIST=1");
    if (framework == Framework::doctest) invocation.arguments.emplace_back("--dt-list-test-cases");
    if (filter.empty()) return invocation;
    if (framework == Framework::gtest) invocation.environment.push_back("GTEST_FILTER=" + filter);
    if (framework == Framework::catch2) invocation.arguments.push_back(filter);
    if (framework == Framework::doctest)
        invocation.arguments.push_back(filter.starts_with("--") ? filter
                                                                : "--dt-test-case=" + filter);
    return invocation;
}

Invocation test_invocation(const Exercise& exercise, Framework framework, const std::string& test,
                           const std::vector<std::string>& tags) {
    Invocation invocation = runner_invocation(exercise, framework);
    // Where a sign cannot be escaped, `?` stands for it.
    const auto with_wildcards = [](std::string name, std::string_view signs) {
        std::ranges::replace_if(
            name,
            [&](char c) {
                return contains(signs, {&c, 1});
            },
            '?');
        return name;
    };
    invocation.environment.push_back(framework == Framework::gtest
                                         ? "GTEST_FILTER=" + with_wildcards(test, "-:*")
                                         : "GRADER_TEST_NAME=" + test);
    if (framework == Framework::doctest) {
        invocation.arguments.push_back("--dt-test-case=" + with_wildcards(test, ",*\\"));
        invocation.arguments.push_back(tags.empty()
                                           ? "--dt-test-suite-exclude=?*"
                                           : "--dt-test-suite=" + with_wildcards(tags[0], ",*\\"));
    }
    if (framework == Framework::catch2)
        invocation.arguments.push_back((test.starts_with('-') ? "\\" : "") +
                                       with_backslashes(test, ",[]*~\"\\"));
    return invocation;
}

bool has_benchmarks(Framework framework, const std::vector<SourceFile>& files) {
    return framework == Framework::catch2 && std::ranges::any_of(files, [](const SourceFile& file) {
               return !is_framework_file(file.name) && (mentions(file.text, "BENCHMARK") ||
                                                        mentions(file.text, "BENCHMARK_ADVANCED"));
           });
}

Invocation with_room_for_benchmarks(Invocation invocation) {
    invocation.limits.time += std::chrono::seconds(5);
    invocation.limits.memory = invocation.limits.memory + gib(1);
    invocation.arguments.insert(invocation.arguments.end(),
                                {"--benchmark-samples", "1", "--benchmark-no-analysis"});
    return invocation;
}

std::string require_framework(const judge::AuthorTools& tools, Framework framework,
                              const Location& where) {
    if (framework == Framework::catch2) {
        try {
            const SourceFile for_version_3{std::string(tests_prefix) + "a.cpp",
                                           "#include <catch2/catch_all.hpp>\n"};
            return set_up_framework(tools, framework, {for_version_3}, where, true).package;
        } catch (const InputError&) {  // Version 2 will do.
        }
    }
    return set_up_framework(tools, framework, {}, where, true).package;
}

std::vector<std::string> installed_frameworks(const Toolchain& toolchain) {
    std::vector<std::string> titles;
    for (const Edition& edition : editions()) {
        if (find_library(toolchain, edition.header, edition.libraries))
            titles.push_back(edition.title);
    }
    return titles;
}

}  // namespace grader::cpp
