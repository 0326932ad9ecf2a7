#include "course/marks/marks_owner.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "store/json.hpp"

namespace grader::store {

void fields(auto& io, Same<marks::MarkedAssignment> auto& assignment) {
    format_field(io);
    io("title", assignment.title);
    io("exercises", assignment.exercises);
}

}  // namespace grader::store

namespace grader::marks {

fs::path owner_beside(const fs::path& marks_file) {
    return fs::path(marks_file).replace_extension(".assignment.json");
}

void require_own_marks(const ClassMarks& marks, const MarkedAssignment& assignment,
                       bool is_regrade) {
    const fs::path record = owner_beside(marks.settings().file);
    if (!marks.sheet().has_values() || !fs::exists(record)) return;
    MarkedAssignment owner;
    try {
        owner = store::read_graded_file<MarkedAssignment>(record);
    } catch (const InputError& error) {
        throw InputError({record}, error.diagnostics().at(0).cause,
                         "Delete it, and it is written anew.");
    }
    const bool shares_any =
        std::ranges::find_first_of(owner.exercises, assignment.exercises) != owner.exercises.end();
    if (shares_any && (is_regrade || owner.title == assignment.title ||
                       std::ranges::is_permutation(owner.exercises, assignment.exercises)))
        return;
    throw InputError(
        {marks.settings().file},
        fmt::format("these are the marks of \"{}\", which has other exercises", owner.title),
        fmt::format(
            "Give each assignment its own marks file. If they are this one's after all, delete {}.",
            record.native()));
}

void note_owner(const fs::path& marks_file, const MarkedAssignment& assignment) {
    if (access(fs::absolute(marks_file).parent_path().c_str(), W_OK) != 0) return;
    write_if_changed(owner_beside(marks_file), store::dump(store::JsonWriter::write(assignment)));
}

}  // namespace grader::marks
