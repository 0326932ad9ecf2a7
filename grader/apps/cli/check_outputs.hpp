// Where `check` writes its result, and in which formats.
#pragma once

#include "apps/cli/subcommand.hpp"
#include "base/files.hpp"
#include "render/formats.hpp"

namespace grader::cli {

struct Output {
    const render::ReportFormat* format = nullptr;
    std::optional<fs::path> file;  // Absent: stdout.
};

/// From --format, -o and --also. Throws InputError for a file that is not to be overwritten.
std::vector<Output> outputs_of(const Arguments& arguments);

/// Tries every output before it throws the first Fault.
void write_outputs(const std::vector<Output>& outputs, const render::Scorecard& card);

}  // namespace grader::cli
