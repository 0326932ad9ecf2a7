#include "apps/cli/check_scorecard.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "course/totals/history.hpp"

namespace grader::cli {
namespace {

// A file from an archive has no path.
std::map<std::string, std::string> paths_of(const Result& result, const fs::path& given) {
    std::map<std::string, std::string> paths;
    std::error_code error;
    for (const std::string& name : result.files) {
        const fs::path path = fs::is_directory(given, error) ? given / name : given;
        if (fs::is_regular_file(path, error)) paths[name] = fs::proximate(path, error);
    }
    return paths;
}

// With the options that decide which cases there are and how they are judged.
std::string rerun_command(const Arguments& arguments, const LoadedAssignment& loaded,
                          const render::ScoredExercise& exercise) {
    std::string path = arguments.at("PATH");
    std::optional<std::string> course = arguments.find("--course");
    if (loaded.from_file) {
        // Without the assignment, an id may not find its files among the others.
        if (exercise.view->files.size() == 1 && !exercise.paths.empty()) {
            path = exercise.paths.begin()->second;
        } else if (loaded.exercises.size() > 1) {
            return {};
        }
        if (!course && !loaded.course.built_in && loaded.course.root != fs::current_path())
            course = fs::proximate(loaded.course.root);
    }
    std::string command = check_command_line(exercise.view->exercise, path, course);
    if (const auto scale = arguments.find("--time-scale"))
        command += " --time-scale " + shell_quote(*scale);
    if (!loaded.assignment.encoding.empty())
        command += " --encoding " + shell_quote(loaded.assignment.encoding);
    return arguments.has("--reveal") ? command + " --reveal" : command;
}

}  // namespace

render::Scorecard scorecard_of(const Arguments& arguments, const LoadedAssignment& loaded,
                               const std::vector<Result>& results,
                               const std::optional<lms::GradescopeTimes>& times) {
    GRADER_ASSERT(results.size() == loaded.exercises.size());
    const Assignment& assignment = loaded.assignment;
    render::Scorecard card{.title = assignment.title,
                           .is_assignment = loaded.from_file,
                           .manual_points = max_score(assignment.manual),
                           .hidden_results = assignment.hidden_results};
    for (std::size_t i = 0; i < results.size(); ++i) {
        render::ScoredExercise exercise{.view = arguments.has("--reveal")
                                                    ? View::revealed(results[i])
                                                    : StudentView(results[i]),
                                        .paths = paths_of(results[i], arguments.at("PATH"))};
        exercise.rerun = rerun_command(arguments, loaded, exercise);
        exercise.grade = exercise_grade_of(*exercise.view, loaded.exercises[i].assigned.points);
        card.total.parts.push_back(exercise.grade);
        card.exercises.push_back(std::move(exercise));
    }
    Assignment rules{.utc_offset = assignment.utc_offset,
                     .timezone = assignment.timezone,
                     .late = assignment.late};
    if (times) {
        rules.due = times->due;
        rules.submitted[card.total.student] = {{times->submitted}};
    }
    card.total =
        totals::total_of({.student = card.total.student, .attempts = {{.parts = card.total.parts}}},
                         rules)
            .grade;
    return card;
}

}  // namespace grader::cli
