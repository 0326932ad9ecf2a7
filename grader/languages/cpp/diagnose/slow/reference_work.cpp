#include "languages/cpp/diagnose/slow/reference_work.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "languages/cpp/parts.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {
namespace {

std::optional<ReferenceWork> from_note(const std::string& note) {
    const std::vector<std::string> words = split_words(note);
    ReferenceWork work;
    if (words.size() != work.costs.amounts.size() + 1) return std::nullopt;
    work.busiest = std::stoull(words.back());
    for (std::size_t i = 0; i + 1 < words.size(); ++i)
        work.costs.amounts.at(i) = std::stoull(words[i]);
    return work;
}

}  // namespace

std::optional<ReferenceWork> ReferenceCounts::on_case(CaseIndex index) const {
    return on_input(index, prepared_.suite().group_of(index).run_of(index.item).input);
}

std::optional<ReferenceWork> ReferenceCounts::on_input(CaseIndex like,
                                                       const store::Blob& input) const {
    const judge::Solution* reference = prepared_.suite().reference();
    if (reference == nullptr || &prepared_.tools().reference().language() != &language())
        return std::nullopt;
    const judge::PreparedGroup& group = prepared_.suite().group_of(like);
    const judge::CaseBuild build = group.build(*reference, like.item, &counter_);
    if (!build.program) return std::nullopt;
    const Digest key = store::cache_key(
        "reference work",
        {prepared_.conditions(), build.program->digest(), input.digest(),
         prepared_.suite().is_plain(like) ? "" : hash_of_parts(group.identify(like.item))});
    const store::Cache& cache = prepared_.workshop().cache();
    if (const auto known = cache.find_note(key)) return from_note(*known);

    const auto& program = programs_.get(build.program->digest(), [&] {
        return std::make_unique<CountedProgram>(toolchain_of(prepared_.workshop()), build);
    });
    const std::optional<CountedRun> counted =
        program->run({group.run_of(like.item).invocation, input}, most_counted_steps);
    const std::string note =
        counted && counted->has_ended()
            ? fmt::format("{} {}", fmt::join(counted->report.costs.amounts, " "),
                          counted->busiest().runs)
            : "";
    cache.keep_note(key, note);
    return from_note(note);
}

}  // namespace grader::cpp
