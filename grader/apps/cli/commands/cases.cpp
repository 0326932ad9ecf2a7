// `grader cases` writes an exercise's cases as files, for its author to read.
#include <fmt/format.h>

#include "apps/cli/common.hpp"
#include "base/text.hpp"
#include "model/student_grade.hpp"

namespace grader::cli {
namespace {

// Where a name has `../`, that would lead out of the case's folder.
fs::path inside(const fs::path& folder, const std::string& name) {
    return folder / replace_all(name, "../", "up/");
}

void write_blob(const fs::path& path, const store::Blob& content) {
    make_folders(path.parent_path());
    write_atomically(path, content.open());
}

void write_case(const std::string& stem, const judge::PreparedCase& data) {
    write_blob(stem + ".in", data.input);
    if (data.command.judges_output) write_blob(stem + ".ans", data.expected);
    std::vector<std::string> words;
    for (const std::string& word : data.command.arguments) words.push_back(shell_quote(word));
    if (!words.empty()) write_file(stem + ".args", join(words, " ") + "\n");
    if (data.command.exit_code != 0)
        write_file(stem + ".exit", fmt::format("{}\n", data.command.exit_code));
    for (const auto& [name, content] : data.files)
        write_blob(inside(stem + ".files", name), content);
    for (const judge::ExpectedFile& file : data.expected_files)
        write_blob(inside(stem + ".expected", file.name), file.content);
}

Exit run_cases(const Arguments& arguments) {
    const Exercise exercise = open_exercise(open_course(arguments), arguments.at("ID"));
    const fs::path out = arguments.at("--out");
    if (fs::exists(out) && (!fs::is_directory(out) || !fs::is_empty(out)))
        throw InputError({out}, "this is not an empty folder",
                         "Choose another --out, or remove what is there.");
    Workshop workshop = open_workshop(arguments, exercise.limits.memory);
    const judge::PreparedExercise prepared(workshop, exercise, judge_options(arguments));
    const Suite& suite = prepared.suite().listed();
    std::map<fs::path, std::string> lists;  // Of the cases that have no input, such as unit tests.
    for (const CaseIndex index : case_indexes(suite)) {
        const Group& group = suite.groups[index.group];
        const std::string& name = group.cases[index.item].name;
        const fs::path folder = out / file_name_for(group.name);
        if (const judge::PreparedCase* data =
                prepared.suite().group_of(index).data_of(index.item)) {
            write_case(folder / file_name_for(name), *data);
        } else {
            lists[folder / "cases.txt"] += name + "\n";
        }
    }
    for (const auto& [path, names] : lists) write_file(path, names);
    print(fmt::format("Wrote {} to {}. Keep the hidden ones from students.\n",
                      counted(case_indexes(suite).size(), "case"), printable_line(out.native())));
    return Exit::success;
}

}  // namespace

Subcommand cases_command() {
    return {"cases", "Write an exercise's cases as files",
            with_common({{"ID", "", "The exercise", Presence::required},
                         {"--out", "DIR", "A new folder, which gets one for each group",
                          Presence::required}}),
            run_cases};
}

}  // namespace grader::cli
