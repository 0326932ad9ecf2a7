#include "explain/wrong/search.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "explain/wrong/shrink.hpp"
#include "judge/groups/run_case.hpp"
#include "store/result_json.hpp"

namespace grader::explain {
namespace {

using judge::Sample;

// A run of an ordinary program takes about 2 ms.
constexpr std::size_t corpus_size = 600;
constexpr std::size_t shrinking_runs = 300;
// Only a program that is slow even on tiny inputs meets this, and its outcome can then vary.
constexpr Duration most_cpu = std::chrono::seconds(3);
constexpr Bytes largest_input = kib(4);

std::string without_spacing(std::string_view input) {
    return join(split_words(input), " ");
}

// Those offered as small, or else any that turn out to be.
std::vector<std::string> kinds_to_search(const judge::AuthorTools& tools) {
    std::vector<std::string> kinds = tools.kinds();
    const bool some_offered = std::ranges::any_of(kinds, is_small_kind);
    std::erase_if(kinds, [&](const std::string& kind) {
        if (some_offered) return !is_small_kind(kind);
        const std::vector<Sample> first = tools.sample({{kind, std::uint64_t{0}}});
        return first.empty() || first[0].input.size() > largest_input.count;
    });
    return kinds;
}

std::vector<Sample> simplest_first(std::vector<Sample> samples) {
    std::erase_if(samples,
                  [](const Sample& sample) { return sample.input.size() > largest_input.count; });
    std::ranges::stable_sort(samples, is_simpler);
    return samples;
}

// The seeds are fixed, and owe nothing to the suite's private one.
std::vector<Sample> make_corpus(const judge::AuthorTools& tools) {
    const std::vector<std::string> kinds = kinds_to_search(tools);
    if (kinds.empty()) return {};
    std::vector<judge::InputRequest> input_requests;
    for (std::uint64_t seed = 0; seed < corpus_size; ++seed)
        input_requests.push_back({kinds[seed % kinds.size()], seed});
    return simplest_first(tools.sample(input_requests));
}

std::set<std::string> small_hidden_inputs(const judge::PreparedExercise& prepared) {
    const Suite& suite = prepared.suite().listed();
    std::set<std::string> inputs;
    for (const CaseIndex index : prepared.suite().plain_cases()) {
        const store::Blob& input = prepared.suite().at(index).input;
        if (suite.groups[index.group].hidden && input.size() <= largest_input * 4)
            inputs.insert(without_spacing(input.read()));
    }
    return inputs;
}

// One program's search, with what it has tried and spent.
class CounterexampleSearch {
public:
    CounterexampleSearch(const judge::AuthorTools& tools, const toolchain::Program& program,
                         std::set<std::string> barred)
        : tools_(tools), program_(program), tried_(std::move(barred)) {}

    std::optional<Counterexample> run(const std::vector<Sample>& corpus) {
        runs_left_ = corpus_size;
        std::optional<Sample> failing = first_failing(corpus);
        runs_left_ = shrinking_runs;
        // A run that ends at a limit is too dear to repeat.
        while (failing && (found_->verdict == Verdict::wa || found_->verdict == Verdict::re)) {
            failing = first_failing(neighbours_of(*failing));
        }
        return found_;
    }

private:
    std::vector<Sample> neighbours_of(const Sample& sample) const {
        std::vector<judge::InputRequest> input_requests;
        for (judge::Draws& draws : smaller_draws(sample.draws))
            input_requests.push_back({sample.kind, std::move(draws)});
        std::vector<Sample> neighbours = tools_.sample(input_requests);
        std::erase_if(neighbours, [&](const Sample& other) { return !is_simpler(other, sample); });
        return simplest_first(std::move(neighbours));
    }

    std::optional<Sample> first_failing(const std::vector<Sample>& samples) {
        for (const Sample& sample : samples) {
            if (runs_left_ == 0 || spent_ > most_cpu) break;
            if (!tried_.insert(without_spacing(sample.input)).second) continue;
            --runs_left_;
            if (fails_on(sample.input)) return sample;
        }
        return std::nullopt;
    }

    bool fails_on(const std::string& text) {
        const Location generator{tools_.generator().source()};
        const store::Blob input(text);
        try {
            const judge::PreparedCase item{input, tools_.answer(input, generator)};
            const auto start = std::chrono::steady_clock::now();
            const CaseResult result = judge::try_once(tools_, program_, item);
            // A tenth of the wall time catches a program that sleeps, yet not a busy machine.
            spent_ += std::max(*result.cpu, std::chrono::duration_cast<Duration>(
                                                std::chrono::steady_clock::now() - start) /
                                                10);
            if (result.verdict == Verdict::ac || tools_.objection(input, generator)) return false;
            found_ = {text, whole(result.evidence->expected), whole(result.evidence->actual),
                      result.verdict, result.message};
            return true;
        } catch (const InputError&) {
            // The reference may crash on an input that is not valid; on a valid one, it is broken.
            if (tools_.objection(input, generator)) return false;
            throw;
        }
    }

    static std::string whole(const Excerpt& excerpt) {
        return (excerpt.cut_before ? "…" : "") + excerpt.text + (excerpt.cut_after ? "…" : "");
    }

    const judge::AuthorTools& tools_;
    const toolchain::Program& program_;
    std::set<std::string> tried_;
    std::size_t runs_left_ = 0;
    Duration spent_{};
    std::optional<Counterexample> found_;
};

}  // namespace

bool is_small_kind(const std::string& kind) {
    return kind.starts_with("small");
}

Search::Search(const judge::PreparedExercise& prepared)
    : prepared_(prepared),
      corpus_([&prepared] { return make_corpus(prepared.tools()); }),
      hidden_inputs_([&prepared] { return small_hidden_inputs(prepared); }) {}

std::optional<Counterexample> Search::find(const store::Blob& program) const {
    const judge::AuthorTools& tools = prepared_.tools();
    if (!tools.reference().exists() || !tools.generator().exists()) return std::nullopt;
    const Digest key = store::cache_key(
        "counterexample", {prepared_.conditions_of(program), tools.reference().identity(),
                           tools.generator().identity(),
                           tools.validator().exists() ? tools.validator().identity() : "",
                           hash_of_parts({hidden_inputs_->begin(), hidden_inputs_->end()})});
    const store::Cache& cache = tools.toolchain().cache();
    if (const auto known = cache.find_note(key); known && !prepared_.options().fresh)
        return store::counterexample_from_text(*known);
    std::optional<Counterexample> found =
        CounterexampleSearch(tools, toolchain::Program(tools.toolchain(), program), *hidden_inputs_)
            .run(*corpus_);
    if (!found || found->verdict != Verdict::tle)
        cache.keep_note(key, store::counterexample_as_text(found));
    return found;
}

}  // namespace grader::explain
