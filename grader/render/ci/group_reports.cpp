#include "render/ci/group_reports.hpp"

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/outline_text.hpp"
#include "render/text/text_report.hpp"

namespace grader::render {
namespace {

Message outcome_of(const GroupResult& group) {
    const Verdict verdict = verdict_of(group);
    if (verdict == Verdict::skip) return Message("group.skipped", {{"groups", group.unmet}});
    auto tally =
        Message("group.tally", {{"passed", passed_cases(group)}, {"cases", group.cases.size()}});
    if (verdict == Verdict::ac) return tally;
    return Message("group.failed", {{"verdict", in_words(verdict, group)}, {"tally", tally}});
}

}  // namespace

std::vector<GroupReport> group_reports(const View& view, Points weight) {
    if (!has_run(view)) {
        return {{.outcome = view->score ? say(in_words(Verdict::ce))
                                        : score_in_words(view->status, {}, {}),
                 .explanation = outline_text(outline_of(view)),
                 .cause = view->findings.empty() ? nullptr : view->findings.data(),
                 .max_score = weight}};
    }
    std::vector<GroupReport> reports;
    // The running sum is what is rounded.
    Points so_far;
    Points scaled_so_far;
    for (const GroupResult& group : view->groups) {
        so_far += group.max_score;
        const Points worth =
            share_of(weight, so_far.hundredths, view->max_score.hundredths) - scaled_so_far;
        scaled_so_far += worth;
        reports.push_back(
            {group.name, verdict_of(group), group.hidden, printable_line(say(outcome_of(group))),
             outline_text(outline_of(view, group)), cause_for(view, group),
             share_of(worth, group.score.hundredths, group.max_score.hundredths), worth});
    }
    return reports;
}

std::string test_name(const View& view, const GroupReport& report) {
    return printable_line(view->exercise + ": " + (has_run(view) ? report.name : report.outcome));
}

}  // namespace grader::render
