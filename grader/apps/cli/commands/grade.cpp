// `grader grade` grades a class, here, as one shard, or through an engine.
#include <fmt/format.h>

#include "apps/cli/finish_grading.hpp"
#include "apps/cli/loaded_assignment.hpp"
#include "apps/cli/on_engine.hpp"
#include "base/text.hpp"
#include "course/classroom/batch.hpp"
#include "course/classroom/opened_grading.hpp"
#include "course/totals/totals.hpp"
#include "tools/cluster/merge.hpp"
#include "tools/cluster/shard_job.hpp"

namespace grader::cli {
namespace {

std::optional<cluster::Shard> chosen_shard(const Arguments& arguments) {
    if (!arguments.has("--shard")) return std::nullopt;
    if (arguments.has("--never-lower")) {
        throw InputError({}, "a shard does not know the earlier scores that --never-lower keeps",
                         "Merge the shards first. Then run `grade --never-lower` without --shard "
                         "into the merged folder: it reuses the results.");
    }
    return cluster::parse_shard(arguments.at("--shard"));
}

// The command that grades any shard of this grading, given --shard and --out.
std::vector<std::string> command_for_shards(const Arguments& arguments) {
    std::vector<std::string> words = {"grader", "grade", arguments.at("ID"),
                                      arguments.at("SUBMISSIONS")};
    for (const char* option : {"--course", "--gradebook", "--column", "--layout", "--encoding",
                               "--languages", "--time-scale"}) {
        if (const auto value = arguments.find(option)) words.insert(words.end(), {option, *value});
    }
    for (const char* flag : {"--no-explain", "--allow-unconfined"}) {
        if (arguments.has(flag)) words.emplace_back(flag);
    }
    return words;
}

void require_confined_grading(const Arguments& arguments, const Workshop& workshop,
                              const LoadedAssignment& loaded) {
    require_containment(
        workshop, {loaded.course.root, arguments.at("SUBMISSIONS"), arguments.at("--out")},
        arguments.has("--allow-unconfined") ? WhenUnconfined::warn : WhenUnconfined::refuse);
}

// Shards do not know the earlier scores. This pass does, and reuses the results just merged.
ClassSummary keep_higher_scores(const Arguments& arguments, const LoadedAssignment& loaded,
                                const lms::Download& download,
                                const classroom::OpenedGrading& opened,
                                const std::vector<classroom::Student>& students) {
    Workshop workshop = open_workshop(arguments, loaded.memory());
    require_confined_grading(arguments, workshop, loaded);
    const auto pipelines = open_pipelines(loaded, workshop, pipeline_options(arguments));
    return classroom::grade_class({.assignment = loaded.assignment,
                                   .pipelines = pipelines,
                                   .download = download,
                                   .out = opened.out(),
                                   .jobs = workshop.jobs(),
                                   .never_lower = true,
                                   .marks = opened.marks()},
                                  students);
}

classroom::OpenedGrading open_grading(const Arguments& arguments, const LoadedAssignment& loaded,
                                      const lms::Download& download,
                                      const std::vector<classroom::Student>& students) {
    std::vector<marks::ClassMember> members;
    members.reserve(students.size());
    for (const classroom::Student& student : students)
        members.push_back({student.key, student.name, student.team});
    std::vector<std::string> exercises;
    exercises.reserve(loaded.exercises.size());
    for (const LoadedExercise& one : loaded.exercises) exercises.push_back(one.exercise.id);
    return {arguments.at("--out"),
            classroom::setup_of(loaded.assignment, download),
            members,
            {loaded.assignment.title, exercises}};
}

Exit run_grade(const Arguments& arguments) {
    const std::optional<cluster::Shard> shard = chosen_shard(arguments);
    LoadedAssignment loaded = open_assignment(arguments);
    const std::optional<cluster::Engine> engine = chosen_engine(arguments, loaded);
    const std::optional<std::string> book = arguments.find("--gradebook");
    const lms::Download download(
        arguments.at("SUBMISSIONS"), files_beside_submissions(arguments, loaded),
        loaded.assignment.exercises,
        classroom::download_settings(
            loaded.assignment, arguments.find("--layout").value_or(""),
            book ? lms::read_roster(*book, loaded.assignment.encoding) : lms::Roster()));
    loaded.assignment = classroom::with_team_entries_shared(loaded.assignment, download);
    tell(fmt::format("submissions: {}, from {}", download.description(),
                     counted(download.hand_ins().size(), "student")));

    std::vector<std::string> handed_in;
    for (const lms::HandIn& hand_in : download.hand_ins()) handed_in.push_back(hand_in.student);
    const auto gradebook = open_gradebook(arguments, loaded.assignment.encoding,
                                          loaded.assignment.title, loaded.max_score(), handed_in);
    const auto roster = gradebook ? gradebook->roster() : std::vector<lms::RosterEntry>();
    const std::vector<classroom::Student> students =
        classroom::enrol(download, roster, loaded.assignment);
    std::set<std::string> known;
    for (const classroom::Student& student : students) known.insert(student.key);
    totals::require_known_students(loaded.assignment, known, loaded.max_score());

    if (engine) {
        const classroom::OpenedGrading opened = open_grading(arguments, loaded, download, students);
        const std::vector<fs::path> shards =
            grade_shards_on(*engine, arguments, loaded, download, students);
        ClassSummary summary = cluster::ShardSet(shards).merge_into(opened.out());
        if (arguments.has("--never-lower"))
            summary = keep_higher_scores(arguments, loaded, download, opened, students);
        const Exit exit = finish_grading(arguments, opened.out(), std::move(summary),
                                         opened.setup(), gradebook.get());
        cluster::discard_shards(shards);
        return exit;
    }

    Workshop workshop = open_workshop(arguments, loaded.memory());
    require_confined_grading(arguments, workshop, loaded);
    const auto pipelines = open_pipelines(loaded, workshop, pipeline_options(arguments));
    const auto batch_into = [&](const classroom::OutputFolder& out,
                                const marks::ClassMarks* marks) {
        return classroom::Batch{loaded.assignment,
                                pipelines,
                                download,
                                out,
                                workshop.jobs(),
                                arguments.has("--fresh"),
                                arguments.has("--never-lower"),
                                marks};
    };
    if (shard) {
        const classroom::OutputFolder out(arguments.at("--out"), classroom::Extent::shard);
        const cluster::ShardRequest request{*shard, command_for_shards(arguments), students,
                                            roster};
        return finish_shard(arguments, *shard,
                            cluster::grade_shard(batch_into(out, nullptr), request));
    }
    const classroom::OpenedGrading opened = open_grading(arguments, loaded, download, students);
    return finish_grading(
        arguments, opened.out(),
        classroom::grade_class(batch_into(opened.out(), opened.marks()), students), opened.setup(),
        gradebook.get());
}

}  // namespace

Subcommand grade_command() {
    return {"grade", "Grade a class",
            with_common(with_engines(
                {{"ID", "", "An exercise, or an assignment file (.yaml)", Presence::required},
                 {"SUBMISSIONS", "", "A folder or an archive, such as an LMS download",
                  Presence::required},
                 {"--out", "DIR", "Where to write the results; an earlier grading there is updated",
                  Presence::required},
                 {"--gradebook", "FILE", "A gradebook export to fill in, as DIR/gradebook.csv"},
                 {"--column", "NAME", "The gradebook's column (default: the one with the title)"},
                 encoding_parameter(),
                 {"--languages", "LIST",
                  "Such as cpp,python (default: the assignment's, else the first)"},
                 {"--layout", join(lms::layout_names(), "|"),
                  "How the submissions are named (default: recognised)"},
                 {"--fresh", "", "Run every case again, ignoring stored verdicts"},
                 {"--never-lower", "", "Keep an earlier score where it was higher"},
                 {"--allow-unconfined", "", "Grade even where submissions cannot be confined"},
                 {"--shard", "I/N", "Grade only part I of N of the class, for `merge`"},
                 text_or_json()})),
            run_grade};
}

}  // namespace grader::cli
