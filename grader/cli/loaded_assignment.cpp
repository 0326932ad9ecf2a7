#include "cli/loaded_assignment.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "cli/open_exercise.hpp"
#include "spec/assignment.hpp"

namespace grader::cli {
namespace {

bool names_assignment(const std::string& operand) {
    const std::string lower = to_lower(operand);
    return lower.ends_with(".yaml") || lower.ends_with(".yml");
}

std::string encoding_option(const Arguments& arguments) {
    const std::optional<std::string> name = arguments.find("--encoding");
    if (name && !is_legacy_encoding(*name)) {
        throw InputError({}, "--encoding cannot be \"" + *name + "\"",
                         std::string(encoding_examples));
    }
    return name.value_or("");
}

// The file's `encoding` covers the file itself. --encoding comes before it.
Assignment load_in_own_encoding(const fs::path& file) {
    Assignment assignment = spec::load_assignment(file);
    if (assignment.encoding.empty() || !legacy_encoding().empty()) return assignment;
    set_legacy_encoding(assignment.encoding);
    return spec::load_assignment(file);
}

// An id that the course lacks is a mistake at its place in the assignment.
Exercise load_assigned(const spec::Course& course, const AssignedExercise& assigned) {
    try {
        return open_exercise(course, assigned.id);
    } catch (const InputError& error) {
        if (assigned.where.file.empty() || fs::exists(course.root / "exercises" / assigned.id))
            throw;
        throw InputError(assigned.where, error.diagnostics()[0].cause,
                         error.diagnostics()[0].remedy);
    }
}

}  // namespace

Points Homework::max_score() const {
    Points total;
    for (std::size_t i = 0; i < exercises.size(); ++i)
        total += assignment.exercises[i].points.value_or(grader::max_score(exercises[i].suite));
    return total;
}

Bytes Homework::memory() const {
    Bytes largest;
    for (const Exercise& exercise : exercises) largest = std::max(largest, exercise.limits.memory);
    return largest;
}

Parameter encoding_parameter() {
    return {"--encoding", "NAME", "Of text that is not UTF-8, such as cp949 (default: a guess)"};
}

Homework open_homework(const Arguments& arguments) {
    const std::string& operand = arguments.at("ID");
    Homework homework{.from_file = names_assignment(operand)};
    set_legacy_encoding(encoding_option(arguments));
    homework.assignment =
        homework.from_file ? load_in_own_encoding(operand) : Assignment{.exercises = {{operand}}};
    tell_warnings(homework.assignment.warnings);
    homework.course = open_course(
        arguments,
        homework.from_file ? std::optional(fs::absolute(operand).parent_path()) : std::nullopt);
    for (const AssignedExercise& assigned : homework.assignment.exercises)
        homework.exercises.push_back(load_assigned(homework.course, assigned));
    if (!homework.from_file) homework.assignment.title = homework.exercises[0].title;
    return homework;
}

std::deque<pipeline::Examiner> open_examiners(const Arguments& arguments,
                                             toolchain::Toolchain& toolchain,
                                             const Homework& homework) {
    const pipeline::ExaminerSettings settings{judge_settings(arguments),
                                             !arguments.has("--no-explain"), tell_once};
    std::deque<pipeline::Examiner> examiners;
    for (const Exercise& exercise : homework.exercises)
        examiners.emplace_back(toolchain, exercise, settings);
    return examiners;
}

}  // namespace grader::cli
