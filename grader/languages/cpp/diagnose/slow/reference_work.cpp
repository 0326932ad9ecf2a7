#include "languages/cpp/diagnose/slow/reference_work.hpp"

#include "languages/cpp/parts.hpp"

namespace grader::cpp {

std::optional<ReferenceWork> ReferenceCounts::on(CaseIndex like, const store::Blob& input) const {
    const judge::Solution* reference = prepared_.suite().reference();
    if (reference == nullptr || &prepared_.tools().reference().language() != &language())
        return std::nullopt;
    const Workshop& workshop = prepared_.workshop();
    const judge::PreparedGroup& group = prepared_.suite().group_of(like);
    const judge::CaseBuild build =
        group.build(*reference, like.item, &workshop.tool<WorkCounter>());
    if (!build.program) return std::nullopt;
    const Digest key = store::cache_key(
        "reference work",
        {prepared_.conditions(), build.program->digest(), input.digest(),
         prepared_.suite().is_plain(like) ? "" : hash_of_parts(group.identify(like.item))});
    std::optional<std::string> note = workshop.cache().find_note(key);
    if (!note) {
        const auto& program = programs_.get(build.program->digest(), [&] {
            return std::make_unique<CountedProgram>(workshop, build);
        });
        const CountedRun counted =
            program->run({group.run_of(like.item).invocation, input}, most_counted_steps);
        note =
            store::Json{counted.has_ended(), counted.busiest().runs, counted.report.costs.amounts}
                .dump();
        workshop.cache().keep_note(key, *note);
    }
    const store::Json known = store::Json::parse(*note);
    if (known.at(0) == false) return std::nullopt;
    return ReferenceWork{known.at(1).get<Count>(), {known.at(2).get<decltype(Costs::amounts)>()}};
}

}  // namespace grader::cpp
