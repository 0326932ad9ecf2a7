#include "engine/explain/small_inputs.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/explain/shrink.hpp"
#include "engine/judge/groups/interaction.hpp"

namespace grader::explain {
namespace {

using judge::Sample;

// A small program runs on all of them in about a second.
constexpr std::size_t corpus_size = 600;
constexpr Bytes largest_medium_input = kib(16);

// Those offered as small, or else any that turn out to be.
std::vector<std::string> kinds_to_search(const judge::AuthorTools& tools) {
    std::vector<std::string> kinds = tools.kinds();
    const bool some_offered = std::ranges::any_of(kinds, is_small_kind);
    std::erase_if(kinds, [&](const std::string& kind) {
        if (some_offered) return !is_small_kind(kind);
        const std::vector<Sample> first = tools.sample({{kind, std::uint64_t{0}}});
        return first.empty() || first[0].input.size() > largest_small_input.count;
    });
    return kinds;
}

std::vector<Sample> simplest_first(std::vector<Sample> samples,
                                   Bytes largest = largest_small_input) {
    std::erase_if(samples,
                  [&](const Sample& sample) { return sample.input.size() > largest.count; });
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

// A kind that always gives one input is there for one case, which may be hidden.
std::vector<Sample> make_medium_corpus(const judge::AuthorTools& tools) {
    constexpr std::size_t most_of_a_kind = 100;
    constexpr Bytes bytes_of_a_kind = kib(64);
    const std::vector<std::string> small_kinds = kinds_to_search(tools);
    std::vector<judge::InputRequest> input_requests;
    for (const std::string& kind : tools.kinds()) {
        if (std::ranges::count(small_kinds, kind) > 0) continue;
        const std::vector<Sample> two =
            simplest_first(tools.sample({{kind, std::uint64_t{0}}, {kind, std::uint64_t{1}}}),
                           largest_medium_input);
        if (two.size() < 2 || two[0].input == two[1].input) continue;
        const std::size_t count =
            std::min(most_of_a_kind, bytes_of_a_kind.count / two[1].input.size());
        for (std::uint64_t seed = 0; seed < count; ++seed) input_requests.push_back({kind, seed});
    }
    return simplest_first(tools.sample(input_requests), largest_medium_input);
}

std::set<std::string> small_hidden_inputs(const judge::PreparedExercise& prepared) {
    const Suite& suite = prepared.suite().listed();
    std::set<std::string> inputs;
    for (const CaseIndex index : case_indexes(suite)) {
        const judge::PreparedCase* data = prepared.suite().group_of(index).data_of(index.item);
        // The same input may be up to twice as long with other spacing.
        if (data != nullptr && suite.groups[index.group].hidden &&
            data->input.size() <= largest_medium_input * 2)
            inputs.insert(without_spacing(data->input.read()));
    }
    return inputs;
}

std::string whole(const Excerpt& excerpt) {
    return (excerpt.cut_before ? "…" : "") + excerpt.text + (excerpt.cut_after ? "…" : "");
}

}  // namespace

SmallInputs::SmallInputs(const judge::PreparedExercise& prepared)
    : tools_(prepared.tools()),
      small_([this] { return exist() ? make_corpus(tools_) : std::vector<Sample>(); }),
      medium_([this] { return exist() ? make_medium_corpus(tools_) : std::vector<Sample>(); }),
      hidden_([&prepared] { return small_hidden_inputs(prepared); }) {}

bool SmallInputs::exist() const {
    return tools_.reference().exists() && tools_.generator().exists();
}

std::vector<Sample> SmallInputs::from_draws(const std::string& kind,
                                            std::vector<judge::Draws> draws) const {
    std::vector<judge::InputRequest> input_requests;
    input_requests.reserve(draws.size());
    for (judge::Draws& some : draws) input_requests.push_back({kind, std::move(some)});
    return simplest_first(tools_.sample(input_requests));
}

bool SmallInputs::is_valid(const store::Blob& input) const {
    return !tools_.objection(input, {tools_.generator().source()});
}

judge::PreparedCase SmallInputs::as_case(const std::string& input) const {
    const store::Blob blob(input);
    const Location where{tools_.generator().source()};
    if (!tools_.exercise().comparison.is_interactive()) return {blob, tools_.answer(blob, where)};
    return {blob, judge::answer_for_interactor(tools_, {blob}, where)};
}

Digest SmallInputs::identity() const {
    std::vector<std::string> parts(hidden_->begin(), hidden_->end());
    for (const auto* program : {&tools_.reference(), &tools_.generator(), &tools_.validator()})
        parts.push_back(program->exists() ? program->identity() : "");
    return hash_of_parts(parts);
}

std::string without_spacing(std::string_view input) {
    return join(split_words(input), " ");
}

bool is_small_kind(const std::string& kind) {
    return kind.starts_with("small");
}

Counterexample counterexample_of(const std::string& input, const CaseResult& result) {
    if (!result.evidence)
        return {.input = input,
                .verdict = result.verdict,
                .message = result.message,
                .conversation = result.report};
    return {input, whole(result.evidence->expected), whole(result.evidence->actual), result.verdict,
            result.message};
}

}  // namespace grader::explain
