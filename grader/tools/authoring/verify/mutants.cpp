#include "tools/authoring/verify/mutants.hpp"

#include <fmt/format.h>

#include <atomic>

#include "base/text.hpp"
#include "engine/explain/search.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/terminal.hpp"
#include "spec/solutions.hpp"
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

// An entry for cases.yaml that tells a survivor from the reference; empty if none is found.
std::string killing_case(const judge::PreparedExercise& prepared,
                         const explain::SmallInputs& small_inputs, const judge::Solution& mutant) {
    if (prepared.suite().plain_cases().empty()) return {};
    const judge::AuthorTools& tools = prepared.tools();
    const Runnable binary = mutant.whole_program(nullptr).program.value();
    const Program program(tools.workshop(), binary);
    // A survivor passed every case in time, so it needs no count of its work.
    if (const auto found =
            explain::find_counterexample(prepared, small_inputs, explain::InputSize::small, binary))
        return written_case(tools.exercise(), found->input);
    const Location where{tools.generator().source()};
    for (const std::string& kind : tools.kinds()) {
        for (int i = 1; i <= tries_of_a_large_kind && !explain::is_small_kind(kind); ++i) {
            const std::string name = fmt::format("{}-extra{}", kind, i);
            const store::Blob input = tools.generate(kind, name, where);
            if (!tools.objection(input, where) &&
                judge::try_once(tools, program, {input, tools.answer(input, where)}).verdict !=
                    Verdict::ac)
                return fmt::format("- {{name: {}, generate: {}}}", name, kind);
        }
    }
    return {};
}

// Of all the programs that its cases run. Nothing if one does not build.
std::optional<Digest> code_of(const judge::Solution& solution, const judge::PreparedSuite& suite) {
    std::vector<std::string> programs;
    for (const CaseIndex index : case_indexes(suite.listed())) {
        const judge::PreparedGroup& group = suite.group_of(index);
        if (!runs_solution(group.group().style)) continue;
        const judge::CaseBuild built = group.build(solution, index.item, nullptr);
        if (!built.program || !built.undefined.empty()) return std::nullopt;
        programs.push_back(built.program->digest());
    }
    return hash_of_parts(programs);
}

struct MutatedFile {
    std::size_t file;
    Mutant mutant;
};

}  // namespace

MutationReport try_mutants(const pipeline::Pipeline& pipeline) {
    const judge::PreparedExercise& prepared = pipeline.prepared();
    const Exercise& exercise = prepared.exercise();
    const fs::path reference = prepared.tools().reference().source();
    const Language& language = prepared.tools().reference().language();
    if (language.syntax() == nullptr)
        throw InputError({reference}, "--mutants cannot edit a reference in " + language.title,
                         "Leave it out for this exercise.");
    const std::vector<SourceFile> original = spec::read_solution(exercise, reference);
    const std::optional<Digest> original_code =
        code_of({prepared.tools(), original}, prepared.suite());
    const bool is_one_file = !fs::is_directory(reference) && exercise.submit.empty();
    std::vector<MutatedFile> mutants;
    for (std::size_t file = 0; file < (is_one_file ? 1 : original.size()); ++file) {
        if (!judge::is_graded_code(exercise, original[file].name)) continue;
        for (Mutant& mutant : language.syntax()->mutants(original[file].text))
            mutants.push_back({file, std::move(mutant)});
    }
    const auto files_of = [&](const MutatedFile& mutated) {
        std::vector<SourceFile> files = original;
        files[mutated.file].text = mutated.mutant.source;
        return files;
    };
    const ExpectedBuilds expected(prepared.workshop(), [&] {
        std::vector<BuildRequest> requests;
        for (const MutatedFile& mutated : mutants) {
            requests.push_back(judge::request_for(exercise, files_of(mutated)));
            if (prepared.checks() != nullptr)
                requests.push_back(prepared.first_request(files_of(mutated)));
        }
        return requests;
    });

    const explain::SmallInputs small_inputs(prepared);
    std::vector<Survivor> survivors(mutants.size());
    std::atomic<std::size_t> discarded = 0;
    std::atomic<std::size_t> killed = 0;
    render::Progress progress(mutants.size());
    parallel_for(mutants.size(), prepared.workshop().jobs(), [&](std::size_t i) {
        const auto& [file, mutant] = mutants[i];
        const judge::Solution solution(prepared.tools(), files_of(mutants[i]));
        const std::optional<Digest> code = code_of(solution, prepared.suite());
        if (!code || code == original_code) {
            ++discarded;
        } else if (const Result result =
                       pipeline.grade({.files = solution.files()}, {.stops_at_failure = true});
                   !result.score) {
            throw Fault(FaultKind::system, "a mutant was not graded: " + english(result.message));
        } else if (result.verdict != Verdict::ac) {
            ++killed;
        } else {
            survivors[i] = {mutant.kind + (is_one_file ? "" : ", in " + original[file].name),
                            diff_of(original[file].text, mutant),
                            killing_case(prepared, small_inputs, solution)};
        }
        progress.advance(fmt::format("{} mutant: {}", exercise.id, mutant.kind));
    });
    std::erase_if(survivors, [](const Survivor& survivor) { return survivor.kind.empty(); });
    return {killed, discarded, survivors};
}

}  // namespace grader::authoring
