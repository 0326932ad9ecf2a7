#include "judge/verdict_cache.hpp"

#include <fmt/core.h>

#include "judge/run_case.hpp"
#include "store/result_json.hpp"

namespace grader::judge {

Digest conditions_of(const AuthorTools& tools, const PreparedSuite& suite, const store::Blob& program) {
    const Limits& limits = tools.exercise().limits;
    return hash_of_parts({program.digest(), suite.comparison_hash,
                          tools.toolchain().compiler().identity,
                          name_of(tools.toolchain().sandbox().containment()),
                          fmt::format("{} {} {} {}", limits.time.count(), limits.memory.count,
                                      limits.output.count, limits.stack.count)});
}

VerdictCache::VerdictCache(const AuthorTools& tools, const PreparedSuite& suite, const store::Blob& program,
                             bool fresh)
    : tools_(tools),
      program_([&tools, program] { return toolchain::Program(tools.toolchain(), program); }),
      key_(store::cache_key("verdicts", {conditions_of(tools, suite, program)})),
      changed_(fresh) {
    const std::optional<std::string> note =
        fresh ? std::nullopt : tools.toolchain().cache().find_note(key_);
    if (note) results_ = store::cases_from_text(*note);
}

CaseResult VerdictCache::result_of(const PreparedCase& item) {
    const std::string key = hash_of_parts({item.input.digest(), item.expected.digest()});
    if (const auto known = results_.find(key); known != results_.end()) return known->second;
    const CaseOutcome trial = try_case(tools_, *program_, item);
    if (trial.is_final) results_[key] = trial.result;
    changed_ |= trial.is_final;
    return trial.result;
}

void VerdictCache::save() const {
    if (changed_) tools_.toolchain().cache().keep_note(key_, store::cases_as_text(results_));
}

}  // namespace grader::judge
