// A `warnings` group: one case, which loses points for the compiler's warnings on the student's
// lines.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "engine/judge/group_kind.hpp"
#include "languages/cpp/rules/own_warnings.hpp"
#include "languages/cpp/rules/ruled_code.hpp"
#include "languages/cpp/toolchain.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

struct WarningSettings {
    Flags flags = {"-Wall", "-Wextra"};
    std::optional<Points> each;  // Absent: the first costs all.
};

void read_warnings(const spec::GroupSource& source, Group& group) {
    const spec::yaml::Fields fields(source.value, {"flags", "each"});
    WarningSettings settings;
    if (const auto flags = fields.find("flags")) settings.flags = spec::read_flags(*flags);
    if (const auto each = fields.find("each")) {
        settings.each = each->points();
        if (group.scoring != Scoring::each)
            each->fail("`each` has no effect with `scoring: " + name_of(group.scoring) + "`",
                       "Remove one of the two.");
    }
    group.cases = {{"warnings", source.value.where()}};
    group.settings = settings;
}

class WarningsGroup final : public judge::PreparedGroup {
public:
    WarningsGroup(const judge::SuiteContext& suite, const Group& group)
        : judge::PreparedGroup(group),
          suite_(suite),
          attempt_(suite),
          settings_(std::any_cast<WarningSettings>(group.settings)) {
        require_known_flags();
    }

    std::optional<CaseResult> decide(const judge::Solution& solution, std::size_t /*item*/,
                                     judge::CaseResults& others) const override {
        constexpr std::size_t most_shown = 20;
        const BuildRequest code = ruled_code(suite_, solution);
        // A hidden harness could be quoted by a warning, and a handout would count otherwise.
        const OwnWarnings found = find_own_warnings(toolchain(), code, settings_.flags,
                                                    harnesses_in(suite_, Scope::public_only));
        if (auto failure = attempt_.failure_of(solution, others, &found)) return failure;
        if (found.warnings.empty()) return CaseResult{.verdict = Verdict::ac};
        CaseResult result{.verdict = Verdict::wa,
                          .message = Message("rules.warnings", {{"count", found.warnings.size()},
                                                                {"flags", settings_.flags}}),
                          .partial_credit = credit_with(found.warnings.size())};
        for (const CompilerMessage& warning :
             std::span(found.warnings).first(std::min(found.warnings.size(), most_shown)))
            result.findings.push_back(
                finding_at(FindingKind::warning, warning.where, code.sources,
                           verbatim(shorten(warning.text, widest_quotation))));
        return result;
    }

    std::vector<Digest> identify(std::size_t /*item*/) const override {
        return {"warnings", hash_of_parts(settings_.flags),
                settings_.each ? to_string(*settings_.each) : "", attempt_.identity()};
    }

    judge::HandoutGroup for_handout(std::size_t /*first_number*/) const override {
        judge::HandoutGroup handout;
        handout.keys["warnings"]["flags"] = settings_.flags;
        if (settings_.each)
            handout.keys["warnings"]["each"] = store::JsonWriter::write(*settings_.each);
        return handout;
    }

private:
    Toolchain& toolchain() const { return toolchain_of(suite_.tools.workshop()); }

    void require_known_flags() const {
        try {
            const StepResult result = toolchain().compile({{{"empty.cpp", ""}}}, {settings_.flags});
            // clang only warns of it.
            if (result.product && !contains(result.log, "unknown warning option")) return;
        } catch (const Fault& fault) {
            if (fault.kind() != FaultKind::compiler) throw;
            toolchain().compile_own("empty.cpp", "", {});  // Throws if the flags are not the cause.
        }
        throw InputError(group_.cases[0].where,
                         "the compiler does not take " + join(settings_.flags, " "),
                         "Correct `flags`.");
    }

    double credit_with(std::size_t warnings) const {
        if (!settings_.each || group_.points == Points{}) return 0;
        const double lost =
            static_cast<double>(settings_.each->hundredths) * static_cast<double>(warnings);
        return std::max(0.0, 1 - lost / static_cast<double>(group_.points.hundredths));
    }

    const judge::SuiteContext& suite_;
    AttemptCheck attempt_;
    WarningSettings settings_;
};

}  // namespace

const judge::GroupKind* warnings_kind() {
    static const judge::GroupKind kind{{"warnings", CaseStyle::reviews, read_warnings},
                                       judge::prepare_as<WarningsGroup>};
    return &kind;
}

}  // namespace grader::cpp
