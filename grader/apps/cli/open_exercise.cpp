#include "apps/cli/open_exercise.hpp"

#include "apps/cli/common.hpp"
#include "engine/judge/group_kind.hpp"

namespace grader::cli {

void tell_warnings(const std::vector<Diagnostic>& warnings) {
    for (const Diagnostic& warning : warnings) tell_once(to_string(warning, "warning"));
}

Exercise open_exercise(const spec::Course& course, const std::string& id) {
    Exercise exercise = judge::load_exercise(course, id);
    tell_warnings(exercise.warnings);
    return exercise;
}

}  // namespace grader::cli
