// Running a program in a build that counts its work, line by line.
#pragma once

#include "engine/judge/group_kind.hpp"
#include "languages/cpp/diagnose/probe.hpp"
#include "languages/cpp/memory/line_table.hpp"

namespace grader::cpp {

/// For PreparedGroup::build. Workshop::tool has the one.
class WorkCounter final : public Instrumentation {
public:
    explicit WorkCounter(const Workshop& workshop) : toolchain_(toolchain_of(workshop)) {}
    BuildRequest watched(BuildRequest request) const override;

private:
    const Toolchain& toolchain_;
};

/// A line runs as often as the busiest block that starts on it.
struct LineCount {
    Location where;
    Count runs = 0;
    std::string function;
};

struct CountedRun {
    sandbox::Run run;
    ProbeReport report;
    std::vector<LineCount> lines;  // Of the solution's own code, the busiest first.

    bool has_ended() const { return report.stop == Stop::ended; }
    LineCount busiest() const { return lines.empty() ? LineCount() : lines[0]; }
    Count runs_of(const Location& line) const;
};

/// A line of the solution that was on the stack while one cost arose.
struct CostlyLine {
    Location where;
    std::string function;
    std::string callee;     // The function that it calls, as the linker knows it.
    bool is_heavy = false;  // It has at least a fifth of the cost.
};

/// Safe to use from many threads.
class CountedProgram {
public:
    /// The build has a program, made with a WorkCounter.
    CountedProgram(const Workshop& workshop, const judge::CaseBuild& build)
        : program_(workshop, *build.program), lines_(workshop, *build.program, build.sources) {}

    /// With `watches_heap`, it is also stopped where it passes its memory.
    CountedRun run(const judge::CaseRun& plain, Count steps, bool watches_heap = false) const;
    /// The innermost first.
    std::vector<CostlyLine> costly_lines(const ProbeReport& report, Cost cost) const;

private:
    Program program_;
    LineTable lines_;
};

}  // namespace grader::cpp
