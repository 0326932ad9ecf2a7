// Running a program in a build that counts its work, line by line.
#pragma once

#include "engine/judge/group_kind.hpp"
#include "languages/cpp/diagnose/probe.hpp"
#include "languages/cpp/memory/stack_lines.hpp"

namespace grader::cpp {

/// For PreparedGroup::build.
class WorkCounter final : public Instrumentation {
public:
    explicit WorkCounter(const Toolchain& toolchain) : toolchain_(toolchain) {}
    BuildRequest watched(BuildRequest request) const override;

private:
    const Toolchain& toolchain_;
};

struct LineCount {
    Location where;
    Count runs = 0;
};

struct CountedRun {
    sandbox::Run run;
    ProbeReport report;
    std::vector<LineCount> lines;  // Of the solution's own code, the busiest first.

    bool has_ended() const { return report.stop == Stop::ended; }
    LineCount busiest() const { return lines.empty() ? LineCount() : lines[0]; }
    Count runs_of(const Location& line) const;
};

/// The line from which much of one cost arose.
struct CostlyLine {
    Location where;
    std::string callee;  // The function of a library that it calls, as the linker knows it.
};

/// Safe to use from many threads.
class CountedProgram {
public:
    /// The build has a program, made with a WorkCounter.
    CountedProgram(const Toolchain& toolchain, judge::CaseBuild build);

    const judge::CaseBuild& build() const { return build_; }

    /// Absent if it crashed. With `watches_heap`, it is also stopped where it passes its memory.
    std::optional<CountedRun> run(const judge::CaseRun& plain, Count steps,
                                  bool watches_heap = false) const;

    /// The innermost one that has at least a fifth of the cost.
    std::optional<CostlyLine> costly_line(const ProbeReport& report, Cost cost) const;

    /// The line in another function through which most of the steps on `line` were reached.
    std::optional<Location> caller_of(const ProbeReport& report, const Location& line) const;

private:
    struct Code {
        std::optional<Location> line;  // In the solution's own code.
        std::string function;
    };

    std::vector<Code> code_at(const std::vector<Count>& addresses) const;

    const Toolchain& toolchain_;
    judge::CaseBuild build_;
    Program program_;
    mutable std::mutex mutex_;
    mutable std::map<Count, Code> known_;
};

}  // namespace grader::cpp
