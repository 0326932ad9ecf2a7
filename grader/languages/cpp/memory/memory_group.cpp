// A `memory` group: the cases of earlier groups run again under a memory checker. One earns its
// share if it passes in its own group, and is clean here. Where nothing can check it, or its
// language needs no checker, the first is enough.
#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "engine/judge/prepared_suite.hpp"
#include "languages/cpp/memory/memory_checker.hpp"
#include "languages/cpp/parts.hpp"
#include "languages/cpp/toolchain.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::cpp {
namespace {

struct MemorySettings {
    std::vector<std::size_t> groups;
    std::string tag;  // Only the unit tests that have it; usually empty.
    Leaks leaks = Leaks::lost;
    std::optional<Bytes> max_input;  // With a case's files.
};

void read_memory(const spec::GroupSource& source, Group& group) {
    const spec::yaml::Fields fields(source.value, {"groups", "tag", "leaks", "max_input"});
    MemorySettings settings;
    std::vector<std::string> known;
    for (const Group& other : source.earlier.groups) known.push_back(other.name);
    const spec::yaml::Value named = fields.require("groups", "[edges]");
    for (const spec::yaml::Value& node : named.one_or_more()) {
        const std::string name = to_nfc(node.text());
        const auto index = static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
        if (index == known.size()) {
            node.fail("no earlier group is named " + spec::yaml::cite(name),
                      spec::yaml::suggestion(name, known,
                                             "Only the groups above this one can run again."));
        }
        const Group& other = source.earlier.groups[index];
        if (!runs_solution(other.style))
            node.fail(spec::yaml::cite(name) + " has no cases to run again",
                      "Name a group of `cases` or `tests`.");
        // It would show their names.
        group.hidden |= other.hidden;
        // A gate that holds a group back holds back its cases here too.
        for (const std::string& need : other.needs) {
            if (std::ranges::count(group.needs, need) == 0) group.needs.push_back(need);
        }
        if (std::ranges::count(settings.groups, index) == 0) settings.groups.push_back(index);
    }
    if (settings.groups.empty()) named.fail("this names no group", "Name one that stands above.");
    if (const auto tag = fields.find("tag"))
        settings.tag = replace_all(replace_all(tag->text(), "[", ""), "]", "");
    if (const auto leaks = fields.find("leaks")) settings.leaks = leaks->choice<Leaks>();
    if (const auto size = fields.find("max_input")) settings.max_input = size->size({}, gib(64));
    group.settings = settings;
}

Bytes size_of_input(const judge::CaseRun& run) {
    Bytes size = run.input.size();
    for (const auto& [name, content] : run.invocation.data_files) size = size + content.size();
    return size;
}

CaseResult bad_access(std::vector<Finding> findings) {
    return {.verdict = Verdict::re,
            .message = Message("memory.bad_access"),
            .findings = std::move(findings)};
}

class MemoryGroup final : public judge::PreparedGroup {
public:
    MemoryGroup(const judge::SuiteContext& suite, const Group& group)
        : judge::PreparedGroup(group),
          suite_(suite),
          settings_(std::any_cast<MemorySettings>(group.settings)) {
        for (const CaseIndex index : chosen_cases()) {
            const Group& other = suite.group(index.group).group();
            const Case& original = other.cases[index.item];
            origins_.push_back(index);
            group_.cases.push_back(
                {(settings_.groups.size() > 1 ? other.name + "/" : "") + original.name,
                 original.where});
        }
    }

    std::optional<CaseResult> decide(const judge::Solution& solution, std::size_t item,
                                     judge::CaseResults& others) const override {
        const CaseResult first = others.result_of(origins_[item]);
        if (first.verdict != Verdict::ac) {
            return CaseResult{.verdict = first.verdict,
                              .message = Message("memory.must_pass_first",
                                                 {{"group", origin(item).group().name}})};
        }
        if (first.checked == Checked::faulty) {
            if (runs_authors_code(item)) require_clean_reference(item);
            CaseResult result = bad_access(first.findings);
            std::tie(result.cpu, result.memory) = std::tie(first.cpu, first.memory);
            return result;
        }
        const Checked enough = settings_.leaks == Leaks::ignore ? Checked::safe
                               : settings_.leaks == Leaks::lost ? Checked::nothing_lost
                                                                : Checked::nothing_kept;
        if (first.checked >= enough || !needs_checker()) return CaseResult{.verdict = Verdict::ac};
        if (checker() == nullptr)
            return CaseResult{.verdict = Verdict::ac, .message = Message("memory.unchecked")};
        if (build(solution, item, nullptr).program) return std::nullopt;
        return CaseResult{.verdict = Verdict::ac, .message = Message("memory.unbuilt")};
    }

    judge::CaseBuild build(const judge::Solution& solution, std::size_t item,
                           const Instrumentation* /*watcher*/) const override {
        return origin(item).build(solution, origins_[item].item, checker());
    }

    judge::CaseRun run_of(std::size_t item) const override {
        judge::CaseRun run = origin(item).run_of(origins_[item].item);
        if (checker() != nullptr)
            run.invocation = checker()->watched(run.invocation, settings_.leaks);
        return run;
    }

    CaseResult assess(const sandbox::Run& run, const judge::CaseBuild& build,
                      std::size_t item) const override {
        CaseResult result = result_of(run, build, item);
        // A test may leak by itself, or a case may not run under the checker.
        if (result.verdict != Verdict::ac && (runs_authors_code(item) || result.findings.empty()))
            require_clean_reference(item);
        return result;
    }

    std::vector<Digest> identify(std::size_t item) const override {
        return {"memory", name_of(settings_.leaks),
                hash_of_parts(origin(item).identify(origins_[item].item))};
    }

    judge::HandoutGroup for_handout(std::size_t /*first_number*/) const override {
        // A handout has no reference to ask.
        parallel_for(origins_.size(), suite_.tools.workshop().jobs(), [&](std::size_t item) {
            if (runs_authors_code(item)) require_clean_reference(item);
        });
        judge::HandoutGroup handout;
        store::Json& keys = handout.keys["memory"];
        for (const std::size_t index : settings_.groups)
            keys["groups"].push_back(suite_.group(index).group().name);
        if (!settings_.tag.empty()) keys["tag"] = settings_.tag;
        keys["leaks"] = name_of(settings_.leaks);
        if (settings_.max_input) keys["max_input"] = fmt::format("{}B", settings_.max_input->count);
        return handout;
    }

    bool outdates(const GroupResult& stored) const override {
        const auto is_unchecked = [](const CaseResult& item) {
            return item.message.has("memory.unchecked");
        };
        return std::ranges::any_of(stored.cases, is_unchecked) && checker() != nullptr;
    }

    std::vector<std::string> packages() const override {
        if (std::ranges::count(suite_.tools.exercise().languages, &language()) == 0) return {};
        return {"valgrind"};
    }

private:
    bool needs_checker() const { return suite_.tools.exercise().language == &language(); }

    // Null where none is needed, or none works.
    const MemoryChecker* checker() const {
        return needs_checker() ? find_memory_checker(suite_.tools.workshop()) : nullptr;
    }

    bool runs_authors_code(std::size_t item) const {
        return !origin(item).harnesses().empty() || !suite_.tools.exercise().provided.empty();
    }

    const judge::PreparedGroup& origin(std::size_t item) const {
        return suite_.group(origins_[item].group);
    }

    std::vector<CaseIndex> chosen_cases() const {
        std::vector<CaseIndex> chosen;
        for (const std::size_t index : settings_.groups) {
            const std::vector<Case>& cases = suite_.group(index).group().cases;
            for (std::size_t item = 0; item < cases.size(); ++item) {
                if (settings_.tag.empty() ||
                    std::ranges::count(cases[item].tags, settings_.tag) > 0)
                    chosen.push_back({index, item});
            }
        }
        if (chosen.empty()) {
            throw InputError(group_.where,
                             fmt::format("no test of those groups has the tag `{}`", settings_.tag),
                             "Correct `tag`, or remove it.");
        }
        if (!settings_.max_input) return chosen;
        const auto size_of = [&](CaseIndex index) {
            return size_of_input(suite_.group(index.group).run_of(index.item));
        };
        const Bytes least = size_of(std::ranges::min(chosen, {}, size_of));
        if (least > *settings_.max_input) {
            throw InputError(
                group_.where,
                fmt::format("`max_input` leaves no case of those groups, since the smallest has {}",
                            to_string(least)),
                "Raise it, or name a group with small cases.");
        }
        std::erase_if(chosen,
                      [&](CaseIndex index) { return size_of(index) > *settings_.max_input; });
        return chosen;
    }

    CaseResult result_of(const sandbox::Run& run, const judge::CaseBuild& build,
                         std::size_t item) const {
        using Outcome = MemoryReport::Outcome;
        // This throws if the interactor broke down, which must not count as the program's crash.
        if (run.interactor) origin(item).assess(run, build, origins_[item].item);
        const MemoryReport report =
            checker()->read(run, *build.program, build.sources, settings_.leaks);
        CaseResult result{.verdict = Verdict::ac, .cpu = run.cpu, .memory = run.memory};
        // The case has kept within its limits, so it is the checker that needs more.
        const bool met_limit =
            std::ranges::count(report.findings, FindingKind::stack_overflow, &Finding::kind) > 0 ||
            (report.outcome == Outcome::unfinished &&
             judge::meets_limit(run, run_of(item).invocation.limits));
        if (report.outcome == Outcome::clean || met_limit) return result;
        result.findings = report.findings;
        result.verdict = report.outcome == Outcome::leak ? Verdict::wa : Verdict::re;
        result.message = report.outcome == Outcome::leak ? Message("memory.leaks")
                                                         : Message("memory.bad_access");
        if (report.outcome != Outcome::unfinished) return result;
        if (run.ending == sandbox::Ending::exited) {
            result.message = Message("memory.search_skipped");
            return result;
        }
        result = judge::result_of_ending(run, run_of(item).invocation.limits);
        result.message += Message("memory.under_checker");
        return result;
    }

    // Under both checkers, since each sees something that the other does not.
    CaseResult result_of_reference(std::size_t item) const {
        const judge::Solution& reference = **suite_.reference;
        const auto run = [&](const judge::CaseBuild& built, const Invocation& invocation) {
            return Program(suite_.tools.workshop(), *built.program)
                .run(invocation, run_of(item).input.open_copy());
        };
        if (const judge::Checks* checks = suite_.tools.checks()) {
            const auto built = judge::unless_checks_fail<judge::CaseBuild>(
                suite_.tools.workshop(),
                [&] { return origin(item).build(reference, origins_[item].item, checks); });
            const Invocation plain = origin(item).run_of(origins_[item].item).invocation;
            const judge::CheckReport report =
                built.program ? checks->read(run(built, checks->watched(plain)), built)
                              : judge::CheckReport();
            if (report.checked == Checked::faulty) return bad_access(report.findings);
        }
        if (checker() == nullptr) return {.verdict = Verdict::ac};
        const judge::CaseBuild built = build(reference, item, nullptr);
        return built.program ? result_of(run(built, run_of(item).invocation), built, item)
                             : built.result;
    }

    void require_clean_reference(std::size_t item) const {
        if (*suite_.reference == nullptr || &suite_.tools.reference().language() != &language())
            return;
        const Toolchain& toolchain = toolchain_of(suite_.tools.workshop());
        const Digest key = store::cache_key(
            "clean reference",
            {suite_.tools.reference().identity(), toolchain.compiler().identity,
             checker() != nullptr ? checker()->name() : "", hash_of_parts(identify(item))});
        if (toolchain.workshop().cache().find_note(key)) return;
        if (origin(item).harnesses().empty() && !judge::provides_main(suite_.tools.exercise()))
            suite_.tools.reference().program();  // Throws if it makes no program at all.
        const CaseResult result = result_of_reference(item);
        if (result.verdict == Verdict::ac) return toolchain.workshop().cache().keep_note(key, "");
        const Location* place = result.findings.empty() ? nullptr : &result.findings[0].where;
        throw judge::ReferenceFails(
            group_,
            fmt::format("the reference is not clean on `{}`. {}{}{}", group_.cases[item].name,
                        english(result.message),
                        place != nullptr && place->line > 0
                            ? fmt::format(" See {}:{}.", place->file, place->line)
                            : "",
                        result.report.empty() ? "" : "\n" + english(result.report)),
            "Mend the reference or the test.");
    }

    const judge::SuiteContext& suite_;
    MemorySettings settings_;
    std::vector<CaseIndex> origins_;  // By case.
};

}  // namespace

bool grades_leaks(const Exercise& exercise) {
    return std::ranges::any_of(exercise.suite.groups, [](const Group& group) {
        const auto* settings = std::any_cast<MemorySettings>(&group.settings);
        return settings != nullptr && settings->leaks != Leaks::ignore;
    });
}

const judge::GroupKind* memory_kind() {
    static const judge::GroupKind kind{{"memory", CaseStyle::reruns, read_memory},
                                       judge::prepare_as<MemoryGroup>,
                                       /*suits_any_language=*/true};
    return &kind;
}

}  // namespace grader::cpp
