#include "engine/pipeline/case_findings.hpp"

#include <algorithm>
#include <utility>

#include "engine/language/syntax.hpp"
#include "model/finding_at.hpp"

namespace grader::pipeline {

std::vector<Finding> take_findings(std::vector<GroupResult>& groups,
                                   const std::vector<SourceFile>& files) {
    std::vector<Finding> findings;
    for (GroupResult& group : groups) {
        for (std::size_t item = 0; item < group.cases.size(); ++item) {
            for (Finding& finding : std::exchange(group.cases[item].findings, {})) {
                const auto is_same = [&](const Finding& other) {
                    return (other.message == finding.message ||
                            ((other.also_seen || finding.also_seen) &&
                             other.kind == finding.kind)) &&
                           is_same_line(other.where, finding.where);
                };
                // Only one line is shown of the runs of a hidden group; see could_spell_input.
                const auto has_the_line = [&](const Finding& other) {
                    return other.group == group.name && other.where.line > 0;
                };
                finding.from_hidden = group.hidden && group.cases[item].cpu.has_value();
                if (finding.from_hidden && could_spell_input(finding, files)) {
                    if (finding.kind != FindingKind::memory_leak) continue;
                    // Its verdict is only "failed", so a leak is told of even without its line.
                    finding.where = {};
                    finding.message = Message("finding.leak_somewhere");
                }
                // What costs points takes the place of what was only seen.
                std::erase_if(findings, [&](const Finding& other) {
                    return other.also_seen && !finding.also_seen && is_same(other);
                });
                if (std::ranges::any_of(findings, is_same) ||
                    (finding.from_hidden && std::ranges::any_of(findings, has_the_line)))
                    continue;
                // A stored verdict may be from before a comment was edited.
                finding.source_line = finding_at(finding.kind, finding.where, files).source_line;
                finding.group = group.name;
                finding.case_number = item + 1;
                findings.push_back(std::move(finding));
            }
        }
    }
    return findings;
}

}  // namespace grader::pipeline
