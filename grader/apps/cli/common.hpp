// The options that commands share, and the set-up that follows from them.
#pragma once

#include "apps/cli/subcommand.hpp"
#include "engine/judge/prepared_exercise.hpp"
#include "spec/course.hpp"

namespace grader::cli {

/// `own`, then --course, --jobs, --cache-dir, --time-scale, --verbose and --no-explain.
std::vector<OptionSpec> with_common(std::vector<OptionSpec> own);

OptionSpec text_or_json();
bool wants_json(const Arguments& arguments);

/// Also names it on stderr. `near` is looked at before the current folder.
spec::Course open_course(const Arguments& arguments, const std::optional<fs::path>& near = {});

/// From --jobs, or else as many as there is room for when each takes `memory`.
std::size_t job_count(const Arguments& arguments, Bytes memory);
Workshop open_workshop(const Arguments& arguments, Bytes memory);

judge::JudgeOptions judge_options(const Arguments& arguments);

/// From --pass-at.
std::optional<Points> pass_mark(const Arguments& arguments);

enum class WhenUnconfined { warn, refuse };

/// Makes sure that submissions cannot reach the cache or `secrets`. A machine that cannot grade
/// at all passes, since each result will say so.
void require_containment(const Workshop& workshop, std::vector<fs::path> secrets,
                         WhenUnconfined policy);

/// How the user started this program, quoted for a shell, to begin a command that we suggest.
std::string own_command();

/// To stdout; throws Fault if it cannot be written.
void print(std::string_view text);
/// A line on stderr.
void tell(std::string_view line);
/// The same, unless it has been said before. Safe to call from many threads.
void tell_once(const std::string& line);

}  // namespace grader::cli
