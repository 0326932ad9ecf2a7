#include "engine/pipeline/parallel_cases.hpp"

#include <algorithm>
#include <map>

namespace grader::pipeline {
namespace {

// Whether a case will count.
enum class Outlook { unlikely, likely, certain };

}  // namespace

ParallelCases::ParallelCases(const Suite& suite, std::size_t jobs) : suite_(suite) {
    for (const Group& group : suite.groups) entries_.emplace_back(group.cases.size());
    for (std::size_t i = 0; i < std::min(jobs, case_indexes(suite).size()); ++i)
        workers_.emplace_back([this] { work(); });
}

ParallelCases::~ParallelCases() {
    const std::lock_guard lock(mutex_);
    is_over_ = true;
    changed_.notify_all();
}

void ParallelCases::offer(CaseIndex index, CaseJob job) {
    const std::lock_guard lock(mutex_);
    Entry& entry = entries_[index.group][index.item];
    if (entry.stage != Stage::unknown) return;
    entry = {.stage = Stage::waiting, .job = std::move(job)};
    changed_.notify_all();
}

void ParallelCases::note(CaseIndex index, Verdict verdict) {
    const std::lock_guard lock(mutex_);
    Entry& entry = entries_[index.group][index.item];
    if (entry.stage != Stage::unknown) return;
    entry = {.stage = Stage::done, .has_passed = verdict == Verdict::ac};
    changed_.notify_all();
}

CaseResult ParallelCases::take(CaseIndex index) {
    std::unique_lock lock(mutex_);
    Entry& entry = entries_[index.group][index.item];
    entry.is_asked_for = true;
    changed_.notify_all();
    changed_.wait(lock, [&] { return entry.stage == Stage::done; });
    if (entry.error) std::rethrow_exception(entry.error);
    return std::move(entry.outcome).value();
}

// The first that is sure to count by the rules of score_groups, or else the first that is likely
// to.
ParallelCases::Entry* ParallelCases::next_to_run() {
    std::map<std::string_view, Outlook> passes;  // For each group, whether all of it will.
    Entry* likely = nullptr;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Group& group = suite_.groups[i];
        Outlook starts = Outlook::certain;
        for (const std::string& need : group.needs) starts = std::min(starts, passes[need]);
        Outlook so_far = starts;
        for (Entry& entry : entries_[i]) {
            const Outlook counts = group.scoring == Scoring::each ? starts : so_far;
            if (entry.stage == Stage::waiting) {
                if (entry.is_asked_for || counts == Outlook::certain) return &entry;
                if (likely == nullptr && counts == Outlook::likely && !entry.needs_longer)
                    likely = &entry;
            }
            if (entry.has_passed) continue;
            const bool may_pass = entry.stage != Stage::done && !entry.needs_longer;
            so_far = std::min(so_far, may_pass ? Outlook::likely : Outlook::unlikely);
        }
        passes[group.name] = so_far;
    }
    return likely;
}

void ParallelCases::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        Entry* entry = nullptr;
        changed_.wait(lock, [&] { return is_over_ || (entry = next_to_run()) != nullptr; });
        if (is_over_) return;
        entry->stage = Stage::running;
        lock.unlock();
        std::optional<CaseResult> outcome;
        std::exception_ptr error;
        try {
            outcome = entry->needs_longer ? entry->job.full_run() : entry->job.short_try();
        } catch (...) {
            error = std::current_exception();
        }
        lock.lock();
        entry->stage = outcome || error ? Stage::done : Stage::waiting;
        entry->needs_longer = true;
        entry->has_passed = outcome && outcome->verdict == Verdict::ac;
        entry->outcome = std::move(outcome);
        entry->error = error;
        changed_.notify_all();
    }
}

}  // namespace grader::pipeline
