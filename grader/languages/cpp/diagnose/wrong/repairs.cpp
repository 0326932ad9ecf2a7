#include "languages/cpp/diagnose/wrong/repairs.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "languages/cpp/diagnose/source/warned_slips.hpp"
#include "languages/cpp/syntax/token_list.hpp"
#include "languages/cpp/toolchain.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

bool passes_all(const judge::AuthorTools& tools, const Runnable& binary,
                std::span<const FailingInput> failures) {
    const Program program(tools.workshop(), binary);
    return std::ranges::all_of(failures, [&](const FailingInput& failure) {
        return judge::try_once(tools, program, failure.data).verdict == Verdict::ac;
    });
}

Finding as_cause(Finding finding, std::span<const FailingInput> failures) {
    finding.verdict = failures[0].verdict;
    finding.from_hidden = failures[0].is_hidden;
    return finding;
}

}  // namespace

std::vector<Finding> find_warned_slips(const judge::AuthorTools& tools,
                                       const CheckedProgram& checked,
                                       std::span<const FailingInput> failures) {
    constexpr int most_repairs = 3;  // Each is a build.
    int repairs = 0;
    std::vector<Finding> seen;
    for (WarnedSlip& slip : slips_in(checked.compile_log(), checked.rewritten())) {
        if (!slip.repaired.empty() && ++repairs <= most_repairs) {
            BuildRequest request = judge::request_for(tools.exercise(), slip.repaired);
            request.linking = Linking::all_sources;
            const Build build = toolchain_of(tools.workshop()).build(request);
            if (build.program && passes_all(tools, *build.program, failures))
                return {as_cause(std::move(slip.finding), failures)};
        }
        slip.finding.also_seen = true;
        if (!slip.is_often_harmless) seen.push_back(std::move(slip.finding));
    }
    return seen;
}

std::vector<Finding> find_loop_on_eof(const judge::AuthorTools& tools, const Build& build,
                                      std::span<const FailingInput> failures) {
    for (const SourceFile& source : build.sources) {
        const TokenList tokens(source);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const bool is_method = tokens.is_one_of(i - 1, ". ->") &&
                                   tokens.is_one_of(i, "eof good") && tokens[i + 2] == ")";
            if ((!is_method && tokens[i] != "feof") || tokens[i + 1] != "(") continue;
            std::vector<FailingInput> trimmed(failures.begin(), failures.end());
            for (FailingInput& failure : trimmed)
                failure.data.input = store::Blob(std::string(trim(failure.data.input.read())));
            if (!passes_all(tools, *build.program, trimmed)) return {};
            return {
                as_cause(finding_at(FindingKind::end_of_input, tokens.place_of(i), build.sources,
                                    Message("finding.late_eof"), Message("hint.test_the_read")),
                         failures)};
        }
    }
    return {};
}

}  // namespace grader::cpp
