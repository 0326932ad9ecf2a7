#include "tools/authoring/verify/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "engine/judge/checks.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "tools/authoring/verify/examples.hpp"
#include "tools/authoring/verify/tried_solutions.hpp"

namespace grader::authoring {
namespace {

const Case& case_at(const Exercise& exercise, CaseIndex index) {
    return exercise.suite.groups[index.group].cases[index.item];
}

using Flaw = std::optional<Diagnostic>;

// Runs `inspect` on these cases at once, and keeps the flaws in file order.
void inspect_cases(const judge::AuthorTools& tools, const std::vector<CaseIndex>& indexes,
                   Verification& verification,
                   const std::function<Flaw(CaseIndex, const Case&)>& inspect) {
    std::vector<Flaw> flaws(indexes.size());
    parallel_for(indexes.size(), tools.workshop().jobs(), [&](std::size_t i) {
        flaws[i] = inspect(indexes[i], case_at(tools.exercise(), indexes[i]));
    });
    for (const Flaw& flaw : flaws) {
        if (flaw) verification.flaws.push_back(*flaw);
    }
}

// Those that are written with something on standard input, which is what a validator reads.
std::vector<CaseIndex> cases_with_input(const Exercise& exercise) {
    std::vector<CaseIndex> indexes = case_indexes(exercise.suite);
    std::erase_if(indexes, [&](CaseIndex index) {
        const Case& item = case_at(exercise, index);
        const auto* data = std::get_if<TestData>(&item.input);
        const bool has_command = !item.command.arguments.empty() || !item.command.files.empty();
        return exercise.suite.groups[index.group].style != CaseStyle::outputs ||
               item.command.exit_code != 0 ||
               (has_command && data != nullptr && *data == TestData());
    });
    return indexes;
}

void verify_inputs(const judge::AuthorTools& tools, Verification& verification) {
    const std::vector<CaseIndex> indexes = cases_with_input(tools.exercise());
    inspect_cases(tools, indexes, verification, [&](CaseIndex, const Case& item) -> Flaw {
        const auto objection = tools.objection(judge::input_of(tools, item), item.where);
        if (!objection) return std::nullopt;
        return Diagnostic{item.where,
                          fmt::format("the input of `{}` is not valid: {}", item.name, *objection)};
    });
}

void verify_generator(const judge::AuthorTools& tools, Verification& verification) {
    if (!tools.generator().exists()) return;
    const Syntax* syntax = tools.generator().language().syntax();
    if (syntax == nullptr) return;
    const std::string source = clean_text(read_file(tools.generator().source()));
    for (const Token& token : syntax->tokens(source)) {
        if (!syntax->is_own_randomness(token.text)) continue;
        verification.flaws.push_back(
            {{tools.generator().source(), token.line, 1},
             fmt::format("inputs made with `{}` cannot be shrunk, and may differ between machines",
                         token.text),
             "Draw from grader::Random."});
        return;
    }
}

void verify_answers(const judge::PreparedExercise& prepared, Verification& verification) {
    const judge::AuthorTools& tools = prepared.tools();
    inspect_cases(tools, prepared.suite().plain_cases(), verification,
                  [&](CaseIndex index, const Case& item) -> Flaw {
                      const judge::PreparedCase& data = prepared.suite().at(index);
                      tools.witness(data.input);  // Throws if it is broken.
                      // Preparing the suite has proved the others.
                      if (!item.expected || !tools.has_checker()) return std::nullopt;
                      const CaseResult result = judge::assess_case(
                          tools, {.output = tools.answer(data.input, item.where).open()}, data);
                      if (result.verdict == Verdict::ac) return std::nullopt;
                      return judge::wrong_answer_flaw(item, result);
                  });
}

Points best_constant_score(const judge::PreparedExercise& prepared) {
    const Suite& suite = prepared.suite().listed();
    std::set<Digest> answers;
    for (const CaseIndex index : prepared.suite().plain_cases())
        answers.insert(prepared.suite().at(index).expected.digest());
    Points best;
    for (const Digest& answer : answers) {
        best = std::max(best, total_score(score_groups(suite, [&](CaseIndex index) {
                            const judge::PreparedCase* data =
                                prepared.suite().group_of(index).data_of(index.item);
                            const bool is_right =
                                data != nullptr && data->expected.digest() == answer;
                            return CaseResult{.verdict = is_right ? Verdict::ac : Verdict::wa};
                        })));
    }
    return best;
}

void note_weaknesses(const judge::AuthorTools& tools, bool has_inputs, Verification& verification) {
    const Exercise& exercise = tools.exercise();
    const auto lacks = [&](Purpose purpose) {
        return std::ranges::count(verification.solutions, purpose, &TriedSolution::purpose) == 0;
    };
    const auto note_missing = [&](const fs::path& path, const char* effect) {
        verification.notes.push_back(
            {{path.parent_path()}, "there is no " + path.filename().native() + effect});
    };
    if (has_inputs && !tools.validator().exists())
        note_missing(tools.validator().source(), ", so the inputs were not checked");
    if (lacks(Purpose::starter)) note_missing(exercise.exercise_folder / "starter", "");
    if (lacks(Purpose::wrong))
        note_missing(exercise.reference_folder / "wrong",
                     " solution, so nothing shows that the cases catch mistakes");
    if (verification.constant_score > share_of(max_score(exercise.suite), 1, 5)) {
        verification.notes.push_back({{exercise.testcase_folder / "cases.yaml"},
                                      fmt::format("one constant answer earns {} points",
                                                  to_string(*verification.constant_score)),
                                      "Use `scoring: all` and `needs`."});
    }
}

// Each would otherwise be built when it is first needed, while the other jobs stand idle.
void build_together(const judge::AuthorTools& tools) {
    std::vector<const judge::AuthorProgram*> programs = tools.judges();
    programs.insert(programs.end(), {&tools.generator(), &tools.validator()});
    if (judge::needs_whole_program(tools.exercise())) programs.push_back(&tools.reference());
    parallel_for(programs.size(), tools.workshop().jobs(), [&](std::size_t i) {
        try {
            if (programs[i]->exists()) programs[i]->program();
        } catch (const InputError&) {  // It is thrown again where the program is needed.
        }
    });
}

void find_flaws(const Workshop& workshop, const Exercise& exercise, const VerifyOptions& options,
                Verification& verification) {
    // Apart from the pipeline, which would give up at the first input that is not valid.
    const judge::AuthorTools tools(workshop, exercise, options.settings.time_scale);
    build_together(tools);
    verify_generator(tools, verification);
    verify_inputs(tools, verification);
    if (!tools.reference().exists())
        verification.flaws.push_back(
            {{tools.reference().source()}, "there is no reference solution to prove the answers"});
    if (!verification.flaws.empty()) return;
    for (const judge::AuthorProgram* program : tools.judges())
        program->program();  // Throws if it is broken.

    const pipeline::Pipeline pipeline(workshop, exercise, {{options.settings.time_scale, true}});
    const judge::PreparedExercise& prepared = pipeline.prepared();
    verification.cases = case_indexes(prepared.suite().listed()).size();
    verification.time_limit = prepared.exercise().limits.time;
    verify_answers(prepared, verification);
    if (!verification.flaws.empty()) return;

    const bool has_plain_cases = !prepared.suite().plain_cases().empty();
    if (has_plain_cases) verify_examples(prepared, verification);
    verify_solutions(pipeline, {workshop, exercise, {options.settings}}, verification);
    if (has_plain_cases) verification.constant_score = best_constant_score(prepared);
    note_weaknesses(tools, has_plain_cases || exercise.comparison.is_interactive(), verification);
    if (options.mutants && verification.solutions[0].result.verdict == Verdict::ac) {
        verification.mutation = try_mutants(pipeline);
        const auto curable = std::ranges::count_if(
            verification.mutation->survivors,
            [](const Survivor& survivor) { return !survivor.case_to_add.empty(); });
        if (curable > 0) {
            verification.flaws.push_back(
                {{exercise.testcase_folder / "cases.yaml"},
                 fmt::format("the cases miss {} that an input can tell from the reference",
                             counted(static_cast<std::size_t>(curable), "mutant")),
                 "Add the cases shown."});
        }
    }
}

Verification verify_exercise(const Workshop& workshop, const Exercise& exercise,
                             const VerifyOptions& options) {
    Verification verification{.id = exercise.id, .cases = case_indexes(exercise.suite).size()};
    try {
        find_flaws(workshop, exercise, options, verification);
    } catch (const judge::ReferenceFails& failure) {
        verification = {.id = exercise.id, .cases = verification.cases};
        verification.flaws = failure.in_full();
    }
    if (!options.strict) return verification;
    std::vector<Diagnostic>& flaws = verification.flaws;
    flaws.insert(flaws.begin(), exercise.warnings.begin(), exercise.warnings.end());
    std::ranges::move(std::exchange(verification.notes, {}), std::back_inserter(flaws));
    return verification;
}

// Every solution is built with the checks, and without them for its times or its failures.
std::vector<BuildRequest> coming_builds(const Workshop& workshop,
                                        const std::vector<Exercise>& exercises) {
    std::vector<BuildRequest> requests;
    for (const Exercise& exercise : exercises) {
        try {
            const auto checks = exercise.language->checks(workshop, exercise);
            for (TriedSolution& solution : list_solutions(exercise)) {
                BuildRequest plain = judge::request_for(exercise, std::move(solution.files));
                if (checks) requests.push_back(checks->watched(plain));
                requests.push_back(std::move(plain));
            }
        } catch (const InputError&) {  // Whatever is wrong is told in this exercise's turn.
        } catch (const Fault&) {
        }
    }
    return requests;
}

}  // namespace

void verify(const Workshop& workshop, const std::vector<Exercise>& exercises,
            const VerifyOptions& options, const std::function<void(const Verification&)>& report) {
    const std::vector<BuildRequest> requests = coming_builds(workshop, exercises);
    const ExpectedBuilds expected(
        workshop, [&]() -> const auto& { return requests; });
    // One exercise often has work for only one job. A log and a count of mutants are read in order.
    const std::size_t at_once =
        options.mutants || is_verbose() ? 1 : std::min<std::size_t>(workshop.jobs(), 3);
    std::mutex mutex;
    std::map<std::size_t, Verification> unreported;
    std::size_t reported = 0;
    parallel_for(exercises.size(), at_once, [&](std::size_t i) {
        Verification verification = verify_exercise(workshop, exercises[i], options);
        const std::lock_guard lock(mutex);
        unreported.emplace(i, std::move(verification));
        for (; unreported.contains(reported); ++reported)
            report(unreported.extract(reported).mapped());
    });
}

}  // namespace grader::authoring
