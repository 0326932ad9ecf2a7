#include "authoring/pack/pack.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/course_yaml.hpp"
#include "authoring/pack/portable_grader.hpp"
#include "authoring/scaffold/scaffold.hpp"
#include "base/embedded.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::authoring {
namespace {

FileTreeEntry text_file(std::string_view text, bool executable = false) {
    return {store::Blob(std::string(text)), executable};
}

std::string_view pack_asset(const std::string& name) {
    return asset("authoring/pack/" + name);
}

// Stored data is cleaned when it is read, which a strict comparison would notice.
void require_storable(const Exercise& exercise, const Case& item, const store::Blob& answer) {
    const Comparison& rule = exercise.comparison;
    if ((rule.mode != CompareMode::exact && !rule.space_sensitive) ||
        clean_test_data(answer.read()) == answer.read())
        return;
    throw InputError(item.where, "the reference's answer cannot be stored as it is",
                     "Have the reference end its lines, the last one too, with LF.");
}

// Returns what the public groups are worth.
Points add_public_cases(FileTree& tree, const judge::PreparedExercise& prepared) {
    const Exercise& exercise = prepared.exercise();
    const fs::path folder = fs::path("testcases") / exercise.id;
    std::string yaml = "format: 1\nscope: public\ngroups:\n";
    Points worth;
    std::size_t count = 0;
    for (const CaseIndex index : case_indexes(exercise.suite)) {
        const Group& group = exercise.suite.groups[index.group];
        if (group.hidden) continue;
        if (index.item == 0) {
            worth += group.points;
            yaml += fmt::format(
                "  - name: {}\n    points: {}\n    scoring: {}\n    needs: {}\n    hint: {}\n    "
                "cases:\n",
                yaml_text(group.name), to_string(group.points), name_of(group.scoring),
                yaml_list(group.needs), yaml_text(group.hint));
        }
        const judge::PreparedCase& data = prepared.suite().at(index);
        require_storable(exercise, group.cases[index.item], data.expected);
        const std::string stem = std::to_string(++count);
        tree[folder / (stem + ".in")] = {data.input};
        tree[folder / (stem + ".ans")] = {data.expected};
        yaml += fmt::format("      - {{name: {0}, input_file: {1}.in, expected_file: {1}.ans}}\n",
                            yaml_text(group.cases[index.item].name), stem);
    }
    if (count == 0)
        throw InputError({exercise.testcase_folder / "cases.yaml"},
                         "every group is hidden, so a handout would have nothing to check",
                         "Make a group public.");
    tree[folder / "cases.yaml"] = text_file(yaml);
    return worth;
}

// Of the headers beside it, only those that it includes: another may belong to the generator.
void add_checker(FileTree& tree, const judge::AuthorTools& tools) {
    std::vector<SourceFile> rest = judge::read_author_sources(tools.checker().source());
    std::string included = "\"" + rest[0].name + "\"";
    const auto is_included = [&](const SourceFile& file) {
        return contains(included, "\"" + file.name + "\"");
    };
    for (auto next = rest.begin(); next != rest.end();
         next = std::ranges::find_if(rest, is_included)) {
        tree[fs::path("testcases") / tools.exercise().id / next->name] = text_file(next->text);
        included += next->text;
        rest.erase(next);
    }
}

void add_statements(FileTree& tree, const Exercise& exercise) {
    for (const fs::path& file : list_folder(exercise.exercise_folder)) {
        const std::string name = file.filename();
        const bool is_statement =
            name == "statement.md" ||
            (name.starts_with("statement.") && name.ends_with(".md") && name.size() <= 18);
        if (is_statement)
            tree[fs::path("exercises") / exercise.id / name] =
                text_file(clean_text(read_file(file)));
    }
}

void add_ci(FileTree& tree, Destination destination, std::optional<Points> pass_at) {
    if (destination == Destination::student) return;
    const std::string text = replace_all(pack_asset(name_of(destination) + ".yml"), "@OPTIONS@",
                                         pass_at ? " --pass-at " + to_string(*pass_at) : "");
    tree[destination == Destination::github ? ".github/workflows/grade.yml" : ".gitlab-ci.yml"] =
        text_file(text);
}

void require_reachable(std::optional<Points> pass_at, Points most) {
    if (pass_at <= most) return;
    throw InputError({},
                     fmt::format("--pass-at {} cannot be reached: the public cases are worth {}",
                                 to_string(*pass_at), to_string(most)));
}

}  // namespace

FileTree make_handout(Assignment assignment, const pipeline::AssignedPipelines& pipelines,
                      Destination destination, std::optional<Points> pass_at) {
    FileTree tree;
    std::string rows;
    Points most;
    assignment.exercises.clear();  // The handout's have other points, and each names its file.
    for (const pipeline::AssignedPipeline& part : pipelines) {
        const judge::PreparedExercise& prepared = part.pipeline.prepared();
        const Exercise& exercise = prepared.exercise();
        AssignedExercise& assigned = assignment.exercises.emplace_back(part.assigned);
        const Points worth = add_public_cases(tree, prepared);
        assigned.points = share_of(assigned.points.value_or(max_score(exercise.suite)),
                                   worth.hundredths, max_score(exercise.suite).hundredths);
        most += *assigned.points;
        if (assigned.file.empty()) assigned.file = exercise.id + ".cpp";
        if (!is_within(assigned.file, "."))
            throw InputError(assigned.where, "`file` must be a name inside the handout");

        if (exercise.comparison.mode == CompareMode::checker) add_checker(tree, prepared.tools());
        add_statements(tree, exercise);
        const fs::path folder = fs::path("exercises") / exercise.id;
        tree[folder / "exercise.yaml"] = text_file(exercise_yaml(exercise));
        tree[assigned.file] = tree[folder / "starter.cpp"] = text_file(starter_text(exercise));
        const bool has_statement = tree.contains(folder / "statement.md");
        rows += fmt::format(
            fmt::runtime(has_statement ? "| `{0}` | [{1}](exercises/{1}/statement.md) |\n"
                                       : "| `{0}` | {1} |\n"),
            assigned.file, exercise.id);
    }
    require_reachable(pass_at, most);
    assignment.late.reset();
    tree["assignment.yaml"] = text_file(assignment_yaml(assignment));
    const std::string readme =
        replace_all(replace_all(pack_asset("README.md.in"), "@ID@", assignment.exercises[0].id),
                    "@ROWS@", rows);
    tree["README.md"] = text_file(replace_all(readme, "@TITLE@", assignment.title));
    add_ci(tree, destination, pass_at);
    add_portable_grader(tree);
    return tree;
}

FileTree make_autograder(const Assignment& assignment,
                         const pipeline::AssignedPipelines& pipelines) {
    FileTree tree;
    const fs::path course = "course";
    for (const pipeline::AssignedPipeline& part : pipelines) {
        const judge::PreparedExercise& prepared = part.pipeline.prepared();
        const Exercise& exercise = prepared.exercise();
        tree[course / "exercises" / exercise.id / "exercise.yaml"] =
            text_file(exercise_yaml(exercise));
        for (const fs::directory_entry& entry :
             fs::recursive_directory_iterator(exercise.testcase_folder)) {
            if (!entry.is_regular_file()) continue;
            tree[course / "testcases" / exercise.id /
                 entry.path().lexically_relative(exercise.testcase_folder)] = {
                store::Blob::of_file(entry.path())};
        }
        // For answers that are not written down, and for counterexamples.
        if (prepared.tools().reference().exists()) {
            for (const SourceFile& file :
                 judge::read_author_sources(prepared.tools().reference().source())) {
                tree[course / "reference" / exercise.id / file.name] = text_file(file.text);
            }
        }
        tree[course / "trials" / (exercise.id + ".cpp")] = text_file(starter_text(exercise));
    }
    tree[course / "assignment.yaml"] = text_file(assignment_yaml(assignment));
    for (const char* script : {"setup.sh", "run_autograder"})
        tree[script] = text_file(pack_asset(script), true);
    add_portable_grader(tree);
    return tree;
}

}  // namespace grader::authoring
