// Putting counts into words. Every figure goes in `detail`, which a hidden case's finding loses.
#pragma once

#include "languages/cpp/diagnose/slow/reference_work.hpp"

namespace grader::cpp {

/// For a program that takes no more steps.
Finding stuck_finding(Stop stop, const Location& where, bool has_answered,
                      const std::vector<SourceFile>& sources);

/// `reference` is the count of the reference's busiest line.
Finding endless_finding(const LineCount& loop, Stop stop, Verdict verdict, bool has_answered,
                        const std::vector<SourceFile>& sources,
                        std::optional<Count> reference = {});

enum class CountedOn { small_input, failing_case };

/// `on` is where it was counted.
Finding repeated_finding(const LineCount& line, bool has_ended, std::optional<Count> reference,
                         CountedOn on, const std::vector<SourceFile>& sources);

Finding costly_finding(Cost cost, const CostlyLine& line, const CountedRun& counted,
                       const std::optional<ReferenceWork>& reference,
                       const std::vector<SourceFile>& sources);

Finding large_heap_finding(const CostlyLine& line, const CountedRun& counted,
                           const std::optional<ReferenceWork>& reference,
                           const std::vector<SourceFile>& sources);

Finding deep_recursion_finding(const Location& where, const std::vector<SourceFile>& sources);

/// The largest global or static variable, if these alone are larger than the limit.
std::optional<Finding> large_variable_finding(const store::Blob& program, Bytes limit,
                                              const std::vector<SourceFile>& sources);

}  // namespace grader::cpp
