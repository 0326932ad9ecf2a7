#include "languages/cpp/memory/quick_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "engine/judge/group_kind.hpp"
#include "languages/cpp/memory/line_table.hpp"
#include "languages/cpp/memory/memory_checker.hpp"
#include "languages/cpp/memory/sanitizer_report.hpp"
#include "languages/cpp/syntax/token_list.hpp"

namespace grader::cpp {
namespace {

// A step is a run of instructions without a branch. So many take about as long as the plain build,
// and are enough for a few passes over 100,000 numbers. Unit tests take several times as long to
// build.
int millions_of_steps(const Invocation& invocation) {
    return contains(join(invocation.environment, " "), "GRADER_TEST_TOKEN=") ? 120 : 30;
}

// Says it once for each workshop.
struct NoChecks {
    explicit NoChecks(const Workshop& workshop) { workshop.notify(Message("note.no_checks")); }
};

// Asked once, since making sure of a compiler's failure takes over a second.
struct CompilerSupport {
    explicit CompilerSupport(const Workshop& workshop) {
        Toolchain& toolchain = toolchain_of(workshop);
        if (!toolchain.compiler().is_gcc) return;
        try {
            has_checks = toolchain.compile({{{"grader.cpp", ""}}}, {address_sanitizer_flags()})
                             .product.has_value();
        } catch (const Fault& fault) {
            if (fault.kind() != FaultKind::compiler) throw;
        }
    }

    bool has_checks = false;
};

// Whether an & at `i` takes the address of an element.
bool takes_address_of_element(const TokenList& tokens, std::size_t i) {
    const bool follows_cast = tokens[i - 1] == ")" && tokens[i - 2] == "*";
    if (tokens[i] != "&" ||
        !(i == 0 || follows_cast || tokens.is_one_of(i - 1, "( , = == != < - ? : { return")))
        return false;
    while (tokens.is(i + 1, TokenKind::word) || tokens.is_one_of(i + 1, "( . -> ::")) {
        // As in `&(*grid)[0][n]`, and not in `&(grid[0][n])`.
        if (tokens[++i] == "(" && tokens.is_one_of(tokens.closing(i) + 1, "[ . ->"))
            i = tokens.closing(i);
    }
    return tokens[i + 1] == "[";
}

// As in `fill(&a[0][0], &a[0][n * m], 0)`, where nothing is read at the index.
bool may_only_take_address(const Finding& finding, std::string_view report) {
    if (!contains(report, "error: index") || contains(report, "index -")) return false;
    const TokenList tokens(finding.source_line);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (takes_address_of_element(tokens, i)) return true;
        // It writes at each address that it is given.
        if (tokens[i].ends_with("scanf") && tokens[i + 1] == "(") i = tokens.closing(i + 1);
    }
    return false;
}

class QuickCheck final : public judge::Checks {
public:
    QuickCheck(const Workshop& workshop, const Exercise& exercise)
        : workshop_(workshop),
          finds_leaks_(grades_leaks(exercise)),
          runs_only_tests_(
              std::ranges::count(exercise.suite.groups, CaseStyle::outputs, &Group::style) == 0) {}

    BuildRequest watched(BuildRequest request) const override {
        std::erase_if(request.flags, [](const std::string& flag) {
            return flag.starts_with("-static") || flag.ends_with("-pie") || flag == "-s";
        });
        request.is_checked = true;
        request.check_flags = followed_by(
            address_sanitizer_flags(),
            {"-O0", "-gdwarf-4", "-g1", "-fno-pie", "-no-pie", std::string(sign_of_checked_build),
             "-fsanitize=bounds,return,signed-integer-overflow,shift-exponent,float-cast-overflow",
             "-fsanitize-coverage=trace-pc"});
        request.runtime = {{"grader-quick-check.cpp", std::string(asset("cpp/quick_check.cpp"))}};
        if (finds_leaks_) request.runtime.push_back(leak_check_source());
        // As each of its builds will be, so that the right headers are precompiled beforehand.
        return runs_only_tests_ ? without_vector_checks(request) : request;
    }

    Invocation watched(Invocation invocation) const override {
        constexpr Bytes gaps_and_shadow = mib(192);
        Limits& limits = invocation.limits;
        // Time for the steps, under any limit.
        invocation.conditions.overtime =
            std::max(1.0, std::chrono::duration<double>(1) / limits.time);
        limits.memory = limits.memory + gaps_and_shadow;
        invocation.role = sandbox::Role::checked;
        invocation.environment =
            followed_by(invocation.environment,
                        {"GRADER_CHECK_TOKEN=" + token_, "GRADER_MEMORY_TOKEN=" + token_,
                         fmt::format("GRADER_STEPS={}", millions_of_steps(invocation))});
        return invocation;
    }

    judge::CheckReport read(const sandbox::Run& run, const judge::CaseBuild& build) const override {
        // The first, since a process that a death test forks may have ended before the program.
        const std::string record = line_after(" checked ", run.log);
        if (record == "impossible") workshop_.tool<NoChecks>();
        if (record == "impossible" || (record.empty() && run.ending == sandbox::Ending::cpu_limit))
            return {.is_final = false};
        if (record == "faulty") return fault_in(run.log, build);
        if (record == "doubtful" || (record.empty() && run.ending <= sandbox::Ending::signalled))
            return {Checked::doubtful};
        if (!record.starts_with("clean") && !record.starts_with("partly")) return {};
        const std::string leaks = line_after(" lost ", run.log);
        return {.checked = record.starts_with("partly") ? Checked::partly
                           : leaks == "0 0 kept 0"      ? Checked::nothing_kept
                           : leaks.starts_with("0 ")    ? Checked::nothing_lost
                                                        : Checked::safe,
                .is_like_plain = !record.ends_with("undefined")};
    }

    std::optional<std::vector<Finding>> settle_doubt(
        const judge::PreparedGroup& group, std::size_t item,
        const judge::Solution& solution) const override {
        const MemoryChecker* checker = find_memory_checker(workshop_);
        const judge::CaseBuild built =
            checker != nullptr ? group.build(solution, item, checker) : judge::CaseBuild();
        if (!built.program) return std::nullopt;
        const judge::CaseRun plan = group.run_of(item);
        const sandbox::Run run =
            Program(workshop_, *built.program)
                .run(checker->watched(plan.invocation, Leaks::ignore), plan.input.open_copy());
        std::vector<Finding> findings =
            checker->read(run, *built.program, built.sources, Leaks::ignore).findings;
        // Checked frames are larger, and nothing is optimised away.
        std::erase_if(findings, [](const Finding& finding) {
            return finding.kind != FindingKind::out_of_bounds &&
                   finding.kind != FindingKind::freed_memory &&
                   finding.kind != FindingKind::invalid_access &&
                   finding.kind != FindingKind::null_pointer;
        });
        return findings;
    }

private:
    std::string line_after(const std::string& word, std::string_view log) const {
        const std::size_t at = log.find(token_ + word);
        if (at == std::string_view::npos) return {};
        log.remove_prefix(at + token_.size() + word.size());
        return std::string(log.substr(0, log.find('\n')));
    }

    judge::CheckReport fault_in(const std::string& log, const judge::CaseBuild& build) const {
        const std::string report = replace_all(log.substr(log.find(token_)), token_, "");
        // Many cases may meet the same fault, and looking up its lines takes longer than a run.
        const Digest key = store::cache_key(
            "lines", {build.program->digest(), hash_of_parts(names_of(build.sources)), report});
        std::optional<std::string> lines = workshop_.cache().find_note(key);
        if (!lines) {
            lines = LineTable(workshop_, *build.program, build.sources).with_lines(report);
            workshop_.cache().keep_note(key, *lines);
        }
        const std::vector<Finding> findings = read_reports(*lines, build.sources);
        if (findings.empty() || may_only_take_address(findings[0], report))
            return {Checked::doubtful};
        return {.checked = Checked::faulty, .findings = findings};
    }

    const Workshop& workshop_;
    bool finds_leaks_;
    bool runs_only_tests_;
    std::string token_ = random_name() + random_name();
};

}  // namespace

std::shared_ptr<const judge::Checks> quick_check(const Workshop& workshop,
                                                 const Exercise& exercise) {
    const auto is_sanitizer = [](const std::string& flag) {
        return flag.starts_with("-fsanitize");
    };
    if (std::ranges::any_of(exercise.compile.flags, is_sanitizer)) return nullptr;
    if (workshop.tool<CompilerSupport>().has_checks)
        return std::make_shared<QuickCheck>(workshop, exercise);
    workshop.tool<NoChecks>();
    return nullptr;
}

}  // namespace grader::cpp
