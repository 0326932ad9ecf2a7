#include "tools/authoring/scaffold/scaffold.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "engine/judge/prepared_suite.hpp"
#include "engine/language/language.hpp"
#include "spec/solutions.hpp"
#include "spec/yaml/yaml.hpp"
#include "tools/authoring/scaffold/new_exercise.hpp"

namespace grader::authoring {
namespace {

// Links stay links, so that a copy never takes in a file from outside the exercise.
void copy_part(const fs::path& original, const fs::path& copy) {
    if (!fs::is_directory(original)) return;
    const fs::path root = fs::canonical(original);
    make_folders(copy);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
        throw_if_interrupted();
        const fs::path target = copy / entry.path().lexically_relative(root);
        if (entry.is_symlink()) {
            const fs::path linked = spec::resolved(entry.path());
            const fs::path nearby = linked.lexically_relative(entry.path().parent_path());
            fs::create_symlink(is_within(linked, root) ? nearby : linked, target);
        } else if (entry.is_directory()) {
            make_folders(target);
        } else if (entry.is_regular_file()) {
            write_atomically(target, open_file(entry.path()));
        }
    }
}

// Only that line changes, so that the author's comments and layout stay.
std::string with_new_seed(const fs::path& file) {
    std::string text = "\n" + clean_text(read_file(file));
    const std::size_t old = text.find("\nseed:");
    const std::size_t at =
        std::min(old != std::string::npos ? old : text.find("\ngroups:"), text.size());
    text.replace(at, old == at ? text.find('\n', at + 1) - at : 0,
                 fmt::format("\nseed: \"{}{}\"", random_name(), random_name()));
    try {
        spec::yaml::parse(text.erase(0, 1), file);
    } catch (const InputError&) {
        throw InputError(
            {file}, "a new seed cannot be written into this file",
            "Start a line with `groups:`, and give any `seed:` one line without an anchor.");
    }
    return text;
}

void name_schema(const fs::path& file) {
    const std::string text = clean_text(read_file(file));
    constexpr std::string_view mark = "# yaml-language-server:";
    if (contains(text, mark)) return;
    write_atomically(
        file, fmt::format("{} $schema=../{}.schema.json\n{}", mark, file.stem().native(), text));
}

Exercise commit_with_editor_files(NewExercise& added) {
    name_schema(added.exercise_folder() / "exercise.yaml");
    name_schema(added.testcase_folder() / "cases.yaml");
    added.add_shared_file("exercises/exercise.schema.json",
                          asset("authoring/exercise.schema.json"));
    added.add_shared_file("testcases/cases.schema.json", asset("authoring/cases.schema.json"));
    const Language& language = default_language();
    for (const std::string& name : language.editor_files)
        added.add_shared_file("testcases/" + name, asset(language.id + "/" + name));
    return added.commit();
}

}  // namespace

Exercise scaffold_exercise(const spec::Course& course, const std::string& id, ExerciseStyle style) {
    NewExercise added(course, id);
    const fs::path source = fs::path(default_language().id) / "templates" / name_of(style);
    for (const auto& [name, bytes] : all_assets()) {
        for (const char* part : course_parts) {
            if (!is_within(name, source / part)) continue;
            write_file(
                added.draft().root / part / id / fs::path(name).lexically_relative(source / part),
                bytes);
        }
    }
    return commit_with_editor_files(added);
}

Exercise find_original(const std::vector<spec::Course>& courses, const std::string& id) {
    std::vector<std::string> known;
    for (const spec::Course& course : courses) {
        for (const std::string& other : spec::exercise_ids(course)) {
            if (other == id) return judge::load_exercise(course, id);
            known.push_back(other);
        }
    }
    throw InputError({}, fmt::format("there is no exercise {} to copy", spec::yaml::cite(id)),
                     spec::yaml::suggestion(id, known, "`grader list` shows the exercises."));
}

Exercise copy_exercise(const spec::Course& course, const std::string& id,
                       const Exercise& original) {
    NewExercise added(course, id);
    copy_part(original.exercise_folder, added.exercise_folder());
    copy_part(original.reference_folder, added.reference_folder());
    copy_part(original.testcase_folder, added.testcase_folder());
    write_atomically(added.testcase_folder() / "cases.yaml",
                     with_new_seed(original.testcase_folder / "cases.yaml"));
    return commit_with_editor_files(added);
}

std::vector<SourceFile> starter_files(const Exercise& exercise) {
    const fs::path starter = spec::starter_path(exercise);
    const Language& language = spec::language_at(starter);
    const std::string bare =
        language.comment + (exercise.function ? " Write the function that the statement asks for.\n"
                                              : " Write what the statement asks for.\n");
    if (exercise.submit.empty() && !fs::is_directory(starter)) {
        return {{exercise.id + language.sources[0],
                 fs::exists(starter) ? clean_text(read_file(starter), exercise.encoding)
                 : !exercise.function && judge::needs_whole_program(exercise)
                     ? language.empty_program
                     : bare}};
    }
    std::vector<SourceFile> files = fs::is_regular_file(starter)
                                        ? spec::read_solution(exercise, starter)
                                        : all_files_in(starter, exercise.encoding);
    for (const std::string& name : spec::asked_files(exercise)) {
        if (!spec::has_file(files, name)) files.push_back({name, bare});
    }
    return files;
}

std::vector<SourceFile> all_files_in(const fs::path& folder, const std::string& encoding) {
    return spec::read_files_in(folder, encoding, [](const fs::path& entry) {
        return entry.filename() != ".git" && entry.filename() != ".DS_Store";
    });
}

}  // namespace grader::authoring
