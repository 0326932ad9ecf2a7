// `grader similar` looks for copied work.
#include <fmt/core.h>

#include "authoring/scaffold/scaffold.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "classroom/gather_programs.hpp"
#include "classroom/output_folder.hpp"
#include "classroom/stored_class.hpp"
#include "cli/loaded_assignment.hpp"
#include "report/html/pages.hpp"
#include "report/text/similarity_tables.hpp"

namespace grader::cli {
namespace {

similarity::HandedOut handed_out_with(const Exercise& exercise) {
    similarity::HandedOut given{authoring::starter_files(exercise)};
    given.code.insert(given.code.end(), exercise.provided.begin(), exercise.provided.end());
    std::erase_if(given.code, [](const SourceFile& file) {
        return !is_source_name(file.name) && !is_header_name(file.name);
    });
    for (const fs::path& file : list_folder(exercise.exercise_folder)) {
        if (file.extension() == ".md")
            given.texts.push_back({file.filename(), clean_text(read_file(file))});
    }
    return given;
}

std::optional<fs::path> results_folder(const Arguments& arguments) {
    if (const auto named = arguments.find("--results")) return classroom::read_class(*named).root;
    const fs::path out = arguments.at("--out");
    return fs::exists(out / classroom::summary_file) ? std::optional(out) : std::nullopt;
}

classroom::GatheredPrograms gather(const Arguments& arguments, const LoadedAssignment& loaded,
                                   std::size_t jobs) {
    const std::vector<std::string> pasts = arguments.all("--past");
    std::vector<fs::path> own = files_beside_submissions(arguments, loaded);
    own.insert(own.end(), pasts.begin(), pasts.end());
    const std::optional<std::string> book = arguments.find("--gradebook");
    const lms::Download download(
        arguments.at("SUBMISSIONS"), own, loaded.assignment.exercises,
        classroom::download_settings(loaded.assignment, arguments.find("--layout").value_or(""),
                                     book ? lms::read_roster(*book) : lms::Roster()));
    tell(fmt::format("submissions: {}, from {}", download.description(),
                     counted(download.hand_ins().size(), "student")));
    const Assignment assignment = classroom::with_team_entries_shared(loaded.assignment, download);
    classroom::GatheredPrograms gathered;
    classroom::gather_programs(
        gathered,
        {download, classroom::enrol(download, {}, assignment), "", results_folder(arguments)},
        assignment, jobs);

    // This term's dates and teams do not hold for another.
    const Assignment earlier{.exercises = assignment.exercises};
    for (const std::string& past : pasts) {
        std::error_code error;
        if (fs::equivalent(past, arguments.at("SUBMISSIONS"), error))
            throw InputError({past}, "this is the class itself",
                             "Give --past an earlier term, or known solutions.");
        const lms::Download old(past, {arguments.at("--out"), arguments.at("SUBMISSIONS")},
                                earlier.exercises);
        const std::string name = (fs::path(past).lexically_normal() / "").parent_path();
        classroom::gather_programs(gathered, {old, classroom::enrol(old, {}, earlier), name},
                                   earlier, jobs);
    }
    return gathered;
}

Exit run_similar(const Arguments& arguments) {
    const fs::path out = arguments.at("--out");
    if (fs::exists(out) && !fs::is_directory(out))
        throw InputError({out}, "--out takes a folder, but this is a file");
    const LoadedAssignment loaded = open_assignment(arguments);
    const std::size_t jobs = job_count(arguments, mib(64));
    classroom::GatheredPrograms gathered = gather(arguments, loaded, jobs);
    similarity::SimilarityReport found{.title = loaded.assignment.title,
                                       .remarks = std::move(gathered.remarks)};
    for (std::size_t i = 0; i < loaded.exercises.size(); ++i) {
        const Exercise& exercise = loaded.exercises[i].exercise;
        found.exercises.push_back(similarity::find_leads(
            exercise.id, std::move(gathered.by_exercise[i]), handed_out_with(exercise), jobs));
    }
    if (arguments.has("--hide-names")) similarity::hide_names(found);
    write_atomically(out / "similar.csv", report::similarity_csv(found));
    write_atomically(out / "similar.html", report::render_similarity(found));
    print(report::similarity_text(found));
    tell(fmt::format("wrote {}: similar.html and similar.csv", out.native()));
    return Exit::success;
}

}  // namespace

Subcommand similar_command() {
    return {
        "similar", "Look for copied work",
        with_common(
            {{"ID", "", "An exercise, or an assignment file (.yaml)", Presence::required},
             {"SUBMISSIONS", "", "A folder or an archive, such as an LMS download",
              Presence::required},
             {"--out", "DIR", "Where to write similar.html and similar.csv", Presence::required},
             {"--past", "DIR", "An earlier term or known solutions; repeatable",
              Presence::repeated},
             {"--results", "DIR",
              "What `grade` wrote, for wrong answers (default: --out, if it holds that)"},
             {"--gradebook", "FILE", "A gradebook export, for whose work is whose"},
             encoding_parameter(),
             {"--layout", join(lms::layout_names(), "|"),
              "How the submissions are named (default: recognised)"},
             {"--hide-names", "", "Number the students, for showing a case to others"}}),
        run_similar};
}

}  // namespace grader::cli
