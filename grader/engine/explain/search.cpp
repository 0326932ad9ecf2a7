#include "engine/explain/search.hpp"

#include <algorithm>

#include "engine/explain/shrink.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "store/result_json.hpp"

namespace grader::explain {
namespace {

using judge::Sample;

// These keep shrinking to about a second, since each draw has many neighbours.
constexpr std::size_t shrinking_runs = 300;
constexpr std::size_t most_shrunk_draws = 1000;

// About three seconds' worth. A program that reaches the most that is counted may be far slower.
std::size_t runs_allowed(Count work_of_a_run) {
    constexpr Count work_of_a_search = 6'000'000'000;
    constexpr std::size_t fewest_runs = 12;
    if (work_of_a_run >= most_work_of_a_run) return fewest_runs;
    return work_of_a_search / std::max<Count>(work_of_a_run, 1);
}

// One program's search, with what it has tried and spent.
class CounterexampleSearch {
public:
    CounterexampleSearch(const judge::AuthorTools& tools, const SmallInputs& inputs,
                         const Runnable& program, const std::shared_future<Count>& work)
        : tools_(tools),
          inputs_(inputs),
          program_(tools.workshop(), program),
          work_(work),
          tried_(inputs.hidden()) {}

    std::optional<Counterexample> run(InputSize size) {
        std::optional<Sample> failing = first_failing(inputs_.corpus(size));
        last_run_ = runs_ + shrinking_runs;
        // A run that ends at a limit is too dear to repeat.
        while (failing && !is_runaway(found_.rbegin()->second.verdict) &&
               failing->draws.size() <= most_shrunk_draws) {
            std::vector<Sample> neighbours =
                inputs_.from_draws(failing->kind, smaller_draws(failing->draws));
            std::erase_if(neighbours,
                          [&](const Sample& other) { return !is_simpler(other, *failing); });
            failing = first_failing(neighbours);
        }
        if (work_.valid())
            found_.erase(found_.upper_bound(runs_allowed(work_.get())), found_.end());
        // On a medium input, a limit may be met on one machine and not on another.
        if (size == InputSize::medium)
            std::erase_if(found_, [](const auto& one) { return is_runaway(one.second.verdict); });
        return found_.empty() ? std::nullopt : std::optional(found_.rbegin()->second);
    }

private:
    bool may_run() const {
        const bool is_known =
            work_.valid() && work_.wait_for(Duration{}) != std::future_status::timeout;
        return runs_ < last_run_ && (!is_known || runs_ < runs_allowed(work_.get()));
    }

    std::optional<Sample> first_failing(const std::vector<Sample>& samples) {
        for (const Sample& sample : samples) {
            if (!may_run()) break;
            if (!tried_.insert(without_spacing(sample.input)).second) continue;
            ++runs_;
            if (fails_on(sample.input)) return sample;
        }
        return std::nullopt;
    }

    bool fails_on(const std::string& text) {
        try {
            const judge::PreparedCase item = inputs_.as_case(text);
            const auto start = std::chrono::steady_clock::now();
            const CaseResult result = judge::try_once(tools_, program_, item);
            spend(*result.cpu, std::chrono::steady_clock::now() - start);
            if (result.verdict == Verdict::ac || !inputs_.is_valid(item.input)) return false;
            found_[runs_] = counterexample_of(text, result);
            return true;
        } catch (const InputError&) {
            // The reference may crash on an input that is not valid; on a valid one, it is broken.
            if (!inputs_.is_valid(store::Blob(text))) return false;
            throw;
        }
    }

    // For work that the count missed. Seconds may leave an explanation out, but never change it.
    void spend(Duration cpu, std::chrono::steady_clock::duration wall) {
        constexpr int busiest_machine =
            10;  // So many times slower, so that load alone spends little.
        constexpr auto longest_search = std::chrono::seconds(15);
        spent_ += std::max(cpu, std::chrono::duration_cast<Duration>(wall / busiest_machine));
        if (spent_ > longest_search + tools_.exercise().limits.time)
            throw std::runtime_error("a program was too slow to search for a small failing input");
    }

    const judge::AuthorTools& tools_;
    const SmallInputs& inputs_;
    const Program program_;
    const std::shared_future<Count>& work_;
    std::set<std::string> tried_;
    std::size_t runs_ = 0;
    std::size_t last_run_ = SIZE_MAX;
    Duration spent_{};
    std::map<std::size_t, Counterexample> found_;  // By the run that found each.
};

}  // namespace

std::optional<Counterexample> find_counterexample(const judge::PreparedExercise& prepared,
                                                  const SmallInputs& inputs, InputSize size,
                                                  const Runnable& program,
                                                  const std::shared_future<Count>& work_of_a_run) {
    if (!inputs.exist()) return std::nullopt;
    const Digest key =
        store::cache_key(size == InputSize::small ? "counterexample" : "medium counterexample",
                         {prepared.conditions(), program.digest(), inputs.identity()});
    const store::Cache& cache = prepared.workshop().cache();
    if (const auto known = cache.find_note(key); known && !prepared.options().fresh)
        return store::counterexample_from_text(*known);
    std::optional<Counterexample> found =
        CounterexampleSearch(prepared.tools(), inputs, program, work_of_a_run).run(size);
    if (!found || found->verdict != Verdict::tle)
        cache.keep_note(key, store::counterexample_as_text(found));
    return found;
}

}  // namespace grader::explain
