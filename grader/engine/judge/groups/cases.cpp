// A `cases` group: a program gets each input, and its output is held to the answer. The program
// starts in the student's main(), or in one of the instructor's.
#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/compare/compare.hpp"
#include "engine/judge/driver_end.hpp"
#include "engine/judge/group_kind.hpp"
#include "engine/judge/groups/interaction.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "engine/judge/harnesses.hpp"
#include "engine/judge/prepared_suite.hpp"
#include "engine/judge/reference_runs.hpp"
#include "engine/judge/shared_data.hpp"

namespace grader::judge {
namespace {

class CasesGroup final : public PreparedGroup {
public:
    CasesGroup(const SuiteContext& suite, const Group& group)
        : PreparedGroup(group), suite_(suite), tools_(suite.tools), cases_(group.cases.size()) {
        if (!group.sources.empty()) main_ = group.sources[0];
        if (!main_.empty() || provides_main(tools_.exercise())) prepare_harness();
        parallel_for(cases_.size(), tools_.workshop().jobs(), [&](std::size_t item) {
            const Case& written = group.cases[item];
            cases_[item] = prepare_case(tools_, group, written, [&](const PreparedCase& data) {
                return answer(data, written.where);
            });
        });
        if (*suite.reference != nullptr) learn_from_reference(**suite.reference);
        parallel_for(cases_.size(), tools_.workshop().jobs(), [&](std::size_t item) {
            withhold_hidden_data(suite, *this, {item}, group.cases[item].command.files,
                                 cases_[item].files);
        });
    }

    CaseBuild build(const Solution& solution, std::size_t /*item*/,
                    const Instrumentation* watcher) const override {
        return harness_ ? part().build(solution, *harness_, group_.hidden, watcher)
                        : solution.whole_program(watcher);
    }

    CaseRun run_of(std::size_t item) const override {
        CaseRun run{invocation_for(tools_, cases_.at(item)), cases_.at(item).input};
        if (harness_) run.invocation.environment.push_back(driver_end_setting());
        return run;
    }

    CaseResult assess(const sandbox::Run& run, const CaseBuild& build,
                      std::size_t item) const override {
        if (auto undefined = harness_ ? part().undefined_call_in(run, build) : std::nullopt)
            return std::move(*undefined);
        CaseResult result = assess_case(tools_, run, cases_.at(item));
        if (!harness_ || (result.verdict != Verdict::ac && !result.is_partly_right) ||
            may_exit(item) || has_driver_ended(run))
            return result;
        return {.verdict = Verdict::re,
                .cpu = run.cpu,
                .memory = run.memory,
                .message = Message("case.ended_driver", {{"code", run.code}})};
    }

    std::vector<Digest> identify(std::size_t item) const override {
        const PreparedCase& data = cases_.at(item);
        return {data.input.digest(),
                data.expected.digest(),
                data.as_saved ? data.as_saved->digest() : "",
                data.hash_of_command(),
                harness_identity_,
                hash_of_parts(data.terms.args),
                fmt::format("{} {} {}", may_exit(item), data.terms.out_of.value_or(0),
                            data.terms.has_points)};
    }

    HandoutGroup for_handout(std::size_t first_number) const override {
        HandoutGroup handout;
        if (const auto out_of = cases_.at(0).terms.out_of) handout.keys["out_of"] = *out_of;
        if (!main_.empty()) handout.keys["main"] = main_;
        if (harness_) handout.add_sources(harness_->files);
        for (std::size_t item = 0; item < cases_.size(); ++item) {
            const PreparedCase& data = cases_[item];
            const std::string stem = std::to_string(first_number + item);
            store::Json keys = {{"name", group_.cases[item].name}, {"input_file", stem + ".in"}};
            handout.files[stem + ".in"] = data.input;
            if (data.command.judges_output) {
                keys["expected_file"] = stem + ".ans";
                handout.files[stem + ".ans"] = data.expected;
            }
            if (data.has_command()) add_command(data, keys, handout);
            if (harness_) keys["may_exit"] = may_exit(item);
            if (!data.terms.args.empty()) keys["checker_args"] = data.terms.args;
            handout.keys["cases"].push_back(keys);
        }
        if (harness_) part().require_public_code(tools_.exercise(), group_, handout.files);
        return handout;
    }

    std::vector<const Harness*> harnesses() const override {
        if (main_.empty()) return {};
        return {&*harness_};
    }

    std::vector<std::string> packages() const override {
        std::vector<std::string> names;
        for (const AuthorProgram* program : tools_.judges())
            names.push_back(program->language().package);
        for (const Language* language : tools_.exercise().languages)
            names.push_back(language->package);
        std::erase(names, "");
        return names;
    }

    const PreparedCase* data_of(std::size_t item) const override { return &cases_.at(item); }

private:
    const Harnesses& part() const { return *tools_.exercise().language->harnesses(); }

    void prepare_harness() {
        harness_.emplace();
        if (!main_.empty()) {
            harness_->files = part().suite_files(tools_.exercise(), {main_});
            harness_->required = {std::string(tests_prefix) + main_};
        }
        harness_identity_ = harness_->identity();
        if (*suite_.reference == nullptr)
            return part().require_compiling_alone(tools_, *harness_, group_.where);
        reference_ = part().require_build(**suite_.reference, *harness_, group_.where);
    }

    store::Blob answer(const PreparedCase& data, const Location& where) const {
        if (tools_.exercise().comparison.is_interactive())
            return answer_for_interactor(tools_, data, where);
        if (!harness_ && !data.has_command()) return tools_.answer(data.input, where);
        const Digest key = store::cache_key(
            "answer", {reference_ ? reference_->digest() : tools_.reference().identity(),
                       data.input.digest(), data.hash_of_command()});
        if (const auto known = tools_.workshop().cache().find_file(key)) return *known;
        const Invocation invocation = invocation_for(tools_, data);
        if (!reference_)
            return tools_.keep_answer(key, tools_.reference().program(), invocation, data.input,
                                      where);
        const CaseBuild& plain =
            part().build(**suite_.reference, *harness_, group_.hidden, &unfilled());
        return tools_.keep_answer(key, {tools_.workshop(), plain.program.value()}, invocation,
                                  data.input, where);
    }

    bool may_exit(std::size_t item) const {
        const CommandLine& command = cases_.at(item).command;
        return command.may_exit.value_or(command.exit_code != 0);
    }

    // What a run of the reference shows of a case, as one letter.
    static constexpr char is_usual = '-';
    static constexpr char exits_early = 'e';
    static constexpr char prints_as_saved = 's';
    static constexpr char does_both = 'b';

    void learn_from_reference(const Solution& reference) {
        std::vector<Digest> parts = {
            tools_.reference().identity(), tools_.comparison_hash(),
            tools_.reference().language().installation(tools_.workshop()).identity,
            reference_ ? reference_->digest() : ""};
        for (std::size_t item = 0; item < cases_.size(); ++item)
            parts.push_back(hash_of_parts(identify(item)));
        const Digest key = store::cache_key("reference cases", parts);
        std::optional<std::string> letters = tools_.workshop().cache().find_note(key);
        if (!letters) {
            letters = try_reference(reference);
            tools_.workshop().cache().keep_note(key, *letters);
        }
        for (std::size_t item = 0; item < cases_.size(); ++item) {
            PreparedCase& data = cases_[item];
            const char letter = letters->at(item);
            if (!data.command.may_exit)
                data.command.may_exit = letter == exits_early || letter == does_both;
            if (letter == prints_as_saved || letter == does_both)
                data.expected = std::exchange(data.as_saved, {}).value();
        }
    }

    // An answer that nobody can give would cost every student.
    std::string try_reference(const Solution& reference) const {
        std::string letters(cases_.size(), is_usual);
        std::vector<CaseResult> results(cases_.size());
        parallel_for(cases_.size(), tools_.workshop().jobs(), [&](std::size_t item) {
            const PreparedCase& data = cases_[item];
            const auto assess_run = [&](const sandbox::Run& run, const CaseBuild&, const Limits&) {
                const bool is_early = harness_ && !has_driver_ended(run);
                const bool is_saved =
                    data.as_saved && compare::compare_output(data.expected.open(), run.output,
                                                             tools_.exercise().comparison);
                letters[item] = is_early ? (is_saved ? does_both : exits_early)
                                         : (is_saved ? prints_as_saved : is_usual);
                return assess_case(tools_, run, data);
            };
            if (harness_) {
                results[item] = result_of_reference(*this, reference, item, assess_run);
            } else if (has_written_answer(item) && reference_builds()) {
                const Invocation invocation = tools_.for_reference(invocation_for(tools_, data));
                results[item] = assess_run(
                    tools_.reference().program().run(invocation, data.input.open_copy()), {}, {});
            }
        });
        std::vector<Diagnostic> flaws;
        for (std::size_t item = 0; item < cases_.size(); ++item) {
            // A reference that is too slow says nothing against the answer.
            const CaseResult& result = results[item];
            if ((result.verdict != Verdict::wa && result.verdict != Verdict::re) ||
                result.is_partly_right)
                continue;
            if (result.verdict == Verdict::re) tools_.require_runnable(false);
            flaws.push_back(wrong_answer_flaw(group_.cases[item], result));
            flaws.back().remedy = fmt::format(
                "Mend the case{} or {}.{}", harness_ ? ", the driver" : "",
                tools_.reference().source().native(), harness_ ? unset_value_remedy : "");
        }
        if (!flaws.empty()) throw ReferenceFails(group_, flaws);
        return letters;
    }

    // One that does not says nothing against an answer, and `verify` tells of it.
    bool reference_builds() const {
        try {
            tools_.reference().program();
            return true;
        } catch (const InputError&) {
            return false;
        }
    }

    // A checker's answer need not be anyone's output.
    bool has_written_answer(std::size_t item) const {
        return !tools_.exercise().comparison.is_by_program() &&
               (group_.cases[item].expected || cases_[item].has_command());
    }

    void add_command(const PreparedCase& data, store::Json& keys, HandoutGroup& handout) const {
        NamedFiles expected;
        for (const ExpectedFile& file : data.expected_files) expected[file.name] = file.content;
        keys["argv"] = data.command.arguments;
        keys["files"] = handout.add_data(data.files);
        if (tools_.exercise().comparison.is_interactive()) return;
        keys["expected_files"] = handout.add_data(expected);
        keys["exit_code"] = data.command.exit_code;
    }

    const SuiteContext& suite_;
    const AuthorTools& tools_;
    std::string main_;
    std::optional<Harness> harness_;  // Absent: the student's own main() runs.
    Digest harness_identity_;
    std::optional<Runnable> reference_;  // Built into the harness.
    std::vector<PreparedCase> cases_;
};

}  // namespace

const GroupKind* cases_kind() {
    static const GroupKind kind{spec::case_list_reader(), prepare_as<CasesGroup>};
    return &kind;
}

}  // namespace grader::judge
