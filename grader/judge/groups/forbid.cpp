// A `forbid` group: one case for each header or name that the student's own code must not use.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "judge/group_kind.hpp"
#include "judge/suite_sources.hpp"
#include "judge/yaml_writing.hpp"
#include "model/finding_at.hpp"
#include "spec/solutions.hpp"
#include "toolchain/rules/library_uses.hpp"

namespace grader::judge {
namespace {

struct ForbidSettings {
    std::vector<std::string> includes;
    std::vector<std::string> names;
};

std::string read_header(const spec::yaml::Value& node) {
    std::string header(trim(node.text()));
    if (header.starts_with('<') && header.ends_with('>'))
        header = header.substr(1, header.size() - 2);
    if (header.empty() || header.find_first_of(" <>\"") != std::string::npos ||
        header != printable_line(header))
        node.fail_type("the name of a header", "Write it like queue or stdio.h.");
    return header;
}

std::string read_cpp_name(const spec::yaml::Value& node) {
    std::string name(trim(node.text()));
    if (name.starts_with("::")) name.erase(0, 2);
    const std::vector<toolchain::Token> tokens = toolchain::tokenize(name);
    bool fits = tokens.size() % 2 == 1 && !contains(name, " ");
    for (std::size_t i = 0; i < tokens.size(); ++i)
        fits &= i % 2 == 0 ? tokens[i].kind == toolchain::TokenKind::word : tokens[i].text == "::";
    if (!fits)
        node.fail_type("one C++ name",
                       "Write it like std::queue, system or goto, without brackets.");
    const bool names_member = tokens.size() > 3 && tokens[0].text == "std" &&
                              !contains(" ranges views pmr chrono filesystem this_thread ",
                                        fmt::format(" {} ", tokens[2].text));
    if (names_member)
        node.fail("a member of a class cannot be forbidden",
                  fmt::format("Forbid std::{} as a whole.", tokens[2].text));
    return name;
}

void read_forbid(const spec::GroupSource& source, Group& group) {
    const spec::yaml::Fields fields(source.value, {"includes", "names"});
    ForbidSettings settings;
    spec::UniqueNames rules("rule");
    const auto add_rule = [&](const std::string& name, const spec::yaml::Value& node) {
        rules.claim(name, node);
        group.cases.push_back({name, node.where()});
    };
    if (const auto includes = fields.find("includes")) {
        for (const spec::yaml::Value& node : includes->one_or_more())
            add_rule("<" + settings.includes.emplace_back(read_header(node)) + ">", node);
    }
    if (const auto names = fields.find("names")) {
        for (const spec::yaml::Value& node : names->one_or_more())
            add_rule(settings.names.emplace_back(read_cpp_name(node)), node);
    }
    if (group.cases.empty())
        source.value.fail("nothing is forbidden", "Add `includes` or `names`.");
    group.settings = settings;
}

class ForbidGroup final : public PreparedGroup {
public:
    ForbidGroup(const SuiteContext& suite, const Group& group)
        : PreparedGroup(group), settings_(std::any_cast<ForbidSettings>(group.settings)) {
        if (*suite.reference != nullptr) require_kept_by_reference(suite.tools);
    }

    CaseBuild build(const Solution& solution, std::size_t item,
                    const Instrumentation* /*watcher*/) const override {
        constexpr std::size_t most_shown = 3;
        const std::vector<Location> places = places_in(solution, item);
        if (places.empty()) return {{}, {.verdict = Verdict::ac}};
        const std::string& rule = group_.cases[item].name;
        CaseResult result{.verdict = Verdict::wa,
                          .message = fmt::format("{} is not allowed, and is used on {}.", rule,
                                                 counted(places.size(), "line"))};
        for (std::size_t i = 0; i < std::min(places.size(), most_shown); ++i) {
            Finding& finding = result.findings.emplace_back(
                finding_at(FindingKind::forbidden, places[i], solution.files()));
            finding.message =
                group_.hidden
                    ? "this uses something that the exercise does not allow"
                    : fmt::format("this {} {}, which the exercise does not allow",
                                  item < settings_.includes.size() ? "includes" : "uses", rule);
            if (contains(finding.source_line, "stdc++.h"))
                finding.hint =
                    "That header brings in the whole library. Include only what you use.";
        }
        return {{}, result};
    }

    std::vector<Digest> identify(std::size_t /*item*/) const override { return {"forbid"}; }

    HandoutGroup for_handout(std::size_t /*first_number*/) const override {
        return {fmt::format("forbid: {{includes: {}, names: {}}}\n", yaml_list(settings_.includes),
                            yaml_list(settings_.names))};
    }

    bool tests_behaviour() const override { return false; }

private:
    // A rule that the provided header forces everyone to break would cost every student.
    void require_kept_by_reference(const AuthorTools& tools) const {
        const store::Cache& cache = tools.toolchain().cache();
        const Digest key = store::cache_key(
            "rules kept", {tools.toolchain().compiler().identity, tools.reference().identity(),
                           hash_of_parts(settings_.includes), hash_of_parts(settings_.names)});
        if (cache.find_note(key)) return;
        Solution reference(tools,
                           spec::read_solution(tools.exercise(), tools.reference().source()));
        reference.build_all = [] {};  // A reference has no strays.
        for (std::size_t item = 0; item < group_.cases.size(); ++item) {
            const std::vector<Location> places = places_in(reference, item);
            if (places.empty()) continue;
            throw ReferenceFails(
                group_,
                fmt::format("the reference uses {} at {}:{}, which this group forbids",
                            group_.cases[item].name, places[0].file, places[0].line),
                "Mend the rule or the reference.");
        }
        cache.keep_note(key, "");
    }

    std::vector<Location> places_in(const Solution& solution, std::size_t item) const {
        using Uses = std::shared_ptr<toolchain::LibraryUses>;
        const Uses& uses = solution.once<Uses>(this, [&] {
            toolchain::BuildRequest request = solution.own_code();
            // So that a file that includes a missing one can still be read.
            for (const std::string& name : solution.missing()) request.sources.push_back({name});
            return std::make_shared<toolchain::LibraryUses>(solution.tools().toolchain().steps(),
                                                            request);
        });
        const std::size_t headers = settings_.includes.size();
        return item < headers ? uses->includes_of(settings_.includes[item])
                              : uses->uses_of(settings_.names[item - headers]);
    }

    ForbidSettings settings_;
};

}  // namespace

GroupKind forbid_kind() {
    return {{"forbid", {}, read_forbid}, prepare_as<ForbidGroup>};
}

}  // namespace grader::judge
