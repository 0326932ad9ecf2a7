#include "authoring/verify/mutants.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/verify/mutation.hpp"
#include "base/text.hpp"
#include "explain/search.hpp"
#include "judge/groups/run_case.hpp"
#include "report/text/terminal.hpp"
#include "store/json.hpp"

namespace grader::authoring {
namespace {

constexpr int tries_of_a_large_kind = 3;

// JSON is YAML too, and so are a function's literals.
std::string written_case(const Exercise& exercise, const std::string& input) {
    const std::string name = "mutant-" + hash_of(input).substr(0, 4);
    if (exercise.function)
        return fmt::format("- {{name: {}, args: [{}]}}", name, join(split_lines(input), ", "));
    return fmt::format("- {{name: {}, input: {}}}", name, trim(store::dump(input)));
}

class MutantTester {
public:
    explicit MutantTester(const judge::PreparedExercise& prepared)
        : prepared_(prepared), search_(prepared), cases_(prepared.suite().cases_with_data()) {
        // Most mutants die on a tiny case, where even an endless loop is cheap to set up.
        std::ranges::stable_sort(
            cases_, {}, [&](CaseIndex index) { return prepared.suite().at(index).input.size(); });
    }

    bool suite_kills(const toolchain::Program& program) const {
        return std::ranges::any_of(
            cases_, [&](CaseIndex index) { return fails(program, prepared_.suite().at(index)); });
    }

    std::string killing_case(const store::Blob& binary, const toolchain::Program& program) const {
        const judge::AuthorTools& tools = prepared_.tools();
        if (const auto found = search_.find(binary))
            return written_case(tools.exercise(), found->input);
        const Location where{tools.generator().source()};
        for (const std::string& kind : tools.kinds()) {
            for (int i = 1; i <= tries_of_a_large_kind && !explain::is_small_kind(kind); ++i) {
                const std::string name = fmt::format("{}-extra{}", kind, i);
                const store::Blob input = tools.generate(kind, name, where);
                if (!tools.objection(input, where) &&
                    fails(program, {input, tools.answer(input, where)})) {
                    return fmt::format("- {{name: {}, generate: {}}}", name, kind);
                }
            }
        }
        return {};
    }

private:
    bool fails(const toolchain::Program& program, const judge::PreparedCase& item) const {
        return judge::try_once(prepared_.tools(), program, item).verdict != Verdict::ac;
    }

    const judge::PreparedExercise& prepared_;
    explain::Search search_;
    std::vector<CaseIndex> cases_;
};

}  // namespace

MutationReport try_mutants(const judge::PreparedExercise& prepared) {
    toolchain::Toolchain& toolchain = prepared.toolchain();
    const toolchain::BuildRequest original = judge::request_for(
        prepared.exercise(), judge::read_author_sources(prepared.tools().reference().source()));
    const Digest original_code = toolchain.build(original).program.value().digest();
    const std::vector<Mutant> mutants = mutants_of(original.sources[0].text);
    const MutantTester trial(prepared);

    std::vector<toolchain::BuildRequest> requests(mutants.size(), original);
    for (std::size_t i = 0; i < mutants.size(); ++i)
        requests[i].sources[0].text = mutants[i].source;
    const toolchain::ExpectedBuilds expected(toolchain, [&] { return requests; });

    std::vector<MutationReport> outcomes(mutants.size());
    report::Progress progress(mutants.size());
    parallel_for(mutants.size(), toolchain.jobs(), [&](std::size_t i) {
        const toolchain::Build build = toolchain.build(requests[i]);
        if (!build.program || build.program->digest() == original_code) {
            outcomes[i].discarded = 1;
        } else if (const toolchain::Program program(toolchain, *build.program);
                   trial.suite_kills(program)) {
            outcomes[i].killed = 1;
        } else {
            outcomes[i].survivors = {{mutants[i].kind,
                                      diff_of(original.sources[0].text, mutants[i]),
                                      trial.killing_case(*build.program, program)}};
        }
        progress.advance(fmt::format("{} mutant: {}", prepared.exercise().id, mutants[i].kind));
    });

    MutationReport report;
    for (const MutationReport& outcome : outcomes) {
        report.killed += outcome.killed;
        report.discarded += outcome.discarded;
        report.survivors.insert(report.survivors.end(), outcome.survivors.begin(),
                                outcome.survivors.end());
    }
    return report;
}

}  // namespace grader::authoring
