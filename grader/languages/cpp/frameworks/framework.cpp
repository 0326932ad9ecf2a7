#include "languages/cpp/frameworks/framework.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/installed_library.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "spec/solutions.hpp"

namespace grader::cpp {
namespace {

// One way in which a framework comes. Lists are parted by spaces.
struct Edition {
    const char* title;
    Framework framework;
    const char* sign;  // In an #include of the tests that are written for it.
    const char* package;
    const char* header;              // As it is installed.
    const char* copies;              // What a course's copy of that may be called.
    const char* libraries;           // As for -l.
    const char* library_macro = "";  // Has the header define the framework, without a main().
};

// The first of a framework whose sign fits is taken, and else its last.
constexpr auto editions = std::to_array<Edition>({
    {"GoogleMock", Framework::gtest, "gmock", "libgmock-dev", "gmock/gmock.h", "gmock.h",
     "gmock gtest"},
    {"GoogleTest", Framework::gtest, "gtest", "libgtest-dev", "gtest/gtest.h", "gtest.h", "gtest"},
    {"Catch2 3", Framework::catch2, "catch_", "libcatch2-dev", "catch2/catch_all.hpp",
     "catch_amalgamated.hpp catch_all.hpp", "Catch2"},
    {"Catch2 2", Framework::catch2, "catch.hpp", "catch2", "catch2/catch.hpp", "catch.hpp", "",
     "CATCH_CONFIG_RUNNER"},
    {"doctest", Framework::doctest, "doctest", "doctest-dev", "doctest/doctest.h", "doctest.h", "",
     "DOCTEST_CONFIG_IMPLEMENT"},
});

std::string macro_defined_by(const Token& token) {
    const std::vector<std::string> words = words_of(token);
    return words.size() > 1 && words[0] == "define" ? words[1] : "";
}

// What the tests' own files ask of their framework.
struct Demands {
    std::set<std::string> includes;
    std::set<std::string> macros;
    std::string settings;  // The framework is compiled in the runner, which needs these lines too.
    bool may_fork = false;
};

Demands demands_of(const std::vector<SourceFile>& files) {
    Demands demands;
    for (const SourceFile& file : files) {
        if (is_framework_file(file.name)) continue;
        for (const char* sign : {"_DEATH", "EXPECT_EXIT", "ASSERT_EXIT", "fork("})
            demands.may_fork |= contains(file.text, sign);
        for (const Token& token : tokenize(file.text)) {
            if (const auto include = include_at(token)) {
                demands.includes.emplace(include->name);
                if (include->name.ends_with("gtest-spi.h"))
                    demands.settings += "#define GRADER_EXPECTS_FAILURES\n";
            }
            const std::string& macro = *demands.macros.insert(macro_defined_by(token)).first;
            if ((macro.starts_with("CATCH_CONFIG_") || macro.starts_with("DOCTEST_CONFIG_")) &&
                !contains(macro, "_MAIN") && !contains(macro, "_RUNNER") &&
                !contains(macro, "_IMPLEMENT") && !contains(macro, "_DISABLE"))
                demands.settings += fmt::format("{}\n", token.text);
        }
    }
    return demands;
}

const Edition& edition_for(Framework framework, const Demands& demands) {
    const Edition* last = nullptr;
    for (const Edition& edition : editions) {
        if (edition.framework != framework) continue;
        last = &edition;
        for (const std::string& name : demands.includes) {
            if (contains(name, edition.sign) && is_framework_file(name)) return edition;
        }
    }
    return *last;
}

// A copy among the test cases brings its sources. Those of a provided one are linked anyway.
Harness copy_in_suite(const Exercise& exercise) {
    Harness harness{
        with_prefix(tests_prefix, spec::read_code_in(exercise.testcase_folder, exercise.encoding))};
    std::erase_if(harness.files, [](auto& file) { return !is_framework_file(file.name); });
    const Staging copy(harness.files);
    const FileSet included = copy.included_by(copy.all());
    harness.required = copy.names_of(filtered(copy.sources_of(Origin::tests), [&](auto source) {
        return !included.contains(source) && !contains(copy[source].name, "_main.");
    }));
    return harness;
}

Harness installed_copy(const judge::AuthorTools& tools, const Edition& edition,
                       const Demands& demands, const Location& where) {
    const auto library = find_library(toolchain_of(tools.workshop()), edition.header,
                                      split_words(edition.libraries));
    if (!library) {
        throw InputError(
            where, fmt::format("these tests need {}, which is not installed", edition.title),
            std::string_view(edition.package) == "libcatch2-dev"
                ? "Install libcatch2-dev (Debian 13, Ubuntu 24.04). Elsewhere, install "
                  "conda-forge's catch2 and set GRADER_LIBRARIES to its prefix, or put "
                  "catch_amalgamated.hpp and .cpp in provided/."
                : fmt::format("Install the package {}, or put the course's copy in provided/.",
                              edition.package));
    }
    Harness harness = library->harness;
    // For tests that were written for a copy beside them.
    const std::string copy = split_words(edition.copies)[0];
    if (std::ranges::any_of(demands.includes, [&](const std::string& name) {
            return name != edition.header && folded_file_name(name) == copy;
        }))
        harness.files = {
            {std::string(tests_prefix) + copy, fmt::format("#include <{}>\n", edition.header)}};
    return harness;
}

std::string runner_source(const Edition& edition, const std::string& header,
                          const Demands& demands) {
    std::string text = demands.settings;
    if (demands.may_fork) text += "#define GRADER_MAY_FORK\n";
    const std::string macro = edition.library_macro;
    if (!macro.empty() && demands.macros.contains(macro)) {
        text += "#define CATCH_CONFIG_EXTERNAL_INTERFACES\n";  // The tests define the framework.
    } else {
        text += "#define GRADER_WITH_MAIN\n" + (macro.empty() ? "" : "#define " + macro + "\n");
    }
    return fmt::format("{}#include {}\n{}{}{}", text, header, asset("cpp/start.hpp"),
                       asset("cpp/test_records.hpp"),
                       asset(fmt::format("cpp/{}_runner.cpp", name_of(edition.framework))));
}

// Each of the signs is replaced by `format`, in which {} stands for it.
std::string with_signs_as(const std::string& name, std::string_view signs, const char* format) {
    std::string text;
    for (const char c : name)
        text += contains(signs, {&c, 1}) ? fmt::format(fmt::runtime(format), c) : std::string{c};
    return text;
}

}  // namespace

TestRunner::TestRunner(const judge::AuthorTools& tools, Framework framework,
                       const std::vector<SourceFile>& files, const Location& where,
                       bool are_students)
    : framework_(framework), all_tests_(judge::invocation_for(tools.exercise())) {
    std::vector<SourceFile> known = with_prefix(provided_prefix, tools.exercise().provided);
    known.insert(known.end(), files.begin(), files.end());
    const Demands demands = demands_of(with_includes(known, names_of(files)));
    const Edition& edition = edition_for(framework, demands);
    if (are_students || std::ranges::any_of(files, is_framework_file, &SourceFile::name))
        harness_ = copy_in_suite(tools.exercise());
    known.insert(known.end(), harness_.files.begin(), harness_.files.end());
    const auto copy = std::ranges::find_if(known, [&](const SourceFile& file) {
        return is_among(folded_file_name(file.name), edition.copies);
    });
    if (copy == known.end()) {
        harness_ = installed_copy(tools, edition, demands, where);
        packages_ = {edition.package};
    }
    const std::string header = copy == known.end() ? fmt::format("<{}>", edition.header)
                                                   : fmt::format("\"../{}\"", copy->name);
    harness_.required.push_back(std::string(tests_prefix) + "grader-runner.cpp");
    harness_.files.push_back({harness_.required.back(), runner_source(edition, header, demands)});
    harness_.has_default_main = true;
    harness_.is_trusted = !are_students;
    harness_.link_options.emplace_back("-pthread");
    harness_.own_link_options = {
        "-Wl,--wrap=__cxa_throw,--wrap=_ZNK7testing8internal12AssertHelperaSERKNS_7MessageE"};
    // The verdict tells of a crash, and old versions' handlers do not compile with a new C library.
    if (*edition.library_macro != '\0')
        harness_.compile_options.push_back(framework == Framework::catch2
                                               ? "-DCATCH_CONFIG_NO_POSIX_SIGNALS="
                                               : "-DDOCTEST_CONFIG_NO_POSIX_SIGNALS=");

    all_tests_.channel = sandbox::Channel::descriptor_3;
    all_tests_.environment.push_back("GRADER_TEST_TOKEN=" + record_token());
    all_tests_.may_fork = demands.may_fork;
    // The framework's own report is not the program's output.
    if (framework == Framework::catch2)
        all_tests_.arguments = {"--rng-seed", "1", "--out", "grader-catch.log"};
    if (framework == Framework::doctest)
        all_tests_.arguments = {"--dt-case-sensitive=true", "--dt-out=grader-doctest.log"};
}

Harness TestRunner::harness_for(const std::string& source,
                                const std::vector<SourceFile>& files) const {
    Harness harness = harness_;
    harness.required.insert(harness.required.begin(), source);
    for (SourceFile file : files) {
        if (std::ranges::count(harness.files, file.name, &SourceFile::name) > 0) continue;
        // The runner compiles the framework and its main(), once for the class.
        for (const Token& token :
             tokenize(is_framework_file(file.name) ? std::string_view() : file.text)) {
            if (is_among(macro_defined_by(token),
                         "CATCH_CONFIG_MAIN DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN"))
                blank_out(file.text, token.text);
        }
        harness.files.push_back(std::move(file));
    }
    return harness;
}

bool TestRunner::is_own_source(const std::string& source) const {
    return std::ranges::count(harness_.required, source) > 0;
}

Invocation TestRunner::listing(const std::string& filter) const {
    Invocation invocation = all_tests_;
    invocation.environment.emplace_back("GRADER_LIST=1");
    if (framework_ == Framework::doctest) invocation.arguments.emplace_back("--dt-list-test-cases");
    if (filter.empty()) return invocation;
    if (framework_ == Framework::gtest) invocation.environment.push_back("GTEST_FILTER=" + filter);
    if (framework_ == Framework::catch2) invocation.arguments.push_back(filter);
    if (framework_ == Framework::doctest)
        invocation.arguments.push_back((filter.starts_with("--") ? "" : "--dt-test-case=") +
                                       filter);
    return invocation;
}

// Where a sign cannot be escaped, `?` stands for it.
Invocation TestRunner::only(const UnitTest& test) const {
    Invocation invocation = all_tests_;
    invocation.environment.push_back(framework_ == Framework::gtest
                                         ? "GTEST_FILTER=" + with_signs_as(test.name, "-:*", "?")
                                         : "GRADER_TEST_NAME=" + test.name);
    if (framework_ == Framework::doctest)
        invocation.arguments.insert(
            invocation.arguments.end(),
            {"--dt-test-case=" + with_signs_as(test.name, ",*\\", "?"),
             test.tags.empty() ? "--dt-test-suite-exclude=?*"
                               : "--dt-test-suite=" + with_signs_as(test.tags[0], ",*\\", "?")});
    if (framework_ == Framework::catch2)
        invocation.arguments.push_back((test.name.starts_with('-') ? "\\" : "") +
                                       with_signs_as(test.name, ",[]*~\"\\", "\\{}"));
    return invocation;
}

std::vector<std::string> packages_for(const judge::AuthorTools& tools, Framework framework,
                                      const Location& where) {
    const SourceFile newest{std::string(tests_prefix) + "a.cpp",
                            "#include <catch2/catch_all.hpp>\n"};
    try {
        return TestRunner(tools, framework, {newest}, where, true).packages();
    } catch (const InputError&) {  // Catch2 2 will do.
        return TestRunner(tools, framework, {}, where, true).packages();
    }
}

std::vector<std::string> installed_frameworks(const Toolchain& toolchain) {
    std::vector<std::string> titles;
    for (const Edition& edition : editions) {
        if (find_library(toolchain, edition.header, split_words(edition.libraries)))
            titles.emplace_back(edition.title);
    }
    return titles;
}

}  // namespace grader::cpp
