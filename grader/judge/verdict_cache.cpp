#include "judge/verdict_cache.hpp"

#include <fmt/core.h>

#include "judge/run_case.hpp"
#include "store/result_json.hpp"

namespace grader::judge {

Digest conditions_of(const Kit& kit, const PreparedSuite& suite, const store::Blob& program) {
    const Limits& limits = kit.exercise().limits;
    return hash_of_parts({program.digest(), suite.comparison_hash,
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
    const Trial trial = try_case(kit_, *program_, item);
    if (trial.is_final) results_[key] = trial.result;
    changed_ |= trial.is_final;
    return trial.result;
}

void KnownVerdicts::save() const {
    if (changed_) kit_.toolchain().cache().keep_note(key_, store::cases_as_text(results_));
}

}  // namespace grader::judge
