#include "engine/explain/diagnosis.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/explain/search.hpp"
#include "model/finding_at.hpp"

namespace grader::explain {

void Inquest::attempt(const std::function<void()>& step) {
    try {
        step();
    } catch (const std::exception& error) {
        notify(Message("note.unexplained", {{"cause", error.what()}}));
        is_whole = false;
    }
}

std::optional<Finding> Diagnosis::explain_build(const Result& result, const Build& build) const {
    const CompilerMessage error =
        prepared_.exercise().language->first_error(result.compile_log, build.sources);
    if (error.text.empty()) return std::nullopt;
    return finding_at(FindingKind::compile_error, error.where, build.sources,
                      verbatim(shorten(error.text, widest_quotation)));
}

void Diagnosis::explain_runs(Inquest& inquest) const {
    const auto is_plain = [&](const RanCase& ran) { return prepared_.suite().is_plain(ran.index); };
    if (!inquest.build.program || std::ranges::none_of(inquest.failed, is_plain)) return;
    const auto search = [&](InputSize size) {
        inquest.attempt([&] {
            inquest.counterexample =
                find_counterexample(prepared_, inquest.inputs, size, *inquest.build.program);
        });
    };
    search(InputSize::small);
    if (inquest.is_whole && !inquest.counterexample && inquest.failed[0].is_hidden &&
        !std::ranges::all_of(inquest.failed, is_runaway, &RanCase::verdict))
        search(InputSize::medium);
}

}  // namespace grader::explain
