#include "course/marks/marks_owner.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "course/marks/marks_history.hpp"
#include "store/json.hpp"

namespace grader::marks {

fs::path owner_beside(const fs::path& marks_file) {
    return fs::path(marks_file).replace_extension(".assignment.json");
}

void claim_marks_file(const ClassMarks& marks, const std::string& title,
                      const std::vector<std::string>& exercises, bool is_regrade) {
    const fs::path& file = marks.settings().file;
    const fs::path record = owner_beside(file);
    if (marks.sheet().has_values() && fs::exists(record)) {
        const Marking owner = marking_in(read_file(record));
        if (owner.exercises.empty())
            throw InputError({record}, "this file cannot be read",
                             "Delete it, and it is written anew.");
        const bool is_alike = is_regrade || owner.title == title ||
                              std::ranges::is_permutation(owner.exercises, exercises);
        if (!is_alike || !owner.shares_an_exercise({title, exercises})) {
            throw InputError(
                {file},
                fmt::format("these are the marks of \"{}\", which has other exercises",
                            owner.title),
                fmt::format("Give each assignment its own marks file. If they are this one's after "
                            "all, delete {}.",
                            record.native()));
        }
    }
    if (!is_in_use(marks.settings()) || access(fs::absolute(file).parent_path().c_str(), W_OK) != 0)
        return;
    write_if_changed(
        record,
        store::dump({{"format", current_format}, {"title", title}, {"exercises", exercises}}));
}

}  // namespace grader::marks
