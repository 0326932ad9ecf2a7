#include "engine/judge/author_tools.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/excerpt.hpp"
#include "spec/solutions.hpp"

namespace grader::judge {
namespace {

constexpr int exit_accepted = 42;
constexpr int exit_rejected = 43;

std::string request_line(const InputRequest& input_request) {
    if (const auto* seed = std::get_if<std::uint64_t>(&input_request.source))
        return fmt::format("{} seed {}\n", input_request.kind, *seed);
    std::string line = input_request.kind + " draws";
    for (const std::uint64_t draw : std::get<Draws>(input_request.source))
        line += fmt::format(" {}", draw);
    return line + "\n";
}

std::vector<Sample> parse_samples(std::string_view text,
                                  const std::vector<InputRequest>& input_requests) {
    std::vector<Sample> samples;
    for (const InputRequest& input_request : input_requests) {
        const std::size_t heading_end = text.find('\n');
        Draws numbers;
        for (const std::string& word : split_words(text.substr(0, heading_end)))
            numbers.push_back(std::strtoull(word.c_str(), nullptr, 10));
        if (heading_end == std::string_view::npos || numbers.empty()) break;
        const std::string_view input = text.substr(heading_end + 1, numbers[0]);
        text.remove_prefix(heading_end + 1 + input.size());
        if (!input.empty())
            samples.push_back(
                {input_request.kind, {numbers.begin() + 1, numbers.end()}, std::string(input)});
    }
    return samples;
}

std::string last_words(const sandbox::Run& run) {
    return shorten(printable_line(trim(run.log)), 300);
}

}  // namespace

Limits roomy(Limits limits) {
    limits.time = std::max<Duration>(10 * limits.time, std::chrono::seconds(5));
    limits.memory = std::max(limits.memory, gib(1));
    return limits;
}

AuthorTools::AuthorTools(const Workshop& workshop, const Exercise& exercise, double time_scale)
    : workshop_(workshop),
      exercise_(exercise),
      time_scale_(time_scale),
      reference_(workshop, exercise.encoding, spec::reference_path(exercise), &exercise),
      generator_(workshop, exercise.encoding, spec::tool_path(exercise, "generator")),
      validator_(workshop, exercise.encoding, spec::tool_path(exercise, "validator")),
      checker_(workshop, exercise.encoding,
               spec::judge_path(exercise, exercise.comparison.protocol, "checker"), nullptr,
               &exercise.comparison),
      interactor_(workshop, exercise.encoding,
                  spec::judge_path(exercise, exercise.comparison.protocol, "interactor"), nullptr,
                  &exercise.comparison),
      witness_(workshop, exercise.encoding, spec::tool_path(exercise, "witness")) {}

Invocation AuthorTools::for_reference(Invocation invocation) const {
    if (const Language& language = reference_.language(); &language != exercise_.language) {
        const Exercise own = spec::in_language(exercise_, language);
        invocation.limits = own.limits;
        language.fit(invocation, own);
    }
    invocation.limits = roomy(invocation.limits);
    return invocation;
}

Invocation AuthorTools::tool_invocation(std::vector<std::string> arguments) const {
    return {.limits = {scaled(std::chrono::seconds(5), time_scale_), gib(1), mib(256), mib(256)},
            .arguments = std::move(arguments)};
}

store::Blob AuthorTools::answer(const store::Blob& input, const Location& where) const {
    const Digest key = store::cache_key("answer", {reference_.identity(), input.digest()});
    if (const auto known = workshop_.cache().find_file(key)) return *known;
    return keep_answer(key, reference_.program(), invocation_for(exercise_), input, where);
}

store::Blob AuthorTools::keep_answer(const Digest& key, const Program& reference,
                                     Invocation invocation, const store::Blob& input,
                                     const Location& where) const {
    invocation = for_reference(std::move(invocation));
    const sandbox::Run run = reference.run(invocation, input.open_copy());
    if (!run.succeeded()) {
        throw InputError(
            where,
            "on this case the reference solution " + describe_failure(run, invocation.limits),
            fmt::format("Mend the case or {}.", reference_.source().native()));
    }
    return workshop_.cache().keep_file(key, run.output);
}

store::Blob AuthorTools::generate(const std::string& kind, const std::string& label,
                                  const Location& where) const {
    // Stored suites depend on this derivation.
    const std::string seed = std::to_string(
        std::stoull(hash_of_parts({exercise_.suite.seed, kind, label}).substr(0, 16), nullptr, 16));
    const Digest key = store::cache_key("input", {generator_.identity(), kind, seed});
    if (const auto known = workshop_.cache().find_file(key)) return *known;
    const Invocation invocation = tool_invocation({kind, seed});
    const sandbox::Run run = generator_.program().run(invocation, Descriptor::in_memory());
    const bool wrote_nothing = run.output.size() == Bytes{};
    if (!run.succeeded() || wrote_nothing) {
        throw InputError(
            where,
            "on this case the generator " +
                (run.succeeded() ? "wrote nothing" : describe_failure(run, invocation.limits)),
            fmt::format("Mend the case or {}; it ran as `generator {} {}`.",
                        generator_.source().native(), kind, seed));
    }
    return workshop_.cache().keep_file(key, run.output);
}

std::vector<std::string> AuthorTools::kinds() const {
    if (!generator_.exists()) return {};
    return split_words(generator_.program()
                           .run(tool_invocation({"--kinds"}), Descriptor::in_memory())
                           .output.read_all());
}

std::vector<Sample> AuthorTools::sample(const std::vector<InputRequest>& input_requests) const {
    std::string requests;
    for (const InputRequest& input_request : input_requests)
        requests += request_line(input_request);
    Invocation invocation = tool_invocation({"--batch"});
    invocation.limits.output = mib(8);
    const sandbox::Run run = generator_.program().run(invocation, Descriptor::in_memory(requests));
    return run.succeeded() ? parse_samples(run.output.read_all(), input_requests)
                           : std::vector<Sample>();
}

std::optional<std::string> AuthorTools::objection(const store::Blob& input,
                                                  const Location& where) const {
    if (!validator_.exists()) return std::nullopt;
    const Digest key = store::cache_key("valid", {validator_.identity(), input.digest()});
    if (workshop_.cache().find_note(key)) return std::nullopt;
    const Invocation invocation = tool_invocation({});
    const sandbox::Run run = validator_.program().run(invocation, input.open_copy());
    if (run.ending != sandbox::Ending::exited ||
        (run.code != exit_accepted && run.code != exit_rejected)) {
        throw InputError(where,
                         "on this case the validator " + describe_failure(run, invocation.limits),
                         fmt::format("Mend {}; its main must return grader::validate(...).",
                                     validator_.source().native()));
    }
    if (run.code == exit_rejected) return last_words(run);
    workshop_.cache().keep_note(key, "");
    return std::nullopt;
}

bool AuthorTools::has_checker() const {
    return spec::has_checker(exercise_);
}

std::vector<const AuthorProgram*> AuthorTools::judges() const {
    std::vector<const AuthorProgram*> programs;
    if (exercise_.comparison.is_interactive()) programs.push_back(&interactor_);
    if (has_checker()) programs.push_back(&checker_);
    return programs;
}

Digest AuthorTools::comparison_hash() const {
    const Comparison& rule = exercise_.comparison;
    std::vector<std::string> parts = {
        exercise_.function ? exercise_.function->written : "", hash_of_parts(rule.checker_args),
        fmt::format("{} {} {} {} {} {} {} {}", name_of(rule.mode), rule.case_sensitive,
                    rule.space_sensitive, rule.absolute_tolerance.value_or(-1),
                    rule.relative_tolerance.value_or(-1), name_of(rule.protocol), rule.needs_score,
                    rule.checker_time.count())};
    for (const AuthorProgram* program : judges()) parts.push_back(program->identity());
    return hash_of_parts(parts);
}

Ruling AuthorTools::check(const store::Blob& input, const store::Blob& expected,
                          const Descriptor& output, const CheckerTerms& terms) const {
    const Comparison& rule = exercise_.comparison;
    const Descriptor input_file = input.open();
    const Descriptor answer_file = expected.open();
    Invocation invocation = invocation_of(JudgeRole::checker, rule, terms, time_scale_);
    invocation.files = {{"input", &input_file}, {"answer", &answer_file}};
    const bool kattis = rule.protocol == CheckerProtocol::kattis;
    if (!kattis) invocation.files.emplace_back("output", &output);
    const sandbox::Run run = checker_.program().run(
        invocation, kattis ? output.copy_in_memory() : Descriptor::in_memory());
    return read_ruling(run, invocation.limits, rule, terms, checker_.source());
}

std::shared_ptr<const Interaction> AuthorTools::interaction(const store::Blob& expected,
                                                            const CheckerTerms& terms) const {
    const Comparison& rule = exercise_.comparison;
    Invocation invocation = invocation_of(JudgeRole::interactor, rule, terms, time_scale_);
    invocation.data_files = {{"answer", expected}};
    return std::make_shared<Interaction>(Interaction{interactor_.program(), invocation,
                                                     rejections_in(rule.protocol),
                                                     std::string(testlib_partial_words)});
}

Ruling AuthorTools::ruling_of_interactor(const sandbox::Run& run, CheckerTerms terms) const {
    const Comparison& rule = exercise_.comparison;
    terms.may_lack_score = has_checker();
    return read_ruling(run, invocation_of(JudgeRole::interactor, rule, terms, time_scale_).limits,
                       rule, terms, interactor_.source());
}

void AuthorTools::require_runnable(int threads) const {
    const Language& language = *exercise_.language;
    const auto run_probe = [&] {
        const SourceFile source = language.probe(threads > 0);
        const Program& probe = probes_.get(source.text, [&] {
            const Build build =
                language.build(workshop_, {{source}, language.flags_for(exercise_)});
            if (build.program) return Program(workshop_, *build.program);
            throw Fault(FaultKind::compiler, "a right program does not compile: " + build.log);
        });
        Invocation invocation = invocation_for(exercise_);
        invocation.limits.time = std::chrono::seconds(5);
        invocation.arguments = {std::to_string(threads)};
        const sandbox::Run run = probe.run(invocation, Descriptor::in_memory());
        if (run.succeeded()) return true;
        throw Fault(
            FaultKind::sandbox,
            fmt::format(
                "even a program that {} cannot run here with this exercise's limits "
                "and flags: it {}",
                threads > 0 ? fmt::format("only starts {} threads", threads) : "does nothing",
                describe_failure(run, invocation.limits)));
    };
    // Threads are tried each time, since the machine's limit on them is shared with others.
    threads > 0 ? run_probe() : runnable_.get("", run_probe);
}

std::string AuthorTools::witness(const store::Blob& input) const {
    if (!witness_.exists() || input.size() > kib(4)) return {};
    const Invocation invocation = tool_invocation({});
    const sandbox::Run run = witness_.program().run(invocation, input.open_copy());
    if (!run.succeeded())
        throw InputError({witness_.source()},
                         "the witness " + describe_failure(run, invocation.limits));
    return excerpt_from_start(run.output).text;
}

}  // namespace grader::judge
