#include "languages/cpp/frameworks/test_programs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/groups/case_data.hpp"
#include "languages/cpp/frameworks/test_records.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "languages/cpp/toolchain.hpp"
#include "spec/exercise_files.hpp"

namespace grader::cpp {
namespace {

std::string staged(const std::string& source) {
    return std::string(tests_prefix) + source;
}

class TestLister {
public:
    TestLister(const judge::SuiteContext& suite, const TestSettings& settings,
               std::vector<SourceFile> files)
        : suite_(suite), settings_(settings), files_(std::move(files)) {
        for (SourceFile& file : files_) {
            if (!is_framework_file(file.name)) file.text = without_own_main(std::move(file.text));
        }
        setup_ = set_up_framework(suite.tools, settings.framework, files_, settings.where);
    }

    TestPrograms run() {
        TestPrograms programs{.package = setup_.package, .may_fork = setup_.may_fork};
        if (settings_.list) {
            programs.tests = *settings_.list;
        } else if (settings_.sources.size() > 1) {
            programs.tests = list_all("");
        }
        for (const std::string& source : settings_.sources) {
            if (settings_.sources.size() > 1 &&
                std::ranges::count(programs.tests, source, &SuiteTest::source) == 0 &&
                !(settings_.list && defines_tests(source)))
                helpers_.push_back(source);
        }
        if (!settings_.list) programs.tests = list_all(settings_.filter);
        if (programs.tests.empty()) fail_for_lack_of_tests();
        if (programs.tests.size() > spec::most_cases)
            throw InputError(settings_.where,
                             fmt::format("there are more than {} tests", spec::most_cases),
                             "Choose some with `filter`.");
        for (const SuiteTest& test : programs.tests) {
            if (!programs.by_source.contains(test.source))
                programs.by_source[test.source] = harness_of(test.source);
        }
        return programs;
    }

private:
    // In a handout, where its tests may be ones that a filter left out.
    bool defines_tests(const std::string& source) const {
        const std::string& text =
            std::ranges::find(files_, staged(source), &SourceFile::name)->text;
        return std::ranges::any_of(split_words(test_macros),
                                   [&](auto& macro) { return mentions(text, macro); });
    }

    Harness harness_of(const std::string& source) const {
        Harness harness = setup_.harness;
        harness.required.insert(harness.required.begin(), staged(source));
        for (const SourceFile& file : files_) {
            if (std::ranges::count(harness.files, file.name, &SourceFile::name) == 0)
                harness.files.push_back(file);
        }
        for (const std::string& other : settings_.sources) {
            if (std::ranges::count(harness.required, staged(other)) > 0) continue;
            (std::ranges::count(helpers_, other) > 0 ? harness.helpers : harness.spares)
                .push_back(staged(other));
        }
        return harness;
    }

    std::vector<ListedTest> list_tests(const std::string& source, const std::string& filter) const {
        const Runnable program =
            harnesses_part().require_build(**suite_.reference, harness_of(source), settings_.where);
        Invocation invocation =
            listing_invocation(suite_.tools.exercise(), settings_.framework, filter);
        invocation.data_files =
            judge::read_files(settings_.files);  // Parameters may be read from them.
        const sandbox::Run run =
            Program(suite_.tools.workshop(), program).run(invocation, Descriptor::in_memory());
        if (std::optional<std::vector<ListedTest>> tests = read_listing(run))
            return std::move(*tests);
        throw InputError(filter.empty() ? settings_.where : settings_.filter_where,
                         fmt::format("the tests of {} cannot be listed: with the reference, it {}",
                                     source, judge::describe_failure(run, invocation.limits)),
                         fmt::format("Are they written for {}? A main() of their own has to run "
                                     "the framework with its arguments.",
                                     name_of(settings_.framework)));
    }

    // A program also holds the tests of any source that it needs, and those are that source's.
    std::vector<SuiteTest> list_all(const std::string& filter) const {
        std::vector<std::vector<ListedTest>> lists(settings_.sources.size());
        parallel_for(lists.size(), suite_.tools.workshop().jobs(), [&](std::size_t i) {
            const std::string& source = settings_.sources[i];
            const bool is_frameworks =
                std::ranges::count(setup_.harness.required, staged(source)) > 0;
            if (std::ranges::count(helpers_, source) == 0 && !is_frameworks)
                lists[i] = list_tests(source, filter);
        });
        std::vector<SuiteTest> tests;
        std::set<std::tuple<std::string, std::string, int>> known;
        for (std::size_t i = 0; i < lists.size(); ++i) {
            for (const ListedTest& test : lists[i]) {
                const bool is_anothers =
                    test.where.file != staged(settings_.sources[i]) &&
                    std::ranges::count(settings_.sources, test.where.file, staged) > 0;
                if (!is_anothers &&
                    known.emplace(test.name, test.where.file, test.where.line).second)
                    tests.push_back({test.name, settings_.sources[i], test.tags, test.where});
            }
        }
        return tests;
    }

    [[noreturn]] void fail_for_lack_of_tests() const {
        std::vector<std::string> names;
        for (const SuiteTest& test :
             settings_.filter.empty() ? std::vector<SuiteTest>() : list_all(""))
            names.push_back(test.name);
        if (names.empty()) {
            throw InputError(settings_.where, "these sources have no test",
                             fmt::format("Are they written for {}?", name_of(settings_.framework)));
        }
        throw InputError(settings_.filter_where,
                         "no test matches the filter " + spec::yaml::cite(settings_.filter),
                         "The tests are " + listed(names) + ".");
    }

    const judge::SuiteContext& suite_;
    const TestSettings& settings_;
    std::vector<SourceFile> files_;
    FrameworkSetup setup_;
    std::vector<std::string> helpers_;
};

}  // namespace

TestPrograms make_test_programs(const judge::SuiteContext& suite, const TestSettings& settings,
                                std::vector<SourceFile> files) {
    return TestLister(suite, settings, std::move(files)).run();
}

}  // namespace grader::cpp
