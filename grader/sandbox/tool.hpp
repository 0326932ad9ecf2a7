// Running one of the user's own tools, such as sbatch. Nothing here is confined.
#pragma once

#include <optional>

#include "base/files.hpp"

namespace grader::sandbox {

struct ToolRun {
    bool succeeded = false;
    std::string output;
    std::string errors;
};

/// Looks through PATH.
std::optional<fs::path> find_tool(const std::string& name);

/// Waits for it, with no input and no terminal. After Ctrl-C the tool is sent SIGTERM and this
/// still returns, so that the caller can undo its work before throw_if_interrupted().
ToolRun run_tool(const fs::path& program, const std::vector<std::string>& arguments);

/// For undoing that work: Ctrl-C does not stop it, but half a minute does.
ToolRun run_cleanup_tool(const fs::path& program, const std::vector<std::string>& arguments);

}  // namespace grader::sandbox
