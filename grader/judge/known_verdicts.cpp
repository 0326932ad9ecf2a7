#include "judge/known_verdicts.hpp"

#include <fmt/core.h>

#include "judge/trial.hpp"
#include "store/result_json.hpp"

namespace grader::judge {

Digest conditions_of(const Kit& kit, const PreparedSuite& suite, const store::Blob& program) {
    const Limits& limits = kit.exercise().limits;
    // Two builds of one version may judge differently.
    static const std::string build = file_stamp(own_executable());
    return hash_of_parts({build, program.digest(), suite.comparison_hash,
                          kit.toolchain().compiler().identity,
                          name_of(kit.toolchain().sandbox().containment()),
                          fmt::format("{} {} {} {}", limits.time.count(), limits.memory.count,
                                      limits.output.count, limits.stack.count)});
}

KnownVerdicts::KnownVerdicts(const Kit& kit, const PreparedSuite& suite, const store::Blob& program,
                             bool fresh)
    : kit_(kit),
      program_([&kit, program] { return toolchain::Program(kit.toolchain(), program); }),
      key_(store::cache_key("verdicts", {conditions_of(kit, suite, program)})),
      changed_(fresh) {
    const std::optional<std::string> note =
        fresh ? std::nullopt : kit.toolchain().cache().find_note(key_);
    if (note) results_ = store::cases_from_text(*note);
}

CaseResult KnownVerdicts::result_of(const PreparedCase& item) {
    const std::string key = hash_of_parts({item.input.digest(), item.expected.digest()});
    if (const auto known = results_.find(key); known != results_.end()) return known->second;
    // A TLE from a crowded run is only a suspicion, which the next grading settles alone.
    const std::string suspicion = key + "?";
    const Trial trial = results_.erase(suspicion) > 0
                            ? Trial{try_once(kit_, *program_, item, sandbox::Company::none), true}
                            : try_case(kit_, *program_, item);
    const bool is_settled = trial.result.verdict != Verdict::tle || trial.ran_alone;
    results_[is_settled ? key : suspicion] = is_settled ? trial.result : CaseResult{};
    changed_ = true;
    return trial.result;
}

void KnownVerdicts::save() const {
    if (changed_) kit_.toolchain().cache().keep_note(key_, store::cases_as_text(results_));
}

}  // namespace grader::judge
