#include "languages/cpp/rules/own_warnings.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/rules/own_units.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

// g++ spreads some warnings, such as -Wreorder, over several, of which all but the first are
// indented. The last is at the place to mend.
std::vector<std::string> with_warnings_joined(std::string_view log) {
    constexpr std::string_view label = ": warning: ";
    std::vector<std::string> lines;
    for (std::string& line : split_lines(log)) {
        const std::size_t at = line.find(label);
        if (at == std::string::npos) continue;
        const std::size_t start = at + label.size();
        if (!lines.empty() && line.compare(start, 2, "  ") == 0) {
            const std::string earlier =
                lines.back().substr(lines.back().find(label) + label.size());
            line.replace(start, 1, earlier.substr(0, earlier.rfind(" [-W")));
            lines.pop_back();
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

}  // namespace

// A warning belongs to the place that its own line starts with.
void add_warnings(std::vector<CompilerMessage>& all, std::string_view log,
                  const std::vector<SourceFile>& sources) {
    const auto option_of = [](const CompilerMessage& warning) {
        return warning.text.substr(std::min(warning.text.rfind(" [-W"), warning.text.size()));
    };
    for (const std::string& line : with_warnings_joined(log)) {
        // Visual Studio does not mind, and it is ours to choose which files are compiled alone.
        if (contains(line, ": warning: #pragma once in main file")) continue;
        for (CompilerMessage& warning : warnings_in(line, sources)) {
            const auto is_same = [&](const CompilerMessage& other) {
                return is_same_line(other.where, warning.where) &&
                       other.where.column == warning.where.column &&
                       option_of(other) == option_of(warning);
            };
            if (line.starts_with(printable_line(warning.where.file)) &&
                std::ranges::none_of(all, is_same))
                all.push_back(std::move(warning));
        }
    }
}

OwnWarnings find_own_warnings(Toolchain& toolchain, BuildRequest request,
                              const Flags& warning_flags, const std::vector<Harness>& harnesses) {
    request.sources = without_disguises(std::move(request.sources));
    for (SourceFile& file : request.sources) file.is_named = true;  // See Staging::resolve.
    // Optimising draws warnings that the course's own build never shows.
    request.flags = without_our_optimisation(request.flags);
    StepSettings settings{followed_by(request.flags, warning_flags),
                          build_limits_for(request.memory)};
    std::erase_if(settings.flags, [](const std::string& flag) {
        return flag == "-w" || flag.starts_with("-Werror") || flag == "-pedantic-errors";
    });
    // Without the quoted lines, far more of them fit in a log.
    settings.flags.emplace_back(toolchain.compiler().is_gcc ? "-fno-diagnostics-show-caret"
                                                            : "-fno-caret-diagnostics");
    const Staging files(request.all_files(), request.prelude);
    const auto log_of = [&](const StepResult& result) {
        return shown_log(files.with_real_names(result.log));
    };

    OwnWarnings found;
    FileSet seen;
    for (const Harness& harness : harnesses) {
        const HarnessUnit user = unit_of_harness(request, harness, harness.required.front());
        if (user.student_files.empty()) continue;
        StepSettings with_library = settings;
        with_library.flags = followed_by(settings.flags, harness.compile_options);
        const StepResult result = toolchain.compile(user.unit, with_library);
        if (!result.product) continue;  // That costs its own cases.
        add_warnings(found.warnings, log_of(result), request.sources);
        for (std::size_t file = 0; file < request.sources.size(); ++file) {
            if (user.student_files.contains(files[file].name)) seen.insert(file);
        }
    }
    for (const std::size_t file : outermost_files(files, request.sources.size(), seen)) {
        const std::optional<std::size_t> includer = provided_includer(files, file);
        StepResult result =
            toolchain.compile(unit_showing(files, includer.value_or(file)), settings);
        const auto try_alone = [&](const std::string& preamble) {
            if (result.product) return;
            const StepResult alone =
                toolchain.compile(unit_showing(files, file, preamble), settings);
            if (alone.product) result = alone;
        };
        // The provided file may use something that the student has not written.
        if (includer) try_alone("");
        // A header may lean on what the tests include before it.
        if (!is_source_name(files[file].name))
            try_alone("#include <bits/stdc++.h>\nusing namespace std;\n");
        found.passed_limit |= result.passed_limit;
        if (!result.product) found.failure_log += log_of(result);
        add_warnings(found.warnings, log_of(result), request.sources);
    }
    std::ranges::stable_sort(found.warnings, {}, [](const CompilerMessage& warning) {
        return std::pair(warning.where.file, warning.where.line);
    });
    return found;
}

}  // namespace grader::cpp
