#include "engine/judge/verdict_cache.hpp"

#include "store/result_json.hpp"

namespace grader::judge {

VerdictCache::VerdictCache(const PreparedExercise& prepared, const Runnable& program)
    : cache_(prepared.workshop().cache()),
      key_(store::cache_key("verdicts", {prepared.conditions(), program.digest()})),
      changed_(prepared.options().fresh) {
    if (prepared.options().fresh) return;
    if (const auto note = cache_.find_note(key_)) results_ = store::cases_from_text(*note);
}

std::optional<CaseResult> VerdictCache::find(const std::vector<Digest>& identity) const {
    const std::lock_guard lock(mutex_);
    const auto known = results_.find(hash_of_parts(identity));
    return known == results_.end() ? std::nullopt : std::optional(known->second);
}

void VerdictCache::add(const std::vector<Digest>& identity, const CaseResult& result) {
    const std::lock_guard lock(mutex_);
    results_[hash_of_parts(identity)] = result;
    changed_ = true;
}

void VerdictCache::save() const {
    const std::lock_guard lock(mutex_);
    if (changed_) cache_.keep_note(key_, store::cases_as_text(results_));
}

}  // namespace grader::judge
