#include <fmt/core.h>

#include "classroom/batch.hpp"
#include "cli/common.hpp"
#include "store/result_json.hpp"

namespace grader::cli {
namespace {

Exit run_grade(const Arguments& arguments) {
    const spec::Course course = open_course(arguments);
    const Exercise exercise = spec::load_exercise(course, arguments.at("ID"));
    const fs::path out = arguments.at("--out");
    if (fs::exists(out) && !fs::is_directory(out))
        throw InputError({out}, "--out takes a folder, but this is a file");
    const intake::ClassListing listing = intake::list_class(arguments.at("SUBMISSIONS"), out);
    for (const std::string& name : listing.ignored)
        tell(fmt::format("ignored: {} is not a C++ source file", name));

    toolchain::Toolchain toolchain = open_toolchain(arguments, exercise.limits.memory);
    require_containment(
        toolchain, {course.root, arguments.at("SUBMISSIONS"), out},
        arguments.has("--allow-unconfined") ? WhenUnconfined::warn : WhenUnconfined::refuse);
    const judge::Judge judge(toolchain, exercise, judge_settings(arguments));
    const explain::Explainer explainer(judge, tell);
    const std::vector<Result> results = classroom::grade_class(
        judge, arguments.has("--no-explain") ? nullptr : &explainer, listing.hand_ins, out);

    if (wants_json(arguments)) {
        store::Json students = store::Json::array();
        for (const Result& result : results) {
            const store::Json full = store::to_json(result);
            store::Json& row = students.emplace_back();
            for (const char* key : {"student", "name", "status", "score", "max_score"})
                row[key] = full[key];
        }
        print(store::dump({{"format", current_format}, {"students", students}}));
    } else {
        print(classroom::render_score_table(results));
    }
    tell(fmt::format("wrote {}", (out / "grades.csv").native()));
    return std::ranges::count(results, Status::not_graded, &Result::status) > 0 ? Exit::not_graded
                                                                                : Exit::success;
}

}  // namespace

Command grade_command() {
    return {
        "grade", "Grade a class",
        with_common({{"ID", "", "The exercise", Presence::required},
                     {"SUBMISSIONS", "", "A folder with a file or a sub-folder for each student",
                      Presence::required},
                     {"--out", "DIR", "Where to write the results", Presence::required},
                     {"--allow-unconfined", "", "Grade even where submissions cannot be confined"},
                     text_or_json()}),
        run_grade};
}

}  // namespace grader::cli
