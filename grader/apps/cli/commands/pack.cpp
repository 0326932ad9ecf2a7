// `grader pack` makes a handout or an autograder.
#include "tools/authoring/pack/pack.hpp"

#include <fmt/format.h>

#include "apps/cli/loaded_assignment.hpp"
#include "base/text.hpp"
#include "course/desk/settings.hpp"
#include "course/desk/site_class.hpp"
#include "engine/language/language.hpp"
#include "tools/authoring/pack/handout_target.hpp"
#include "tools/authoring/pack/portable_grader.hpp"

namespace grader::cli {
namespace {

using authoring::Destination;

void require_free_target(const Arguments& arguments, const LoadedAssignment& loaded,
                         Destination destination) {
    const fs::path out = arguments.at("--out");
    for (const char* part : {"exercises", "testcases", "reference"}) {
        if (!is_within(fs::weakly_canonical(fs::absolute(out)),
                       fs::weakly_canonical(loaded.course.root / part)))
            continue;
        throw InputError({out}, fmt::format("this is inside the course's {}/", part),
                         "Choose another --out.");
    }
    if (!fs::exists(out)) return;
    const bool wants_folder = destination != Destination::gradescope;
    if (wants_folder ? !fs::is_directory(out) : !fs::is_regular_file(out)) {
        throw InputError({out},
                         wants_folder ? "a handout is a folder, but this is a file"
                                      : "an autograder is a zip file, but this is not a file",
                         "Choose another --out.");
    }
    if (fs::is_empty(out)) return;
    if (!arguments.has("--force"))
        throw InputError({out}, "this is not empty",
                         "Choose another --out, or add --force to write over it.");
    if (!wants_folder) {
        const bool is_others_zip =
            open_file(out).read_at(0, {2}) == "PK" && !contains(read_file(out), "run_autograder");
        if (!is_others_zip && !is_source_name(out.native()) && !is_header_name(out.native()))
            return;
        throw InputError({out}, "this is no autograder, and may be a student's work",
                         "Choose another --out.");
    }
    // Not even by force: tests would be lost, or be handed out.
    const bool is_handout =
        fs::exists(out / authoring::portable_grader_folder) && !fs::exists(out / "reference");
    const bool holds_sources =
        is_within(fs::canonical(loaded.course.root), fs::canonical(out)) ||
        (loaded.from_file && is_within(fs::canonical(arguments.at("ID")), fs::canonical(out)));
    if (holds_sources ||
        (!is_handout && (fs::exists(out / "exercises") || fs::exists(out / "testcases")))) {
        throw InputError(
            {out}, "this holds a course or the assignment file, which a handout must not replace",
            "Choose another --out.");
    }
}

void tell_what_to_know(const LoadedAssignment& loaded, Destination destination) {
    const Assignment& assignment = loaded.assignment;
    if (destination == Destination::classroom50) {
        tell(
            "note: copy the whole folder to CLASSROOM/autograders/ASSIGNMENT/ in your classroom50 "
            "repository, and use it as the assignment's template too");
    }
    if (destination == Destination::gradescope) {
        if (!assignment.manual.empty())
            tell(
                "note: the autograder scores the tests alone; set up the manual parts in "
                "Gradescope");
        if (assignment.extensions.empty() && assignment.overrides.empty() &&
            assignment.teams.empty())
            return;
        return tell(
            "note: extensions and overrides are left out, as are teams; enter them in Gradescope");
    }
    for (const auto& [assigned, exercise] : loaded.exercises) {
        if (!exercise.comparison.is_by_program()) continue;
        const bool is_interactive = exercise.comparison.is_interactive();
        tell(fmt::format(
            "note: students can read the {} of {}; make sure that it holds no solution{}",
            is_interactive ? "interactor" : "checker", exercise.id,
            is_interactive ? " and no hidden case" : ""));
    }
}

authoring::CiOptions ci_options(const Arguments& arguments, Destination destination) {
    for (const std::string option : {"--pass-at", "--site"}) {
        if (arguments.has(option) && destination != Destination::github &&
            destination != Destination::gitlab)
            throw InputError({}, option + " is for the CI of github and gitlab");
    }
    if (!arguments.has("--site")) return {pass_mark(arguments)};
    const std::optional<std::string> site = desk::site_address(arguments.at("--site"));
    if (!site) arguments.refuse("--site", desk::address_remedy);
    if (!site->starts_with("https:"))
        tell("warning: --site is not an https address, so the jobs will send tokens unencrypted");
    return {pass_mark(arguments), *site, desk::name_served_as(arguments.at("ID"))};
}

Exit run_pack(const Arguments& arguments) {
    const Destination destination = *parse_name<Destination>(arguments.at("--for"));
    const authoring::CiOptions ci = ci_options(arguments, destination);
    const LoadedAssignment loaded = open_assignment(arguments);
    require_free_target(arguments, loaded, destination);

    Workshop workshop = open_workshop(arguments, loaded.memory());
    const auto pipelines = open_pipelines(loaded, workshop, {.judging = judge_options(arguments)});
    for (const pipeline::AssignedPipeline& part : pipelines) {  // Each throws if it is broken.
        const judge::PreparedExercise& prepared = part.pipeline.prepared();
        prepared.suite();
        for (const judge::AuthorProgram* program : prepared.tools().judges()) program->program();
    }

    const fs::path out = arguments.at("--out");
    if (destination == Destination::gradescope) {
        store::write_zip(authoring::make_autograder(loaded.assignment, pipelines), out);
        print(
            fmt::format("Wrote {}. It holds the hidden cases: upload it to Gradescope, and give it "
                        "to no student.\n",
                        out.native()));
    } else {
        authoring::write_handout(
            authoring::make_handout(loaded.assignment, pipelines, destination, ci), out);
        print(
            fmt::format("Wrote {}, with the public cases only. The grade of record comes from "
                        "`grader grade`.\n",
                        out.native()));
    }
    tell_what_to_know(loaded, destination);
    return Exit::success;
}

}  // namespace

Subcommand pack_command() {
    return {
        "pack", "Make a handout or an autograder",
        with_common(
            {{"ID", "", "An exercise, or an assignment file (.yaml)", Presence::required},
             {"--for", join(enum_names(Destination{}), "|"), "Where it will be used",
              Presence::required},
             {"--out", "PATH", "The handout's folder, or the autograder's zip", Presence::required},
             {"--pass-at", "SCORE", "Let the handout's CI pass from this public score up"},
             {"--site", "ADDRESS", "Add a CI job that hands in to this site"},
             {"--force", "", "Write over an earlier pack, but over no work that was done in it"}}),
        run_pack};
}

}  // namespace grader::cli
