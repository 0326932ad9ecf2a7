#include "languages/cpp/frameworks/test_programs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/groups/case_data.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "spec/exercise_files.hpp"

namespace grader::cpp {
namespace {

std::string staged(const std::string& source) {
    return std::string(tests_prefix) + source;
}

struct TestLister {
    const judge::SuiteContext& suite;
    const TestSettings& settings;
    const std::vector<SourceFile>& files;
    TestRunner runner;
    std::set<std::string> helpers;  // Of the sources, once they are known.

    Harness harness_of(const std::string& source) const {
        Harness harness = runner.harness_for(staged(source), files);
        for (const std::string& other : settings.sources) {
            if (other != source && !runner.is_own_source(staged(other)))
                (helpers.contains(other) ? harness.helpers : harness.spares)
                    .push_back(staged(other));
        }
        return harness;
    }

    std::vector<UnitTest> list_one(const std::string& source, const std::string& filter) const {
        const Runnable program =
            harnesses_part().require_build(**suite.reference, harness_of(source), settings.where);
        Invocation invocation = runner.listing(filter);
        invocation.limits = judge::roomy(invocation.limits);
        invocation.data_files = judge::read_files(settings.files);  // They may hold parameters.
        const sandbox::Run run =
            Program(suite.tools.workshop(), program).run(invocation, Descriptor::in_memory());
        if (auto tests = read_listing(run)) return std::move(*tests);
        throw InputError(filter.empty() ? settings.where : settings.filter_where,
                         fmt::format("the tests of {} cannot be listed: with the reference, it {}",
                                     source, judge::describe_failure(run, invocation.limits)),
                         fmt::format("Are they written for {}? A main() of their own has to run "
                                     "the framework with its arguments.",
                                     name_of(settings.framework)));
    }

    // A program also holds the tests of any source that it needs, and those are that source's.
    std::vector<UnitTest> list_all(const std::string& filter) const {
        const std::vector<std::string>& sources = settings.sources;
        std::vector<std::vector<UnitTest>> lists(sources.size());
        parallel_for(lists.size(), suite.tools.workshop().jobs(), [&](std::size_t i) {
            if (!helpers.contains(sources[i]) && !runner.is_own_source(staged(sources[i])))
                lists[i] = list_one(sources[i], filter);
        });
        std::vector<UnitTest> tests;
        std::set<std::tuple<std::string, std::string, int>> known;
        for (std::size_t i = 0; i < lists.size(); ++i) {
            for (const UnitTest& test : lists[i]) {
                const bool is_anothers = test.where.file != staged(sources[i]) &&
                                         std::ranges::count(sources, test.where.file, staged) > 0;
                if (!is_anothers &&
                    known.emplace(test.name, test.where.file, test.where.line).second)
                    tests.push_back({test.name, sources[i], test.tags, test.where});
            }
        }
        return tests;
    }

    void find_helpers() {
        const std::vector<UnitTest> tests = settings.list ? *settings.list : list_all("");
        for (const std::string& source : settings.sources) {
            // A `list` lacks those that a filter left out.
            const auto is_in_it = [&](const std::string& macro) {
                return mentions(std::ranges::find(files, staged(source), &SourceFile::name)->text,
                                macro);
            };
            if (std::ranges::count(tests, source, &UnitTest::source) == 0 &&
                !(settings.list && std::ranges::any_of(split_words(test_macros), is_in_it)))
                helpers.insert(source);
        }
    }

    [[noreturn]] void fail_for_lack_of_tests() const {
        std::vector<std::string> names;
        for (const UnitTest& test :
             settings.filter.empty() ? std::vector<UnitTest>() : list_all(""))
            names.push_back(test.name);
        if (names.empty())
            throw InputError(settings.where, "these sources have no test",
                             fmt::format("Are they written for {}?", name_of(settings.framework)));
        throw InputError(settings.filter_where,
                         "no test matches the filter " + spec::yaml::cite(settings.filter),
                         "The tests are " + listed(names) + ".");
    }
};

}  // namespace

TestPrograms make_test_programs(const judge::SuiteContext& suite, const TestSettings& settings,
                                const std::vector<SourceFile>& files) {
    TestLister lister{
        suite, settings, files, {suite.tools, settings.framework, files, settings.where, false}};
    if (settings.sources.size() > 1) lister.find_helpers();
    TestPrograms programs{
        lister.runner, {}, settings.list ? *settings.list : lister.list_all(settings.filter)};
    if (programs.tests.empty()) lister.fail_for_lack_of_tests();
    if (programs.tests.size() > spec::most_cases)
        throw InputError(settings.where,
                         fmt::format("there are more than {} tests", spec::most_cases),
                         "Choose some with `filter`.");
    for (const UnitTest& test : programs.tests) {
        if (!programs.by_source.contains(test.source))
            programs.by_source[test.source] = lister.harness_of(test.source);
    }
    return programs;
}

}  // namespace grader::cpp
