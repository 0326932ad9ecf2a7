// `grader new` makes the files of a new exercise.
#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/common.hpp"
#include "base/text.hpp"
#include "tools/authoring/scaffold/new_exercise.hpp"
#include "tools/authoring/scaffold/scaffold.hpp"

namespace grader::cli {
namespace {

std::vector<spec::Course> courses_to_copy_from(const spec::Course& target) {
    std::vector<spec::Course> courses = {target};
    if (const auto nearest = spec::course_around(fs::current_path())) courses.push_back({*nearest});
    if (const auto bank = spec::built_in_bank()) courses.push_back(*bank);
    return courses;
}

std::string template_steps(const Exercise& exercise) {
    return fmt::format(
        "Wrote {0}: a small working exercise, to be changed into yours.\n\n"
        "  exercises/{0}/  the settings, the statement and the starter\n"
        "  reference/{0}/  the reference, and solutions that must pass or fail\n"
        "  testcases/{0}/  {1}\n\n"
        "After each change, in the course's folder:\n\n"
        "  grader verify {0}            prove that the files agree\n"
        "  grader verify {0} --mutants  find the mistakes that no case catches\n",
        exercise.id,
        exercise.comparison.is_interactive()
            ? "the interactor, the cases, their generator and their validator"
        : exercise.submit.empty() ? "the cases, their generator and their validator"
                                  : "the groups and their unit tests");
}

std::string copy_steps(const Exercise& copy, const Exercise& original) {
    std::size_t all = 0;
    std::size_t generated = 0;
    for (const Group& group : copy.suite.groups) {
        for (const Case& item : group.cases) {
            ++all;
            if (std::holds_alternative<Generated>(item.input)) ++generated;
        }
    }
    const std::string effect =
        generated == 0
            ? "No case is generated, so the seed changes nothing yet."
            : fmt::format(
                  "It draws the generated cases anew: {} of {}. Keep that file from students.",
                  generated, counted(all, "case"));
    return fmt::format(
        "Copied {1} to {0}, with a private seed in testcases/{0}/cases.yaml.\n{2}\n"
        "The written cases and the reference are unchanged, and as public as the original's.\n\n"
        "Next, in the course's folder:\n\n"
        "  grader verify {0}  prove the suite with its new seed\n",
        copy.id, printable_line(original.exercise_folder.native()), effect);
}

Exit run_new(const Arguments& arguments) {
    if (arguments.has("--from") && arguments.has("--style")) {
        throw InputError({}, "--style cannot be used together with --from",
                         "Leave out --style: a copy keeps the style of its original.");
    }
    const std::string& id = arguments.at("ID");
    const spec::Course course =
        authoring::course_to_write(arguments.find("--course"), fs::current_path());
    tell("course: " + course.root.native());
    if (const auto from = arguments.find("--from")) {
        const Exercise original = authoring::find_original(courses_to_copy_from(course), *from);
        tell_warnings(original.warnings);
        print(copy_steps(authoring::copy_exercise(course, id, original), original));
    } else {
        const auto style =
            *parse_name<authoring::ExerciseStyle>(arguments.find("--style").value_or("stdin"));
        print(template_steps(authoring::scaffold_exercise(course, id, style)));
    }
    return Exit::success;
}

}  // namespace

Subcommand new_command() {
    std::vector<OptionSpec> parameters = with_common({
        {"ID", "", "A name for the exercise, such as word-ladder", Presence::required},
        {"--style", "stdin|function|class|interactive",
         "What students write: a program (the default), a function, a class with unit tests, or a "
         "program that talks to an interactor"},
        {"--from", "ID", "Copy this exercise, from the course or the bank, with a private seed"},
    });
    std::ranges::find(parameters, "--course", &OptionSpec::name)->help =
        "The course, made if need be (default: the nearest one, else this folder)";
    return {"new", "Start an exercise", parameters, run_new};
}

}  // namespace grader::cli
