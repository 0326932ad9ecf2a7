// Handouts and autograders.
#pragma once

#include "authoring/pack/file_tree.hpp"
#include "judge/prepared_exercise.hpp"
#include "model/assignment.hpp"

namespace grader::authoring {

enum class Destination { student, github, gitlab, gradescope };
inline EnumNames enum_names(Destination) {
    return {"student", "github", "gitlab", "gradescope"};
}

/// In step with the assignment's exercises.
using PreparedExercises = std::vector<const judge::PreparedExercise*>;

/// Built from a list of what may go in, so it has no hidden case, and no seed, generator,
/// reference or witness to rebuild one with. `pass_at` is the score that its CI asks for.
FileTree make_handout(Assignment assignment, const PreparedExercises& judges,
                      Destination destination, std::optional<Points> pass_at);

/// The whole suites, hidden cases included.
FileTree make_autograder(const Assignment& assignment, const PreparedExercises& judges);

}  // namespace grader::authoring
