#include "apps/cli/finish_grading.hpp"

#include <fmt/format.h>

#include "apps/cli/common.hpp"
#include "base/text.hpp"
#include "course/classroom/complete_grading.hpp"
#include "tools/cluster/merge.hpp"

namespace grader::cli {

std::unique_ptr<lms::Gradebook> open_gradebook(const Arguments& arguments,
                                               const std::string& encoding,
                                               const std::string& title, Points max_score,
                                               const std::vector<std::string>& students) {
    const std::optional<std::string> file = arguments.find("--gradebook");
    if (!file && arguments.has("--column")) throw InputError({}, "--column needs --gradebook");
    if (!file) return nullptr;
    std::error_code absent;
    if (fs::equivalent(*file, fs::path(arguments.at("--out")) / "grades.csv", absent)) {
        throw InputError({*file}, "the results would replace this gradebook",
                         "Choose another folder for --out.");
    }
    return std::make_unique<lms::Gradebook>(*file, encoding, arguments.find("--column"), title,
                                            max_score, students);
}

Exit finish_grading(const Arguments& arguments, const classroom::OutputFolder& out,
                    ClassSummary summary, ledger::Setup setup, const lms::Gradebook* gradebook) {
    if (gradebook != nullptr)
        setup.gradebook = {arguments.find("--column"), gradebook->handed_in()};
    const classroom::GradingReport completed =
        classroom::complete_grading(out, std::move(summary), std::move(setup), gradebook);
    print(wants_json(arguments) ? completed.json : completed.text);
    if (wants_json(arguments)) {
        for (const std::string& line : completed.replaced)
            tell("replaced in the gradebook: " + line);
        if (!completed.replaced_marks.empty()) tell(trim(completed.replaced_marks));
    }
    tell(fmt::format("wrote {}: grades.csv, {}index.html, and feedback/ for the students",
                     out.root().native(),
                     completed.has_upload   ? "gradebook.csv, upload.csv for the LMS, "
                     : gradebook != nullptr ? "gradebook.csv, "
                                            : ""));
    return completed.is_all_graded ? Exit::success : Exit::not_graded;
}

Exit finish_shard(const Arguments& arguments, cluster::Shard shard,
                  const classroom::GradingReport& graded) {
    print(wants_json(arguments) ? graded.json : graded.text);
    tell(fmt::format("wrote {}: shard {}, for `grader merge` to join with the others",
                     arguments.at("--out"), to_string(shard)));
    return graded.is_all_graded ? Exit::success : Exit::not_graded;
}

Exit finish_merge(const Arguments& arguments, const std::vector<fs::path>& shard_folders) {
    cluster::ShardSet shards(shard_folders);
    const auto gradebook = open_gradebook(arguments, shards.encoding(), shards.setup().terms.title,
                                          shards.max_score(), shards.handed_in());
    if (gradebook) shards.require_roster(gradebook->roster(), arguments.at("--gradebook"));
    ledger::Setup setup = shards.setup();
    if (const std::optional<std::string> marks_file = arguments.find("--marks"))
        setup.terms.marks_file = fs::absolute(*marks_file).lexically_normal();
    const auto out = classroom::open_grading(arguments.at("--out"), setup, shards.members());
    return finish_grading(arguments, out, shards.merge_into(out), setup, gradebook.get());
}

}  // namespace grader::cli
