// Reading an assignment file.
#pragma once

#include <filesystem>

#include "model/assignment.hpp"

namespace grader::spec {

/// A bad file throws InputError. Whether the exercises and students exist is not checked here.
Assignment load_assignment(const std::filesystem::path& file);

}  // namespace grader::spec
