// The options that commands share, and the set-up that follows from them.
#pragma once

#include "apps/cli/streams.hpp"
#include "engine/judge/prepared_exercise.hpp"
#include "spec/course.hpp"

namespace grader::cli {

/// `own`, then --course, --jobs, --cache-dir, --time-scale, --verbose and --no-explain.
std::vector<OptionSpec> with_common(std::vector<OptionSpec> own);

OptionSpec text_or_json();
bool wants_json(const Arguments& arguments);

/// Also names it on stderr. `near` is looked at before the current folder.
spec::Course open_course(const Arguments& arguments, const std::optional<fs::path>& near = {});

/// None is told twice.
void tell_warnings(const std::vector<Diagnostic>& warnings);
/// Also tells its warnings.
Exercise open_exercise(const spec::Course& course, const std::string& id);

constexpr std::size_t most_jobs = 1024;
/// From --jobs, or else as many as there is room for when each takes `memory`.
std::size_t job_count(const Arguments& arguments, Bytes memory);
Workshop open_workshop(const Arguments& arguments, Bytes memory);

judge::JudgeOptions judge_options(const Arguments& arguments);

/// From --pass-at.
std::optional<Points> pass_mark(const Arguments& arguments);

/// Makes sure that submissions cannot reach the cache or `secrets`, and says whether they can be
/// confined. A machine that cannot grade at all passes, since each result will say so.
bool is_confined(const Workshop& workshop, std::vector<fs::path> secrets);
constexpr std::string_view unconfined_danger =
    "submissions cannot be confined here, so they can read and change your files (see `grader "
    "doctor`)";
void warn_if_unconfined(const Workshop& workshop, std::vector<fs::path> secrets);

/// `grader check ID PATH` as this user would type it, with their --course.
std::string check_command_line(const std::string& id, const std::string& path,
                               const std::optional<std::string>& course);

}  // namespace grader::cli
