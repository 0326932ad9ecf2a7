#include "apps/cli/common.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "base/text.hpp"
#include "base/verbose.hpp"
#include "render/ci/github.hpp"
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
    tell(fmt::format("course: {}{}", course.root.native(), course.built_in ? " (built in)" : ""));
    return course;
}

std::size_t job_count(const Arguments& arguments, Bytes memory) {
    const std::optional<std::string> text = arguments.find("--jobs");
    if (!text) return sandbox::jobs_for(sandbox::inspect_machine(), memory);
    const std::int64_t count = parse_integer(*text).value_or(0);
    if (count < 1 || count > 1024)
        throw InputError({}, fmt::format("--jobs cannot be \"{}\"", *text),
                         "Give a whole number from 1 to 1024.");
    return static_cast<std::size_t>(count);
}

Workshop open_workshop(const Arguments& arguments, Bytes memory) {
    return {job_count(arguments, memory), arguments.find("--cache-dir")};
}

judge::JudgeOptions judge_options(const Arguments& arguments) {
    const std::string text = arguments.find("--time-scale").value_or("1");
    const double scale = parse_number(text).value_or(0);
    if (scale < 0.01 || scale > 100)
        throw InputError({}, fmt::format("--time-scale cannot be \"{}\"", text),
                         "Give a number from 0.01 to 100.");
    return {.time_scale = scale, .fresh = arguments.has("--fresh")};
}

std::optional<Points> pass_mark(const Arguments& arguments) {
    const std::optional<std::string> text = arguments.find("--pass-at");
    if (!text) return std::nullopt;
    if (const std::optional<Points> mark = parse_points(*text)) return mark;
    throw InputError({}, fmt::format("--pass-at cannot be \"{}\"", *text),
                     "Give a score, such as 70 or 82.5.");
}

void require_containment(const Workshop& workshop, std::vector<fs::path> secrets,
                         WhenUnconfined policy) {
    try {
        secrets.push_back(workshop.cache().folder());
        require_out_of_reach(workshop, secrets);
        if (workshop.sandbox().containment() != Containment::limits) return;
    } catch (const Fault&) {
        return;
    }
    const std::string lack =
        "submissions cannot be confined here, so they can read and change your files (see `grader "
        "doctor`)";
    if (policy == WhenUnconfined::refuse)
        throw Fault(FaultKind::sandbox, lack + ". To grade anyway, add --allow-unconfined.");
    tell("warning: " + lack);
}

// A line may quote a student's file name, and GitHub's runner obeys stderr too.
void start_verbose_output() {
    start_verbose_log([](const std::string& line) { tell(render::without_commands(line)); });
}

std::string own_command() {
    const char* script = std::getenv("GRADER_SCRIPT");  // From one that starts the program.
    if (script == nullptr) return shell_quote(program_invocation_name);
    const bool runs_by_itself = contains(script, "/") && access(script, X_OK) == 0;
    return (runs_by_itself ? "" : "sh ") + shell_quote(script);
}

void print(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    if (std::fflush(stdout) != 0 && errno != EPIPE) throw_errno("write the output");
}

void tell(std::string_view line) {
    std::fputs((printable(line) + "\n").c_str(), stderr);
}

void tell_once(const std::string& line) {
    static Memo<bool> told;
    told.get(line, [&] {
        tell(line);
        return true;
    });
}

}  // namespace grader::cli
