#include "apps/cli/loaded_assignment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "course/classroom/enrolment.hpp"
#include "course/desk/site_class.hpp"
#include "course/lms/gradebook/gradebook.hpp"
#include "course/marks/marking_log.hpp"
#include "course/marks/marks_owner.hpp"
#include "engine/judge/group_kind.hpp"
#include "render/messages/catalogue.hpp"
#include "spec/assignment.hpp"
#include "spec/solutions.hpp"
#include "tools/authoring/scaffold/scaffold.hpp"

namespace grader::cli {
namespace {

// An id that the course lacks is a mistake at its place in the assignment.
Exercise load_assigned(const spec::Course& course, const AssignedExercise& assigned) {
    try {
        return judge::load_exercise(course, assigned.id);
    } catch (const InputError& error) {
        if (assigned.where.file.empty() || fs::exists(course.root / "exercises" / assigned.id))
            throw;
        throw InputError(assigned.where, error.diagnostics()[0].cause,
                         error.diagnostics()[0].remedy);
    }
}

Languages languages_option(const Arguments& arguments) {
    Languages languages;
    for (const std::string& id : split(arguments.at("--languages"), ',')) {
        const auto known = std::ranges::find(all_languages(), trim(id), &Language::id);
        if (known == all_languages().end())
            arguments.refuse("--languages",
                             "Give some of " + join(ids_of(all_languages()), ",") + ".");
        languages.push_back(*known);
    }
    return languages;
}

void choose_languages(AssignedExercise& assigned, const Exercise& exercise,
                      const Languages& allowed) {
    assigned.languages = exercise.languages;
    if (allowed.empty()) return assigned.languages.resize(1);
    std::erase_if(assigned.languages,
                  [&](const Language* one) { return std::ranges::count(allowed, one) == 0; });
    if (!assigned.languages.empty()) return;
    throw InputError(
        assigned.where,
        fmt::format("{} takes only {}, and not {}", exercise.id,
                    english(titles_of(exercise.languages)), english(titles_of(allowed))),
        "Give the exercise and the class a language in common, with `languages`.");
}

void describe_files(AssignedExercise& assigned, const Exercise& exercise) {
    assigned.title = exercise.title;
    assigned.provided = names_of(exercise.provided);
    if (exercise.submit.empty()) return;
    const std::vector<SourceFile> starter = authoring::starter_files(exercise);
    for (const std::string& name : spec::asked_files(exercise)) {
        const auto file =
            std::ranges::find(starter, folded_file_name(name),
                              [](const SourceFile& one) { return folded_file_name(one.name); });
        assigned.submit.push_back({name, file == starter.end() ? "" : file->text});
    }
}

}  // namespace

Points LoadedAssignment::max_score() const {
    Points total = grader::max_score(assignment.manual);
    for (const auto& [assigned, exercise] : exercises)
        total += assigned.points.value_or(grader::max_score(exercise.suite));
    return total;
}

Bytes LoadedAssignment::memory() const {
    Bytes largest;
    for (const auto& [assigned, exercise] : exercises)
        largest = std::max(largest, exercise.limits.memory);
    return largest;
}

OptionSpec encoding_parameter() {
    return {"--encoding", "NAME", "Of text that is not UTF-8, such as cp949 (default: a guess)"};
}

std::vector<OptionSpec> with_download(std::vector<OptionSpec> own) {
    own.insert(own.begin(),
               {{"ID", "", "An exercise, or an assignment file (.yaml)", Presence::required},
                {"SUBMISSIONS", "", "A folder or an archive, such as an LMS download",
                 Presence::required}});
    own.push_back(encoding_parameter());
    own.push_back({"--layout", join(lms::layout_names(), "|"),
                   "How the submissions are named (default: recognised)"});
    return with_common(std::move(own));
}

Assignment load_in_own_encoding(const fs::path& file, std::string encoding) {
    if (encoding.empty()) encoding = spec::load_assignment(file).encoding;
    Assignment assignment = spec::load_assignment(file, encoding);
    assignment.encoding = encoding;
    return assignment;
}

spec::Course course_for(const Arguments& arguments, const std::string& operand) {
    if (!desk::names_assignment(operand)) return open_course(arguments);
    return open_course(arguments, fs::absolute(operand).parent_path());
}

LoadedAssignment load_exercises(Assignment assignment, spec::Course course) {
    LoadedAssignment loaded{std::move(course), std::move(assignment)};
    loaded.course.encoding = loaded.assignment.encoding;
    for (AssignedExercise& assigned : loaded.assignment.exercises) {
        Exercise exercise = load_assigned(loaded.course, assigned);
        describe_files(assigned, exercise);
        choose_languages(assigned, exercise, loaded.assignment.languages);
        loaded.exercises.push_back({assigned, std::move(exercise)});
    }
    return loaded;
}

void tell_warnings(const LoadedAssignment& loaded) {
    for (const LoadedExercise& part : loaded.exercises) tell_warnings(part.exercise.warnings);
}

LoadedAssignment open_assignment(const Arguments& arguments, const Languages& for_an_id) {
    const std::string& operand = arguments.at("ID");
    const bool from_file = desk::names_assignment(operand);
    const std::string encoding = arguments.find("--encoding").value_or("");
    if (arguments.has("--encoding") && !is_legacy_encoding(encoding))
        arguments.refuse("--encoding", std::string(encoding_examples));
    Assignment assignment =
        from_file
            ? load_in_own_encoding(operand, encoding)
            : Assignment{.exercises = {{operand}}, .encoding = encoding, .languages = for_an_id};
    tell_warnings(assignment.warnings);
    if (arguments.has("--languages")) assignment.languages = languages_option(arguments);
    LoadedAssignment loaded = load_exercises(std::move(assignment), course_for(arguments, operand));
    tell_warnings(loaded);
    loaded.from_file = from_file;
    if (!from_file) loaded.assignment.title = loaded.exercises[0].exercise.title;
    return loaded;
}

lms::Roster open_roster(const Arguments& arguments, const LoadedAssignment& loaded) {
    const std::optional<std::string> book = arguments.find("--gradebook");
    return book ? lms::read_roster(*book, loaded.assignment.encoding) : lms::Roster();
}

std::unique_ptr<lms::Download> open_download(const Arguments& arguments, LoadedAssignment& loaded,
                                             const lms::Roster& roster) {
    // Our own files may lie among the submissions without being any.
    std::vector<fs::path> files = {arguments.at("--out")};
    if (loaded.from_file) files.emplace_back(arguments.at("ID"));
    if (const std::optional<fs::path>& marks_file = loaded.assignment.marks_file)
        files.insert(files.end(), {*marks_file, marks::log_beside(*marks_file),
                                   marks::owner_beside(*marks_file)});
    for (const char* option : {"--gradebook", "--cache-dir", "--past"})
        std::ranges::copy(arguments.all(option), std::back_inserter(files));
    auto download = std::make_unique<lms::Download>(
        arguments.at("SUBMISSIONS"), files, loaded.assignment.exercises,
        classroom::download_settings(loaded.assignment, arguments.find("--layout").value_or(""),
                                     roster));
    loaded.assignment =
        classroom::with_team_entries_shared(loaded.assignment, download->hand_ins());
    tell(fmt::format("submissions: {}, from {}", download->description(),
                     counted(download->hand_ins().size(), "student")));
    return download;
}

pipeline::PipelineOptions pipeline_options(const Arguments& arguments) {
    return {judge_options(arguments), !arguments.has("--no-explain"), tell_note_once};
}

pipeline::AssignedPipelines open_pipelines(const LoadedAssignment& loaded, const Workshop& workshop,
                                           const pipeline::PipelineOptions& options) {
    pipeline::AssignedPipelines pipelines;
    for (const auto& [assigned, exercise] : loaded.exercises)
        pipelines.emplace_back(assigned, workshop, exercise, options);
    return pipelines;
}

}  // namespace grader::cli
