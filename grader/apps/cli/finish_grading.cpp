#include "apps/cli/finish_grading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/common.hpp"
#include "base/text.hpp"
#include "course/classroom/complete_grading.hpp"
#include "course/classroom/opened_grading.hpp"
#include "course/classroom/stored_class.hpp"
#include "render/text/class_tables.hpp"
#include "tools/cluster/merge.hpp"

namespace grader::cli {
namespace {

Exit exit_for_class(const ClassSummary& summary) {
    const bool all_graded =
        std::ranges::count(summary.student_grades, Status::not_graded, &StudentGrade::status) == 0;
    return all_graded ? Exit::success : Exit::not_graded;
}

}  // namespace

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
                    ClassSummary summary, std::optional<store::GradingSetup> setup,
                    const lms::Gradebook* gradebook) {
    if (setup && gradebook != nullptr)
        setup->gradebook = {arguments.find("--column"), gradebook->handed_in()};
    const Exit exit = exit_for_class(summary);
    const classroom::CompletedGrading completed =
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
    return exit;
}

Exit finish_shard(const Arguments& arguments, cluster::Shard shard,
                  const cluster::GradedShard& graded) {
    print(wants_json(arguments) ? graded.json : render::summary_text(graded.summary, false, {}));
    tell(fmt::format("wrote {}: shard {}, for `grader merge` to join with the others",
                     arguments.at("--out"), to_string(shard)));
    return exit_for_class(graded.summary);
}

Exit finish_merge(const Arguments& arguments, const std::vector<fs::path>& shard_folders) {
    const cluster::ShardSet shards(shard_folders);
    const auto gradebook = open_gradebook(arguments, shards.encoding(), shards.title(),
                                          shards.max_score(), shards.handed_in());
    if (gradebook) shards.require_roster(gradebook->roster(), arguments.at("--gradebook"));
    std::optional<store::GradingSetup> setup = shards.setup();
    const std::optional<std::string> marks_file = arguments.find("--marks");
    if (!setup && marks_file) classroom::refuse_release_1(shard_folders[0], "manual parts");
    if (marks_file) setup->marks_file = fs::absolute(*marks_file).lexically_normal();
    const std::vector<StudentGrade> student_grades = shards.student_grades();
    std::vector<std::string> exercises;
    for (const ExerciseGrade& part : student_grades.at(0).parts) exercises.push_back(part.exercise);
    const classroom::OpenedGrading opened(arguments.at("--out"), std::move(setup),
                                          marks::members_of(student_grades),
                                          {shards.title(), exercises});
    return finish_grading(arguments, opened.out(), shards.merge_into(opened.out()), opened.setup(),
                          gradebook.get());
}

}  // namespace grader::cli
