#include "tools/authoring/pack/pack.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "engine/judge/harnesses.hpp"
#include "engine/judge/public_data.hpp"
#include "engine/language/language.hpp"
#include "spec/course.hpp"
#include "spec/solutions.hpp"
#include "tools/authoring/course_yaml.hpp"
#include "tools/authoring/pack/portable_grader.hpp"
#include "tools/authoring/scaffold/scaffold.hpp"

namespace grader::authoring {
namespace {

store::FileTreeEntry text_file(std::string_view text, bool executable = false) {
    return {store::Blob(std::string(text)), executable};
}

std::string_view pack_asset(const std::string& name) {
    return asset("authoring/pack/" + name);
}

// Returns what the public groups are worth.
Points add_public_groups(store::FileTree& tree, const judge::PreparedExercise& prepared) {
    const Exercise& exercise = prepared.exercise();
    const fs::path folder = fs::path("testcases") / exercise.id;
    store::Json keys = {{"scope", "public"}};
    Points worth;
    std::set<std::string> packed;
    std::size_t count = 0;
    judge::require_public_data(exercise);
    for (std::size_t index = 0; index < exercise.suite.groups.size(); ++index) {
        const judge::PreparedGroup& kind = prepared.suite().group_of({index});
        const Group& group = kind.group();
        const judge::HandoutGroup handout =
            group.hidden ? judge::HandoutGroup() : kind.for_handout(count + 1);
        if (handout.keys.is_null()) continue;

        packed.insert(group.name);
        worth += group.points;
        count += group.cases.size();
        std::vector<std::string> needs = group.needs;
        std::erase_if(needs, [&](const std::string& name) { return !packed.contains(name); });
        keys["groups"].push_back({{"name", group.name},
                                  {"points", store::JsonWriter::write(group.points)},
                                  {"scoring", name_of(group.scoring)},
                                  {"needs", needs},
                                  {"hint", group.hint}});
        keys["groups"].back().update(handout.keys);
        for (const auto& [name, content] : handout.files) tree[folder / name] = {content};
    }
    if (count == 0)
        throw InputError({exercise.testcase_folder / "cases.yaml"},
                         "every group is hidden, so a handout would have nothing to check",
                         "Make a group public.");
    tree[folder / "cases.yaml"] = text_file(yaml_file(keys));
    return worth;
}

void add_files(store::FileTree& tree, const fs::path& folder,
               const std::vector<SourceFile>& files) {
    for (const SourceFile& file : files)
        tree[(folder / file.name).lexically_normal()] = text_file(file.text);
}

// Returns the names of the files to write in, for the README.
std::string add_starter(store::FileTree& tree, const Exercise& exercise, AssignedExercise& assigned,
                        bool stands_alone) {
    const fs::path folder = fs::path("exercises") / exercise.id;
    const std::vector<SourceFile> provided =
        all_files_in(exercise.exercise_folder / "provided", exercise.encoding);
    Exercise as_assigned = exercise;
    as_assigned.languages = assigned.languages;
    std::vector<SourceFile> starter = starter_files(as_assigned);
    add_files(tree, folder / "provided", provided);
    if (starter.size() == 1 && exercise.submit.empty()) {
        if (assigned.file.empty()) assigned.file = starter[0].name;
        if (!is_within(assigned.file, "."))
            throw InputError(assigned.where, "`file` must be a name inside the handout");
        add_files(tree, fs::path(assigned.file).parent_path(), provided);
        tree[assigned.file] =
            tree[folder / ("starter" + fs::path(starter[0].name).extension().native())] =
                text_file(starter[0].text);
        return "`" + assigned.file + "`";
    }
    // Two exercises may ask for the same name.
    const fs::path place = stands_alone ? "" : exercise.id;
    add_files(tree, folder / "starter", starter);
    add_files(tree, place, provided);
    add_files(tree, place, starter);
    std::vector<std::string> names;
    for (const SourceFile& file : starter) {
        if (language_of(file.name) != nullptr)
            names.push_back("`" + (place / file.name).native() + "`");
    }
    return join(names, ", ");
}

// Returns the packages that the groups need besides the compiler. `root` is the course in the pack.
std::vector<std::string> add_frameworks(store::FileTree& tree, const fs::path& root,
                                        const pipeline::AssignedPipelines& pipelines,
                                        bool with_hidden) {
    std::set<std::string> packages;
    for (const pipeline::AssignedPipeline& part : pipelines) {
        const judge::PreparedSuite& suite = part.pipeline.prepared().suite();
        for (std::size_t index = 0; index < suite.listed().groups.size(); ++index) {
            // A fallback for the memory checker is worth installing only where the grade counts.
            const Group& group = suite.listed().groups[index];
            if ((group.hidden || group.style == CaseStyle::reruns) && !with_hidden) continue;
            for (const std::string& package : suite.group_of({index}).packages()) {
                const judge::Harnesses* harnesses = part.pipeline.exercise().language->harnesses();
                const NamedFiles files =
                    harnesses != nullptr
                        ? harnesses->files_for_package(part.pipeline.workshop(), package)
                        : NamedFiles();
                if (files.empty()) packages.insert(package);
                for (const auto& [name, content] : files)
                    tree.emplace(root / "exercises" / part.assigned.id / "provided" / name,
                                 store::FileTreeEntry{content});
            }
        }
    }
    std::vector<std::string> list(packages.begin(), packages.end());
    if (!list.empty())
        tree[fs::path(portable_grader_folder) / "packages"] = text_file(join(list, "\n") + "\n");
    return list;
}

// Of the headers beside it, only those that it includes: another may belong to the generator.
void add_judge(store::FileTree& tree, const Exercise& exercise,
               const judge::AuthorProgram& program) {
    std::vector<SourceFile> rest = spec::read_with_headers(program.source(), exercise.encoding);
    std::string included = "\"" + rest[0].name + "\"";
    const auto is_included = [&](const SourceFile& file) {
        return contains(included, "\"" + file.name + "\"");
    };
    for (auto next = rest.begin(); next != rest.end();
         next = std::ranges::find_if(rest, is_included)) {
        tree[fs::path("testcases") / exercise.id / next->name] = text_file(next->text);
        included += next->text;
        rest.erase(next);
    }
}

void add_statements(store::FileTree& tree, const Exercise& exercise) {
    for (const fs::path& file : spec::statement_files(exercise)) {
        if (!spec::is_for_students(file)) continue;
        tree["exercises" / fs::path(exercise.id) / file.filename()] =
            text_file(clean_text(read_file(file), exercise.encoding));
    }
}

// Returns what the README is to say of it.
std::string add_ci(store::FileTree& tree, Destination destination, const CiOptions& ci,
                   const std::vector<std::string>& packages) {
    if (destination == Destination::classroom50)
        tree["autograder.py"] = text_file(pack_asset("autograder.py"));
    if (destination != Destination::github && destination != Destination::gitlab) return {};
    const std::vector<std::pair<std::string, std::string>> values = {
        {"@OPTIONS@", ci.pass_at ? " --pass-at " + to_string(*ci.pass_at) : ""},
        // Debian 12 lacks Catch2 3.
        {"@RELEASE@", std::ranges::count(packages, "libcatch2-dev") > 0 ? "trixie" : "bookworm"},
        {"@ADDRESS@", ci.site},
        {"@SUBMIT@", fmt::format("sh .grader/grader submit {} . --site {}", shell_quote(ci.name),
                                 shell_quote(ci.site))}};
    const auto filled = [&](const std::string& ending) {
        std::string text(pack_asset(name_of(destination) + ending));
        for (const auto& [mark, value] : values) text = replace_all(text, mark, value);
        return text;
    };
    const std::string hand_in = ci.site.empty() ? "" : filled("-hand-in.yml");
    if (destination == Destination::gitlab) {
        tree[".gitlab-ci.yml"] = text_file(filled(".yml") + hand_in);
    } else {
        tree[".github/workflows/grade.yml"] = text_file(filled(".yml"));
        if (!hand_in.empty()) tree[".github/workflows/hand-in.yml"] = text_file(hand_in);
    }
    return ci.site.empty() ? "" : filled("-hand-in.md.in");
}

// Its runner refuses a larger download. A zip is a little larger than the tar.gz that it makes.
void require_bundle_size(const store::FileTree& tree) {
    constexpr Bytes limit = mib(10);
    const ScratchFolder scratch;
    store::write_zip(tree, scratch.path() / "bundle.zip");
    const Bytes size{fs::file_size(scratch.path() / "bundle.zip")};
    if (size <= limit) return;
    throw InputError(
        {},
        fmt::format(
            "Classroom 50 takes an autograder of {} when compressed, but this one has {} bytes",
            to_string(limit), with_commas(size.count)),
        "Hide the groups with the largest cases, or use --for github.");
}

}  // namespace

store::FileTree make_handout(Assignment assignment, const pipeline::AssignedPipelines& pipelines,
                             Destination destination, const CiOptions& ci) {
    store::FileTree tree;
    std::string rows;
    Points most;
    assignment.exercises.clear();  // The handout's have other points, and each names its file.
    for (const pipeline::AssignedPipeline& part : pipelines) {
        const judge::PreparedExercise& prepared = part.pipeline.prepared();
        const Exercise& exercise = prepared.exercise();
        AssignedExercise& assigned = assignment.exercises.emplace_back(part.assigned);
        const Points worth = add_public_groups(tree, prepared);
        assigned.points = share_of(assigned.points.value_or(max_score(exercise.suite)),
                                   worth.hundredths, max_score(exercise.suite).hundredths);
        most += *assigned.points;
        const std::string files = add_starter(tree, exercise, assigned, pipelines.size() == 1);

        for (const judge::AuthorProgram* program : prepared.tools().judges())
            add_judge(tree, exercise, *program);
        add_statements(tree, exercise);
        const fs::path folder = fs::path("exercises") / exercise.id;
        tree[folder / "exercise.yaml"] = text_file(exercise_yaml(exercise));
        const std::string link = fmt::format("[{0}](exercises/{0}/statement.md)", exercise.id);
        rows += fmt::format("| {} | {} |\n", files,
                            tree.contains(folder / "statement.md") ? link : exercise.id);
    }
    if (ci.pass_at > most) {
        throw InputError(
            {}, fmt::format("--pass-at {} cannot be reached: the public cases are worth {}",
                            to_string(*ci.pass_at), to_string(most)));
    }
    assignment.late.reset();
    tree["assignment.yaml"] = text_file(assignment_yaml(assignment));
    const std::vector<std::string> packages = add_frameworks(tree, "", pipelines, false);
    std::string readme =
        replace_all(pack_asset("README.md.in"), "@ID@", assignment.exercises[0].id);
    readme = replace_all(replace_all(readme, "@ROWS@", rows), "@TITLE@", assignment.title);
    if (!packages.empty())
        readme +=
            "\nThe tests need these packages, which `sh .grader/install-compiler` installs: " +
            join(packages, ", ") + ".\n";
    readme += add_ci(tree, destination, ci, packages);
    tree["README.md"] = text_file(readme);
    add_portable_grader(tree, assignment.encoding);
    if (destination == Destination::classroom50) require_bundle_size(tree);
    return tree;
}

store::FileTree make_autograder(const Assignment& assignment,
                                const pipeline::AssignedPipelines& pipelines) {
    store::FileTree tree;
    const fs::path course = "course";
    for (const pipeline::AssignedPipeline& part : pipelines) {
        const judge::PreparedExercise& prepared = part.pipeline.prepared();
        const Exercise& exercise = prepared.exercise();
        const fs::path folder = course / "exercises" / exercise.id;
        tree[folder / "exercise.yaml"] = text_file(exercise_yaml(exercise));
        for (const fs::directory_entry& entry :
             fs::recursive_directory_iterator(exercise.testcase_folder)) {
            if (!entry.is_regular_file()) continue;
            tree[course / "testcases" / exercise.id /
                 entry.path().lexically_relative(exercise.testcase_folder)] = {
                store::Blob::of_file(entry.path())};
        }
        add_files(tree, folder / "provided", exercise.provided);
        // For answers that are not written down, for listing tests, and for counterexamples.
        const fs::path reference = course / "reference" / exercise.id;
        if (const fs::path source = prepared.tools().reference().source(); fs::exists(source)) {
            const bool is_one_file = exercise.submit.empty() && !fs::is_directory(source);
            add_files(tree, is_one_file ? reference : reference / "solution",
                      spec::read_solution(exercise, source));
        }
        if (std::ranges::any_of(exercise.suite.groups,
                                [](const Group& group) { return !group.student_file.empty(); }))
            add_files(tree, reference / "wrong",
                      spec::read_code_in(exercise.reference_folder / "wrong", exercise.encoding));
        const std::vector<SourceFile> starter = starter_files(exercise);
        // For telling a student's work from an untouched copy beside it.
        if (!exercise.submit.empty()) add_files(tree, folder / "starter", starter);
        add_files(tree,
                  starter.size() == 1 && fs::path(starter[0].name).stem() == exercise.id
                      ? course / "trials"
                      : course / "trials" / exercise.id,
                  starter);
    }
    add_frameworks(tree, course, pipelines, true);
    tree[course / "assignment.yaml"] = text_file(assignment_yaml(assignment));
    for (const char* script : {"setup.sh", "run_autograder"})
        tree[script] = text_file(pack_asset(script), true);
    add_portable_grader(tree, assignment.encoding);
    return tree;
}

}  // namespace grader::authoring
