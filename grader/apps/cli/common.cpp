#include "apps/cli/common.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/judge/group_kind.hpp"
#include "sandbox/machine.hpp"

namespace grader::cli {

std::vector<OptionSpec> with_common(std::vector<OptionSpec> own) {
    own.insert(
        own.end(),
        {
            {"--course", "DIR", "The course (default: the nearest one, else the built-in bank)"},
            {"-j,--jobs", "N", "Programs to run at once (default: as CPUs and memory allow)"},
            {"--cache-dir", "DIR", "Where to keep builds and answers (default: ~/.cache/grader)"},
            {"--time-scale", "X", "Multiply time limits, for a slow machine"},
            {"--verbose", "", "Say why each file, layout, encoding and stored verdict was chosen"},
            {"--no-explain", "", "Do not look for the cause of a failure"},
        });
    return own;
}

OptionSpec text_or_json() {
    return {"--format", "text|json", "The form of the output (default: text)"};
}

bool wants_json(const Arguments& arguments) {
    return arguments.find("--format") == "json";
}

spec::Course open_course(const Arguments& arguments, const std::optional<fs::path>& near) {
    std::vector<fs::path> starts = {fs::current_path()};
    if (near) starts.insert(starts.begin(), fs::absolute(*near));
    spec::Course course = spec::find_course(arguments.find("--course"), starts);
    tell_once(
        fmt::format("course: {}{}", course.root.native(), course.built_in ? " (built in)" : ""));
    return course;
}

void tell_warnings(const std::vector<Diagnostic>& warnings) {
    for (const Diagnostic& warning : warnings) tell_once(to_string(warning, "warning"));
}

Exercise open_exercise(const spec::Course& course, const std::string& id) {
    Exercise exercise = judge::load_exercise(course, id);
    tell_warnings(exercise.warnings);
    return exercise;
}

std::size_t job_count(const Arguments& arguments, Bytes memory) {
    if (const auto count = arguments.number("--jobs", 1, most_jobs)) return *count;
    return sandbox::jobs_for(sandbox::inspect_machine(), memory);
}

Workshop open_workshop(const Arguments& arguments, Bytes memory) {
    return {job_count(arguments, memory), arguments.find("--cache-dir"), tell_note_once};
}

judge::JudgeOptions judge_options(const Arguments& arguments) {
    const double scale = parse_number(arguments.find("--time-scale").value_or("1")).value_or(0);
    if (scale < 0.01 || scale > 100)
        arguments.refuse("--time-scale", "Give a number from 0.01 to 100.");
    return {.time_scale = scale, .fresh = arguments.has("--fresh")};
}

std::optional<Points> pass_mark(const Arguments& arguments) {
    if (!arguments.has("--pass-at")) return std::nullopt;
    if (const std::optional<Points> mark = parse_points(arguments.at("--pass-at"))) return mark;
    arguments.refuse("--pass-at", "Give a score, such as 70 or 82.5.");
}

bool is_confined(const Workshop& workshop, std::vector<fs::path> secrets) {
    try {
        if (workshop.sandbox().containment() == Containment::limits) return false;
        secrets.push_back(workshop.cache().folder());
        require_out_of_reach(workshop, secrets);
        return true;
    } catch (const Fault&) {
        return true;
    }
}

void warn_if_unconfined(const Workshop& workshop, std::vector<fs::path> secrets) {
    if (!is_confined(workshop, std::move(secrets)))
        tell(fmt::format("warning: {}", unconfined_danger));
}

std::string check_command_line(const std::string& id, const std::string& path,
                               const std::optional<std::string>& course) {
    const char* script = std::getenv("GRADER_SCRIPT");  // From one that starts the program.
    const bool needs_shell =
        script != nullptr && (!contains(script, "/") || access(script, X_OK) != 0);
    return fmt::format("{}{} check {} {}{}", needs_shell ? "sh " : "",
                       shell_quote(script != nullptr ? script : program_invocation_name),
                       shell_quote(id), shell_quote(path.starts_with('-') ? "./" + path : path),
                       course ? " --course " + shell_quote(*course) : "");
}

}  // namespace grader::cli
