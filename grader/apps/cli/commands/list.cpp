// `grader list` lists the course's exercises.
#include "apps/cli/common.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/table.hpp"
#include "store/json.hpp"

namespace grader::cli {
namespace {

using render::say;

std::string style_of(const Exercise& exercise) {
    // Only building them tells how many unit tests there are.
    if (std::ranges::count(exercise.suite.groups, "tests", &Group::kind) > 0) return "tests";
    for (const Group& group : exercise.suite.groups) {
        for (const Case& item : group.cases) {
            if (!item.command.arguments.empty()) return "arguments";
        }
    }
    return exercise.function ? "function" : "stdin";
}

Exit run_list(const Arguments& arguments) {
    const spec::Course course = open_course(arguments);
    std::vector<render::Row> rows = {{say("exercises.id"), say("exercises.title"),
                                      say("exercises.style"), say("exercises.cases"),
                                      say("exercises.time"), say("exercises.memory")}};
    store::Json exercises = store::Json::array();
    Exit exit = Exit::success;
    for (const std::string& id : spec::exercise_ids(course)) {
        try {
            const Exercise exercise = open_exercise(course, id);
            const std::string style = style_of(exercise);
            const std::size_t cases = case_indexes(exercise.suite).size();
            rows.push_back({id, exercise.title, style,
                            std::to_string(cases) + (style == "tests" ? "+" : ""),
                            to_string(exercise.limits.time), to_string(exercise.limits.memory)});
            exercises.push_back(
                {{"id", id},
                 {"title", exercise.title},
                 {"style", style},
                 {"cases", cases},
                 {"max_score", store::JsonWriter::write(max_score(exercise.suite))}});
        } catch (const InputError& error) {  // One broken exercise does not hide the others.
            tell(error.what());
            exit = Exit::bad_input;
        }
    }
    print(wants_json(arguments) ? store::dump({{"format", current_format},
                                               {"course", course.root.native()},
                                               {"exercises", exercises}})
                                : render::render_table(rows, {3, 4, 5}));
    return exit;
}

}  // namespace

Subcommand list_command() {
    return {"list", "List the course's exercises", with_common({text_or_json()}), run_list};
}

}  // namespace grader::cli
