// Where `check` writes its result, and in which formats.
#pragma once

#include "base/files.hpp"
#include "cli/subcommand.hpp"
#include "report/scorecard.hpp"

namespace grader::cli {

enum class Format { text, json, junit, github, gradescope };
inline EnumNames enum_names(Format) {
    return {"text", "json", "junit", "github", "gradescope"};
}

struct Output {
    Format format = Format::text;
    std::optional<fs::path> file;  // Absent: stdout.
};

/// From --format, -o and --also. Throws InputError for a file that is not to be overwritten.
std::vector<Output> outputs_of(const Arguments& arguments);

/// Tries every output before it throws the first Fault.
void write_outputs(const std::vector<Output>& outputs, const report::Scorecard& card);

}  // namespace grader::cli
