// A `tests` group: each unit test of the instructor's is a case, and runs in a process of its own.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "engine/judge/groups/case_data.hpp"
#include "engine/judge/public_data.hpp"
#include "engine/judge/reference_runs.hpp"
#include "engine/judge/shared_data.hpp"
#include "languages/cpp/frameworks/public_code.hpp"
#include "languages/cpp/frameworks/test_programs.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/token_list.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::cpp {
namespace {

bool names_a_framework(const SourceFile& file) {
    const TokenList tokens(file.text, tokens_with_macros(file.text));
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens.is_one_of(i, "testing Catch doctest") &&
            (tokens[i + 1] == "::" || tokens[i - 1] == "namespace"))
            return true;
    }
    return false;
}

bool has_benchmark(const SourceFile& file) {
    return !is_framework_file(file.name) &&
           (mentions(file.text, "BENCHMARK") || mentions(file.text, "BENCHMARK_ADVANCED"));
}

std::vector<SourceFile> files_of(const judge::SuiteContext& suite, const Group& group,
                                 const TestSettings& settings) {
    auto files = harnesses_part().suite_files(suite.tools.exercise(), settings.sources);
    return group.hidden || settings.list ? files : without_hidden_tests(suite, settings, files);
}

class TestsGroup final : public judge::PreparedGroup {
public:
    TestsGroup(const judge::SuiteContext& suite, const Group& group)
        : judge::PreparedGroup(group),
          tools_(suite.tools),
          settings_(std::any_cast<TestSettings>(group.settings)),
          data_(
              judge::read_files(judge::data_files_for(tools_.exercise(), group, settings_.files))),
          files_(files_of(suite, group, settings_)),
          programs_(make_test_programs(suite, settings_, files_)) {
        for (const auto& [source, harness] : programs_.by_source) {
            // Without the other sources that have tests, so that editing one runs only its own
            // tests again. Where one is linked after all, the program changes with it.
            const auto own =
                with_includes(files_, followed_by(harness.helpers, {harness.required[0]}));
            identities_[source] = hash_of_sources(own);
            if (settings_.framework == Framework::catch2 && std::ranges::any_of(own, has_benchmark))
                with_benchmarks_.insert(source);
        }
        if (*suite.reference != nullptr) try_reference(**suite.reference);
        std::vector<std::size_t> items(programs_.tests.size());
        std::iota(items.begin(), items.end(), 0);
        judge::withhold_hidden_data(suite, *this, items, settings_.files, data_);
        const std::vector<Points> weights = weights_of(programs_.tests, settings_);
        for (std::size_t item = 0; item < weights.size(); ++item) {
            const UnitTest& test = programs_.tests[item];
            group_.cases.push_back({.name = printable_line(distinct_name(test)),
                                    .where = settings_.where,
                                    .weight = weights[item],
                                    .tags = test.tags});
        }
    }

    judge::CaseBuild build(const judge::Solution& solution, std::size_t item,
                           const Instrumentation* watcher) const override {
        return harnesses_part().build(
            solution, programs_.by_source.at(programs_.tests[item].source), group_.hidden, watcher);
    }

    judge::CaseRun run_of(std::size_t item) const override {
        Invocation invocation = programs_.runner.only(programs_.tests[item]);
        invocation.data_files = data_;
        if (!with_benchmarks_.contains(programs_.tests[item].source)) return {invocation};
        // Before its first benchmark, Catch2 measures the clock, with time and memory that are not
        // the student's. Each benchmark then takes one sample.
        invocation.limits.time += std::chrono::seconds(5);
        invocation.limits.memory = invocation.limits.memory + gib(1);
        invocation.arguments = followed_by(invocation.arguments,
                                           {"--benchmark-samples", "1", "--benchmark-no-analysis"});
        return {invocation};
    }

    CaseResult assess(const sandbox::Run& run, const judge::CaseBuild& build,
                      std::size_t item) const override {
        CaseResult result =
            read_test_run(run, programs_.tests[item].name, run_of(item).invocation.limits, build);
        if (result.verdict != Verdict::skip) return result;
        result.verdict = Verdict::wa;
        result.message = Message("tests.skipped_itself");
        return result;
    }

    std::set<std::size_t> passing_together(std::size_t item,
                                           const JointRunner& run) const override {
        Invocation invocation = programs_.runner.all_tests();
        invocation.data_files = data_;
        const std::set<std::string> names = read_passing_tests(run(invocation));
        std::set<std::size_t> items;
        for (std::size_t other = 0; other < programs_.tests.size(); ++other) {
            const UnitTest& test = programs_.tests[other];
            if (test.source == programs_.tests[item].source && names.contains(test.name))
                items.insert(other);
        }
        return items;
    }

    std::vector<Digest> identify(std::size_t item) const override {
        return {programs_.tests[item].name, hash_of_parts(programs_.tests[item].tags),
                identities_.at(programs_.tests[item].source), hash_of_files(data_)};
    }

    judge::HandoutGroup for_handout(std::size_t /*first_number*/) const override {
        judge::HandoutGroup handout;
        handout.add_sources(files_);
        // The rest of a harness is the course's copy of the framework, and sources of ours.
        for (const SourceFile& file : programs_.by_source.begin()->second.files) {
            if (std::ranges::count(files_, file.name, &SourceFile::name) == 0 &&
                fs::exists(judge::path_in_suite(tools_.exercise(), file.name)))
                handout.add_sources({file});
        }
        store::Json& keys = handout.keys["tests"];
        keys = {{"sources", settings_.sources},
                {"framework", name_of(settings_.framework)},
                {"files", handout.add_data(data_)}};
        for (std::size_t item = 0; item < programs_.tests.size(); ++item) {
            const UnitTest& test = programs_.tests[item];
            keys["weights"][test.name] = store::JsonWriter::write(group_.cases[item].weight);
            keys["list"].push_back(
                {{"name", test.name}, {"source", test.source}, {"tags", test.tags}});
        }
        require_public_code(tools_.exercise(), group_, handout.files);
        return handout;
    }

    std::optional<Message> doubt(const GroupResult& result,
                                 const std::vector<SourceFile>& files) const override {
        if (result.score == Points{}) return std::nullopt;
        for (const SourceFile& file : files) {
            if (judge::is_graded_code(tools_.exercise(), file.name) && names_a_framework(file))
                return Message("attention.uses_framework", {{"file", printable_line(file.name)}});
        }
        return std::nullopt;
    }

    std::vector<const Harness*> harnesses() const override {
        std::vector<const Harness*> all;
        for (const auto& [source, harness] : programs_.by_source) all.push_back(&harness);
        return all;
    }

    std::vector<std::string> packages() const override { return programs_.runner.packages(); }

private:
    std::string distinct_name(const UnitTest& test) const {
        if (std::ranges::count(programs_.tests, test.name, &UnitTest::name) == 1) return test.name;
        return fmt::format("{} ({}{})", test.name, test.source,
                           test.tags.empty() ? "" : ", " + join(test.tags, ", "));
    }

    // A test that nobody can pass would cost every student. One that skips itself is left out.
    void try_reference(const judge::Solution& reference) {
        std::vector<Verdict> verdicts(programs_.tests.size());
        parallel_for(verdicts.size(), tools_.workshop().jobs(), [&](std::size_t item) {
            verdicts[item] = verdict_of_reference(reference, item);
        });
        std::vector<UnitTest> kept;
        for (std::size_t item = 0; item < verdicts.size(); ++item) {
            if (verdicts[item] == Verdict::ac) kept.push_back(programs_.tests[item]);
        }
        if (kept.empty())
            throw InputError(settings_.where, "every test skips itself with the reference",
                             "Add one that runs.");
        programs_.tests = std::move(kept);
    }

    Verdict verdict_of_reference(const judge::Solution& reference, std::size_t item) const {
        const judge::CaseBuild built = build(reference, item, nullptr);
        const store::Cache& cache = tools_.workshop().cache();
        const Digest key = store::cache_key(
            "reference test",
            {built.program ? built.program->digest() : "", hash_of_parts(identify(item))});
        if (const auto known = cache.find_note(key)) return parse_name<Verdict>(*known).value();
        const CaseResult result = judge::result_of_reference(
            *this, reference, item,
            [&](const sandbox::Run& run, const judge::CaseBuild& of, const Limits& limits) {
                return read_test_run(run, programs_.tests[item].name, limits, of);
            });
        if (!is_failure(result.verdict)) {
            cache.keep_note(key, name_of(result.verdict));
            return result.verdict;
        }
        throw judge::ReferenceFails(
            group_,
            fmt::format("the reference fails the test {}. {}{}",
                        printable_line(programs_.tests[item].name), english(result.message),
                        result.report.empty() ? "" : "\n" + english(result.report)),
            "Mend the reference or the test, or leave the test out with `filter`. "
            "Data that it reads goes under `files`." +
                std::string(judge::unset_value_remedy));
    }

    const judge::AuthorTools& tools_;
    TestSettings settings_;
    NamedFiles data_;
    std::vector<SourceFile> files_;
    TestPrograms programs_;
    std::map<std::string, Digest> identities_;  // By source.
    std::set<std::string> with_benchmarks_;     // Sources.
};

}  // namespace

const judge::GroupKind* tests_kind() {
    static const judge::GroupKind kind{{"tests", CaseStyle::tests, read_test_settings},
                                       judge::prepare_as<TestsGroup>};
    return &kind;
}

}  // namespace grader::cpp
