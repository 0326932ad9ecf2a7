#include "classroom/batch.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "model/standing.hpp"
#include "report/table.hpp"
#include "report/text_report.hpp"
#include "store/result_json.hpp"

namespace grader::classroom {
namespace {

std::string grades_csv(const std::vector<Result>& results) {
    std::vector<report::Row> rows = {
        {"student", "score", "max_score", "status", "verdict", "reason", "name"}};
    for (const Result& result : results) {
        rows.push_back({result.student, result.score ? to_string(*result.score) : "",
                        to_string(result.max_score), name_of(result.status),
                        result.verdict ? name_of(*result.verdict) : "",
                        result.reason ? name_of(*result.reason) : "", result.name});
    }
    return report::render_csv(rows);
}

}  // namespace

std::vector<Result> grade_class(const judge::Judge& judge, const explain::Explainer* explainer,
                                const std::vector<intake::FolderHandIn>& hand_ins,
                                const fs::path& out) {
    std::vector<Result> results(hand_ins.size());
    report::Progress progress(hand_ins.size());
    parallel_for(hand_ins.size(), judge.kit().toolchain().jobs(), [&](std::size_t i) {
        const Submission submission = intake::read_hand_in(hand_ins[i]);
        Result result = judge.grade(submission);
        if (explainer != nullptr) explainer->explain(result, submission);
        write_atomically(
            out / "results" / file_name_for(result.student) / (result.exercise + ".json"),
            store::dump(store::to_json(result)));
        progress.advance(result.student + ": " + report::score_in_words(result));
        result.groups = {};
        result.compile_log = {};
        results[i] = result;
    });
    write_atomically(out / "grades.csv", grades_csv(results));
    return results;
}

std::string render_score_table(const std::vector<Result>& results) {
    std::vector<report::Row> rows = {{"student", "score", "verdict"}};
    std::string notes;
    for (const Result& result : results) {
        rows.push_back({result.student, report::score_in_words(result),
                        result.verdict ? in_words(*result.verdict) : ""});
        if (!result.message.empty())
            notes += printable_line(result.student) + ": " + result.message + "\n";
    }
    return report::render_table(rows, {1}) + (notes.empty() ? "" : "\n" + notes);
}

}  // namespace grader::classroom
