#include "tools/authoring/scaffold/new_exercise.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "base/errors.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "engine/judge/group_kind.hpp"

namespace grader::authoring {
namespace {

constexpr std::size_t longest_id = 64;

// An id becomes a folder's name, a command's operand and a column's heading.
void require_plain_id(const std::string& id) {
    if (!id.empty() && id.size() <= longest_id && id.front() != '-' && id.front() != '_' &&
        to_lower(id).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") ==
            std::string::npos)
        return;
    throw InputError(
        {}, fmt::format("`{}` cannot be an exercise's id", shorten(printable_line(id), 80)),
        fmt::format("Use up to {} of a-z, A-Z, 0-9, - and _, starting with a letter or digit, as "
                    "in `word-ladder`.",
                    longest_id));
}

bool is_present(const fs::path& path) {
    std::error_code error;
    return fs::exists(fs::symlink_status(path, error));
}

}  // namespace

spec::Course course_to_write(const std::optional<fs::path>& chosen, const fs::path& start) {
    spec::Course course{chosen ? spec::resolved(*chosen)
                               : spec::course_around(start).value_or(spec::resolved(start))};
    const std::optional<spec::Course> bank = spec::built_in_bank();
    if (bank && is_within(course.root, bank->root)) {
        throw InputError({course.root.string()},
                         "this is the built-in bank, which the next installation replaces",
                         "Give --course a folder of your own.");
    }
    return course;
}

NewExercise::NewExercise(spec::Course course, std::string id)
    : course_(std::move(course)), id_(std::move(id)) {
    require_plain_id(id_);
    refuse_taken_id();
    try {
        for (const char* part : course_parts) folders_.make(course_.root / part);
        // Inside the course, since a rename cannot cross file systems.
        stage_.emplace(course_.root, ".new-");
    } catch (const Fault& fault) {
        if (fault.kind() == FaultKind::disk_full) throw;
        throw InputError({}, fault.what(), "Give --course a folder that you can write to.");
    }
}

void NewExercise::add_shared_file(const fs::path& name, std::string_view bytes) {
    if (is_present(course_.root / name)) return;
    write_file(draft().root / name, bytes);
    shared_files_.push_back(name);
}

Exercise NewExercise::commit() {
    load();
    refuse_taken_id();
    throw_if_interrupted();
    std::vector<fs::path> names = shared_files_;
    for (const char* part : course_parts) names.push_back(fs::path(part) / id_);
    std::vector<fs::path> moved;
    try {
        for (const fs::path& name : names) {
            const fs::path source = draft().root / name;
            const fs::path target = course_.root / name;
            if (!is_present(source)) continue;
            if (std::rename(source.c_str(), target.c_str()) != 0)
                throw_errno("write " + target.string());
            moved.push_back(target);
        }
        return judge::load_exercise(course_, id_);
    } catch (...) {
        for (const fs::path& path : moved) remove_tree(path);
        throw;
    }
}

void NewExercise::refuse_taken_id() const {
    for (const char* part : course_parts) {
        const fs::path folder = course_.root / part / id_;
        if (!is_present(folder)) continue;
        throw InputError({folder.string()}, fmt::format("the course already has `{}`", id_),
                         "Choose another id, or another folder with --course.");
    }
}

Exercise NewExercise::load() const {
    try {
        return judge::load_exercise(draft(), id_);
    } catch (const InputError& error) {
        std::vector<Diagnostic> problems = error.diagnostics();
        for (Diagnostic& problem : problems) {
            for (std::string* text : {&problem.where.file, &problem.cause, &problem.remedy})
                *text = replace_all(*text, draft().root.native(), course_.root.native());
        }
        throw InputError(problems);
    }
}

NewExercise::ProvisionalFolders::~ProvisionalFolders() {
    for (const fs::path& folder : made_) rmdir(folder.c_str());
}

void NewExercise::ProvisionalFolders::make(const fs::path& folder) {
    if (folder.has_relative_path() && !is_present(folder)) {
        make(folder.parent_path());
        made_.insert(made_.begin(), folder);
    }
    make_folders(folder);
}

}  // namespace grader::authoring
