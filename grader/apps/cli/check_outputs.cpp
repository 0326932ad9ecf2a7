#include "apps/cli/check_outputs.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <set>

#include "apps/cli/common.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"

namespace grader::cli {
namespace {

Output parse_also(const std::string& text) {
    const std::size_t equals = text.find('=');
    const render::ReportFormat* format = render::find_format(text.substr(0, equals));
    if (format == nullptr || equals == std::string::npos || equals + 1 == text.size()) {
        throw InputError({}, fmt::format("--also cannot be \"{}\"", text),
                         "Give FORMAT=FILE, such as junit=report.xml. The formats are " +
                             join(render::format_names(), ", ") + ".");
    }
    return {format, text.substr(equals + 1)};
}

void require_result_file(const fs::path& file, std::string_view option,
                         const Arguments& arguments) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(file, error);  // It is written through a link.
    const auto is_code = [](const std::string& name) {
        return is_source_name(name) || is_header_name(name);
    };
    if (is_code(file) || is_code(real) || fs::is_directory(file, error)) {
        throw InputError(
            {file},
            fmt::format("{} takes a file for the result, not a source file or a folder", option),
            "Give a name such as result.txt.");
    }
    for (const char* input : {"ID", "PATH", "--metadata"}) {
        if (arguments.has(input) && fs::equivalent(file, arguments.at(input), error))
            throw InputError({file}, "the result would replace this input", "Give another name.");
    }
    const std::optional<fs::path> course =
        fs::is_regular_file(real, error) ? spec::course_around(real.parent_path()) : std::nullopt;
    for (const char* part : {"exercises", "testcases", "reference"}) {
        if (course && is_within(real, *course / part))
            throw InputError({file}, "the result would replace this file of a course",
                             "Give another name.");
    }
}

}  // namespace

std::vector<Output> outputs_of(const Arguments& arguments) {
    std::vector<Output> outputs{{render::find_format(arguments.find("--format").value_or("text")),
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

void write_outputs(const std::vector<Output>& outputs, const render::Scorecard& card) {
    std::exception_ptr first_fault;
    for (const Output& output : outputs) {
        try {
            const std::string text = output.format->render(
                card, output.file ? render::TextStyle{} : render::style_for(STDOUT_FILENO));
            output.file ? write_output(*output.file, text) : print(text);
        } catch (const Fault&) {
            if (!first_fault) first_fault = std::current_exception();
        }
    }
    std::set<const render::ReportFormat*> finished;
    for (const Output& output : outputs) {
        if (output.format->after_writing == nullptr || !finished.insert(output.format).second)
            continue;
        if (const auto warning = output.format->after_writing(card)) tell("warning: " + *warning);
    }
    if (first_fault) std::rethrow_exception(first_fault);
}

}  // namespace grader::cli
