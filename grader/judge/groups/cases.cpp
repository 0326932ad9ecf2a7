// A `cases` group: a program gets each input, and its output is held to the answer. The program
// starts in the student's main(), or in one of the instructor's.
#include <fmt/format.h>

#include "judge/groups/interaction.hpp"
#include "judge/groups/run_case.hpp"
#include "judge/suite_sources.hpp"
#include "judge/yaml_writing.hpp"

namespace grader::judge {
namespace {

class CasesGroup final : public PreparedGroup {
public:
    CasesGroup(const SuiteContext& suite, const Group& group)
        : PreparedGroup(group), suite_(suite), tools_(suite.tools), cases_(group.cases.size()) {
        if (const auto* settings = std::any_cast<spec::CaseListSettings>(&group.settings))
            main_ = settings->main;
        if (!main_.empty() || provides_main(tools_.exercise())) prepare_harness();
        parallel_for(cases_.size(), tools_.toolchain().jobs(), [&](std::size_t item) {
            const Case& written = group.cases[item];
            cases_[item] = prepare_case(tools_, group, written, [&](const PreparedCase& data) {
                return answer(data, written.where);
            });
        });
    }

    CaseBuild build(const Solution& solution, std::size_t /*item*/,
                    const Instrumentation* watcher) const override {
        return harness_ ? solution.program_with(*harness_, group_.hidden, watcher)
                        : solution.whole_program(watcher);
    }

    CaseRun run_of(std::size_t item) const override {
        return {invocation_for(tools_, cases_.at(item)), cases_.at(item).input};
    }

    CaseResult assess(const sandbox::Run& run, const CaseBuild& build,
                      std::size_t item) const override {
        if (std::optional<CaseResult> undefined = undefined_call_in(run, build))
            return std::move(*undefined);
        return assess_case(tools_, run, cases_.at(item));
    }

    std::vector<Digest> identify(std::size_t item) const override {
        const PreparedCase& data = cases_.at(item);
        std::vector<Digest> parts = {data.input.digest(), data.expected.digest()};
        if (data.has_command()) parts.push_back(data.hash_of_command());
        if (harness_) parts.push_back(harness_identity_);
        if (!data.terms.args.empty()) parts.push_back(hash_of_parts(data.terms.args));
        if (data.terms.out_of) parts.push_back(fmt::format("out of {}", *data.terms.out_of));
        return parts;
    }

    HandoutGroup for_handout(std::size_t first_number) const override {
        HandoutGroup handout{main_.empty() ? "cases:\n"
                                           : fmt::format("main: {}\ncases:\n", yaml_text(main_))};
        if (const auto out_of = cases_.at(0).terms.out_of)
            handout.yaml.insert(0, fmt::format("out_of: {}\n", *out_of));
        if (harness_) add_suite_files(harness_->files, handout);
        for (std::size_t item = 0; item < cases_.size(); ++item) {
            const std::string stem = std::to_string(first_number + item);
            handout.files[stem + ".in"] = cases_[item].input;
            std::string keys = fmt::format("name: {}, input_file: {}.in",
                                           yaml_text(group_.cases[item].name), stem);
            if (cases_[item].command.judges_output) {
                require_storable(item);
                handout.files[stem + ".ans"] = cases_[item].expected;
                keys += fmt::format(", expected_file: {}.ans", stem);
            }
            if (cases_[item].has_command()) keys += command_keys(cases_[item], handout);
            if (!cases_[item].terms.args.empty())
                keys += ", checker_args: " + yaml_list(cases_[item].terms.args);
            handout.yaml += "  - {" + keys + "}\n";
        }
        return handout;
    }

    std::vector<const toolchain::Harness*> harnesses() const override {
        if (main_.empty()) return {};
        return {&*harness_};
    }

    std::vector<std::string> packages() const override {
        for (const AuthorProgram* program : tools_.judges()) {
            if (program->source().extension() == ".py") return {"python3"};
        }
        return {};
    }

    const PreparedCase* data_of(std::size_t item) const override { return &cases_.at(item); }

private:
    void prepare_harness() {
        harness_.emplace();
        if (!main_.empty()) {
            harness_->files = suite_files_for(tools_.exercise(), {main_});
            harness_->required = {std::string(toolchain::tests_prefix) + main_};
        }
        harness_identity_ = harness_->identity();
        if (*suite_.reference == nullptr)
            return require_compiling_alone(tools_, *harness_, group_.where);
        reference_ = require_build(**suite_.reference, *harness_, group_.where);
    }

    store::Blob answer(const PreparedCase& data, const Location& where) const {
        if (tools_.exercise().comparison.is_interactive())
            return answer_for_interactor(tools_, data, where);
        if (!harness_ && !data.has_command()) return tools_.answer(data.input, where);
        const Digest key = store::cache_key(
            "answer", {reference_ ? reference_->digest() : tools_.reference().identity(),
                       data.input.digest(), data.hash_of_command()});
        if (const auto known = tools_.toolchain().cache().find_file(key)) return *known;
        const toolchain::Invocation invocation = invocation_for(tools_, data);
        if (!reference_)
            return tools_.keep_answer(key, tools_.reference().program(), invocation, data.input,
                                      where);
        return tools_.keep_answer(key, {tools_.toolchain(), *reference_}, invocation, data.input,
                                  where);
    }

    // Stored data is cleaned when it is read, which a strict comparison would notice.
    void require_storable(std::size_t item) const {
        const Comparison& rule = tools_.exercise().comparison;
        const store::Blob& answer = cases_[item].expected;
        if ((rule.mode != CompareMode::exact && !rule.space_sensitive) ||
            clean_test_data(answer.read()) == answer.read())
            return;
        throw InputError(group_.cases[item].where,
                         "the reference's answer cannot be stored as it is",
                         "Have the reference end its lines, the last one too, with LF.");
    }

    std::string command_keys(const PreparedCase& data, HandoutGroup& handout) const {
        std::vector<std::pair<std::string, store::Blob>> expected;
        for (const ExpectedFile& file : data.expected_files)
            expected.emplace_back(file.name, file.content);
        std::string keys = fmt::format(", argv: {}, files: {}", yaml_list(data.command.arguments),
                                       yaml_data_files(data.files, handout));
        if (tools_.exercise().comparison.is_interactive()) return keys;
        return keys + fmt::format(", expected_files: {}, exit_code: {}",
                                  yaml_data_files(expected, handout), data.command.exit_code);
    }

    const SuiteContext& suite_;
    const AuthorTools& tools_;
    std::string main_;
    std::optional<toolchain::Harness> harness_;  // Absent: the student's own main() runs.
    Digest harness_identity_;
    std::optional<store::Blob> reference_;  // Built into the harness.
    std::vector<PreparedCase> cases_;
};

}  // namespace

GroupKind cases_kind() {
    return {spec::case_list_reader(), prepare_as<CasesGroup>};
}

}  // namespace grader::judge
