#include "engine/judge/groups/interaction.hpp"

#include "base/text.hpp"
#include "engine/judge/excerpt.hpp"
#include "engine/judge/groups/run_case.hpp"

namespace grader::judge {
namespace {

using sandbox::Ending;

std::string indented_start(std::string_view text, std::size_t most_lines) {
    const std::vector<std::string> lines = split_lines(text);
    std::vector<std::string> shown;
    for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i)
        shown.push_back("  " + shorten(printable(lines[i]), 100));
    return join(shown, "\n") + (lines.size() > most_lines ? "\n  ..." : "");
}

Message conversation_of(const sandbox::Run& run, const PreparedCase& item) {
    const std::string input = indented_start(item.input.open().read_at(0, kib(8)), 12);
    const std::string talk = indented_start(run.output.read_all(), 20);
    const std::string log = indented_start(run.log, 6);
    std::vector<Message> parts;
    if (!input.empty()) parts.push_back(Message("conversation.input", {{"lines", input}}));
    parts.push_back(talk.empty() ? Message("conversation.silent")
                                 : Message("conversation.lines", {{"lines", talk}}));
    if (!log.empty()) parts.push_back(Message("conversation.stderr", {{"lines", log}}));
    return Message("lines", {{"lines", parts}});
}

// What a testlib interactor leaves for its checker.
Descriptor output_for_checker(const sandbox::Run& interactor) {
    const auto found = interactor.files.find("output");
    return found == interactor.files.end() ? Descriptor::in_memory()
                                           : found->second.copy_in_memory();
}

CaseResult verdict_on(const AuthorTools& tools, const sandbox::Run& run, const PreparedCase& item) {
    std::optional<Ruling> ruling;
    if (run.interactor->ending != Ending::stopped)
        ruling = tools.ruling_of_interactor(*run.interactor, item.terms);
    const bool has_failed = !run.succeeded() && run.ending != Ending::stopped;
    if (!ruling || (has_failed && !ruling->is_rejection())) {
        CaseResult result = result_of_ending(run, invocation_for(tools.exercise()).limits);
        if (run.ending == Ending::deadlock || run.ending == Ending::wall_limit)
            result.message += tools.exercise().language->flush_advice;
        return result;
    }
    if (!ruling->is_rejection() && tools.has_checker()) {
        CheckerTerms terms = item.terms;
        terms.may_lack_score = ruling->has_score;
        const Ruling checked =
            tools.check(item.input, item.expected, output_for_checker(*run.interactor), terms);
        if (checked.credit <= ruling->credit) return result_of_ruling(checked, JudgeRole::checker);
    }
    return result_of_ruling(*ruling, JudgeRole::interactor);
}

}  // namespace

CaseResult assess_interaction(const AuthorTools& tools, const sandbox::Run& run,
                              const PreparedCase& item) {
    CaseResult result = verdict_on(tools, run, item);
    result.cpu = run.cpu;
    result.memory = run.memory;
    if (result.verdict != Verdict::ac) result.report = conversation_of(run, item);
    return result;
}

store::Blob answer_for_interactor(const AuthorTools& tools, const PreparedCase& item,
                                  const Location& where) {
    if (!tools.has_checker()) return {};
    const Digest key = store::cache_key(
        "interactor's answer",
        {tools.reference().identity(), tools.interactor().identity(), item.input.digest(),
         item.hash_of_command(), hash_of_parts(tools.exercise().comparison.checker_args),
         hash_of_parts(item.terms.args)});
    const store::Cache& cache = tools.workshop().cache();
    if (const auto known = cache.find_file(key)) return *known;
    const Invocation invocation = tools.for_reference(invocation_for(tools, item));
    const sandbox::Run run = tools.reference().program().run(invocation, item.input.open_copy());
    const bool is_accepted =
        run.interactor->ending != Ending::stopped &&
        !tools.ruling_of_interactor(*run.interactor, item.terms).is_rejection();
    if (run.succeeded() && is_accepted)
        return cache.keep_file(key, output_for_checker(*run.interactor));
    const bool is_own = run.interactor->ending == Ending::stopped || is_accepted;
    throw InputError(
        where,
        is_own ? "on this case the reference solution " + describe_failure(run, invocation.limits)
               : "with the reference solution on this case, the interactor " +
                     describe_failure(*run.interactor, invocation.interaction->invocation.limits),
        "Mend it, or give the case its `expected`.");
}

}  // namespace grader::judge
