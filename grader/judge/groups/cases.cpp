// A `cases` group: the submission's program gets each input, and its output is held to the answer.
#include "judge/group_kind.hpp"
#include "judge/groups/run_case.hpp"

namespace grader::judge {
namespace {

class CasesGroup final : public PreparedGroup {
public:
    CasesGroup(const AuthorTools& tools, const Group& group)
        : tools_(tools), cases_(group.cases.size()) {
        parallel_for(cases_.size(), tools.toolchain().jobs(), [&](std::size_t item) {
            cases_[item] = prepare_case(tools, group, group.cases[item]);
        });
    }

    store::Blob build(const toolchain::Build& submission) const override {
        return submission.program.value();
    }

    sandbox::Run run(const toolchain::Program& program, std::size_t item,
                     sandbox::RunConditions conditions) const override {
        return run_case(tools_, program, cases_.at(item), conditions);
    }

    CaseResult assess(const sandbox::Run& run, std::size_t item) const override {
        return assess_case(tools_, run, cases_.at(item));
    }

    std::vector<Digest> identify(std::size_t item) const override {
        return {cases_.at(item).input.digest(), cases_.at(item).expected.digest()};
    }

    const PreparedCase* data_of(std::size_t item) const override { return &cases_.at(item); }

private:
    const AuthorTools& tools_;
    std::vector<PreparedCase> cases_;
};

}  // namespace

GroupKind cases_kind() {
    return {spec::case_list_reader(),
            [](const AuthorTools& tools, const Group& group) -> std::unique_ptr<PreparedGroup> {
                return std::make_unique<CasesGroup>(tools, group);
            }};
}

}  // namespace grader::judge
