#include "cli/check_outputs.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>

#include "base/text.hpp"
#include "cli/common.hpp"
#include "report/ci/github.hpp"
#include "report/ci/gradescope.hpp"
#include "report/ci/junit.hpp"

namespace grader::cli {
namespace {

Output parse_also(const std::string& text) {
    const std::size_t equals = text.find('=');
    const std::optional<Format> format = parse_name<Format>(text.substr(0, equals));
    if (!format || equals == std::string::npos || equals + 1 == text.size()) {
        throw InputError({}, fmt::format("--also cannot be \"{}\"", text),
                         "Give FORMAT=FILE, such as junit=report.xml. The formats are " +
                             join(enum_names(Format{}), ", ") + ".");
    }
    return {*format, text.substr(equals + 1)};
}

void require_result_file(const fs::path& file, std::string_view option,
                         const Arguments& arguments) {
    std::error_code error;
    if (is_source_name(file.native()) || is_header_name(file.native()) ||
        fs::is_directory(file, error)) {
        throw InputError(
            {file},
            fmt::format("{} takes a file for the result, not a source file or a folder", option),
            "Give a name such as result.txt.");
    }
    for (const char* input : {"ID", "--metadata"}) {
        if (arguments.has(input) && fs::equivalent(file, arguments.at(input), error))
            throw InputError({file}, "the result would replace this input", "Give another name.");
    }
}

std::string render_output(const Output& output, const report::Scorecard& card) {
    switch (output.format) {
        case Format::json:
            return report::render_json(card);
        case Format::junit:
            return report::render_junit(card);
        case Format::github:
            return report::render_github(card, random_name() + random_name());
        case Format::gradescope:
            return report::render_gradescope(card);
        case Format::text:
            break;
    }
    return report::render_text(card,
                               output.file ? report::Style{} : report::style_for(STDOUT_FILENO));
}

// A failure is only a warning, since the format must not change the exit code.
void append_step_summary(const report::Scorecard& card) {
    const char* path = std::getenv("GITHUB_STEP_SUMMARY");
    if (path == nullptr || *path == '\0') return;
    constexpr Bytes most{mib(1).count - 1};
    std::error_code error;
    const std::uint64_t size = fs::file_size(path, error);
    const Bytes room{most.count - (error ? 0 : std::min(size, most.count))};
    const std::string summary = report::render_step_summary(card, room);
    std::ofstream file(path, std::ios::app);
    file << summary << std::flush;
    if (!file || summary.empty())
        tell("warning: cannot add the score table to the file that GITHUB_STEP_SUMMARY names");
}

}  // namespace

std::vector<Output> outputs_of(const Arguments& arguments) {
    std::vector<Output> outputs{
        {parse_name<Format>(arguments.find("--format").value_or("text")).value_or(Format::text),
         arguments.find("--output")}};
    for (const std::string& text : arguments.all("--also")) outputs.push_back(parse_also(text));
    std::set<fs::path> taken;
    for (const Output& output : outputs) {
        if (!output.file) continue;
        require_result_file(*output.file, &output == outputs.data() ? "-o" : "--also", arguments);
        if (!taken.insert((fs::current_path() / *output.file).lexically_normal()).second)
            throw InputError({*output.file}, "two results would go to this file",
                             "Give each format a file of its own.");
    }
    return outputs;
}

void write_outputs(const std::vector<Output>& outputs, const report::Scorecard& card) {
    std::exception_ptr first_fault;
    for (const Output& output : outputs) {
        try {
            const std::string text = render_output(output, card);
            output.file ? write_output(*output.file, text) : print(text);
        } catch (const Fault&) {
            if (!first_fault) first_fault = std::current_exception();
        }
    }
    if (std::ranges::count(outputs, Format::github, &Output::format) > 0) append_step_summary(card);
    if (first_fault) std::rethrow_exception(first_fault);
}

}  // namespace grader::cli
